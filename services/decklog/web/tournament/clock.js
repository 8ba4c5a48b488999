// Time on the pages, by the server's clock rather than the reader's.
import { h } from "../shared/dom.js";
import { clockTime } from "../shared/words.js";

/** @import { Timer } from "./types.js" */

const LAST_MINUTES_MS = 10 * 60_000;
let ahead = 0;

/** A slow answer says little about the time, so small differences are let be. @param {string} now */
export function setClock(now) {
  const difference = Date.parse(now) - Date.now();
  if (Math.abs(difference - ahead) > 1500) ahead = difference;
}

/** @param {string} time */
export const msSince = (time) => Date.now() + ahead - Date.parse(time);

/** @param {string} time */
export function since(time) {
  const minutes = Math.floor(msSince(time) / 60_000);
  if (minutes < 1) return "";
  if (minutes < 120) return `for ${minutes} min`;
  return minutes < 2880 ? `for ${Math.floor(minutes / 60)} h` : `for ${Math.floor(minutes / 1440)} days`;
}

/** @param {number} ms */
const mood = (ms) => (ms <= 0 ? "over" : ms < LAST_MINUTES_MS ? "late" : "early");

/** It counts down by itself, with no redrawing. @param {string} endsAt */
export function countdown(endsAt) {
  const left = -msSince(endsAt);
  return h("span", { class: "countdown", "data-ends": endsAt, "data-mood": mood(left) }, clockTime(left));
}

/** @param {Timer | null} timer */
export function roundClock(timer) {
  if (!timer) return null;
  const ms = timer.seconds_left * 1000;
  const stopped = h("span", { class: "countdown", "data-mood": mood(ms) }, clockTime(ms));
  const words = ms === 0 ? "Time is up" : timer.ends_at ? "Time left" : "Paused";
  return h(
    "div",
    { class: "round-clock", role: "timer" },
    h("small", {}, words),
    timer.ends_at ? countdown(timer.ends_at) : stopped,
  );
}

setInterval(() => {
  for (const node of document.querySelectorAll("[data-ends]")) {
    const left = -msSince(node.getAttribute("data-ends") ?? "");
    if (node.textContent !== clockTime(left)) node.textContent = clockTime(left);
    node.setAttribute("data-mood", mood(left));
  }
}, 250);
