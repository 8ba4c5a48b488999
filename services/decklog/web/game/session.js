// One game as this page knows it: its view and its story, kept up to date, and the seat or seats that act in it.
import { isOrder, seatIn, stepsOf } from "../plot/steps.js";
import { createViewer } from "../plot/viewer.js";
import { ApiError, allPages, api } from "../shared/api.js";
import { painted } from "../shared/dom.js";
import { follow } from "../shared/follow.js";
import { stored } from "../shared/storage.js";
import { report, toast } from "../shared/toast.js";
import { createWriter } from "../shared/writer.js";
import { createFrames } from "./frames.js";
import { Ordering } from "./ordering.js";

/** @import { Options } from "../shared/api.js" */
/** @import { Talk } from "../seat/talk.js" */
/** @import { Seat } from "../shared/seats.js" */
/** @import { Step } from "../plot/steps.js" */
/** @import { Entry, Frame, Game, Rulebook } from "../plot/types.js" */
/** @import { Offer } from "./choices.js" */
/** A view, its frame, its choices, and the story since the last reading. @typedef {[Game, Frame, Offer | null, Entry[]]} Reading */
/**
 * @typedef {object} Listeners
 * @property {() => void} changed after each refresh, and when the connection comes or goes
 * @property {() => void} heardTalk
 * @property {(at: number | null) => void} moved
 * @property {(error: ApiError, token: string) => void} unseated a token no longer opens the game
 */

export class Session {
  /** @type {Entry[]} */ entries = [];
  /** @type {Step[]} */ steps = [];
  /** @type {Promise<void> | null} */ refreshing = null;
  /** The frame at the head of the log, whatever the plot shows. @type {Frame | null} */ present = null;
  /** @type {Talk | null} */ talk = null;
  /** @type {Reading | null} */ early = null;
  stale = false;
  connected = true;
  leaving = new AbortController();

  /** Set while the seat is being claimed or left, when its token is expected to stop working. */
  changingSeat = false;

  /** @param {Game} game @param {Rulebook} rulebook @param {Seat[]} seats those that this page holds
   * @param {Listeners} listeners */
  constructor(game, rulebook, seats, listeners) {
    this.id = game.id;
    this.game = game;
    this.rulebook = rulebook;
    this.listeners = listeners;
    this.writers = Object.fromEntries(seats.map((held) => [held.seat, createWriter("games", game.id, held)]));
    this.watched = stored("localStorage", `watched:${game.id}:${game.seat}`);
    this.frames = createFrames(this.get, () => this.steps);
    /** @type {Ordering | null} */
    this.ordering = game.side ? new Ordering(this) : null;
    this.viewer = createViewer({
      rulebook,
      frameAt: this.frames.at,
      ruleHref: this.ruleHref,
      pointing: this.ordering ?? undefined,
      live: true,
      moved: (at) => {
        listeners.moved(at);
        this.ordering?.draw();
      },
    });
  }

  get held() {
    return this.writers[this.game.seat].held;
  }

  get token() {
    return this.held.token;
  }

  /** Whether this one page keeps the score for both sides. */
  get scoresBoth() {
    return Object.keys(this.writers).length > 1;
  }

  get side() {
    return this.game.side;
  }

  get isAwaited() {
    return Boolean(this.ordering?.hand.offer.suggested);
  }

  /** The turn that the next order plays in. */
  get turn() {
    return (this.present?.turn ?? 0) + Number(this.present?.turn_over ?? false);
  }

  get ownOrders() {
    return this.entries.filter((entry) => isOrder(entry) && seatIn(entry) === this.game.seat && !entry.struck);
  }

  get lastOwnOrder() {
    return this.ownOrders.pop()?.seq ?? 0;
  }

  /** The event just before the last order that the player gave by hand, after which all is news to him. */
  get since() {
    if (!this.ordering || this.scoresBoth) return null;
    const { given, giving } = this.ordering.hand.saved;
    const unasked = given.filter((each) => each.unasked).map(({ seq }) => seq);
    const isOnItsWay = (/** @type {Entry} */ { seq }) => giving?.unasked && seq > giving.write.seen.seq;
    const byHand = this.ownOrders.filter(
      (each) => !each.given_by && !unasked.includes(each.request_end) && !isOnItsWay(each),
    );
    return (byHand.pop()?.seq ?? this.steps[0].seq + 1) - 1;
  }

  /** @param {number} seq */
  isStruck = (seq) => Boolean(this.steps.find((step) => step.seq >= seq)?.struckBy);

  get frame() {
    return this.viewer.frame;
  }

  /** @returns {number | null} the moment that is shown, or null for the present */
  get at() {
    return this.viewer.at;
  }

  /** @param {number | null} seq */
  seek = (seq) => this.viewer.seek(seq);

  /** @param {string} rule */
  ruleHref = (rule) => `/rules/${this.rulebook.id}?game=${this.id}#${encodeURIComponent(rule)}`;

  /** @param {string} path @param {Options} [options] */
  call = (path, options) => api(`/v1/games/${this.id}${path}`, { token: this.token, ...options });

  /** @param {string} path */
  get = (path) => this.call(path);

  /** @param {Talk} talk */
  hear(talk) {
    this.talk = talk;
    this.listeners.heardTalk();
  }

  readTalk = async () => this.hear(await this.call("/talk", { tries: 1 }));

  receipts = () => Object.values(this.writers).flatMap((writer) => writer.receipts());

  /** A write to the log. Its author is then shown the present, where it took effect.
   * @param {string} path @param {object} body @param {string} [key] @param {string} [seat] */
  send = async (path, body, key, seat = this.game.seat) => {
    const answer = await this.writers[seat].send({ path, body, key, seen: this.game });
    if (this.at !== null) this.seek(null);
    await this.refresh();
    return answer;
  };

  /** The view, its frame, its choices and the news are asked for together, and again if the game moved between them.
   * @param {number | null} [at] */
  async catchUp(at) {
    const { seat } = this.game;
    const story = (after = 0) => allPages(`/v1/games/${this.id}/narrative`, "entries", this.token, after);
    const choices = (/** @type {string} */ whose) => this.call("/choices", { token: this.writers[whose].held.token });
    const { early } = this;
    this.early = null;
    /** @type {Reading} */
    let [game, present, offer, news] =
      early ??
      (await Promise.all([
        this.get(""),
        this.get("/frame"),
        this.ordering && choices(seat),
        story(this.entries[this.entries.length - 1]?.seq),
      ]));
    const due = game.waiting_for.find((side) => side in this.writers);
    if (due && this.scoresBoth && !game.waiting_for.includes(seat))
      [game, offer] = await Promise.all([this.call("", { token: this.writers[due].held.token }), choices(due)]);
    // The story may have been read just before the rest.
    if ((early || game.seq > this.game.seq) && (news[news.length - 1]?.request_end ?? 0) < game.seq)
      news = await story(this.entries[this.entries.length - 1]?.seq);
    // An undo changes how earlier entries are marked, a restored backup may have dropped some, and an umpire
    // who is no longer blind sees more of them.
    const rewound =
      game.seq < this.game.seq ||
      game.blind !== this.game.blind ||
      (this.entries.length > 0 && news.some(({ type }) => type === "Undone"));
    const entries = rewound ? await story() : [...this.entries, ...news];
    const torn = present.seq !== game.seq || (offer !== null && offer.seq !== game.seq);
    this.stale ||= torn;
    if (torn) return;
    if (rewound) this.frames.forget();
    this.frames.keep(present);
    [this.game, this.present, this.entries] = [game, present, entries.filter(({ seq }) => seq <= game.seq)];
    this.steps = stepsOf(this.entries);
    const watched = this.ordering ? (this.watched.get() ?? 0) : Infinity;
    const drawing = this.viewer.update(game, this.entries, { at, since: this.since, watched });
    if (!document.hidden && this.ordering) this.watched.set(game.seq);
    if (offer) this.ordering?.update(offer);
    await drawing;
    // The panels check the log and ask for more, which the first sight of the plot must not wait for.
    if (early) await painted();
    this.listeners.changed();
  }

  /** Calls that overlap share one more round. @param {number | null} [at] */
  refresh = (at) => {
    this.stale = true;
    const keepUp = async () => {
      try {
        while (this.stale) {
          this.stale = false;
          await this.catchUp(at);
          if (this.frame) at = undefined;
        }
      } catch (error) {
        this.fail(error);
      } finally {
        this.refreshing = null;
      }
    };
    this.refreshing ??= keepUp();
    return this.refreshing;
  };

  /** Whatever was missed is asked for again, unless the seat itself is lost. @param {unknown} error */
  fail(error) {
    if (this.leaving.signal.aborted || this.changingSeat) return;
    if (error instanceof ApiError && [401, 404].includes(error.status)) {
      this.leaving.abort();
      this.listeners.unseated(error, this.token);
    } else {
      report(error);
      setTimeout(() => this.refresh(), 5000);
    }
  }

  /** @param {number | null} at @param {Reading | null} early what was read while the seat was being found */
  async start(at, early) {
    this.early = early && Boolean(early[2]) === Boolean(this.ordering) ? early : null;
    const finishing = Promise.all(Object.values(this.writers).map((writer) => writer.finish()));
    await this.refresh(at);
    const talks = this.game.seat !== "spectator";
    follow({
      stream: () => `/v1/games/${this.id}/stream?after=${this.game.seq}&talk=${talks}`,
      token: this.token,
      signal: this.leaving.signal,
      heard: (messages) => {
        // Only the log's events have ids.
        for (const { id, data } of messages) if (id === null) this.hear(JSON.parse(data));
        if (messages.some(({ id }) => Number(id) > this.game.seq)) this.refresh();
      },
      poll: async () => {
        const page = await this.call(`/events?after=${this.game.seq}&limit=1`, { tries: 1 }).catch((error) => {
          if (error.status === 401) this.fail(error);
          throw error;
        });
        if (page.events.length) this.refresh();
        if (talks && !document.hidden) await this.readTalk();
      },
      connected: (up) => {
        if (up === this.connected) return;
        this.connected = up;
        this.listeners.changed();
        // The clocks stood still if the server did.
        if (up) this.refresh();
      },
    });
    // A round can close, and a phone's timers can sleep, with no event in this log.
    document.addEventListener(
      "visibilitychange",
      () => document.hidden || this.leaving.signal.aborted || this.refresh(),
    );
    for (const refusal of (await finishing).flat()) toast(`What you last sent was not stored. ${refusal.message}`);
    this.listeners.changed();
  }
}
