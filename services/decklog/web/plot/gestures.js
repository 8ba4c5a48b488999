// Pointers and the wheel, read as taps, drags, pans and pinches. Everything here is in the plot's pixels.

/** @import { Point } from "./types.js" */
/**
 * @typedef {object} Gestures
 * @property {(pixel: Point) => string | null} grab told of each first touch; it gives the unit that could be dragged
 * @property {(pixel: Point) => void} tap
 * @property {(unit: string, pixel: Point) => void} drag
 * @property {(unit: string) => void} drop the dragged unit is let go, and not by the browser breaking off the touch
 * @property {(from: Point, to: Point, zoom: number) => void} pan what was under `from` is now under `to`
 * @property {() => void} release
 */

const SLOP = 7;
// A finger at rest still trembles by this much.
const TREMOR = 2;
// A dragged unit rides this far above a finger, which would otherwise hide it.
const LIFT = 38;

/** @param {Point} a @param {Point} b */
export const pixelsBetween = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
/** @param {Point} a @param {Point} b */
const middleOf = (a, b) => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

/** @param {SVGSVGElement} node @param {Gestures} gestures */
export function readGestures(node, gestures) {
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  /** @type {{ start: Point, unit: string | null, moved: boolean } | null} */
  let touch = null;

  /** @param {MouseEvent} event */
  function pixelOf(event) {
    const { left, top } = node.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  node.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    const start = pixelOf(event);
    node.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, start);
    touch =
      pointers.size === 1 ? { start, unit: gestures.grab(start), moved: false } : { start, unit: null, moved: true };
  });

  node.addEventListener("pointermove", (event) => {
    const [was, now] = [pointers.get(event.pointerId), pixelOf(event)];
    if (!was || !touch) return;
    const gone = pixelsBetween(touch.start, now);
    touch.moved ||= gone > SLOP;
    if (!touch.moved) return;
    if (touch.unit && event.pointerType === "touch" && pixelsBetween(was, now) <= TREMOR) return;
    pointers.set(event.pointerId, now);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      const zoom = Math.max(1, pixelsBetween(now, other)) / Math.max(1, pixelsBetween(was, other));
      gestures.pan(middleOf(was, other), middleOf(now, other), zoom);
    } else if (touch.unit) {
      gestures.drag(touch.unit, { x: now.x, y: now.y - (event.pointerType === "touch" ? LIFT : 0) });
    } else gestures.pan(was, now, 1);
  });

  /** @param {PointerEvent} event */
  function lift(event) {
    if (!pointers.delete(event.pointerId) || pointers.size || !touch) return;
    const { start, moved, unit } = touch;
    touch = null;
    if (!moved && event.type === "pointerup") gestures.tap(start);
    if (moved && unit && event.type === "pointerup") gestures.drop(unit);
    gestures.release();
  }
  node.addEventListener("pointerup", lift);
  node.addEventListener("pointercancel", lift);
  // Chrome takes a flick for a fling, even where nothing scrolls, and then spends the next tap on stopping it.
  node.addEventListener("touchmove", (event) => event.cancelable && event.preventDefault(), { passive: false });

  node.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // A trackpad's pinch comes as a wheel with Ctrl, in small steps; some mice count in lines.
      const turned = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
      gestures.pan(pixelOf(event), pixelOf(event), 2 ** (-Math.max(-200, Math.min(200, turned)) / 400));
    },
    { passive: false },
  );
}
