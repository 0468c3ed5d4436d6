/** @import { Context, TextStyle } from "./contract.d.ts" */
/** @import { Viewer } from "./viewer.js" */
import { alpha, badge, text } from "./kit.js";
import { look, seatColor } from "./theme.js";

/** The room at each side, the lane of moments above the scores, and that of steps and ignored orders below. */
export const inset = 10;
const momentLane = 18;
const errorLane = 14;

/** Seats' lines differ in more than colour. */
export const dashes = [[], [7, 3], [2, 3], [9, 3, 2, 3]];

/**
 * Paints the scores and the marks that may be known, on an axis of `span` steps.
 * @type {(ctx: Context, viewer: Viewer, size: { width: number, height: number }, span: number) => void}
 */
export function paintChart(ctx, viewer, { width, height }, span) {
  const { recording, known } = viewer;
  const scores = recording.scores.slice(0, known + 1);
  let [low, high] = [0, 0];
  for (const score of scores.flat()) [low, high] = [Math.min(low, score), Math.max(high, score)];
  const [top, bottom] = [momentLane + 3, height - errorLane];
  const xOf = (/** @type {number} */ step) => inset + (step / span) * (width - 2 * inset);
  const yOf = (/** @type {number} */ score) => bottom - ((score - low) / (high - low || 1)) * (bottom - top);

  ctx.fillStyle = look.theme.line;
  ctx.fillRect(inset, bottom, width - 2 * inset, 1);
  /** @type {TextStyle} */
  const label = { size: 10, color: look.theme.muted, align: "center" };
  const gap = roundGap((span * 90) / width);
  for (let step = gap; step < span; step += gap) {
    ctx.fillStyle = alpha(look.theme.line, 0.7);
    ctx.fillRect(Math.round(xOf(step)), top, 1, bottom - top);
    if (xOf(step) < width - 20) text(ctx, String(step), xOf(step), bottom + 9, label);
  }

  ctx.lineJoin = "round";
  ctx.lineWidth = 2;
  for (const seat of recording.players.keys()) {
    const line = new Path2D();
    for (const [step, row] of scores.entries()) line.lineTo(xOf(step), yOf(row[seat] ?? 0));
    ctx.strokeStyle = seatColor(seat);
    ctx.setLineDash(dashes[seat % dashes.length]);
    ctx.stroke(line);
    line.lineTo(xOf(scores.length - 1), bottom);
    line.lineTo(inset, bottom);
    ctx.fillStyle = alpha(seatColor(seat), 0.1);
    ctx.fill(line);
  }
  ctx.setLineDash([]);
  for (const [seat, score] of (scores.at(-1) ?? []).entries())
    badge(ctx, seat, xOf(scores.length - 1), yOf(score), 3.5);

  ctx.fillStyle = look.theme.bad;
  for (const { step } of viewer.settings.projector ? [] : recording.rejections)
    ctx.fillRect(xOf(step) - 1, bottom + 1, 2, 4);
  for (const { step, seat, forfeit } of viewer.moments) {
    const [x, y] = [xOf(Math.max(step, 0)), momentLane / 2 + 1];
    if (forfeit) paintCross(ctx, x, y, bottom);
    else if (seat >= 0) badge(ctx, seat, x, y, 4);
    else text(ctx, "✦", x, y, { size: 12, align: "center", color: look.theme.muted });
  }
}

/** @type {(ctx: Context, x: number, y: number, bottom: number) => void} */
function paintCross(ctx, x, y, bottom) {
  ctx.fillStyle = look.theme.bad;
  ctx.fillRect(x - 0.5, y, 1, bottom - y);
  ctx.beginPath();
  ctx.arc(x, y, 7.5, 0, 2 * Math.PI);
  ctx.fill();
  ctx.strokeStyle = look.theme.panel;
  ctx.stroke(new Path2D(`M${x - 3} ${y - 3}l6 6m0 -6l-6 6`));
}

/** Rounds up to 1, 2 or 5 times a power of ten. @param {number} low */
function roundGap(low) {
  const power = 10 ** Math.floor(Math.log10(Math.max(low, 1)));
  return power * ([1, 2, 5].find((factor) => factor * power >= low) ?? 10);
}
