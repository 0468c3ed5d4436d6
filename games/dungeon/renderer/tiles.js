// The map's tiles, and the ways between them.

/** @import { Point } from "../../../internal/viewer/static/contract.d.ts" */

/** @type {Record<string, Point>} */
export const directions = { UP: { x: 0, y: -1 }, DOWN: { x: 0, y: 1 }, LEFT: { x: -1, y: 0 }, RIGHT: { x: 1, y: 0 } };
export const ways = Object.values(directions);

/** All beyond the map is wall too. @type {(map: string[], x: number, y: number) => boolean} */
export const isWall = (map, x, y) => (map[y]?.[x] ?? "#") === "#";

/** @type {(map: string[], tile: Point) => number} */
export const indexOf = (map, { x, y }) => y * map[0].length + x;

/** @type {(at: Point, across: number, down: number) => Point} */
export const shifted = ({ x, y }, across, down) => ({ x: x + across, y: y + down });

/** @type {(pair: number[]) => Point} */
export const tileOf = ([x, y]) => ({ x, y });

/** @type {(a: Point, b: Point) => boolean} */
export const sameTile = (a, b) => a.x === b.x && a.y === b.y;

/** Calls back for each run of equal tiles in a row. @type {(tiles: ArrayLike<number>, width: number, each: (value: number, x: number, y: number, length: number) => void) => void} */
export function eachRun(tiles, width, each) {
  for (let start = 0, end = 1; start < tiles.length; end++) {
    if (end % width && tiles[end] === tiles[start]) continue;
    each(tiles[start], start % width, Math.floor(start / width), end - start);
    start = end;
  }
}
