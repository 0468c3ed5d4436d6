// Paths, and the painting of them.

/** @import { Context } from "../../../internal/viewer/static/contract.d.ts" */

export const tau = 2 * Math.PI;

/** @type {(x: number, y: number, across: number, down?: number, tilt?: number) => Path2D} */
export function oval(x, y, across, down = across, tilt = 0) {
  const path = new Path2D();
  path.ellipse(x, y, across, down, tilt, 0, tau);
  return path;
}

/** Joins points, given as x, y, x, y… @type {(...points: number[]) => Path2D} */
export function line(...points) {
  const path = new Path2D();
  for (let i = 0; i < points.length; i += 2) path.lineTo(points[i], points[i + 1]);
  return path;
}

/** A shape and its colour. With a width it is stroked, and otherwise filled. @typedef {[Path2D, string, number?]} Part */

/** @type {(ctx: Context, ...parts: Part[]) => void} */
export function paint(ctx, ...parts) {
  ctx.lineCap = ctx.lineJoin = "round";
  for (const [path, color, width] of parts) {
    if (width) {
      ctx.strokeStyle = color;
      ctx.lineWidth = width;
      ctx.stroke(path);
    } else {
      ctx.fillStyle = color;
      ctx.fill(path);
    }
  }
}

/** Paints parts with one outline around them all. @type {(ctx: Context, edge: number, color: string, parts: Part[]) => void} */
export function paintOutlined(ctx, edge, color, parts) {
  for (const [path, , width = 0] of parts) paint(ctx, [path, color, width + 2 * edge]);
  paint(ctx, ...parts);
}
