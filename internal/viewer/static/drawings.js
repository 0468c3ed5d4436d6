/** @import { Context, View } from "./contract.d.ts" */
import { clamp } from "./geometry.js";
import { alpha, text } from "./kit.js";
import { look, seatColor } from "./theme.js";

/** One bot's drawing for one step shows this many shapes at most. */
const maxShapes = 5000;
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
  ctx.lineCap = "round";
  for (const shape of drawing.slice(0, maxShapes)) {
    if (!isCoordinate(shape?.x) || !isCoordinate(shape.y)) continue;
    // A canvas ignores a colour that it cannot read, which leaves the seat's.
    ctx.fillStyle = seatColor(seat);
    if (typeof shape.color === "string" && shape.color.length < 100) ctx.fillStyle = shape.color;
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
      return strokeEdged(ctx);
    }
    case "circle": {
      const radius = shape.radius ?? 0;
      if (!isCoordinate(radius) || radius < 0) return;
      ctx.arc(at.x, at.y, Math.max(radius * view.scale, 2), 0, 2 * Math.PI);
      return strokeEdged(ctx);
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

/** Strokes the path in the fill's colour, with an edge that stands out from any art. @param {Context} ctx */
function strokeEdged(ctx) {
  ctx.lineWidth = 4;
  ctx.strokeStyle = alpha(look.theme.panel, 0.55);
  ctx.stroke();
  ctx.lineWidth = 2;
  ctx.strokeStyle = ctx.fillStyle;
  ctx.stroke();
}
