// Where things are, part of the way through a step.

/** @import { GameEvent, Kit, Point } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Moment, Position } from "./types.js" */

/** What cannot be blended changes half-way through a step. @type {(scene: Moment) => Position} */
export const shownPosition = ({ before, after, t }) => (t < 0.5 ? before : after);

/** @type {(kit: Kit, from: Point, to: Point, t: number) => Point} */
export const between = (kit, from, to, t) => ({ x: kit.lerp(from.x, to.x, t), y: kit.lerp(from.y, to.y, t) });

/** @type {(kit: Kit, scene: Moment, seat: number) => Point} */
export const placeOf = (kit, { before, after, t }, seat) =>
  between(kit, before.farmers[seat], after.farmers[seat], kit.ease(t));

/** Lists the events that have begun in the last few steps, with their age in steps. @type {(scene: Moment, steps: number) => (GameEvent & { age: number, after: Position })[]} */
export function recentEvents(scene, steps) {
  const recent = [];
  for (let back = steps - 1; back >= (scene.t > 0 ? 0 : 1); back--) {
    const step = scene.earlier(back);
    if (step) recent.push(...step.events.map((event) => ({ ...event, age: back + scene.t, after: step.after })));
  }
  return recent;
}
