// Pictures of creatures, plants and eggs, each drawn from -1 to 1 and standing on y = 0.6.

/** @import { Context, Kit, Point } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Pose } from "./actors.js" */
/** @import { Part } from "./shapes.js" */
/** @import { Frame } from "./types.js" */
import { ivory, outline } from "./palette.js";
import { line, oval, paint, paintOutlined, tau } from "./shapes.js";

/** @typedef {Point & { across: number, down: number }} Body */

/** A tortoise's dome for seat 0, and an iguana's spikes for seat 1. @type {(kit: Kit, seat: number, body: Body, defense: number, skin: string) => Part[]} */
function armour(kit, seat, { x, y, across, down }, defense, skin) {
  /** @type {Part[]} */
  const parts = [];
  if (seat === 0) {
    const [wide, high] = [across * (0.8 + 0.3 * defense), down * 0.75 + 0.3 * defense];
    const dome = new Path2D();
    dome.ellipse(x - 0.02, y - down * 0.35, wide, high, 0, Math.PI, 0);
    dome.closePath();
    parts.push([dome, kit.mix(skin, "#14246e", 0.7)]);
    for (let i = 0, plates = 2 + Math.round(defense * 3); i < plates; i++) {
      const angle = (Math.PI * (i + 0.7)) / (plates + 0.4);
      const plate = [x - 0.02 + Math.cos(angle) * wide * 0.68, y - down * 0.35 - Math.sin(angle) * high * 0.68];
      parts.push([oval(plate[0], plate[1], 0.035 + 0.05 * defense), kit.mix(skin, "#ffffff", 0.6 * defense)]);
    }
    return parts;
  }
  for (let i = 0; i < 4; i++) {
    const angle = 1.1 + i * 0.47;
    const [dx, dy] = [Math.cos(angle), -Math.sin(angle)];
    const [footX, footY] = [x + dx * across * 0.85, y + dy * down * 0.85];
    const [tall, wide] = [(0.13 + 0.32 * defense) * (i % 3 ? 1 : 0.8), 0.08 + 0.04 * defense];
    const [tipX, tipY] = [footX + dx * tall * 0.7, footY + dy * tall];
    const spike = line(footX + dy * wide, footY - dx * wide, tipX, tipY, footX - dy * wide, footY + dx * wide);
    parts.push([spike, kit.mix("#b8321e", "#ffe9b8", defense)]);
  }
  return parts;
}

/** @type {(body: Body, speed: number, swing: number, color: string, shift: number) => Part[]} */
function legs({ x, y, across }, speed, swing, color, shift) {
  return [-1, 1].map((end) => {
    const hip = x + end * across * 0.55 + shift;
    const foot = hip + end * swing * (0.08 + 0.14 * speed);
    const knee = (hip + foot) / 2 - 0.09 * speed;
    return [line(hip, y, knee, (y + 0.7) / 2, foot, 0.56, foot + 0.05, 0.56), color, 0.14 - 0.065 * speed];
  });
}

/** Paints the head about the origin. @type {(ctx: Context, carnivorism: number, gape: boolean, skin: string, belly: string) => void} */
function paintHead(ctx, carnivorism, gape, skin, belly) {
  const [radius, snout] = [0.17 + 0.04 * carnivorism, 0.21 + 0.23 * carnivorism];
  const drop = (gape ? 0.17 : 0) + 0.17 * carnivorism;
  const jaw = line(-0.03, 0.1, snout - 0.07, 0.09 + drop);
  paintOutlined(ctx, 0.04, outline, [
    [line(0, 0, snout - 0.04, 0, snout - 0.07, 0.09 + drop, 0, 0.1), "#8c1430"],
    [jaw, belly, 0.08],
    [oval(0, -0.02, radius), skin],
    [oval(snout * 0.5, -0.015, snout * 0.55, 0.1), skin],
  ]);
  for (let i = 0; i < Math.round(carnivorism * 3.4); i++) {
    const x = snout - 0.03 - i * 0.09;
    paint(ctx, [line(x, 0.04, x - 0.04, 0.13 + 0.07 * carnivorism, x - 0.09, 0.05), "#ffffff"]);
  }
  paint(ctx, [oval(0.02, -0.07, 0.095), "#ffffff"], [oval(0.048, -0.065, 0.054), outline]);
  paint(ctx, [oval(0.062, -0.087, 0.018), "#ffffff"], [oval(snout - 0.04, -0.045, 0.013), outline]);
  if (carnivorism > 0.45) paint(ctx, [line(-0.07, -0.19, 0.13, -0.11), outline, 0.055]);
}

/** `levels` are the five stats, each from 0 to 1. @type {(ctx: Context, frame: Frame, seat: number, levels: number[], pose: Pose) => void} */
function paintCreature(ctx, { kit, ink }, seat, [energy, carnivorism, herbivorism, speed, defense], pose) {
  const skin = ink.skins[seat];
  const [shade, belly] = [kit.mix(skin, outline, 0.35), kit.mix(skin, ivory, 0.6)];
  const [across, down] = [0.29 + 0.19 * energy, 0.19 + 0.12 * energy];
  const body = { x: -0.14, y: 0.5 - 0.32 * speed - down * 0.8, across, down };
  const { x, y } = body;
  const head = { x: x + across + 0.06, y: y - 0.1 - 0.5 * herbivorism };
  const swing = pose === "stride" ? 1 : pose === "gather" ? -0.7 : 0.1;
  const tail = line(x - across * 0.6, y - down * 0.6, x - across - 0.3, y - 0.12, x - across * 0.7, y + down * 0.6);
  const plates = armour(kit, seat, body, defense, skin);
  paint(ctx, [oval(-0.05, 0.6, across + 0.22, 0.13), "#0a141e48"]);
  paintOutlined(ctx, 0.04, outline, [
    ...legs(body, speed, -swing, shade, 0.09),
    ...(seat === 1 ? plates : []),
    [tail, skin],
    [line(x + across * 0.6, y, head.x - 0.05, (y + head.y) / 2, head.x - 0.03, head.y), skin, 0.18],
    [oval(x, y, across, down), skin],
    [oval(x + 0.02, y + down * 0.55, across * 0.72, down * 0.42), belly],
    ...legs({ ...body, y: y + down * 0.4 }, speed, swing, skin, -0.03),
    ...(seat === 0 ? plates : []),
  ]);
  kit.seatPath(ctx, seat, x, y + down * 0.12, 0.085);
  ctx.fillStyle = "#ffffff";
  ctx.fill();
  ctx.translate(head.x, head.y);
  paintHead(ctx, carnivorism, pose === "gape", skin, belly);
  if (herbivorism > 0.6 && carnivorism < 0.45) {
    paintOutlined(ctx, 0.02, outline, [[oval(0.31, 0.14, 0.11, 0.05, 0.7), "#8fe05c"]]);
  }
}

/** @type {(frame: Frame, seat: number, values: number[], at: Point, size: number, facing: number, pose: Pose) => void} */
export function stampCreature(frame, seat, values, at, size, facing, pose) {
  const { kit, match } = frame;
  const { minStat, maxStat } = match.rules;
  const grades = values.map((value) => Math.round(9 * kit.clamp((value - minStat) / (maxStat - minStat || 1), 0, 1)));
  kit.sprite(frame.ctx, `creature ${seat} ${grades} ${facing} ${pose}`, at.x, at.y, size, (own) => {
    own.scale(facing, 1);
    const levels = grades.map((grade) => grade / 9);
    paintCreature(own, frame, seat, levels, pose);
  });
}

/** A bush that grows into a tree, with a fruit for each tenth of the greatest size. @type {(ctx: Context, frame: Frame, tenths: number, variety: number) => void} */
export function paintPlant(ctx, { kit, ink }, tenths, variety) {
  const [dark, middle, light] = ink.leaves;
  if (tenths === 0) {
    paint(ctx, [oval(0, 0.42, 0.3, 0.14), kit.alpha(ink.cliff, 0.75)], [line(0, 0.42, 0, 0.24), middle, 0.05]);
    return paint(ctx, [oval(-0.1, 0.2, 0.11, 0.05, 0.5), light], [oval(0.1, 0.17, 0.12, 0.055, -0.6), light]);
  }
  const radius = 0.32 + 0.042 * tenths;
  const y = 0.5 - radius * 0.7 - 0.024 * tenths;
  const clumps = Array.from({ length: 8 }, (_, i) => {
    const [angle, reach] = [(i * tau) / 7 + variety, i < 7 ? radius * 0.6 : 0];
    const size = radius * (0.38 + 0.12 * kit.noise(variety, i));
    return { x: Math.cos(angle) * reach, y: y + Math.sin(angle) * reach * 0.75, size };
  }).sort((a, b) => b.y - a.y);
  paint(ctx, [oval(0.06, 0.55, radius * 0.95, radius * 0.3), "#0a141e48"]);
  paintOutlined(ctx, 0.035, "#0f3226", [
    [line(-0.1, 0.56, -0.04, y, 0.05, y, 0.1, 0.56, -0.1, 0.56), "#8a5a36"],
    ...clumps.map((clump) => /** @type {Part} */ ([oval(clump.x, clump.y, clump.size), dark])),
  ]);
  for (const { x, y: top, size } of clumps) {
    paint(ctx, [oval(x - size * 0.08, top - size * 0.18, size * 0.8), middle]);
    if (top <= y) paint(ctx, [oval(x - size * 0.22, top - size * 0.38, size * 0.5, size * 0.38, -0.4), light]);
  }
  for (let i = 0; i < tenths; i++) {
    const [angle, reach] = [i * 2.4 + variety, radius * 0.8 * Math.sqrt((i + 0.3) / tenths)];
    const [x, top] = [Math.cos(angle) * reach, y + Math.sin(angle) * reach * 0.75];
    paintOutlined(ctx, 0.015, "#5c1030", [[oval(x, top, 0.06), "#ff5c8a"]]);
    paint(ctx, [oval(x - 0.02, top - 0.02, 0.02), "#ffffff"]);
  }
}

/** @type {(ctx: Context, frame: Frame, seat: number) => void} */
export function paintEgg(ctx, { kit, ink }, seat) {
  paintOutlined(ctx, 0.07, outline, [
    [oval(0, 0.55, 0.75, 0.28), "#b98a4a"],
    [oval(0, -0.05, 0.55, 0.72), ivory],
  ]);
  kit.seatPath(ctx, seat, 0, 0.02, 0.3);
  ctx.fillStyle = ink.skins[seat];
  ctx.fill();
}

/** @type {(ctx: Context, color: string) => void} */
export function paintSkull(ctx, color) {
  paintOutlined(ctx, 0.07, outline, [
    [line(-0.7, 0.1, 0.7, 0.7), color, 0.2],
    [line(0.7, 0.1, -0.7, 0.7), color, 0.2],
    [oval(0, -0.2, 0.52, 0.46), ivory],
    [line(-0.15, 0.3, 0.15, 0.3), ivory, 0.3],
  ]);
  paint(ctx, [oval(-0.21, -0.15, 0.14), outline], [oval(0.21, -0.15, 0.14), outline]);
}

/** @type {(ctx: Context) => void} */
export function paintHeart(ctx) {
  const heart = new Path2D("M0 .8C-1.4 -.1 -.6 -1.1 0 -.35C.6 -1.1 1.4 -.1 0 .8Z");
  paintOutlined(ctx, 0.1, "#ffffff", [[heart, "#ff4f86"]]);
}

/** @type {(ctx: Context) => void} */
export function paintBite(ctx) {
  const star = Array.from({ length: 19 }, (_, i) => {
    const reach = i % 2 ? 0.42 : i % 6 ? 0.72 : 0.9;
    return [Math.cos((i * tau) / 18) * reach, Math.sin((i * tau) / 18) * reach];
  });
  paintOutlined(ctx, 0.07, "#d81e3c", [[line(...star.flat()), "#fff3b0"]]);
}
