// What shows, part of the way through a step.

import { seen } from "./memory.js";
/** @import { Kit, Point } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Easel, Entity, Memo, Moment, Position } from "./types.js" */
import { outcomeOf } from "./outcomes.js";
import { adventurersOf } from "./rules.js";
import { indexOf } from "./tiles.js";

/** Blows land, and what cannot be blended changes, at this point of a step. */
export const impact = 0.5;

/** @type {(scene: Moment) => boolean} */
export const changesRound = ({ before, after }) => before.round !== after.round;

/** @type {(scene: Moment) => boolean} */
const showsAfter = (scene) => scene.t >= (changesRound(scene) ? 0.85 : impact);

/** @type {(scene: Moment) => Position} */
export const shownPosition = (scene) => (showsAfter(scene) ? scene.after : scene.before);

/** @type {(scene: Moment) => Memo} */
export const shownMemo = (scene) => (showsAfter(scene) ? scene.afterMemo : scene.beforeMemo);

/** The team whose fog is asked for, if any. @type {(scene: Moment) => number | undefined} */
export function foggedTeam({ options: { fog }, before }) {
  if (fog === "active") return before.active ?? undefined;
  return fog !== "" && Number(fog) in before.order ? Number(fog) : undefined;
}

/** Reports whether the fog, if there is one, is a team's own. @type {(scene: Moment, team: number) => boolean} */
export const isOpen = (scene, team) => (foggedTeam(scene) ?? team) === team;

/** @type {(scene: Moment) => Easel["shows"]} */
export function unfogged(scene) {
  const known = shownMemo(scene).teams[foggedTeam(scene) ?? -1];
  return (tile) => !known || known.tiles[indexOf(scene.before.map, tile)] === seen;
}

/** A clock for flames and swirls, which keeps its pace however many teams share a turn. @type {(scene: Moment) => number} */
export const ticks = (scene) => ((scene.number + scene.t) * 12) / paceOf(scene.before.order.length);

/** @type {(teams: number) => number} */
export const paceOf = (teams) => 2 + 1.5 * teams;

/** @typedef {Entity & { tile: Point, kind: string, size: number, facing: number }} Figure An adventurer in mid-step. */

/** @type {(kit: Kit, scene: Moment) => Figure[]} */
export function figuresOf(kit, scene) {
  const { before, after, t } = scene;
  const still = (/** @type {Entity} */ one) => ({ ...one, tile: one, kind: "rest", size: 1, facing: 1 });
  if (changesRound(scene) && showsAfter(scene)) return adventurersOf(after).map(still);
  const [earlier, later] = [adventurersOf(before), adventurersOf(after)];
  const figures = earlier.map((one) => {
    const { kind, to, dies } = outcomeOf(scene, one);
    const travels = kind === "walk" || kind === "escape";
    const reach = travels ? kit.ease(t) : 0.42 * Math.sin(t * Math.PI) ** 2;
    return {
      ...((t >= impact && later.find(({ id }) => id === one.id)) || one),
      x: kit.lerp(one.x, to.x, reach),
      y: kit.lerp(one.y, to.y, reach),
      tile: kind === "walk" && showsAfter(scene) ? to : one,
      kind,
      size: dies || kind === "escape" ? 1 - kit.phase(t, impact, 1) : 1,
      facing: (t > 0 && Math.sign(to.x - one.x)) || (scene.beforeMemo.facing.get(one.id) ?? 1),
    };
  });
  const born =
    t > impact && !changesRound(scene) ? later.filter(({ id }) => !earlier.some((one) => one.id === id)) : [];
  return [...figures, ...born.map((one) => ({ ...still(one), size: kit.phase(t, impact, 1) }))];
}
