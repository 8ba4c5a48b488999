// Making a seat one's own: the offer, the link that then carries it, and signing out.
import { seatOf } from "../plot/standing.js";
import { isOrder, seatIn } from "../plot/steps.js";
import { button } from "../shared/controls.js";
import { ask, showLink } from "../shared/dialogs.js";
import { h, patch } from "../shared/dom.js";
import { qrCode } from "../shared/qr.js";
import { publicLink, rooted } from "../shared/root.js";
import { forgetEverywhere, fragmentFor, rememberSeat } from "../shared/seats.js";
import { newSecret, publicKeyOf } from "../shared/signing.js";
import { stored } from "../shared/storage.js";
import { claimerFor, isPlayers, isSharingOut } from "./taking.js";

/** @import { Page, Panel } from "../game/panels.js" */
/** @import { Child } from "../shared/dom.js" */

const NO_KEY = "This browser can't sign here, as on plain HTTP, so the seat";

/** Whether the player has turned the offer down, or has yet to be shown his new link. @param {Page} page */
const stageOf = ({ id, game }) => stored("localStorage", `claim:${id}:${game.seat}`);

/** A table's own link in a tournament can't be claimed: its player does that with his. @param {Page} page */
function mayClaim({ game, held }) {
  const isTables = game.tournament_id && game.seat === game.side && !isPlayers(held);
  return Boolean(game.side) && !seatOf(game)?.claimed_at && !isTables && !isSharingOut && !game.result && !game.closed;
}

/** @param {Page} page */
function isOffered(page) {
  const { game, entries, scoresBoth } = page;
  const hasActed = entries.some((entry) => isOrder(entry) && seatIn(entry) === game.seat && !entry.given_by);
  const isAlone = game.seats.every(({ seat, built_in }) => built_in || seat === game.seat);
  return mayClaim(page) && !hasActed && !isAlone && !scoresBoth && !stageOf(page).get();
}

/** The page opens again under its new link, which the address bar then holds for a bookmark. @param {Page} page */
async function claim(page) {
  if (page.changingSeat) return;
  const claimer = claimerFor(page.id, page.held);
  page.changingSeat = true;
  try {
    await claimer.claim();
  } catch (error) {
    page.changingSeat = false;
    page.refresh();
    throw error;
  }
  rememberSeat(page.id, page.game.seat, claimer.held.token, claimer.held.secret);
  stageOf(page).set("claimed");
  history.replaceState(null, "", `#${fragmentFor(claimer.held)}`);
  location.reload();
}

/** @param {Page} page */
async function showOwnLink({ id, held }) {
  const link = publicLink(`/games/${id}#${fragmentFor(held)}`);
  const note = `This link is your seat${held.secret ? " and your key" : ""}. Bookmark it, or scan it with your other device. Whoever has it can act as you.`;
  showLink("Your own link", note, link, await qrCode(link));
}

/** @param {Page} page */
function signOut(page) {
  const { id, game, writers } = page;
  const isOnlyCopy = seatOf(game)?.claimed_at;
  const content = [
    h(
      "p",
      {},
      "This browser forgets your seat, your key and your orders in hand. On a shared device, clear its history too.",
    ),
    isOnlyCopy &&
      h(
        "p",
        { class: "notice" },
        "Nobody else has your link, so keep it first. ",
        button("Show my link", () => showOwnLink(page), { class: "plain" }),
      ),
  ];
  return ask("Sign out", "Sign out", content, () => {
    page.changingSeat = true;
    for (const { held } of Object.values(writers)) forgetEverywhere(held.token);
    history.replaceState(null, "", rooted(`/games/${id}#signed-out`));
    location.reload();
  });
}

/** What is wrong between the key that this browser holds and the one in the log, if anything.
 * @param {Page} page @param {string | null} ours the public key of the secret that it holds, if it can sign with it */
function keyTrouble({ game, held }, ours) {
  const logged = seatOf(game)?.public_key ?? null;
  if (ours && logged !== ours)
    return logged
      ? "The log has a key for your seat that is not the one in your link, so somebody else may be signing in your name. Check that you opened your whole link, and then call the organiser."
      : "The log no longer has your key, so others can act in your name unsigned. Unless you asked for that, call the organiser.";
  if (logged && !ours && !game.result)
    return held.secret
      ? "This seat signs what it does, and this browser can't sign with your link's key. Open your whole link, over HTTPS."
      : "This seat signs what it does, and this link has no key. Open your own whole link, with the part after “sign=”.";
  return null;
}

/** @param {Page} page @returns {Panel | null} */
export function mount(page) {
  const [banner, section] = [h("div"), h("div")];
  const canSign = newSecret().then(Boolean);

  /** @param {string} stage */
  function reach(stage) {
    stageOf(page).set(stage);
    return update();
  }

  /** @param {Child} words @param {Child[]} buttons */
  const offer = (words, ...buttons) =>
    h("div", { class: "claim" }, h("p", {}, words), h("div", { class: "tools" }, buttons));

  /** @param {boolean} signs */
  function drawOffer(signs) {
    if (stageOf(page).get() === "claimed")
      return offer(
        [
          h("b", {}, "The seat is yours alone. "),
          page.held.secret ? "This page signs what you do." : `${NO_KEY} has no key.`,
          " Your old link is dead, so keep the new one.",
        ],
        button("Show my link", () => Promise.all([showOwnLink(page), reach("done")]), { class: "primary" }),
        button("Later", () => reach("done")),
      );
    const gain = signs
      ? "Claim the seat, and nobody can act in your name unnoticed, not even the organiser."
      : `${NO_KEY} would have no key, but only you would have its link.`;
    return (
      isOffered(page) &&
      offer(
        ["Whoever sent you this link can use it too. ", gain],
        button("Make this seat mine alone", () => claim(page), { class: "primary" }),
        button("Not now", () => reach("declined")),
      )
    );
  }

  async function update() {
    const { game, held } = page;
    const [signs, ours] = await Promise.all([canSign, held.secret ? publicKeyOf(held.secret) : null]);
    const trouble = game.side && keyTrouble(page, ours);
    patch(banner, trouble ? h("p", { class: "problem", role: "alert" }, trouble) : drawOffer(signs));
    page.viewer.node.classList.toggle("claiming", Boolean(banner.firstChild));
    patch(
      section,
      h("h2", {}, "Your seat"),
      h(
        "div",
        { class: "tools" },
        mayClaim(page) && button("Claim this seat", () => claim(page)),
        game.seat !== "organiser" && button("My link…", () => showOwnLink(page)),
        button("Sign out…", () => signOut(page)),
      ),
    );
  }
  return { banner, section, update };
}
