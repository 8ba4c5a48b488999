// Telling a player who is looking elsewhere: by the tab's title and, if he allows it, a sound or a notification.

import { givesOnLifting } from "../game/lifting.js";
import { asksAlways } from "../game/unprompted.js";
import { verdictFor } from "../game/waiting.js";
import { checkbox, tick } from "../shared/controls.js";
import { h, patch } from "../shared/dom.js";
import { stored } from "../shared/storage.js";

/** @import { Page, Panel } from "../game/panels.js" */

const [wantsSound, wantsNotice] = ["sound", "notification"].map((name) => stored("localStorage", `alert:${name}`));
/** @type {AudioContext | undefined} */
let speaker;

/** A browser lets a page make a sound only once it has been touched. */
function wakeSpeaker() {
  if (!wantsSound.get() || !window.AudioContext) return;
  speaker ??= new AudioContext();
  speaker.resume();
}

/** Two strokes of a bell. */
function ring() {
  for (const delay of [0, 0.25]) {
    if (!speaker) return;
    const [tone, loudness, at] = [speaker.createOscillator(), speaker.createGain(), speaker.currentTime + delay];
    tone.frequency.value = 1046;
    loudness.gain.setValueAtTime(0.2, at);
    loudness.gain.exponentialRampToValueAtTime(0.001, at + 0.8);
    tone.connect(loudness).connect(speaker.destination);
    tone.start(at);
    tone.stop(at + 0.8);
  }
}

/** @param {Page} page @param {string} call */
function notify({ id, game }, call) {
  try {
    const notice = new Notification(call, { body: game.title, tag: id });
    notice.onclick = () => [focus(), notice.close()];
  } catch {
    // Chrome on Android has the permission, and yet allows this only to a service worker.
  }
}

/** What the player is wanted for, if anything. @param {Page} page */
export function callFor(page) {
  const { game, side, ordering, scoresBoth } = page;
  if (!ordering || scoresBoth) return "";
  if (game.result) return verdictFor(page);
  if (game.take_back && game.take_back.side !== side) return "A take-back is asked";
  if (game.draw && game.draw.side !== side) return "A draw is offered";
  return page.isAwaited && !ordering.hand.saved.giving && !ordering.plan.playsByItself ? "Your move" : "";
}

/** @param {Page} page @returns {Panel | null} */
export function mount(page) {
  if (!page.ordering) return null;
  const section = h("div", { class: "post" });
  /** @type {string | undefined} */
  let called;
  addEventListener("pointerup", wakeSpeaker);

  /** @param {string} label @param {boolean} on @param {(on: boolean) => unknown} set */
  function option(label, on, set) {
    const onchange = async (/** @type {any} */ event) => {
      await set(event.currentTarget.checked);
      draw();
    };
    return tick(label, checkbox(on, { onchange }));
  }

  function draw() {
    const mayNotify = isSecureContext && window.Notification && Notification.permission !== "denied";
    patch(
      section,
      h("h2", {}, "On this device"),
      option("Give an order with nothing to decide without asking", !asksAlways.get(), (on) =>
        asksAlways.set(!on || null),
      ),
      option("Give a move when I rest the dragged unit and let go", Boolean(givesOnLifting.get()), (on) =>
        givesOnLifting.set(on || null),
      ),
      option("Ring when it is my move and this tab is hidden", Boolean(wantsSound.get()), (on) => {
        wantsSound.set(on || null);
        wakeSpeaker();
        if (on) ring();
      }),
      mayNotify &&
        option("Show a notification then", Boolean(wantsNotice.get()), async (on) =>
          wantsNotice.set((on && (await Notification.requestPermission()) === "granted") || null),
        ),
    );
  }

  function update() {
    const call = callFor(page);
    if (call && called !== undefined && call !== called && document.hidden) {
      if (wantsSound.get()) ring();
      if (wantsNotice.get()) notify(page, call);
    }
    called = call;
    draw();
  }
  return { section, update };
}
