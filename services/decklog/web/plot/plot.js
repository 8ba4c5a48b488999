// The plot: a lasting SVG that pans and zooms. It knows no rules and no network, and only tells what was pointed at.
import { button } from "../shared/controls.js";
import { h, patch, svg } from "../shared/dom.js";
import { clamp, partWay, penFor, pinning } from "./camera.js";
import { cameraFor, extentOf } from "./framing.js";
import { pixelsBetween, readGestures } from "./gestures.js";
import { icon } from "./icons.js";
import { eased, timingOf } from "./motion.js";
import { ghostsIn } from "./overlay.js";
import { pixelFor, pixelsLong, placedPieces } from "./pieces.js";
import { render } from "./render.js";

/** @import { Camera } from "./camera.js" */
/** @import { Motion } from "./motion.js" */
/** @import { Scene } from "./render.js" */
/** @import { Frame, Point } from "./types.js" */
/**
 * @typedef {object} PlotInput
 * @property {() => void} touch the first thing in any gesture
 * @property {(unit: string | null, place: Point) => void} tap
 * @property {(unit: string) => boolean} canDrag
 * @property {(unit: string, place: Point) => void} drag
 * @property {(unit: string) => void} drop
 * @property {() => void} release the last thing in any gesture
 */

const GLIDE_MS = 320;
export const prefersStillness = () => document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {PlotInput} input */
export function createPlot(input) {
  const table = svg("svg", {
    class: "plot",
    role: "img",
    "aria-label": "The table. The Units tab gives the same in words.",
  });
  /** @type {Omit<Scene, "motion"> | null} */
  let scene = null;
  /** @type {Camera | null} */
  let camera = null;
  /** @type {{ from: Camera, to: Camera, began: number } | null} */
  let glide = null;
  /** @type {Omit<Motion, "elapsed"> & { began: number } | null} */
  let motion = null;
  // Once the reader has zoomed, the plot keeps his scale until he asks for the whole action again.
  let [size, byHand, held, due, framed] = [{ width: 0, height: 0 }, false, false, 0, ""];

  const pieces = () => (scene ? placedPieces(scene.game, scene.frame, size) : []);
  const ghosts = () => (scene ? ghostsIn(scene.overlay, pieces()) : []);
  const isChosen = (/** @type {{ id: string }} */ { id }) => id === scene?.overlay.chosen;

  function draw() {
    cancelAnimationFrame(due);
    const now = performance.now();
    if (glide) {
      const part = Math.min(1, (now - glide.began) / GLIDE_MS);
      camera = partWay(glide.from, glide.to, eased(part));
      if (part === 1) glide = null;
    }
    if (motion && now - motion.began >= motion.total) motion = null;
    if (!scene || !camera) return;
    patch(
      table,
      render({ ...scene, motion: motion && { ...motion, elapsed: now - motion.began } }, penFor(camera, size)),
    );
    table.dataset.seq = String(scene.frame.seq);
    table.toggleAttribute("data-moving", Boolean(glide || motion));
    if (glide || motion) drawSoon();
  }

  function drawSoon() {
    cancelAnimationFrame(due);
    due = requestAnimationFrame(draw);
  }

  /** Brings the action into view, but never from under a finger. @param {"if needed" | "at once" | "wide"} how */
  function frameAction(how) {
    if (!scene || !size.width || !size.height || held) return;
    const subject = `${scene.frame.seq} ${scene.overlay.chosen} ${scene.overlay.reach?.length}`;
    if (how === "if needed" && subject === framed) return;
    framed = subject;
    const now = glide?.to ?? camera;
    const wanted = cameraFor(scene, size, { now, byHand, wide: how === "wide", lazy: how === "if needed" });
    if (!camera || how === "at once" || prefersStillness()) [camera, glide] = [wanted, null];
    else if (JSON.stringify(wanted) !== JSON.stringify(now))
      glide = { from: camera, to: wanted, began: performance.now() };
  }

  /** The nearest of those that a finger at that pixel could mean. @param {Point} pixel @param {ReturnType<typeof pieces>} among
   * @param {number} [within] pixels from its middle, where less than the usual */
  function unitAt(pixel, among, within) {
    if (!camera) return null;
    const pen = penFor(camera, size);
    const gaps = among.map((piece) => ({ piece, gap: pixelsBetween(pixel, pixelFor(piece, pen)) }));
    const touched = gaps.filter(({ piece, gap }) => gap <= (within ?? Math.max(20, pixelsLong(piece, pen) / 2 + 2)));
    return touched.sort((a, b) => Number(a.piece.out) - Number(b.piece.out) || a.gap - b.gap)[0]?.piece.id ?? null;
  }

  /** @param {Point} pixel */
  function placeAt(pixel) {
    const { x, y } = camera ? penFor(camera, size).under(pixel) : pixel;
    return { x: Math.round(x), y: Math.round(y) };
  }

  /** @param {Point} from @param {Point} to @param {number} zoom */
  function pan(from, to, zoom) {
    if (!camera || !scene) return;
    const extent = extentOf(scene.game);
    const whole = Math.min(size.width, size.height) / extent;
    const moved = pinning(
      penFor(camera, size).under(from),
      to,
      clamp(camera.scale * zoom, Math.min(camera.scale, whole / 1.5), Math.max(camera.scale, whole * 80)),
      size,
    );
    const west = scene.game.positions === "tracked" ? 0 : -extent;
    camera = { ...moved, x: clamp(moved.x, west, extent), y: clamp(moved.y, west, extent) };
    [glide, byHand] = [null, byHand || zoom !== 1 || scene.game.positions === "declared"];
    drawSoon();
  }

  readGestures(table, {
    grab(pixel) {
      [held, glide] = [true, null];
      input.touch();
      return unitAt(
        pixel,
        [...ghosts().filter((ghost) => isChosen(ghost) || ghost.kept), ...pieces()].filter(({ id }) =>
          input.canDrag(id),
        ),
      );
    },
    tap(pixel) {
      // Another unit's ghost stands for that unit, but only at its very middle, since the sea round it is for steering.
      const others = ghosts().filter((ghost) => !isChosen(ghost));
      input.tap(unitAt(pixel, [...pieces(), ...others], 12) ?? unitAt(pixel, pieces()), placeAt(pixel));
    },
    drag: (unit, pixel) => input.drag(unit, placeAt(pixel)),
    drop: input.drop,
    pan,
    release() {
      input.release();
      held = false;
      frameAction("if needed");
      draw();
    },
  });

  new ResizeObserver(() => {
    const { width, height } = table.getBoundingClientRect();
    size = { width, height };
    frameAction("at once");
    draw();
  }).observe(table);

  /** @param {number} zoom */
  const zoomBy = (zoom) =>
    pan({ x: size.width / 2, y: size.height / 2 }, { x: size.width / 2, y: size.height / 2 }, zoom);
  function showAll() {
    byHand = false;
    frameAction("wide");
    draw();
  }
  const zoom = h(
    "div",
    { class: "zoom" },
    button(icon("plus"), () => zoomBy(1.5), { "aria-label": "Zoom in" }),
    button(icon("minus"), () => zoomBy(1 / 1.5), { "aria-label": "Zoom out" }),
    button(icon("fit"), showAll, { "aria-label": "Show every unit" }),
  );

  return {
    node: h("div", { class: "chart" }, table, zoom),
    /** Draws a scene, playing it out if the frame `before` is given. It says how many milliseconds that will take.
     * @param {Omit<Scene, "motion">} next @param {Frame | null} [before] @param {number} [pace] */
    show(next, before, pace = 1) {
      const timing = before && !prefersStillness() ? timingOf(before, next.frame, next.harm, pace) : null;
      if (next.frame !== scene?.frame)
        motion = before && timing?.total ? { ...timing, before, began: performance.now() } : null;
      scene = next;
      table.dataset.ruleset = next.game.ruleset;
      table.dataset.positions = next.game.positions;
      frameAction("if needed");
      draw();
      return timing?.total ?? 0;
    },
    /** Ends whatever is being played out. */
    settle() {
      motion = null;
    },
  };
}
