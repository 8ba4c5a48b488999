// A player's seat: the offer to make it his alone, his own link, and signing out.
import { button } from "../shared/controls.js";
import { ask, dialog, showLink } from "../shared/dialogs.js";
import { h, save } from "../shared/dom.js";
import { qrCode } from "../shared/qr.js";
import { publicLink } from "../shared/root.js";
import { forgetEverywhere, fragmentFor } from "../shared/seats.js";
import { stored } from "../shared/storage.js";
import { createWriter } from "../shared/writer.js";
import { thoughtAgain } from "./files.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Pass, Seat } from "../shared/seats.js" */
/** @import { Client } from "./client.js" */
/** @import { Player, Tournament } from "./types.js" */
/** @typedef {ReturnType<typeof playerSeat>} PlayerSeat */

const OFFER =
  "The organiser can use your link too. Claim your seat, and only you can act in it, here and in your games.";

/** The QR code is made here, since a link with a key in it must not go to the server. @param {string} id @param {Pass} pass */
export async function ownLink(id, pass) {
  const url = publicLink(`/tournaments/${id}#${fragmentFor(pass)}`);
  return { url, code: await qrCode(url) };
}

/** @param {string} id @param {Seat} held @param {() => Tournament} seen the view that he was last shown @param {() => unknown} changed */
export function playerSeat(id, held, seen, changed) {
  const writer = createWriter("tournaments", id, held);
  const declined = stored("localStorage", `unclaimed:${id}:${held.seat}`);
  const me = () => /** @type {Player} */ (seen().players.find((player) => player.id === held.seat));
  const isOffered = () => !me().claimed_at && !declined.get() && !seen().closed;

  async function claim() {
    await writer.claim();
    history.replaceState(null, "", `#${fragmentFor(held)}`);
    await changed();
  }

  /** @param {() => void} [then] */
  const offer = (then = () => {}) => [
    h("p", {}, OFFER),
    h(
      "div",
      { class: "tools" },
      button("Make this seat mine alone", () => claim().then(then), { class: "primary" }),
      button("Not now", () => {
        declined.set(true);
        then();
        return changed();
      }),
    ),
  ];

  /** @returns {Promise<void>} */
  const offerFirst = () =>
    new Promise((resolve, reject) => {
      const box = dialog(
        "Before you go on",
        offer(() => {
          resolve();
          box.close();
        }),
      );
      box.addEventListener("close", () => reject(thoughtAgain()));
    });

  async function showOwnLink() {
    const { url, code } = await ownLink(id, held);
    const note = "Bookmark it, or scan it with another device. Keep it to yourself: whoever has it plays as you.";
    showLink("Your link", note, url, code);
  }

  /** @param {Client} client */
  async function saveReceipts(client) {
    writer.keepReceipts((await client.get("/receipts")).receipts);
    const games = seen().rounds.flatMap(({ tables }) => tables.map(({ game }) => game));
    const names = Object.keys(localStorage).filter((name) =>
      games.some((game) => name.startsWith(`decklog:receipts:${game}:`)),
    );
    const all = [...writer.receipts(), ...names.flatMap((name) => JSON.parse(localStorage[name]))];
    save(`${id}-receipts.json`, new Blob([JSON.stringify(all, null, 1)]));
  }

  async function signOut() {
    const { url, code } = await ownLink(id, held);
    const warning =
      "This device will forget your seat. You need your link to come back, so scan or copy it first. On a shared device, clear its history too.";
    const link = h("input", { readonly: true, value: url, "aria-label": "Link" });
    return ask("Sign out", "Sign out", [h("p", {}, warning), link, code], () => {
      forgetEverywhere(held.token);
      location.replace("#signed-out");
    });
  }

  /** @returns {Child} */
  function howItIsHeld() {
    const { claimed_at: claimed, public_key: key } = me();
    if (!claimed) return "Your seat is not claimed, so the organiser could act in your name.";
    if (!key)
      return "Your seat is yours alone. It has no key, since this browser could not sign here, so your acts are the server’s word.";
    return held.secret
      ? "Your seat is yours alone, and signs all that you do. The link that you were first given no longer works, so keep your own."
      : h(
          "b",
          {},
          "Your seat signs, but this link has lost its key. Open your whole link, or ask the organiser for a new one.",
        );
  }

  return {
    writer,
    showOwnLink,
    /** @param {string} path @param {object} body */
    async send(path, body) {
      if (isOffered()) await offerFirst();
      return writer.send({ path, body, seen: seen() });
    },
    offerCard: () => isOffered() && h("section", { class: "panel offer", "data-key": "offer" }, offer()),
    /** @param {Client} client @param {Child} more */
    panel: (client, more) =>
      h(
        "section",
        { class: "panel", "data-key": "seat" },
        h("h2", {}, "Your seat"),
        h("p", {}, howItIsHeld()),
        h(
          "div",
          { class: "tools" },
          !me().claimed_at && !isOffered() && !seen().closed && button("Make this seat mine alone", claim),
          button("Save your receipts", () => saveReceipts(client)),
          button("Sign out", signOut),
          more,
        ),
      ),
  };
}
