// The measures of the world, which wraps, and of what is in it.

/** @import { Point, View } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Position, Rules, Ship } from "./types.js" */

export const tau = 2 * Math.PI;
export const worldSize = 1024;
export const half = worldSize / 2;
export const shipsPerSeat = 4;

/** @type {(seconds: number) => string} */
export const clock = (seconds) => `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;

/** Brings a value to within half a period of 0. @type {(value: number, period?: number) => number} */
export const wrap = (value, period = worldSize) => value - period * Math.floor(value / period + 0.5);

/** @type {(rules: Rules, mass: number) => number} */
export const radiusOf = (rules, mass) => rules.asteroidBaseRadius + rules.asteroidRadiusScale * Math.sqrt(mass);

/** @type {(position: Position | undefined, seat: number, number: number) => Ship | undefined} */
export const shipIn = (position, seat, number) => position?.teams[seat].ships.find((ship) => ship.number === number);

/** A shield's strength from 0 to 1, which is a half at the start. @type {(rules: Rules, shield: number) => number} */
export const strengthOf = ({ startShield }, shield) => shield / (shield + (startShield || 1));

/** Visits each place on the stage where a point shows, since the world repeats. @type {(view: View, at: Point, reach: number, visit: (spot: Point, dx: number, dy: number) => void) => void} */
export function eachImage({ visible, toStage }, { x, y }, reach, visit) {
  const first = (/** @type {number} */ gap) => Math.ceil((gap - reach) / worldSize) * worldSize;
  // A sliver of a stage would otherwise show thousands of worlds.
  const [left, right] = [Math.max(visible.x, -3 * half), Math.min(visible.x + visible.width, 3 * half)];
  const [bottom, top] = [Math.max(visible.y, -3 * half), Math.min(visible.y + visible.height, 3 * half)];
  for (let dx = first(left - x); x + dx <= right + reach; dx += worldSize) {
    for (let dy = first(bottom - y); y + dy <= top + reach; dy += worldSize) visit(toStage(x + dx, y + dy), dx, dy);
  }
}
