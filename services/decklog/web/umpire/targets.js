// The places that an undo may go back to.
import { isOrder } from "../plot/steps.js";

/** `query` is for `/undo-preview`. @typedef {{ query: string, label: string }} Target */

/** @type {Record<string, string>} */
const ENDINGS = {
  forfeit: "forfeit",
  concession: "concession",
  agreement: "agreed draw",
  time: "call of time",
  amendment: "umpire's result",
};

/** What ended the game, unless play did. @param {any} game */
export const endingOf = (game) => ENDINGS[game.result?.by];

/** A dispute of the last turn of such a game is against its ending. @param {any} game @param {any} dispute */
export const isAppeal = (game, dispute) => Boolean(endingOf(game)) && dispute.turn === game.turn;

/** @param {string} text */
const brief = (text) => (text.length > 70 ? `${text.slice(0, 70).replace(/\s\S*$/, "")}…` : text);

/** The disputed turn comes first, and then whatever was done last. There are none until something has been done.
 * @param {any} game @param {any[]} entries @param {number | null} shown @returns {Target[]} */
export function targetsFor(game, entries, shown) {
  const latestFirst = [...entries].reverse();
  const last = (/** @type {string[]} */ ...types) =>
    latestFirst.find((entry) => !entry.struck && types.includes(entry.type));
  /** @param {any} entry @param {string} label @returns {Target[]} */
  const before = (entry, label) => {
    const earlier = entry && latestFirst.find((each) => each.request_end < entry.seq);
    return earlier ? [{ query: `to_seq=${earlier.request_end}`, label }] : [];
  };
  const [order, undone, amended] = [last("OrderGiven", "OrderPartGiven"), last("Undone"), last("Amended")];
  const ended = endingOf(game) && last("GameEnded");
  // Of a secret order a blind umpire is told only what follows it, so its request begins with a gap.
  const secret = latestFirst.find(
    (entry, n) => game.blind && !entry.struck && !isOrder(entry) && entry.seq > latestFirst[n + 1]?.request_end + 1,
  );
  const deeds = [
    { entry: ended, label: `Just before the ${endingOf(game)}` },
    { entry: amended?.seq > (order?.seq ?? 0) && amended, label: "Just before the last amendment" },
    secret?.seq > (order?.seq ?? 0)
      ? { entry: secret, label: "Just before the last order, which is a secret" }
      : { entry: order, label: `Just before the last order: ${brief(order?.text ?? "")}` },
    { entry: undone, label: "Just before the last undo, restoring what it struck" },
  ];
  const lately = deeds
    .filter(({ entry }) => entry)
    .sort((a, b) => b.entry.request_end - a.entry.request_end)
    .flatMap(({ entry, label }) => before(entry, label));
  if (!lately.length && !game.open_disputes.length) return [];
  const moment = shown && entries.find((entry) => entry.request_end >= shown);
  const onPlot = moment
    ? [{ query: `to_seq=${moment.request_end}`, label: `The moment on the plot, after: ${brief(moment.text)}` }]
    : [];
  const firstTurn = Math.max(1, entries[0]?.turn ?? 0);
  const turns = Array.from({ length: game.turn - firstTurn + 1 }, (_, back) => game.turn - back).map((turn) => ({
    query: `turn=${turn}`,
    label: `The start of turn ${turn}`,
  }));
  const [dispute] = game.open_disputes;
  const disputed = dispute && !isAppeal(game, dispute) ? turns.filter((t) => t.query === `turn=${dispute.turn}`) : [];
  const all = [
    ...disputed,
    ...lately,
    ...onPlot,
    ...turns,
    ...(order || amended || ended || secret
      ? [{ query: `to_seq=${entries[0].request_end}`, label: "The set-up" }]
      : []),
  ];
  return all.filter((target, at) => all.findIndex(({ query }) => query === target.query) === at);
}
