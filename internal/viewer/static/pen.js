/** @import { Context, Pen } from "./contract.d.ts" */

/** @type {Pen["oval"]} */
const oval = (x, y, across, down = across) =>
  `M${x - across} ${y}a${across} ${down} 0 1 0 ${2 * across} 0a${across} ${down} 0 1 0 ${-2 * across} 0z`;

/** @type {(ctx: Context, outline: { color: string, width: number }) => Pen} */
export function makePen(ctx, outline) {
  /** @type {Pen["stroke"]} */
  const stroke = (path, color, width) => {
    Object.assign(ctx, { strokeStyle: color, lineWidth: width, lineCap: "round", lineJoin: "round" });
    ctx.stroke(new Path2D(path));
  };
  /** @type {Pen["shape"]} */
  const shape = (path, color, outlineWidth = outline.width) => {
    // The fill hides the stroke's inner half, and the seams where parts of the path overlap.
    if (outlineWidth) stroke(path, outline.color, outlineWidth * 2);
    ctx.fillStyle = color;
    ctx.fill(new Path2D(path));
  };
  return { ctx, shape, stroke, oval };
}
