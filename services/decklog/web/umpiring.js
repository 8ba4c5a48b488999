// The umpire's controls. While a dispute is open, an undo or an amendment is the ruling on it.
import { card } from "./cards.js";
import { ask, button, field, h, plural, problemNote, put, select, showLink } from "./dom.js";
import { controlsFor, reasonBox } from "./forms.js";
import { disputeNote } from "./playing.js";
import { sideName, standing } from "./viewer.js";

function requests(title, count, listed) {
  return count > 0 && h("details", {}, h("summary", {}, `${title} ${plural(count, "order")} and ${plural(listed.flatMap((r) => r.rolls).length, "roll")}`),
    h("ul", {}, listed.map((request) => h("li", {}, request.text,
      request.rolls.map((roll) => h("div", { class: "quiet" }, `${roll.purpose}: ${roll.faces.join(", ")}`))))));
}

function undoPreview(game, preview) {
  const changed = preview.units.filter((unit) => unit.changed);
  const place = ({ at, heading }) => at && h("p", { class: "quiet" }, `At ${at.x / 1000}, ${at.y / 1000}, heading ${heading}°`);
  const cell = (piece) => h("div", {}, piece && [card(game, piece), place(piece)]);
  return [
    preview.warnings.map((warning) => h("p", { class: "problem" }, warning)),
    requests("Strikes", preview.strikes, preview.struck),
    requests("Restores", preview.restores, preview.restored),
    preview.result_before && !preview.result_after && h("p", {}, "The game is reopened."),
    changed.length
      ? h("div", { class: "before-after" }, h("b", {}, "Now"), h("b", {}, "After the undo"), changed.map((unit) => [cell(unit.before), cell(unit.after)]))
      : h("p", {}, "No unit changes."),
  ];
}

export function askForNewToken(game, send) {
  const seats = [...game.sides.map((side) => [side.id, side.name]), ["spectator", "Spectators"]];
  const [who, reason] = [select(game.seat === "umpire" ? seats : [...seats, ["umpire", "Umpire"]]), reasonBox()];
  return ask("Replace a lost link", "Replace it", [h("p", {}, "The old link stops working, and the log records it."), field("Seat", who), field("Reason", reason)],
    async () => {
      const { token } = await send("/tokens", { seat: who.value, reason: reason.value });
      showLink("The new link", "Give it only to that seat.", `${location.origin}/games/${game.id}#token=${token}`);
    });
}

export function createUmpiring(seat) {
  let game, dispute;
  const body = h("div");
  const sides = () => game.sides.map((side) => [side.id, side.name]);

  /** `expected_seq` makes sure that the umpire rules on the position that he was shown. */
  function remedy(title, label, children, path, read = () => ({})) {
    const [reason, seq, ruling] = [reasonBox(), game.seq, dispute && `/disputes/${dispute.id}/ruling`];
    return ask(title, label, [children, field("Reason", reason)], () =>
      seat.send(ruling || path, { ...(ruling && { decision: "uphold" }), ...read(), reason: reason.value, expected_seq: seq }));
  }

  function undo() {
    const shown = seat.viewer.at;
    const turns = Array.from({ length: game.turn }, (_, n) => [`turn=${game.turn - n}`, `The start of turn ${game.turn - n}`]);
    const targets = [...(shown ? [[`to_seq=${shown}`, `The moment on the plot (event ${shown})`]] : []), ...turns, ["to_seq=2", "The set-up"]];
    const target = select(targets, dispute && `turn=${dispute.turn}`, { name: "target", onchange: () => look() });
    const dice = select([["keep", "Keep: same shot, same dice"], ["fresh", "Fresh: all is rolled anew"]], "keep", { name: "dice" });
    const outlook = h("div", { class: "outlook", "aria-live": "polite" });
    let toSeq;
    async function look() {
      const asked = target.value;
      toSeq = undefined;
      const preview = await seat.get(`/undo-preview?${asked}`).catch((error) => ({ error }));
      if (asked !== target.value) return;
      toSeq = preview.to_seq;
      put(outlook, preview.error ? problemNote(preview.error) : undoPreview(game, preview));
    }
    look();
    const hint = h("p", { class: "quiet" }, "To go back to one order, or to restore struck play, move the plot to it first.");
    return remedy("Undo", dispute ? "Uphold and undo" : "Undo", [field("Go back to", target), hint, outlook, field("The dice", dice)], "/undo", () => {
      if (!toSeq) throw new Error("Wait for the preview, and read it first.");
      return { to_seq: toSeq, dice: dice.value };
    });
  }

  async function amend() {
    const { units } = await seat.get("/amendable");
    const subject = select([...units.map((unit, n) => [n, unit.name]), ["result", "The result"]], 0, { name: "subject", onchange: () => pick() });
    const details = h("div");
    let read;
    function pick() {
      const unit = units[subject.value];
      if (!unit) {
        const winner = select([...sides(), ["", "Nobody: a draw"]], game.result?.winner ?? "");
        put(details, field("Winner", winner));
        read = () => ({ result: { winner: winner.value || null } });
        return;
      }
      const controls = controlsFor(unit.fields);
      const before = controls.read();
      put(details, controls.node);
      read = () => {
        const changes = Object.entries(controls.read()).filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(before[name]));
        if (!changes.length) throw new Error("Nothing is changed yet.");
        return { unit: unit.unit, changes: Object.fromEntries(changes) };
      };
    }
    pick();
    return remedy("Amend", dispute ? "Uphold and amend" : "Amend", [field("What", subject), details], "/amendments", () => ({ amendments: [read()] }));
  }

  function forfeit() {
    const against = select(sides());
    return remedy("Award a forfeit", "Award it", field("Against", against), "/forfeit", () => ({ against: against.value }));
  }

  function update(next) {
    [game, dispute] = [next, next.open_disputes[0]];
    const over = { disabled: !!game.result };
    const settled = game.disputes.filter((each) => each.status !== "open");
    put(body,
      dispute ? disputeNote(game, dispute) : h("p", { class: "quiet" }, `${standing(game)}. No dispute is open.`),
      h("div", { class: "tools" }, dispute
        ? [
            button("Uphold: undo…", undo, { class: "primary" }),
            button("Uphold: amend…", amend),
            button("Dismiss…", () => remedy("Dismiss the dispute", "Dismiss", h("p", {}, "Play goes on as it stands."), null, () => ({ decision: "dismiss" }))),
          ]
        : [
            button("Undo…", undo, { disabled: game.seq <= 2 }),
            button("Amend…", amend),
            button("Call time…", () => remedy("Call time", "End the game", h("p", {}, "The game is scored as it stands."), "/time"), over),
            button("Forfeit…", forfeit, over),
          ],
      button("Replace a link…", () => askForNewToken(game, seat.send))),
      settled.length > 0 && h("details", {}, h("summary", {}, plural(settled.length, "settled dispute")),
        h("ul", {}, settled.map((each) => h("li", {}, `${sideName(game, each.side)}, turn ${each.turn}, ${each.status}: `, h("q", {}, each.reason))))));
  }
  return { node: h("section", { class: "panel controls" }, h("header", {}, h("h2", {}, "Umpire")), body), update };
}
