// Places and tiles, as the main view or a close-up shows them.

/** @import { Point } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Easel, Lens } from "./types.js" */

/** @type {(at: Point, across: number, down: number) => Point} */
export const shifted = ({ x, y }, across, down) => ({ x: x + across, y: y + down });

/** Below this many pixels to a tile, detail is only noise. */
export const finestTile = 7;

/** The stage's rectangle for the tiles from one corner to another. @type {(lens: Lens, x0: number, y0: number, x1: number, y1: number) => [number, number, number, number]} */
export function tilesRect(lens, x0, y0, x1, y1) {
  const [from, to] = [lens.toStage(x0 - 0.5, y0 - 0.5), lens.toStage(x1 + 0.5, y1 + 0.5)];
  const [left, top] = [Math.round(from.x), Math.round(from.y)];
  return [left, top, Math.round(to.x) - left, Math.round(to.y) - top];
}

/** The field's tiles that are in view. @param {Easel} easel */
export function tilesInView({ rules, lens: { visible } }) {
  return {
    left: Math.max(Math.floor(visible.x), 0),
    right: Math.min(Math.ceil(visible.x + visible.width), rules.width - 1),
    top: Math.max(Math.floor(visible.y), 0),
    bottom: Math.min(Math.ceil(visible.y + visible.height), rules.height - 1),
  };
}

/** @type {(lens: Lens, at: Point, margin: number) => boolean} */
export const inView = ({ visible }, { x, y }, margin) =>
  x > visible.x - margin &&
  y > visible.y - margin &&
  x < visible.x + visible.width + margin &&
  y < visible.y + visible.height + margin;
