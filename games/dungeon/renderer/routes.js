// Leads an adventurer to a goal, over what its team knows.

/** @import { Point } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { AllRules, Chart } from "./chart.js" */
/** @import { Entity } from "./types.js" */
import { side } from "./chart.js";
import { unknown } from "./memory.js";
import { directions, indexOf, isWall, sameTile, shifted } from "./tiles.js";

/**
 * @typedef {{ kind: "tile", to: Point } | { kind: "fight", id: number } | { kind: "explore" | "loot" | "leave" | "hold" }} Goal
 * @typedef {Point & { direction: string }} Stride
 * @typedef {{ path: Stride[], turns: number }} Route
 */

const breakable = ["chest", "vase", "door"];
/** How many more turns a route may take to avoid a point of damage. */
const painInTurns = 6;

/** @type {(chart: Chart) => Entity[]} */
export const knownTo = ({ entities, recalled }) => [...entities, ...recalled];

/** @type {(chart: Chart, tile: Point) => Entity | undefined} */
export const solidAt = (chart, tile) =>
  knownTo(chart).find((entity) => sameTile(entity, tile) && entity.type !== "gold" && entity.type !== "spikes");

/** @type {(rules: AllRules, entity: Entity) => number} */
export const hitsFor = ({ adventurerDamage }, { hp }) => (hp > 0 ? Math.ceil(hp / adventurerDamage) : 0);

/**
 * Finds the quickest way to a tile that is wanted, breaking what is in the way and shunning what hurts.
 * @type {(rules: AllRules, chart: Chart, one: Entity, wanted: (tile: Point, here: Entity[]) => boolean) => Route | undefined}
 */
function search(rules, chart, one, wanted) {
  const { map } = chart;
  /** @type {Map<number, Entity[]>} */
  const things = new Map();
  for (const entity of knownTo(chart))
    things.set(indexOf(map, entity), [...(things.get(indexOf(map, entity)) ?? []), entity]);
  const fire = new Set(chart.corruption.map(([x, y]) => y * side + x));
  const closed = new Set();
  /** @type {(Route & { at: Point, cost: number, done?: boolean })[]} */
  const open = [{ at: one, path: [], turns: 0, cost: 0 }];
  for (let next = open.pop(); next; next = open.sort((a, b) => b.cost - a.cost).pop()) {
    if (next.done) return next;
    if (closed.has(indexOf(map, next.at))) continue;
    closed.add(indexOf(map, next.at));
    for (const [direction, way] of Object.entries(directions)) {
      const at = shifted(next.at, way.x, way.y);
      if (isWall(map, at.x, at.y) || closed.has(indexOf(map, at))) continue;
      const here = things.get(indexOf(map, at)) ?? [];
      const solid = here.find(({ type }) => type !== "gold" && type !== "spikes");
      const done = wanted(at, here);
      // An adventurer who is not next to us will have moved on.
      const passable = !solid || breakable.includes(solid.type) || (solid.type === "adventurer" && next.turns > 0);
      const turns = 1 + (solid && solid.type !== "adventurer" ? hitsFor(rules, solid) : 0);
      if ((!passable && !done) || turns === Infinity) continue;
      const pain = Number(here.some(({ type }) => type === "spikes")) + Number(fire.has(indexOf(map, at))) * turns;
      const cost = next.cost + turns + pain * painInTurns;
      open.push({ at, path: [...next.path, { ...at, direction }], turns: next.turns + turns, cost, done });
    }
  }
  return undefined;
}

/** @type {(chart: Chart, tile: Point) => boolean} */
export const isUnknown = ({ map, tiles }, tile) => (tiles[indexOf(map, tile)] ?? unknown) === unknown;

/** Returns the way to a goal, or nothing if it is reached or out of reach. @type {(rules: AllRules, chart: Chart, one: Entity, goal: Goal) => Route | undefined} */
export function routeOf(rules, chart, one, goal) {
  /** @type {(...types: string[]) => Route | undefined} */
  const toAny = (...types) => search(rules, chart, one, (_, here) => here.some(({ type }) => types.includes(type)));
  /** @type {(tile: Point, here: Entity[]) => boolean} */
  const atFrontier = (tile, here) =>
    here.every(({ type }) => ["gold", "spikes", ...breakable].includes(type)) &&
    Object.values(directions).some((way) => isUnknown(chart, shifted(tile, way.x, way.y)));
  switch (goal.kind) {
    case "tile":
      return search(rules, chart, one, (tile) => sameTile(tile, goal.to));
    case "fight":
      return search(rules, chart, one, (_, here) => here.some(({ id }) => id === goal.id));
    case "loot":
      return toAny("gold", "chest", "vase");
    case "leave":
      return toAny("portal");
    case "explore":
      return search(rules, chart, one, atFrontier);
    default:
      return undefined;
  }
}
