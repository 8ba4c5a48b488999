// Going back and forth through a game.
import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { icon } from "./icons.js";

/** @import { Step } from "./steps.js" */

/** The step that ends the turn before, or the next that ends a turn. @param {Step[]} stops @param {number} index @param {1 | -1} way */
export function turnEndFrom(stops, index, way) {
  let n = index + way;
  while (n > 0 && n < stops.length - 1 && (stops[n].offLine || stops[n + 1].turn <= stops[n].turn)) n += way;
  return n;
}

/** @param {Step[]} stops @param {number} index @param {(index: number) => void} go
 * @param {{ running: boolean, toggle: () => void }} player */
export function drawTimeline(stops, index, go, { running, toggle }) {
  const end = stops.length - 1;
  /** @param {Parameters<typeof icon>[0]} name @param {string} label @param {number} to */
  const step = (name, label, to) =>
    button(icon(name), () => go(to), { "aria-label": label, title: label, "aria-disabled": to < 0 || to > end });
  const label = running ? "Pause the replay" : index < end ? "Replay from here" : "Replay from the start";
  return [
    button(icon(running ? "pause" : "play"), toggle, { "aria-label": label, title: label, "aria-disabled": !end }),
    step("turnBack", "One turn back", turnEndFrom(stops, index, -1)),
    step("back", "One order back", index - 1),
    h("input", {
      type: "range",
      min: 0,
      max: end,
      value: index,
      "aria-label": "Order",
      "aria-valuetext": `${index} of ${end}, in turn ${stops[index]?.turn}`,
      oninput: (event) => go(Number(event.currentTarget.value)),
    }),
    step("on", "One order on", index + 1),
    step("turnOn", "One turn on", turnEndFrom(stops, index, 1)),
  ];
}
