// What the rules make of a position: sight, hit points and the fire.

/** @import { Point } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Entity, Position, Rules } from "./types.js" */
import { indexOf, isWall, shifted, ways } from "./tiles.js";

/** @type {(position: Position, team?: number) => Entity[]} */
export const adventurersOf = ({ entities }, team) =>
  entities.filter((entity) => entity.type === "adventurer" && (team === undefined || entity.team === team));

/** The rulebook's `clear`. @type {(map: string[], from: Point, to: Point) => boolean} */
function clear(map, from, to) {
  const [nx, ny] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
  const [sx, sy] = [Math.sign(to.x - from.x), Math.sign(to.y - from.y)];
  for (let { x, y } = from, i = 0, j = 0; i < nx || j < ny; ) {
    const d = (2 * i + 1) * ny - (2 * j + 1) * nx;
    if (d === 0 && isWall(map, x + sx, y) && isWall(map, x, y + sy)) return false;
    if (d <= 0) [x, i] = [x + sx, i + 1];
    if (d >= 0) [y, j] = [y + sy, j + 1];
    if (isWall(map, x, y)) return false;
  }
  return true;
}

/** Lists the tiles that an adventurer sees. @type {(map: string[], from: Point, reach: number) => Set<number>} */
export function sight(map, from, reach) {
  const inReach = (/** @type {Point} */ { x, y }) => Math.abs(x - from.x) + Math.abs(y - from.y) <= reach;
  const tiles = new Set();
  for (let y = Math.max(from.y - reach, 0); y <= Math.min(from.y + reach, map.length - 1); y++) {
    for (let x = Math.max(from.x - reach, 0); x <= Math.min(from.x + reach, map[0].length - 1); x++) {
      if (isWall(map, x, y) || !inReach({ x, y }) || !clear(map, from, { x, y })) continue;
      tiles.add(indexOf(map, { x, y }));
      for (const way of ways) {
        const beside = shifted(way, x, y);
        if (isWall(map, beside.x, beside.y) && inReach(beside)) tiles.add(indexOf(map, beside));
      }
    }
  }
  return tiles;
}

/** The turns until the fire starts or next spreads. @type {(rules: Rules, turn: number) => number} */
export function turnsToFire({ corruptionStartAt: start, corruptionSpreadSpeed: period }, turn) {
  return turn < start ? start - turn : period - ((turn - start) % period);
}

/** @type {(rules: Rules, type: string) => number | undefined} */
export const fullHp = (rules, type) =>
  ({
    adventurer: rules.adventurerHp,
    chest: rules.chestHp,
    vase: rules.vaseHp,
    door: rules.doorHp,
    portal: rules.portalHp,
  })[type];
