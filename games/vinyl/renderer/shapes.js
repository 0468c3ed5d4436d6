// Plain shapes and glows.

/** @import { Context, Kit, Point } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Frame } from "./types.js" */
import { tau } from "./world.js";

/** Fills a polygon, given as x, y, x, y… @type {(ctx: Context, color: string | CanvasGradient, ...points: number[]) => void} */
export function polygon(ctx, color, ...points) {
  ctx.beginPath();
  for (let i = 0; i < points.length; i += 2) ctx.lineTo(points[i], points[i + 1]);
  ctx.closePath();
  ctx.fillStyle = color;
  ctx.fill();
}

/** @type {(ctx: Context, color: string | CanvasGradient, x: number, y: number, radius: number) => void} */
export function disc(ctx, color, x, y, radius) {
  ctx.beginPath();
  ctx.arc(x, y, Math.max(radius, 0), 0, tau);
  ctx.fillStyle = color;
  ctx.fill();
}

/** Strokes the current path. @type {(ctx: Context, color: string, width: number) => void} */
export function edge(ctx, color, width) {
  ctx.strokeStyle = color;
  ctx.lineWidth = width;
  ctx.stroke();
}

/** @type {(ctx: Context, color: string, width: number, at: Point, radius: number, from?: number, to?: number) => void} */
export function ring(ctx, color, width, { x, y }, radius, from = 0, to = tau) {
  ctx.beginPath();
  ctx.arc(x, y, Math.max(radius, 0), from, to, to < from);
  edge(ctx, color, width);
}

/** @type {(ctx: Context, color: string, width: number, from: Point, to: Point) => void} */
export function segment(ctx, color, width, from, to) {
  ctx.beginPath();
  ctx.moveTo(from.x, from.y);
  ctx.lineTo(to.x, to.y);
  edge(ctx, color, width);
}

/** @type {(ctx: Context, kit: Kit, color: string, opacity: number, at: Point, radius: number) => void} */
export function haze(ctx, kit, color, opacity, { x, y }, radius) {
  const fade = ctx.createRadialGradient(x, y, 0, x, y, radius);
  for (const stop of [0, 0.25, 0.5, 0.75, 1]) fade.addColorStop(stop, kit.alpha(color, opacity * (1 - kit.ease(stop))));
  disc(ctx, fade, x, y, radius);
}

export const origin = { x: 0, y: 0 };

/** @type {(frame: Frame, color: string, at: Point, radius: number) => void} */
export function glow({ ctx, kit }, color, at, radius) {
  kit.sprite(ctx, `glow ${color}`, at.x, at.y, radius * 2, (own) => haze(own, kit, color, 0.8, origin, 1));
}

/** Runs `paint` about a spot of the stage, turned anticlockwise. @type {(ctx: Context, at: Point, angle: number, paint: () => void) => void} */
export function turnedAbout(ctx, at, angle, paint) {
  ctx.save();
  ctx.translate(at.x, at.y);
  ctx.rotate(-angle);
  paint();
  ctx.restore();
}
