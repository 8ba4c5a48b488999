// What a side can do besides giving orders: keep the score for both, offer a draw, and concede.
import { sideName } from "../plot/standing.js";
import { api } from "../shared/api.js";
import { button, field } from "../shared/controls.js";
import { ask } from "../shared/dialogs.js";
import { h, patch } from "../shared/dom.js";
import { passIn, rememberSeat } from "../shared/seats.js";
import { offerButton } from "./draws.js";
import { bothSides, rivalSeat } from "./scorer.js";

/** @import { Page, Panel } from "../game/panels.js" */

/** @param {Page} page */
async function scoreForBoth(page) {
  const { id, game } = page;
  const rival = game.sides.find((side) => side.id !== game.seat) ?? game.sides[0];
  const link = h("input", { required: true, autocomplete: "off" });
  const how = `Scan ${rival.name}'s QR code with this phone and come back here, or paste that side's link.`;
  const seated =
    rivalSeat(game) ??
    (await ask(
      "Score for both sides",
      "Score for both",
      [h("p", {}, how), field("The other side's link", link)],
      async () => {
        const typed = link.value.trim();
        const { token, secret } = passIn(new URLSearchParams(typed.split("#")[1])) ?? { token: typed, secret: null };
        const { seat } = await api(`/v1/games/${id}`, { token });
        if (seat !== rival.id) throw new Error(`That is not ${rival.name}'s link.`);
        rememberSeat(id, seat, token, secret);
        return true;
      },
    ));
  if (!seated) return;
  bothSides(id).set(true);
  location.reload();
}

/** @param {Page} page */
function scoreForOne({ id }) {
  bothSides(id).set(null);
  location.reload();
}

/** @param {Page} page @param {string} side */
function concede(page, side) {
  const reason = h("textarea", { name: "reason", maxlength: 2000, rows: 2 });
  const warning = h(
    "p",
    {},
    `${sideName(page.game, side)} loses the game. That is undone only if the winner agrees to give up his win, or by the umpire.`,
    page.game.secrets && " It also lays every secret open to both sides, which no undo can put right.",
  );
  return ask("Concede", "Concede the game", [warning, field("Reason, if you like", reason)], () =>
    page.send("/concession", { reason: reason.value.trim() }, undefined, side),
  );
}

/** @param {Page} page @returns {Panel | null} */
export function mount(page) {
  if (page.game.seat !== page.game.side) return null;
  const section = h("div");
  function update() {
    const { game, scoresBoth } = page;
    if (game.status !== "playing" || game.closed) return patch(section);
    const mayShare = !game.secrets && !game.built_in?.length && game.seats.length === 2;
    return patch(
      section,
      h("h2", {}, scoresBoth ? "Both sides" : sideName(game, game.seat)),
      h(
        "div",
        { class: "tools" },
        mayShare &&
          (scoresBoth
            ? button("Score for one side only", () => scoreForOne(page))
            : button("Score for both sides…", () => scoreForBoth(page))),
        offerButton(page),
        Object.keys(page.writers).map((side) =>
          button(scoresBoth ? `${sideName(game, side)} concedes…` : "Concede…", () => concede(page, side), {
            class: "danger",
          }),
        ),
      ),
    );
  }
  return { section, update };
}
