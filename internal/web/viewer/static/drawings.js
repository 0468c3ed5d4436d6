/** @import { Context, View } from "./contract.d.ts" */
import { clamp } from "./geometry.js";
import { text } from "./kit.js";
import { look, seatColor } from "./theme.js";

/** One bot's drawing for one step shows this many shapes at most. */
export const mostShapes = 5000;
/** Beyond this, a canvas loses precision or time. */
const furthest = 1e6;

/**
 * @param {unknown} value
 * @returns {value is number}
 */
const isCoordinate = (value) => typeof value === "number" && Math.abs(value) <= furthest;

/** Paints a bot's drawing, skipping what is malformed. @type {(ctx: Context, view: View, seat: number, drawing: unknown) => void} */
export function paintDrawing(ctx, view, seat, drawing) {
  if (!Array.isArray(drawing)) return;
  ctx.lineWidth = 2;
  ctx.lineCap = "round";
  for (const shape of drawing.slice(0, mostShapes)) {
    if (!isCoordinate(shape?.x) || !isCoordinate(shape.y)) continue;
    // A canvas ignores a colour that it cannot read, which leaves the seat's.
    ctx.fillStyle = seatColor(seat);
    if (typeof shape.color === "string" && shape.color.length < 100) ctx.fillStyle = shape.color;
    ctx.strokeStyle = ctx.fillStyle;
    paintShape(ctx, view, shape);
  }
}

/** @type {(ctx: Context, view: View, shape: { x: number, y: number } & Record<string, unknown>) => void} */
function paintShape(ctx, view, shape) {
  const at = view.toStage(shape.x, shape.y);
  ctx.beginPath();
  switch (shape.type) {
    case "line": {
      // Go's encoder leaves out a coordinate of 0.
      const [x2, y2] = [shape.x2 ?? 0, shape.y2 ?? 0];
      if (!isCoordinate(x2) || !isCoordinate(y2)) return;
      const to = view.toStage(x2, y2);
      ctx.moveTo(at.x, at.y);
      ctx.lineTo(to.x, to.y);
      return ctx.stroke();
    }
    case "circle": {
      const radius = shape.radius ?? 0;
      if (!isCoordinate(radius) || radius < 0) return;
      ctx.arc(at.x, at.y, Math.max(radius * view.scale, 2), 0, 2 * Math.PI);
      return ctx.stroke();
    }
    case "cell": {
      const side = Math.max(view.scale, 3);
      ctx.globalAlpha = 0.45;
      ctx.fillRect(at.x - side / 2, at.y - side / 2, side, side);
      ctx.globalAlpha = 1;
      return;
    }
    case "text":
      if (typeof shape.text !== "string" && typeof shape.text !== "number") return;
      text(ctx, String(shape.text), at.x, at.y, {
        size: view.scale < 8 ? 13 : clamp(view.scale * 0.42, 10, 18),
        bold: true,
        align: "center",
        color: String(ctx.fillStyle),
        halo: look.theme.panel,
        maxWidth: 400,
      });
  }
}
