// Dice as they fell.
import { h, svg } from "../shared/dom.js";

// The pips of each face, as places in a grid of three by three.
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** A face of null is a die that has yet to be rolled. @param {string} die @param {number | null} face */
export function drawDie(die, face) {
  if (face === null) return h("span", { class: "die unrolled" });
  const pips =
    die === "d6" &&
    PIPS[face - 1]?.map((n) => svg("circle", { cx: 5 + 5 * (n % 3), cy: 5 + 5 * Math.floor(n / 3), r: 1.9 }));
  return h(
    "span",
    { class: "die", role: "img", "aria-label": face },
    pips ? svg("svg", { viewBox: "0 0 20 20" }, pips) : face,
  );
}

/** @param {{ die: string, faces: number[] }[]} rolls @param {number} most */
export function drawRolls(rolls, most) {
  let room = most;
  const shown = rolls.flatMap(({ die, faces }) => {
    const some = faces.slice(0, Math.max(0, room));
    room -= faces.length;
    return some.length
      ? [
          h(
            "span",
            { class: "roll" },
            some.map((face) => drawDie(die, face)),
          ),
        ]
      : [];
  });
  return rolls.length > 0 && h("span", { class: "rolls" }, shown, room < 0 && h("small", {}, `+${-room}`));
}
