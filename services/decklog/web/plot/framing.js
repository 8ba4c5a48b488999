// Where the camera should be, for what is going on.
import { closingOn, fitting, including, willDo } from "./camera.js";
import { placedPieces } from "./pieces.js";

/** @import { Camera, Size } from "./camera.js" */
/** @import { Scene } from "./render.js" */

/** The longer side of the table, or for declared positions the most pixels that their files could take.
 * @param {Scene["game"]} game */
export const extentOf = ({ positions, board }) =>
  positions === "tracked" ? 1000 * Math.max(board.width, board.depth) : 2000;

/**
 * @param {Omit<Scene, "motion">} scene @param {Size} size
 * @param {{ now: Camera | null, byHand: boolean, wide: boolean, lazy: boolean }} how `byHand` keeps the reader's own
 * scale, `wide` shows every unit whatever is being steered, and `lazy` leaves a view that is nearly right
 * @returns {Camera}
 */
export function cameraFor({ game, frame, overlay, harm }, size, { now, byHand, wide, lazy }) {
  if (game.positions === "declared") return byHand && now ? now : { x: 0, y: 0, scale: 1 };
  const all = placedPieces(game, frame, size);
  const reach = (overlay.reach ?? []).flatMap(({ outline }) => outline);
  const near = [...all.filter(({ id }) => id === overlay.chosen).map(({ at }) => at), ...reach];
  if (byHand && now) return near.length ? including(now, near, size) : now;

  const inAction = all
    .filter(({ id, out }) => !out || frame.result || harm.some(({ unit }) => unit === id))
    .map(({ at }) => at);
  const corners = [
    { x: 0, y: 0 },
    { x: 1000 * game.board.width, y: 1000 * game.board.depth },
  ];
  const everything = inAction.length ? [...inAction, ...near] : corners;
  const whole = fitting(everything, size, extentOf(game) / 5);
  const closeIn = reach.length > 0 && !wide;
  const wanted = closeIn ? closingOn(whole, near, size) : whole;
  return lazy && now && willDo(now, wanted, closeIn ? near : everything, size) ? now : wanted;
}
