// Replacing a seat's link.
import { field, select } from "../shared/controls.js";
import { showLink } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { qrCode } from "../shared/qr.js";
import { publicLink } from "../shared/root.js";
import { sidesOf } from "./endings.js";
import { askWithReason } from "./reasoned.js";

/** @import { Page } from "../game/panels.js" */

/** @param {Page} page */
export async function replaceLink(page) {
  const { game } = page;
  const seats = [
    ...sidesOf(game),
    ...game.seats
      .filter(({ seat, side, built_in }) => seat !== side && !built_in)
      .map(({ seat, name }) => [seat, name]),
    ["spectator", "Spectators"],
    ...(game.seat === "organiser" ? [["umpire", "Umpire"]] : []),
  ];
  const seat = select(seats, undefined, { name: "seat" });
  const answer = await askWithReason(page, {
    title: "Replace a lost link",
    label: "Replace it",
    path: "/tokens",
    content: [
      h("p", {}, "The old link stops working, and a claimed seat is freed. The log records it, and the audit says so."),
      field("Seat", seat),
    ],
    read: () => ({ seat: seat.value }),
    anyHead: true,
  });
  if (!answer) return;
  const link = publicLink(`/games/${game.id}#token=${answer.token}`);
  showLink("The new link", "Give it only to that seat.", link, await qrCode(link));
}
