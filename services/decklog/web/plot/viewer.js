// The chart table: plot, timeline, log, cards and briefing, for a live game or an export. It fetches nothing itself.
import { button } from "../shared/controls.js";
import { h, painted, patch } from "../shared/dom.js";
import { report } from "../shared/toast.js";
import { drawBriefing } from "./briefing.js";
import { clamp } from "./camera.js";
import { card } from "./cards.js";
import { drawHeading, drawWords } from "./heading.js";
import { createPlot, prefersStillness } from "./plot.js";
import { stepAt, stepsOf } from "./steps.js";
import { createStory } from "./story.js";
import { createTabs } from "./tabs.js";
import { beatsOf, harmIn } from "./telling.js";
import { drawTimeline } from "./timeline.js";

/** @import { Step } from "./steps.js" */
/** @import { Entry, Frame, Game, Overlay, Point, Rulebook } from "./types.js" */
/**
 * @typedef {object} Pointing what a player's page does with the plot, while it shows the present
 * @property {(unit: string | null, place: Point) => boolean} tap says whether it made use of the tap
 * @property {(unit: string) => boolean} canDrag
 * @property {(unit: string, place: Point) => void} drag
 * @property {{ drop: (unit: string) => void, release: () => void }} lifting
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
    /** The steps that are being played out, or null at rest. @type {Step[] | null} */ beat: null,
    /** At rest in the present, all that follows this event is news. */ since: Infinity,
    /** Harm up to this event is no longer shown on the plot, since the reader has gone on. */ heeded: 0,
    withStruck: true,
    /** Stands for the replay that is running, if any. @type {object | false} */ replaying: false,
    readAt: 0,
  };
  // Each change of moment overtakes any that is still loading or being played out.
  let journey = 0;
  // A long log takes a phone a while to draw, so the plot is painted first.
  let plotShown = false;
  const mayPoint = () => state.at === null && !state.beat;

  const plot = createPlot({
    touch: skip,
    tap(unit, place) {
      const used = state.at === null && pointing?.tap(unit, place);
      inspect(used || unit === state.inspected ? null : unit);
    },
    canDrag: (unit) => state.at === null && Boolean(pointing?.canDrag(unit)),
    drag(unit, place) {
      state.inspected = null;
      pointing?.drag(unit, place);
    },
    drop: (unit) => state.at === null && pointing?.lifting.drop(unit),
    release: () => pointing?.lifting.release(),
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
  const foot = part("foot");
  const dock = h("section", { class: "dock", "aria-label": "Orders and notices" });
  const tabs = createTabs((open) => node.classList.toggle("reading", open !== null), live ? "Play" : "Verdict");
  const skipping = button("Skip", skip, { class: "skip", hidden: true });
  plot.node.append(skipping, peek);
  const node = h(
    "div",
    { class: "viewer" },
    title,
    heading,
    banner,
    past,
    plot.node,
    words,
    timeline,
    foot,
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

  /** The steps that the words and the plot now tell of. */
  function told() {
    const { beat, steps, at, since, frame } = state;
    const news = at === null ? steps.filter(({ seq, offLine }) => seq > since && !offLine) : [];
    return beat ?? (news.length ? news : [steps[stepAt(steps, frame?.seq ?? 0)]]);
  }

  /** @param {Frame | null} [before] to play out the step from it @param {number} [pace] */
  function drawPlot(before, pace) {
    const { game, frame, inspected, overlay, at, heeded, beat } = state;
    if (!game || !frame) return 0;
    const harm = harmIn(told().filter(({ seq }) => beat || at !== null || seq > heeded));
    return plot.show({ game, frame, inspected, harm, overlay: mayPoint() ? overlay : {} }, before, pace);
  }

  function drawStory() {
    const { game, steps, listed, at } = state;
    const anyStruck = steps.some(({ struckBy }) => struckBy);
    plotShown = true;
    if (game) story.show(game, listed, stepAt(listed, at ?? game.seq), at === null, anyStruck);
  }

  /** @param {Frame | null} [before] @param {number} [pace] */
  function draw(before, pace) {
    const { game, frame, steps, stops, at, inspected } = state;
    if (!game || !frame || !steps.length) return 0;
    const [seq, looked] = [at ?? game.seq, frame.pieces.find(({ id }) => id === inspected)];
    const choose = (/** @type {string} */ unit) => inspect(unit === inspected ? null : unit);
    node.classList.toggle("in-past", at !== null);
    node.classList.toggle("struck", frame.struck);
    node.classList.toggle("playing-out", Boolean(state.beat));
    skipping.hidden = !state.beat || at !== null || !live;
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
    patch(
      words,
      drawWords(game, frame, told(), () => tabs.show("Log")),
    );
    patch(
      timeline,
      drawTimeline(stops, stepAt(stops, seq), goTo, { running: Boolean(state.replaying), toggle: replay }),
    );
    patch(
      cards,
      frame.pieces.map((piece) => card(game, piece, { open: piece === looked, choose })),
    );
    patch(briefing, drawBriefing(game, frame, at === null && !state.beat));
    if (plotShown) drawStory();
    else painted().then(drawStory);
    return drawPlot(before, pace);
  }

  /** Shows the moment that the state asks for, at rest. */
  async function show() {
    const mine = ++journey;
    const frame = await frameAt(state.at ?? state.game?.seq ?? 0);
    if (mine !== journey) return;
    [state.frame, state.beat] = [frame, null];
    plot.settle();
    draw();
  }

  /** Plays out the steps from the frame that is shown to the moment that is asked for. News that comes meanwhile joins
   * the queue. */
  async function playOut() {
    const mine = ++journey;
    const ahead = () => state.steps.filter(({ seq }) => seq > (state.frame?.seq ?? 0) && seq <= (state.at ?? Infinity));
    for (let quickest = 1; ahead().length && !prefersStillness(); ) {
      const { beats, pace } = beatsOf(ahead());
      const [beat] = beats;
      state.beat ??= [state.steps[stepAt(state.steps, state.frame?.seq ?? 0)]];
      const frame = await frameAt(beat[beat.length - 1].seq);
      if (mine !== journey) return;
      const before = state.frame;
      [state.frame, state.beat, quickest] = [frame, beat, Math.min(quickest, pace)];
      await pause(Math.max(draw(before, quickest), beats.length > 1 ? 400 * quickest : 0));
      if (mine !== journey) return;
    }
    await show();
  }

  /** The reader has acted, so he is shown the present, without the harm that he has now seen. */
  function skip() {
    state.replaying = false;
    if (state.beat) show().catch(report);
    else if (state.at === null) state.heeded = state.game?.seq ?? 0;
  }

  /** @param {number | null} seq */
  async function travel(seq) {
    const { steps, frame } = state;
    if (!steps.length) return;
    state.at = seq !== null && seq < steps[steps.length - 1].seq ? seq : null;
    const index = stepAt(steps, state.at ?? Infinity);
    const oneOn = frame && index === stepAt(steps, frame.seq) + 1 && (state.at ?? Infinity) >= steps[index].seq;
    const arriving = oneOn ? playOut() : show();
    moved(state.at);
    await arriving.catch(report);
  }

  /** @param {number | null} seq */
  function seek(seq) {
    state.replaying = false;
    travel(seq);
  }

  /** @param {number} index */
  const goTo = (index) => seek(state.stops[clamp(index, 0, state.stops.length - 1)].seq);

  /** Starts or stops playing the game out, a step at a time, from the moment that is shown or from its start. */
  async function replay() {
    const mine = {};
    state.replaying = !state.replaying && mine;
    draw();
    if (state.replaying && state.at === null) await travel(state.stops[0].seq);
    while (state.replaying === mine && state.at !== null) {
      await travel(state.stops[stepAt(state.stops, state.at) + 1]?.seq ?? null);
      await pause(prefersStillness() ? 1200 : 300);
    }
    if (state.replaying === mine) state.replaying = false;
    draw();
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
    foot,
    dock,
    addTab: tabs.add,
    markTab: tabs.mark,
    seek,
    get at() {
      return state.at;
    },
    get frame() {
      return state.frame;
    },
    /** News is played out, unless the reader is in the past; an undo brings him to the present. It resolves once the
     * first of it is drawn. `since` is the event after which all is news to him, and `watched` the last that he was
     * there to see.
     * @param {Game} game @param {Entry[]} entries
     * @param {{ at?: number | null, since?: number | null, watched?: number }} [reader] */
    async update(game, entries, { at = state.at, since = null, watched = Infinity } = {}) {
      const [seen, steps] = [state.game?.seq ?? Infinity, stepsOf(entries)];
      const undoes = steps.filter((step) => step.entries.some(({ type }) => type === "Undone"));
      const lastUndo = undoes[undoes.length - 1]?.seq ?? 0;
      const wanted = lastUndo > seen || at === null || at >= steps[steps.length - 1].seq ? null : at;
      const unchanged = game.seq === seen && game.seat === state.game?.seat && wanted === state.at;
      const staying = wanted === null && state.at === null && lastUndo <= seen && !prefersStillness();
      const left = state.at;
      Object.assign(state, { game, steps, at: wanted, readAt: performance.now() });
      state.since = Math.max(lastUndo - 1, since ?? (unchanged ? state.since : seen));
      if (wanted !== left) moved(wanted);
      sift();
      const from = Math.max(watched, lastUndo, state.since);
      const missed =
        staying && !state.beat && steps.some(({ seq }) => seq > from && seq <= (state.frame?.seq ?? Infinity));
      if (missed) state.frame = await frameAt(steps[stepAt(steps, from)].seq);
      if ((unchanged && !missed) || (staying && state.beat)) draw();
      else if (staying && state.frame && state.frame.seq < game.seq) {
        playOut().catch(report);
        draw();
      } else await show();
    },
    /** @param {Overlay} overlay */
    overlay(overlay) {
      state.overlay = overlay;
      drawPlot();
    },
    skip,
  };
}
