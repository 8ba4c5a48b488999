// Sharing a side's units among commanders, and handing them on when somebody goes home.
import { button, field, problemNote } from "../shared/controls.js";
import { dialog, showLink } from "../shared/dialogs.js";
import { h, patch } from "../shared/dom.js";
import { qrCode } from "../shared/qr.js";
import { publicLink } from "../shared/root.js";
import { listed } from "../shared/words.js";

/** @import { Page, Panel } from "../game/panels.js" */
/** @import { SeatAtTable } from "../plot/types.js" */
/** Who takes some units: a seat, or a new one. @typedef {{ seat?: string, name: string, built_in?: boolean }} Taker */

const MOST_COMMANDERS = 8;

/** @param {Page} page */
const seatsOf = ({ game }) => game.seats.filter(({ side }) => side === game.side);

/** Flights in a hangar and reserves are not on the plot, so names are looked for in the whole position.
 * @param {any} part @param {Map<string, string>} [names] */
function namesIn(part, names = new Map()) {
  if (typeof part !== "object" || !part) return names;
  const name = part.name ?? part.line?.name;
  if (part.id && name && !names.has(part.id)) names.set(part.id, name);
  for (const inner of Object.values(part)) namesIn(inner, names);
  return names;
}

/** The seats that could take units, with the built-in player where it can play. @param {Page} page @returns {Taker[]} */
function takers(page) {
  const { seat, dice, positions } = page.game;
  const seats = seatsOf(page).map((each) => (each.seat === seat ? { seat, name: "Me" } : each));
  const mayCall = dice === "server" && positions === "tracked" && !seatsOf(page).some(({ built_in }) => built_in);
  return [...seats, ...(mayCall ? [{ name: "The built-in player", built_in: true }] : [])];
}

/** @param {Page} page @param {string} name @param {string} token */
async function showSeat({ id }, name, token) {
  const link = publicLink(`/games/${id}#token=${token}`);
  showLink(`${name}'s link`, `Let ${name} scan this, or send it to him alone.`, link, await qrCode(link));
}

/** @param {Page} page @param {string[]} units @param {Taker} taker */
async function give(page, units, { seat, name, built_in }) {
  const setUnits = (/** @type {string} */ whose, /** @type {string[]} */ held) =>
    page.send(`/commanders/${whose}/units`, { units: held });
  if (!seat) {
    const { token } = await page.send("/commanders", { name, units, ...(built_in && { built_in }) });
    return built_in ? null : token;
  }
  for (const each of seatsOf(page)) {
    const held = each.units ?? [];
    const rest = held.filter((unit) => !units.includes(unit));
    if (each.seat === page.game.seat) continue;
    if (each.seat === seat) await setUnits(seat, [...rest, ...units]);
    else if (seat === page.game.seat && rest.length < held.length) await setUnits(each.seat, rest);
  }
  return null;
}

/** Tap some units or a division, and then whoever is to lead them. @param {Page} page */
export function shareOut(page) {
  /** @type {{ chosen: Set<string>, trouble: unknown, busy: boolean }} */
  const state = { chosen: new Set(), trouble: null, busy: false };
  const [units, seats] = [h("div"), h("div")];
  const name = h("input", { name: "name", maxlength: 60, autocomplete: "off" });

  /** @param {string} label @param {string[]} some */
  function chip(label, some) {
    const on = some.every((unit) => state.chosen.has(unit));
    const toggle = () => {
      for (const unit of some) state.chosen[on ? "delete" : "add"](unit);
      draw();
    };
    return button(label, toggle, { class: "chip", "aria-pressed": on, "data-key": some.join() });
  }

  /** @param {Taker} taker */
  async function send(taker) {
    if (state.busy) return;
    [state.busy, state.trouble] = [true, null];
    try {
      if (!state.chosen.size) throw new Error("Tap the units to give first.");
      const token = await give(page, [...state.chosen], taker);
      state.chosen.clear();
      name.value = "";
      if (token) await showSeat(page, taker.name, token);
    } catch (error) {
      state.trouble = error;
    }
    state.busy = false;
    draw();
  }

  function draw() {
    const { game } = page;
    const [names, ours] = [namesIn(game.state), seatsOf(page)];
    /** @param {string} title @param {Node[]} chips */
    const row = (title, chips) =>
      chips.length > 0 &&
      h("fieldset", { class: "bare", "data-key": title }, h("legend", {}, title), h("div", { class: "chips" }, chips));
    patch(
      units,
      row(
        "Divisions",
        Object.entries(game.divisions).map(([division, some]) => chip(division, some)),
      ),
      ours.map(({ seat, name: whose, units: held }) =>
        row(
          seat === game.seat ? "Yours" : `Led by ${whose}`,
          (held ?? []).map((unit) => chip(names.get(unit) ?? unit, [unit])),
        ),
      ),
    );
    const hasRoom = ours.length <= MOST_COMMANDERS;
    const newcomer = () => send({ name: name.value.trim() || `Commander ${ours.length}` });
    const others = takers(page).filter(({ seat }) => (seat ? ours.length > 1 : hasRoom));
    patch(
      seats,
      h(
        "div",
        { class: "tools" },
        hasRoom && button("To a new commander", newcomer, { class: "primary" }),
        others.map((taker) =>
          button(`To ${taker.name.replace(/^(Me|The)\b/, (word) => word.toLowerCase())}`, () => send(taker)),
        ),
      ),
      Boolean(state.trouble) && problemNote(state.trouble),
    );
  }

  draw();
  const how = h("p", {}, "Tap some units, and then whoever is to lead them.");
  dialog("Share out the fleet", how, units, field("A new commander's name", name), seats);
  name.blur();
}

/** @param {Page} page @param {SeatAtTable} leaving */
function handOver(page, { seat, name, units }) {
  let busy = false;
  /** @param {Taker} taker */
  async function send(taker) {
    if (busy) return;
    busy = true;
    box.close();
    // The dismissal comes first, since it may have to make room for the built-in player.
    await page.send(`/commanders/${seat}/dismissal`, {});
    if (units?.length) await give(page, units, taker);
  }
  const choices = takers(page).filter((taker) => taker.seat !== seat);
  const box = dialog(
    `Relieve ${name}`,
    h("p", {}, "His link stops working. Who takes his units?"),
    h(
      "div",
      { class: "tools" },
      choices.map((taker) => button(taker.name, () => send(taker))),
    ),
  );
}

/** @param {Page} page @param {SeatAtTable} commander */
async function showAgain(page, { seat, name }) {
  const { commanders } = await page.get("/commanders");
  const { token } = commanders.find((/** @type {any} */ each) => each.commander === seat) ?? {};
  if (!token) throw new Error(`${name} has claimed his seat, so only he has its link.`);
  await showSeat(page, name, token);
}

/** @param {Page} page @returns {Panel | null} */
export function mount(page) {
  if (!page.game.side) return null;
  const section = h("div", { class: "commanders" });
  function update() {
    const { game, scoresBoth } = page;
    const [ours, names] = [seatsOf(page), namesIn(game.state)];
    const leads = game.seat === game.side && !game.result && !game.closed && !scoresBoth;
    if (!leads && ours.length < 2) return patch(section);
    const rows = ours.map((each) => {
      const { seat, name, units, built_in, claimed_at } = each;
      const held = listed((units ?? []).map((unit) => names.get(unit) ?? unit)) || "no units";
      const tools = leads &&
        seat !== game.seat && [
          !built_in &&
            !claimed_at &&
            button("QR code", () => showAgain(page, each), { "aria-label": `QR code for ${name}` }),
          button("Hand over…", () => handOver(page, each), { "aria-label": `Hand over from ${name}` }),
        ];
      return h(
        "li",
        { "data-key": seat },
        h("span", {}, h("b", {}, seat === game.seat ? "You" : name), `: ${held}`),
        tools,
      );
    });
    return patch(
      section,
      h("h2", {}, "Commanders"),
      ours.length > 1 && h("ul", {}, rows),
      leads &&
        h(
          "div",
          { class: "tools" },
          button("Share out the fleet…", () => shareOut(page)),
        ),
    );
  }
  return { section, update };
}
