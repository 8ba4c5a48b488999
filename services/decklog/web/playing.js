// A side's controls: its orders, its dice, its disputes.
import { newKey, sleep } from "./api.js";
import { ask, button, checkbox, field, form, h, plural, put, report, save, select, tick } from "./dom.js";
import { controlsFor, reasonBox, turnPicker } from "./forms.js";
import { reasonLink, ruleLink } from "./story.js";
import { sideName, standing } from "./viewer.js";

export const disputeNote = (game, dispute) =>
  h("div", { class: "dispute" }, h("b", {}, `${sideName(game, dispute.side)} disputes turn ${dispute.turn}`), h("q", {}, dispute.reason));

function askForDice({ purpose, die, count, faces }) {
  const [min, max] = [faces[0], faces.at(-1)];
  const inputs = Array.from({ length: count }, (_, n) => h("input", { type: "number", required: true, min, max, "aria-label": `Die ${n + 1}` }));
  const what = [h("p", {}, purpose.replaceAll("/", " › ")), h("div", { class: "dice" }, inputs)];
  return ask(`Roll ${count} × ${die}`, "Enter dice", what, () => inputs.map((input) => +input.value));
}

export function createPlaying(seat, game) {
  let offered, drawn, botBusy, tried = 0;
  const [orders, notices, actions] = [h("div", { class: "orders" }), h("div"), h("div", { class: "tools" })];
  const bot = checkbox(false, { role: "switch", onchange: () => runBot() });
  const offerOf = ({ choices, suggested }) => JSON.stringify([choices, suggested]);

  async function give(order) {
    const [key, offer] = [newKey(), offerOf(offered)];
    for (let dice; ; ) {
      try {
        return await seat.send("/orders", { order, dice, expected_seq: offered.seq }, key);
      } catch (error) {
        if (error.code === "dice_needed") {
          const more = await askForDice(error.needs);
          if (!more) return;
          dice = [...(dice ?? []), ...more];
        } else if (error.code === "stale") {
          // The other side's secret order moves the log on without changing what we may do.
          await seat.refresh();
          if (offerOf(offered) !== offer) throw Object.assign(error, { message: "The game moved on, so that order was not given." });
        } else throw error;
      }
    }
  }

  async function runBot() {
    if (botBusy) return;
    botBusy = true;
    try {
      while (bot.checked && offered?.suggested && !seat.signal.aborted) {
        if (!(await give(offered.suggested))) bot.checked = false;
        await sleep(350);
      }
    } catch (error) {
      if (error.code !== "stale") bot.checked = false;
      report(error);
    }
    botBusy = false;
    if (bot.checked && offered?.suggested && !seat.signal.aborted) runBot();
  }

  async function tryOut(order, outlook) {
    const mine = ++tried;
    const preview = order && (await seat.dryRun(order).catch((refusal) => ({ refusal })));
    if (mine !== tried) return;
    seat.viewer.preview(preview);
    const { refusal, shots = [], notes = [] } = preview ?? {};
    put(outlook,
      refusal && h("p", { class: "problem" }, refusal.message, " ", refusal.rule && ruleLink(seat.rulebook, refusal.rule)),
      shots.map((shot) => h("p", {}, shot.text, h("span", { class: "rules" }, shot.modifiers.map((reason) => reasonLink(seat.rulebook, reason))))),
      notes.map((note) => h("p", {}, note)));
  }

  function orderForm({ choices, suggested, suggested_choice: best }) {
    const labels = choices.map((choice, n) => [n, choice.label + (n === best ? " (suggested)" : "")]);
    const picker = select(labels, best, { name: "choice", onchange: () => pick() });
    const [details, outlook] = [h("div"), h("div", { class: "outlook", "aria-live": "polite" })];
    let read, timer;
    const preview = () => {
      clearTimeout(timer);
      timer = setTimeout(() => node.isConnected && tryOut(node.checkValidity() ? read() : null, outlook), 120);
    };
    function pick() {
      const choice = choices[picker.value];
      const controls = controlsFor(choice.fields, +picker.value === best ? suggested : undefined);
      read = () => ({ type: choice.type, ...choice.given, ...controls.read() });
      put(details, controls.node);
      preview();
    }
    const node = form("Give order", [field("Order", picker), details, outlook], () => give(read()));
    for (const event of ["input", "change"]) node.addEventListener(event, preview);
    pick();
    return node;
  }

  function withReason(title, label, path, note, more = {}) {
    const reason = reasonBox(path === "/disputes");
    const body = () => ({ reason: reason.value, ...(more.turn && { turn: +more.turn.value }) });
    return ask(title, label, [h("p", {}, note), more.turn && field("Turn", more.turn), field("Reason", reason)], () => seat.send(path, body()));
  }

  function disputeControls(dispute) {
    const path = `/disputes/${dispute.id}`;
    return [disputeNote(game, dispute), h("p", {}, "The umpire will rule on it, or you can settle it yourselves."),
      dispute.side === game.seat
        ? button("Withdraw it", () => withReason("Withdraw the dispute", "Withdraw", `${path}/withdrawal`, "Play goes on as it stands."))
        : button("Accept it", () => withReason("Accept the dispute", "Accept", `${path}/acceptance`, `Play goes back to the start of turn ${dispute.turn}. The same shots will get the same dice.`))];
  }

  async function update(next) {
    game = next;
    offered = await seat.get("/choices");
    const [dispute, left] = [game.open_disputes[0], game.disputes_left[game.seat]];
    put(notices, dispute ? disputeControls(dispute) : !offered.suggested && h("p", { class: "quiet" }, `${standing(game)}.`));
    put(actions,
      button(game.result ? "Appeal" : "Dispute", () => withReason("Dispute a turn", "Raise dispute", "/disputes",
        `The game pauses until it is settled. You have ${plural(left, "dispute")} left.`, { turn: turnPicker(game) }),
      { disabled: !!dispute || !left || !(game.turn || game.result) }),
      button("Concede", () => withReason("Concede", "Concede the game", "/concession", "Your opponent wins. Only the umpire can undo this."), { disabled: game.status !== "playing" }),
      button(`Receipts (${seat.receipts().length})`, () => save(`${game.id}-receipts.json`, new Blob([JSON.stringify(seat.receipts(), null, 1)])),
        { title: "Keep these: with them an audit exposes a rewritten log." }));
    // Redrawing an unchanged form would throw away what the player has typed.
    if (drawn !== (drawn = offerOf(offered))) {
      const hadFocus = orders.contains(document.activeElement) || document.activeElement === document.body;
      tried++;
      seat.viewer.preview(null);
      put(orders, offered.suggested && orderForm(offered));
      if (hadFocus && seat.receipts().length) orders.querySelector("select")?.focus({ preventScroll: true });
    }
    orders.dataset.seq = offered.seq;
    runBot();
  }

  // The built-in player can't see a real table, so it has no measurements to give.
  const canHandOver = game.positions === "tracked";
  const node = h("section", { class: "panel controls" },
    h("header", {}, h("h2", {}, `Orders: ${sideName(game, game.seat)}`), canHandOver && tick("Built-in player", bot)),
    notices, orders, actions);
  return { node, update };
}
