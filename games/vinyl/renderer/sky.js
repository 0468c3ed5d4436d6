// Paints the stars, the nebula and the planet behind the world.

/** @import { Context, Kit, Rect } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Ink } from "./palette.js" */
/** @import { Frame } from "./types.js" */
import { disc, edge, haze, segment } from "./shapes.js";
import { half } from "./world.js";

/** @type {(frame: Frame) => void} */
export function paintSky(frame) {
  const { ctx, kit, ink, view } = frame;
  const { width, height } = frame.scene;
  ctx.fillStyle = ink.space;
  ctx.fillRect(0, 0, width + 1, height + 1);
  const stage = Math.max(width, height);
  // The nebula is all soft, so a small picture of it will do, and spares a repaint at every pan.
  kit.sprite(ctx, "nebula", width / 2, height / 2, stage, (own) => paintNebula(own, kit, ink));
  for (let i = 0; i < (width * height) / 1500; i++) {
    const [x, y, shine] = [kit.noise(i, 1) * width, kit.noise(i, 2) * height, kit.noise(i, 3) ** 5];
    disc(ctx, kit.alpha(ink.star, 0.25 + shine * 0.6), x, y, 0.5 + shine);
    if (shine < 0.93) continue;
    segment(ctx, kit.alpha(ink.star, 0.35), 0.8, { x: x - 6, y }, { x: x + 6, y });
    segment(ctx, kit.alpha(ink.star, 0.35), 0.8, { x, y: y - 6 }, { x, y: y + 6 });
  }
  const { viewport } = view;
  const side = Math.min(viewport.width, viewport.height);
  const planet = { x: viewport.x + viewport.width / 2 + side * 0.3, y: viewport.y + viewport.height / 2 + side * 0.36 };
  ctx.globalAlpha = 0.75;
  kit.sprite(ctx, "planet", planet.x, planet.y, side * 0.62, (own) => paintPlanet(own, kit, ink));
  ctx.globalAlpha = 1;
  for (let x = -384; x < half; x += 128) {
    for (let y = -384; y < half; y += 128) {
      const at = view.toStage(x, y);
      ctx.fillStyle = kit.alpha(ink.star, 0.14);
      ctx.fillRect(at.x - 3.5, at.y - 0.5, 7, 1);
      ctx.fillRect(at.x - 0.5, at.y - 3.5, 1, 7);
    }
  }
  dimAround(frame, { x: 0, y: 0, width, height }, viewport);
}

/** Makes a cloudy pattern, whose values lie about 0.5. @type {(kit: Kit) => (x: number, y: number) => number} */
function cloudiness(kit) {
  const lattice = Float32Array.from({ length: 64 * 64 }, (_, i) => kit.noise(i, 11));
  /** @type {(column: number, row: number) => number} */
  const knot = (column, row) => lattice[(row & 63) * 64 + (column & 63)];
  const smooth = (/** @type {number} */ t) => t * t * (3 - 2 * t);
  return (x, y) => {
    let sum = 0;
    for (let octave = 0, weight = 0.42; octave < 5; octave++, weight *= 0.6) {
      const [column, row] = [Math.floor(x), Math.floor(y)];
      const across = smooth(x - column);
      const upper = kit.lerp(knot(column, row), knot(column + 1, row), across);
      const lower = kit.lerp(knot(column, row + 1), knot(column + 1, row + 1), across);
      sum += weight * kit.lerp(upper, lower, smooth(y - row));
      // Turning each octave hides the lattice.
      [x, y] = [1.6 * x - 1.2 * y, 1.2 * x + 1.6 * y];
    }
    return sum;
  };
}

/** A band of gas that runs from one seat's colour to the other's. @type {(ctx: Context, kit: Kit, ink: Ink) => void} */
function paintNebula(ctx, kit, ink) {
  const size = 256;
  const [cloud, density] = [cloudiness(kit), new ImageData(size, size)];
  for (let i = 0; i < size * size; i++) {
    const [x, y] = [(i % size) / size - 0.5, Math.floor(i / size) / size - 0.5];
    const band = Math.exp(-(((y + x * 0.75 + Math.sin(x * 11) * 0.05) / 0.24) ** 2));
    density.data[i * 4 + 3] = 420 * Math.max(cloud(x * 11 + 3, y * 11) + band * 0.36 - 0.36, 0) ** 2;
  }
  const mask = new OffscreenCanvas(size, size);
  mask.getContext("2d")?.putImageData(density, 0, 0);
  ctx.drawImage(mask, -1, -1, 2, 2);
  const hues = ctx.createLinearGradient(-0.55, 0.45, 0.55, -0.45);
  for (const [i, color] of ink.clouds.entries()) hues.addColorStop(i / (ink.clouds.length - 1), color);
  ctx.globalCompositeOperation = "source-in";
  disc(ctx, hues, 0, 0, 2);
}

/** A far planet with a record for its rings, faint enough not to be taken for an obstacle. @type {(ctx: Context, kit: Kit, ink: Ink) => void} */
function paintPlanet(ctx, kit, ink) {
  /** @type {(from: number) => void} */
  const rings = (from) => {
    for (let i = 0; i < 22; i++) {
      ctx.beginPath();
      ctx.ellipse(0, 0, 0.6 + i * 0.017, 0.14 + i * 0.0046, 0, from, from + Math.PI);
      edge(ctx, kit.alpha(ink.clouds[2], i % 7 === 6 ? 0.05 : 0.3 + 0.4 * kit.noise(i)), 0.005);
    }
  };
  ctx.rotate(-0.4);
  rings(Math.PI);
  haze(ctx, kit, ink.clouds[1], 0.7, { x: 0, y: -0.04 }, 0.6);
  const globe = ctx.createRadialGradient(0.08, 0.3, 0.3, 0.04, 0.2, 0.68);
  globe.addColorStop(0, ink.space);
  globe.addColorStop(0.7, kit.mix(ink.space, ink.clouds[1], 0.5));
  globe.addColorStop(1, kit.mix(ink.clouds[1], ink.star, 0.2));
  disc(ctx, globe, 0, 0, 0.44);
  rings(0);
}

/** Dims the part of a rectangle that lies outside another. @type {(frame: Frame, outer: Rect, inner: Rect) => void} */
export function dimAround({ ctx, kit, ink }, { x, y, width, height }, inner) {
  const [right, bottom] = [inner.x + inner.width, inner.y + inner.height];
  ctx.fillStyle = kit.alpha(ink.space, 0.55);
  ctx.fillRect(x, y, inner.x - x, height);
  ctx.fillRect(right, y, x + width - right, height);
  ctx.fillRect(inner.x, y, inner.width, inner.y - y);
  ctx.fillRect(inner.x, bottom, inner.width, y + height - bottom);
}
