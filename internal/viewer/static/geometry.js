/** @import { Kit, Matrix, Point, Rect, View } from "./contract.d.ts" */

/** @type {Kit["clamp"]} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @type {(rect: Rect, point: Point) => boolean} */
export const contains = (rect, { x, y }) =>
  x >= rect.x && y >= rect.y && x < rect.x + rect.width && y < rect.y + rect.height;

/** @type {Kit["fit"]} */
export function fit(board, viewport, { flipY = false, transpose = false } = {}) {
  const [across, down] = transpose ? [board.height, board.width] : [board.width, board.height];
  const scale = Math.max(Math.min(viewport.width / across, viewport.height / down), 1e-6);
  const alongY = flipY ? -scale : scale;
  const [a, b, c, d] = transpose ? [0, scale, alongY, 0] : [scale, 0, 0, alongY];
  const x = board.x + board.width / 2;
  const y = board.y + board.height / 2;
  const e = viewport.x + viewport.width / 2 - a * x - c * y;
  return [a, b, c, d, e, viewport.y + viewport.height / 2 - b * x - d * y];
}

/** @type {(viewport: Rect, matrix: Matrix) => View} */
export function makeView(viewport, matrix) {
  const [a, b, c, d, e, f] = matrix;
  const det = a * d - b * c;
  /** @type {View["toBoard"]} */
  const toBoard = (x, y) => ({ x: (d * (x - e) - c * (y - f)) / det, y: (a * (y - f) - b * (x - e)) / det });
  const { x, y, width, height } = viewport;
  const corners = [toBoard(x, y), toBoard(x + width, y), toBoard(x, y + height), toBoard(x + width, y + height)];
  const xs = corners.map((corner) => corner.x);
  const ys = corners.map((corner) => corner.y);
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return {
    viewport,
    matrix,
    scale: Math.sqrt(Math.abs(det)),
    visible: { x: left, y: top, width: Math.max(...xs) - left, height: Math.max(...ys) - top },
    toStage: (x, y) => ({ x: a * x + c * y + e, y: b * x + d * y + f }),
    toBoard,
  };
}
