// The colours, and what all the art is made with.

/** @import { Kit, Pen, Point } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Art, Easel } from "./types.js" */

export const ink = "#2b1d14";
const outline = { color: ink, width: 6 };
export const cream = "#fff6dc";
export const gold = "#ffd23f";
export const leaf = "#5fbf4a";
export const timber = "#9a6435";
export const skins = ["#f4c79b", "#b97a4e"];

/** Joins equal discs, given as x, y, x, y... @type {(pen: Pen, radius: number, centres: number[]) => string} */
export const discs = (pen, radius, centres) =>
  centres.map((x, i) => (i % 2 ? "" : pen.oval(x, centres[i + 1], radius))).join("");

/** @type {(pen: Pen, x: number, y: number, scale: number, art: Art) => void} */
export function inset(pen, x, y, scale, art) {
  pen.ctx.save();
  pen.ctx.transform(scale, 0, 0, scale, x, y);
  art(pen);
  pen.ctx.restore();
}

/** @type {(pen: Pen, color: string, radius?: number) => void} */
export function glow(pen, color, radius = 100) {
  const light = pen.ctx.createRadialGradient(0, 0, 0, 0, 0, radius);
  light.addColorStop(0.2, color);
  light.addColorStop(1, `${color.slice(0, 7)}00`);
  pen.ctx.fillStyle = light;
  pen.ctx.fillRect(-radius, -radius, 2 * radius, 2 * radius);
}

/** @type {Art} */
export const sparkle = (pen) => pen.shape("M0-95Q12-12 95 0Q12 12 0 95Q-12 12-95 0Q-12-12 0-95", "#fffbe0", 0);

/** A seat's colour, light enough to show on soil. @type {(kit: Kit, seat: number) => string} */
export const brightColor = (kit, seat) => kit.mix(kit.seatColor(seat), "#ffffff", kit.theme.dark ? 0 : 0.16);

/** The dark theme is the farm at dusk. @type {(kit: Kit, color: string) => string} */
export const daylight = (kit, color) => (kit.theme.dark ? kit.mix(color, "#160f2a", 0.52) : color);

/** @type {(easel: Easel, key: string, at: Point, size: number, art: Art) => void} */
export const stamp = ({ ctx, kit }, key, { x, y }, size, art) => kit.sketch(ctx, key, x, y, size, outline, art);
