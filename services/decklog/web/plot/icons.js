// Small line drawings for buttons. Each button still needs words, or a label.
import { svg } from "../shared/dom.js";

const STROKES = {
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  back: "M15 5l-7 7 7 7",
  on: "M9 5l7 7-7 7",
  turnBack: "M18 5l-7 7 7 7M6 5v14",
  turnOn: "M6 5l7 7-7 7M18 5v14",
  play: "M8 5l11 7-11 7z",
  pause: "M9 5v14M15 5v14",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  erase: "M9 5h12v14H9l-6-7zM12 9l5 6M17 9l-5 6",
};

/** @param {keyof typeof STROKES} name */
export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: STROKES[name] }));
