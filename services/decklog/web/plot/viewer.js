// The chart table: plot, timeline, log, cards and briefing, for a live game or an export. It fetches nothing itself.
import { button } from "../shared/controls.js";
import { h, patch } from "../shared/dom.js";
import { report } from "../shared/toast.js";
import { drawBriefing } from "./briefing.js";
import { clamp } from "./camera.js";
import { card } from "./cards.js";
import { drawHeading, drawWords } from "./heading.js";
import { createPlot, prefersStillness } from "./plot.js";
import { stepAt, stepsOf } from "./steps.js";
import { createStory } from "./story.js";
import { createTabs } from "./tabs.js";
import { drawTimeline } from "./timeline.js";

/** @import { Step } from "./steps.js" */
/** @import { Entry, Frame, Game, Overlay, Point, Rulebook } from "./types.js" */
/**
 * @typedef {object} Pointing what a player's page does with the plot, while it shows the present
 * @property {(unit: string | null, place: Point) => boolean} tap says whether it made use of the tap
 * @property {(unit: string) => boolean} canDrag
 * @property {(unit: string, place: Point) => void} drag
 */
/**
 * @typedef {object} ViewerOptions
 * @property {Rulebook} rulebook
 * @property {(seq: number) => Frame | Promise<Frame>} frameAt
 * @property {(rule: string) => string} [ruleHref]
 * @property {(at: number | null) => void} [moved] told when the reader goes to another moment; null is the present
 * @property {Pointing} [pointing]
 * @property {boolean} [live] whether the clocks run
 */

// More news than this is not played out, but only its end.
const MOST_PLAYED = 5;

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {ViewerOptions} options */
export function createViewer({ rulebook, frameAt, ruleHref, moved = () => {}, pointing, live = false }) {
  const state = {
    /** @type {Game | null} */ game: null,
    /** @type {Frame | null} */ frame: null,
    /** @type {Step[]} */ steps: [],
    /** The steps that the log lists, and those that the timeline stops at. @type {Step[]} */ listed: [],
    /** @type {Step[]} */ stops: [],
    /** @type {number | null} */ at: null,
    /** @type {string | null} */ inspected: null,
    /** @type {Overlay} */ overlay: {},
    withStruck: true,
    playingOut: false,
    readAt: 0,
  };
  // Each change of moment overtakes any that is still loading or being played out.
  let journey = 0;
  const mayPoint = () => state.at === null && !state.playingOut;

  const plot = createPlot({
    touch: () => state.playingOut && show().catch(report),
    tap(unit, place) {
      const used = state.at === null && pointing?.tap(unit, place);
      inspect(used || unit === state.inspected ? null : unit);
    },
    canDrag: (unit) => state.at === null && Boolean(pointing?.canDrag(unit)),
    drag(unit, place) {
      state.inspected = null;
      pointing?.drag(unit, place);
    },
  });
  const story = createStory({
    rulebook,
    ruleHref,
    seek,
    showStruck(shown) {
      state.withStruck = shown;
      sift();
      const here = state.at === null ? null : state.steps[stepAt(state.steps, state.at)];
      seek(here?.offLine && !shown ? state.stops[stepAt(state.stops, here.seq)].seq : state.at);
    },
  });
  const part = (/** @type {string} */ name, more = {}) => h("div", { class: name, ...more });
  const [heading, past, peek, timeline, cards, briefing] = [
    "heading",
    "past",
    "peek",
    "timeline",
    "cards",
    "about",
  ].map((name) => part(name));
  const [title, banner, words] = [h("h1", { class: "unseen" }), part("banner"), part("words", { role: "status" })];
  const dock = h("section", { class: "dock", "aria-label": "Orders and notices" });
  const tabs = createTabs((open) => node.classList.toggle("reading", open !== null), live ? "Play" : "Verdict");
  plot.node.append(past, peek);
  const node = h(
    "div",
    { class: "viewer" },
    title,
    heading,
    banner,
    plot.node,
    words,
    timeline,
    h("div", { class: "aside-column" }, dock, tabs.bar, tabs.sheets),
  );
  // On a phone, an empty dock leaves its room to the log.
  new MutationObserver(() => node.classList.toggle("docked", Boolean(dock.textContent))).observe(dock, {
    childList: true,
    subtree: true,
  });
  tabs.add("Log", story.node);
  tabs.add("Units", cards);
  tabs.add("Briefing", briefing);

  function sift() {
    state.listed = state.withStruck ? state.steps : state.steps.filter(({ struckBy }) => !struckBy);
    state.stops = state.withStruck ? state.steps : state.steps.filter(({ offLine }) => !offLine);
  }

  /** @param {string | null} unit */
  function inspect(unit) {
    state.inspected = unit;
    draw();
  }

  function drawClocks() {
    const { game, frame, at, readAt } = state;
    const elapsed = live ? performance.now() - readAt : null;
    if (game && frame)
      patch(
        heading,
        drawHeading(game, frame, at === null && live, elapsed, () => tabs.show("Briefing")),
      );
  }

  /** @param {Frame | null} [before] to play out the step from it */
  function drawPlot(before) {
    const { game, frame, inspected, overlay } = state;
    return game && frame ? plot.show({ game, frame, inspected, overlay: mayPoint() ? overlay : {} }, before) : 0;
  }

  /** @param {Frame | null} [before] */
  function draw(before) {
    const { game, frame, steps, listed, stops, at, inspected } = state;
    if (!game || !frame || !steps.length) return 0;
    const [seq, looked] = [at ?? game.seq, frame.pieces.find(({ id }) => id === inspected)];
    const choose = (/** @type {string} */ unit) => inspect(unit === inspected ? null : unit);
    node.classList.toggle("in-past", at !== null);
    node.classList.toggle("struck", frame.struck);
    node.dataset.positions = game.positions;
    patch(title, game.title);
    drawClocks();
    patch(
      past,
      at !== null && [
        h("b", {}, frame.struck ? "Struck play" : "Looking back"),
        button(live ? "Back to the present" : "To the end", () => seek(null), { class: "primary" }),
      ],
    );
    patch(peek, looked && card(game, looked));
    patch(words, drawWords(game, frame, steps[stepAt(steps, frame.seq)]));
    patch(timeline, drawTimeline(stops, stepAt(stops, seq), goTo));
    patch(
      cards,
      frame.pieces.map((piece) => card(game, piece, { open: piece === looked, choose })),
    );
    patch(briefing, drawBriefing(game, frame));
    story.show(
      game,
      listed,
      stepAt(listed, seq),
      at === null,
      steps.some(({ struckBy }) => struckBy),
    );
    return drawPlot(before);
  }

  /** Shows the moment that the state asks for, after playing out those steps. @param {Step[]} [news] */
  async function show(news = []) {
    const mine = ++journey;
    const seqs = [...news.slice(0, -1).map(({ seq }) => seq), state.at ?? state.game?.seq ?? 0];
    for (const [n, seq] of seqs.entries()) {
      const frame = await frameAt(seq);
      if (mine !== journey) return;
      const [before, last] = [news.length ? state.frame : null, n === seqs.length - 1];
      state.frame = frame;
      state.playingOut = news.length > 0;
      const ms = draw(before);
      if (news.length) await pause(last ? ms : Math.max(ms + 150, 700));
      if (mine !== journey) return;
    }
    state.playingOut = false;
    drawPlot();
  }

  /** @param {number} index */
  const goTo = (index) => seek(state.stops[clamp(index, 0, state.stops.length - 1)].seq);

  /** @param {number | null} seq */
  function seek(seq) {
    const { steps, frame } = state;
    if (!steps.length) return;
    state.at = seq !== null && seq < steps[steps.length - 1].seq ? seq : null;
    moved(state.at);
    const index = stepAt(steps, state.at ?? Infinity);
    const oneOn = frame && index === stepAt(steps, frame.seq) + 1 && !prefersStillness();
    show(oneOn ? [steps[index]] : []).catch(report);
  }

  addEventListener("keydown", (event) => {
    const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const busy = event.target instanceof Element && event.target.closest("input, select, textarea, dialog, .dock");
    if (!way || busy || event.altKey || event.metaKey || !node.isConnected || !state.stops.length) return;
    goTo(stepAt(state.stops, state.at ?? Infinity) + way);
  });
  if (live) setInterval(() => state.game?.clock && drawClocks(), 250);

  return {
    node,
    banner,
    dock,
    addTab: tabs.add,
    showTab: tabs.show,
    seek,
    get at() {
      return state.at;
    },
    get frame() {
      return state.frame;
    },
    /** News is played out, unless the reader is in the past; an undo brings him to the present. It resolves once the
     * first of it is drawn. @param {Game} game @param {Entry[]} entries @param {number | null} [at] */
    async update(game, entries, at = state.at) {
      const [seen, steps] = [state.game?.seq ?? Infinity, stepsOf(entries)];
      const news = steps.filter(({ seq }) => seq > seen);
      const undone = news.some((step) => step.entries.some(({ type }) => type === "Undone"));
      const wanted = undone || at === null || at >= steps[steps.length - 1].seq ? null : at;
      const unchanged = game.seq === seen && game.seat === state.game?.seat && wanted === state.at;
      if (wanted !== state.at) moved(wanted);
      const playable = wanted === null && state.at === null && !undone && !prefersStillness();
      // Steps that were still waiting to be played out keep their place.
      const unplayed = playable
        ? steps.filter(({ seq }) => seq > (state.frame?.seq ?? Infinity)).slice(-MOST_PLAYED)
        : [];
      Object.assign(state, { game, steps, at: wanted, readAt: performance.now() });
      sift();
      if (unchanged) draw();
      else if (unplayed.length) show(unplayed).catch(report);
      else await show();
    },
    /** @param {Overlay} overlay */
    overlay(overlay) {
      state.overlay = overlay;
      drawPlot();
    },
    /** Stops playing out the news, and shows the present. */
    skip: () => state.playingOut && show().catch(report),
  };
}
