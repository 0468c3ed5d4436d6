/** @import { Context, Kit, TextStyle } from "./contract.d.ts" */
/** @import { Pictures } from "./pictures.js" */
import { clamp, fit } from "./geometry.js";
import { makePen } from "./pen.js";
import { look, seatColor, seatStyles } from "./theme.js";

/** The corners of each seat's shape after the first, a circle. They match the stylesheet's. */
const shapes = [
  [0, -1.25, 1.25, 0, 0, 1.25, -1.25, 0],
  [0, -1.15, 1.2, 0.95, -1.2, 0.95],
  [-0.9, -0.9, 0.9, -0.9, 0.9, 0.9, -0.9, 0.9],
  [0, 1.15, 1.2, -0.95, -1.2, -0.95],
  [-0.55, -1, 0.55, -1, 1.1, 0, 0.55, 1, -0.55, 1, -1.1, 0],
  [0, -1.25, 0.4, -0.4, 1.25, 0, 0.4, 0.4, 0, 1.25, -0.4, 0.4, -1.25, 0, -0.4, -0.4],
  [-1, -1, 1, -1, 0.3, 0, 1, 1, -1, 1, -0.3, 0],
];

/** @type {Kit["seatPath"]} */
function seatPath(ctx, seat, x, y, radius) {
  const corners = shapes[(seat % seatStyles) - 1];
  ctx.beginPath();
  if (!corners) return ctx.arc(x, y, Math.abs(radius), 0, 2 * Math.PI);
  for (let i = 0; i < corners.length; i += 2) ctx.lineTo(x + corners[i] * radius, y + corners[i + 1] * radius);
  ctx.closePath();
}

/** @type {Kit["badge"]} */
export function badge(ctx, seat, x, y, radius) {
  ctx.save();
  seatPath(ctx, seat, x, y, radius);
  ctx.lineJoin = "round";
  ctx.lineWidth = radius * 0.5;
  ctx.strokeStyle = look.theme.panel;
  ctx.stroke();
  ctx.fillStyle = seatColor(seat);
  ctx.fill();
  ctx.restore();
}

/** No line on a stage is longer, and measuring a bot's megabyte would stall it. */
const maxLineLength = 400;

/** @type {(ctx: Context, style: TextStyle) => void} */
function setFont(ctx, { size = 13, bold = false }) {
  // Half pixels keep the browser's cache of fonts small while the board zooms.
  ctx.font = `${bold ? 700 : 500} ${Math.round(size * 2) / 2}px ${look.font}`;
}

/** Counts the characters that fit in a width. @type {(ctx: Context, line: string, width: number) => number} */
function fitting(ctx, line, width) {
  let [fits, tooLong] = [0, line.length + 1];
  while (tooLong - fits > 1) {
    const middle = (fits + tooLong) >> 1;
    if (ctx.measureText(line.slice(0, middle)).width <= width) fits = middle;
    else tooLong = middle;
  }
  return /[\ud800-\udbff]/.test(line[fits - 1] ?? "") ? fits - 1 : fits;
}

/** @type {Kit["text"]} */
export function text(ctx, content, x, y, style = {}) {
  let line = String(content).slice(0, maxLineLength);
  ctx.save();
  setFont(ctx, style);
  let { width } = ctx.measureText(line);
  if (style.maxWidth !== undefined && style.minSize !== undefined && width > style.maxWidth) {
    const size = style.size ?? 13;
    // Half a pixel allows for the rounding of sizes.
    setFont(ctx, { ...style, size: clamp((size * style.maxWidth) / width - 0.5, Math.min(style.minSize, size), size) });
    width = ctx.measureText(line).width;
  }
  if (style.maxWidth !== undefined && width > style.maxWidth) {
    line = `${line.slice(0, fitting(ctx, line, style.maxWidth - ctx.measureText("…").width))}…`;
    width = ctx.measureText(line).width;
  }
  ctx.textAlign = style.align ?? "left";
  ctx.textBaseline = "middle";
  if (style.halo) {
    ctx.lineJoin = "round";
    ctx.lineWidth = Math.max((style.size ?? 13) / 4, 2.5);
    ctx.strokeStyle = style.halo;
    ctx.strokeText(line, x, y);
  }
  ctx.fillStyle = style.color ?? look.theme.text;
  ctx.fillText(line, x, y);
  ctx.restore();
  return width;
}

/** Breaks text into three lines at most; the last holds all the rest. @type {(ctx: Context, content: string, width: number) => string[]} */
function wrap(ctx, content, width) {
  const lines = [];
  let rest = content.slice(0, maxLineLength).replace(/\s+/g, " ").trim();
  while (lines.length < 2 && ctx.measureText(rest).width > width) {
    const fits = Math.max(fitting(ctx, rest, width), 1);
    const space = rest.lastIndexOf(" ", fits);
    const end = space > 0 ? space : fits;
    lines.push(rest.slice(0, end));
    rest = rest.slice(end).trimStart();
  }
  return [...lines, rest];
}

/** @type {Kit["bubble"]} */
function bubble(ctx, content, x, y, bounds, style = {}) {
  const size = style.size ?? 13;
  const pad = size * 0.6;
  const maxWidth = Math.min(style.maxWidth ?? size * 16, bounds.width - 2 * pad);
  ctx.save();
  setFont(ctx, style);
  const lines = wrap(ctx, String(content), maxWidth);
  const width = Math.min(Math.max(size, ...lines.map((line) => ctx.measureText(line).width)), maxWidth) + 2 * pad;
  const height = lines.length * size * 1.25 + pad * 1.2;
  const above = y - pad - height >= bounds.y;
  const left = clamp(x - width / 2, bounds.x, bounds.x + bounds.width - width);
  const top = above ? y - pad - height : y + pad;
  const tail = clamp(x, left + pad * 1.5, left + width - pad * 1.5);
  const edge = above ? top + height - 1 : top + 1;
  ctx.beginPath();
  ctx.roundRect(left, top, width, height, pad);
  ctx.moveTo(tail + (above ? 1 : -1) * pad * 0.6, edge);
  ctx.lineTo(clamp(x, left, left + width), y);
  ctx.lineTo(tail - (above ? 1 : -1) * pad * 0.6, edge);
  ctx.lineJoin = "round";
  ctx.lineWidth = 3;
  ctx.strokeStyle = style.seat === undefined ? look.theme.line : seatColor(style.seat);
  ctx.stroke();
  ctx.fillStyle = look.theme.panel;
  ctx.fill();
  ctx.restore();
  lines.forEach((line, i) => {
    text(ctx, line, left + pad, top + pad * 0.6 + (i + 0.5) * size * 1.25, { ...style, align: "left", maxWidth });
  });
}

/** @type {Kit["panel"]} */
function panel(ctx, { x, y, width, height }, seat) {
  ctx.save();
  ctx.beginPath();
  ctx.roundRect(x + 0.5, y + 0.5, width - 1, height - 1, 10);
  ctx.fillStyle = look.theme.panel;
  ctx.fill();
  ctx.lineWidth = 1;
  ctx.strokeStyle = seat === undefined ? look.theme.line : mix(look.theme.line, seatColor(seat), 0.6);
  ctx.stroke();
  ctx.restore();
}

/** @type {Kit["gauge"]} */
function gauge(ctx, { x, y, width, height }, fraction, color) {
  const fill = ctx.fillStyle;
  const bar = (/** @type {number} */ length, /** @type {string} */ style) => {
    ctx.beginPath();
    ctx.roundRect(x, y, length, height, Math.abs(height) / 2);
    ctx.fillStyle = style;
    ctx.fill();
  };
  bar(width, alpha(look.theme.muted, 0.28));
  if (fraction > 0) bar(width * Math.min(fraction, 1), color);
  ctx.fillStyle = fill;
}

/** @type {Kit["faded"]} */
function faded(ctx, opacity, paint) {
  if (opacity <= 0) return;
  const was = ctx.globalAlpha;
  ctx.globalAlpha = was * Math.min(opacity, 1);
  paint();
  ctx.globalAlpha = was;
}

/** @type {Kit["lerp"]} */
const lerp = (from, to, t) => from + (to - from) * t;

const hexByte = (/** @type {number} */ value) => (256 + Math.round(clamp(value, 0, 255))).toString(16).slice(1);

/** @type {Kit["mix"]} */
function mix(from, to, t) {
  const [a, b] = [Number.parseInt(from.slice(1, 7), 16), Number.parseInt(to.slice(1, 7), 16)];
  return `#${[16, 8, 0].map((shift) => hexByte(lerp((a >> shift) & 255, (b >> shift) & 255, t))).join("")}`;
}

/** @type {Kit["alpha"]} */
export const alpha = (color, opacity) => color.slice(0, 7) + hexByte(opacity * 255);

/** @type {Kit["noise"]} */
function noise(a, b = 0, c = 0) {
  let hash = 0x2545f491;
  for (const part of [a, b, c]) {
    hash = Math.imul(hash ^ part, 0x9e3779b1);
    hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
    hash ^= hash >>> 13;
  }
  return (hash >>> 0) / 2 ** 32;
}

/** @type {(pictures: Pictures) => Kit} */
export const makeKit = ({ sprite, picture, layer }) => ({
  get theme() {
    return look.theme;
  },
  seatColor,
  seatPath,
  badge,
  fit,
  text,
  bubble,
  panel,
  gauge,
  faded,
  sprite,
  sketch: (ctx, key, x, y, size, outline, paint) =>
    sprite(ctx, key, x, y, size, (own) => {
      own.scale(0.01, 0.01);
      paint(makePen(own, outline));
    }),
  picture,
  layer,
  lerp,
  clamp,
  ease: (t) => clamp(t, 0, 1) ** 2 * (3 - 2 * clamp(t, 0, 1)),
  phase: (t, from, to) => (to > from ? clamp((t - from) / (to - from), 0, 1) : Number(t >= to)),
  noise,
  mix,
  alpha,
});
