// Paints the island and the sea around it, in board units.

/** @import { Context, Point } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Frame, Rules } from "./types.js" */
import { ivory } from "./palette.js";
import { line, oval, paint, paintOutlined, tau } from "./shapes.js";

/** The squares of beach and surf that are kept in sight around the map. */
export const shore = 1.75;
/** Below this many pixels to a square, detail is only noise. */
export const finest = 7;

/** A point of the coast, `out` squares from the map's edge and a fraction `round` of the way round it. @type {(rules: Rules, round: number, out: number) => Point} */
function coastPoint({ mapWidth, mapHeight }, round, out) {
  const corner = 2;
  const sides = [mapWidth, mapHeight, mapWidth, mapHeight];
  const whole = 2 * (mapWidth + mapHeight) + 4 * corner;
  const wave = (/** @type {number} */ length) => Math.sin(Math.ceil(whole / length) * round * tau + length + out * 0.6);
  const swell = 0.42 * wave(19) + 0.26 * wave(7.3) + 0.12 * wave(3.1) + 0.05 * wave(1.3);
  // Headlands push out and bays stop short, so that no square is ever under sand.
  const reach = out + (0.4 + Math.min(out, 1.5) * 0.22) * (swell + 0.3);
  let [side, along] = [0, round * whole];
  while (side < 3 && along > sides[side] + corner) along -= sides[side++] + corner;
  const angle = (side - 1 + Math.max(along - sides[side], 0) / corner) * (tau / 4);
  const run = Math.min(along, sides[side]);
  const [x, y] = [[run, mapWidth, mapWidth - run, 0][side], [0, run, mapHeight, mapHeight - run][side]];
  return { x: x - 0.5 + Math.cos(angle) * reach, y: y - 0.5 + Math.sin(angle) * reach };
}

/** @type {(rules: Rules, out: number, drop?: number) => Path2D} */
function coast(rules, out, drop = 0) {
  const path = new Path2D();
  for (let i = 0; i < 400; i++) {
    const { x, y } = coastPoint(rules, i / 400, out);
    path.lineTo(x, y + drop);
  }
  path.closePath();
  return path;
}

/** @type {(ctx: Context, frame: Frame) => void} */
export function paintLand(ctx, frame) {
  const { ink, scene, view } = frame;
  const { rules } = frame.match;
  ctx.fillStyle = ink.deep;
  ctx.fillRect(0, 0, scene.width + 1, scene.height + 1);
  ctx.transform(...view.matrix);
  paintShore(ctx, frame);
  const [x, y] = [(rules.mapWidth - 1) / 2, (rules.mapHeight - 1) / 2];
  const grass = ctx.createRadialGradient(x, y, 0, x, y, Math.hypot(x, y) + 1);
  grass.addColorStop(0.15, ink.lush);
  grass.addColorStop(1, ink.dry);
  ctx.fillStyle = grass;
  const plateau = coast(rules, 0.28);
  ctx.fill(plateau);
  paint(ctx, [plateau, ink.tuft, 0.06]);
  if (view.scale < finest) return;
  ctx.save();
  ctx.beginPath();
  ctx.rect(-0.5, -0.5, rules.mapWidth, rules.mapHeight);
  ctx.clip();
  paintSward(ctx, frame);
  ctx.restore();
  paintMeadow(ctx, frame);
  paintBeach(ctx, frame);
  paintPalms(ctx, frame);
}

/** Paints the bands from deep water to the cliff. @type {(ctx: Context, frame: Frame) => void} */
function paintShore(ctx, { kit, ink, match: { rules } }) {
  /** @type {(color: string, out: number, drop?: number) => void} */
  const band = (color, out, drop) => {
    // Leaving a hole for the map keeps panning quick.
    const path = coast(rules, out, drop);
    path.rect(0, 0, rules.mapWidth - 1, rules.mapHeight - 1);
    ctx.fillStyle = color;
    ctx.fill(path, "evenodd");
  };
  for (let i = 1; i <= 4; i++) band(kit.mix(ink.deep, ink.sea, i / 4), 11 - 2 * i);
  for (let i = 1; i <= 3; i++) band(kit.mix(ink.sea, ink.shallows, i / 3.6), 2.7 - 0.42 * i);
  band(kit.alpha(ink.foam, 0.85), 1.14, 0.1);
  band(ink.wetSand, 1.04, 0.1);
  band(ink.sand, 0.88, 0.08);
  band("#0a141e28", 0.33, 0.34);
  band(ink.cliff, 0.28, 0.22);
}

/** Mottles the grass with greener hollows and sunlit rises. @type {(ctx: Context, frame: Frame) => void} */
function paintSward(ctx, { kit, ink, match: { rules } }) {
  for (let i = 0; i < Math.min((rules.mapWidth * rules.mapHeight) / 22, 300); i++) {
    const [x, y] = [3.5 + kit.noise(i, 21) * (rules.mapWidth - 7), 2 + kit.noise(i, 22) * (rules.mapHeight - 4)];
    const patch = new Path2D();
    for (let j = 0; j < 7; j++) {
      const radius = 0.5 + kit.noise(i, j, 3) * 1.1;
      patch.addPath(oval(x + kit.noise(i, j, 1) * 4.4 - 2.7, y + kit.noise(i, j, 2) * 2 - 1.5, radius, radius * 0.55));
    }
    paint(ctx, [
      patch,
      i % 2
        ? kit.alpha(ink.leaves[2], kit.theme.dark ? 0.06 : 0.16)
        : kit.alpha(ink.sand, kit.theme.dark ? 0.05 : 0.14),
    ]);
  }
}

/** Plants palms along the coast, leaning out to sea so that they hide no square. @type {(ctx: Context, frame: Frame) => void} */
function paintPalms(ctx, { kit, ink, match: { rules } }) {
  const spots = Math.ceil((rules.mapWidth + rules.mapHeight) * 0.9);
  for (let i = 0; i < spots; i++) {
    const foot = coastPoint(rules, (i + kit.noise(i, 31) * 0.8) / spots, 0.55);
    const outward = foot.x < -0.8 ? -1 : foot.x > rules.mapWidth - 0.2 ? 1 : 0;
    if (kit.noise(i, 32) < 0.45 || (foot.y > 0 && !outward)) continue;
    const [lean, tall] = [
      outward * 0.4 + (kit.noise(i, 33) - 0.5) * 0.4,
      (outward ? 0.6 : 0.4) + kit.noise(i, 34) * 0.25,
    ];
    const [x, y] = [foot.x + lean, foot.y - tall];
    paint(ctx, [oval(foot.x + lean * 0.6, foot.y + 0.05, 0.42, 0.13), "#0a141e30"]);
    paint(ctx, [line(foot.x, foot.y, foot.x + lean * 0.25, foot.y - tall * 0.55, x, y), ink.cliff, 0.12]);
    for (const [j, angle] of [0.55, 2.6, -0.1, 3.25, -0.85, -2.3].entries()) {
      const [dx, dy] = [Math.cos(angle) * 0.62, Math.sin(angle) * 0.55];
      const frond = new Path2D(
        `M${x} ${y}q${dx * 0.6} ${dy - 0.34} ${dx} ${dy + 0.08}Q${x + dx / 2} ${y + dy / 2} ${x} ${y}`,
      );
      paintOutlined(ctx, 0.015, ink.leaves[0], [[frond, kit.mix(ink.leaves[j >> 1], ink.lush, 0.15)]]);
    }
  }
}

/** Sends a few seabirds round the coast. @type {(frame: Frame) => void} */
export function drawBirds({ ctx, kit, ink, scene, match: { rules } }) {
  const time = scene.number + scene.t;
  for (let i = 0; i < 4; i++) {
    const lap = (time * 0.12 + i * 0.25) / (rules.mapWidth + rules.mapHeight) + (i % 2) * 0.47 + 0.12;
    const { x, y } = coastPoint(rules, lap % 1, 1 + kit.noise(i) * 0.6);
    const beat = Math.sin(time * 4 + i) * 0.1;
    const bird = line(x - 0.28, y + beat, x - 0.13, y - 0.09, x, y, x + 0.13, y - 0.09, x + 0.28, y + beat);
    paint(ctx, [oval(x + 0.1, y + 0.45, 0.18, 0.05), "#0a141e28"]);
    paintOutlined(ctx, 0.015, ink.rock, [[bird, "#ffffff", 0.06]]);
  }
}

/** Chequers the squares in sight, and scatters grass and flowers on them. @type {(ctx: Context, frame: Frame) => void} */
function paintMeadow(ctx, { kit, ink, match: { rules }, view: { visible } }) {
  const [right, bottom] = [visible.x + visible.width + 1, visible.y + visible.height + 1];
  for (let y = Math.max(Math.floor(visible.y), 0); y < Math.min(bottom, rules.mapHeight); y++) {
    for (let x = Math.max(Math.floor(visible.x), 0); x < Math.min(right, rules.mapWidth); x++) {
      const luck = kit.noise(x, y);
      ctx.fillStyle = (x + y) % 2 ? kit.alpha("#ffffff", kit.theme.dark ? 0.025 : 0.07) : "#00301804";
      ctx.fillRect(x - 0.5, y - 0.5, 1, 1);
      const [u, v] = [x + kit.noise(x, y, 1) * 0.7 - 0.35, y + kit.noise(x, y, 2) * 0.7 - 0.3];
      if (luck < 0.22) {
        const tuft = line(u - 0.1, v - 0.1, u - 0.04, v, u, v - 0.16, u + 0.04, v, u + 0.11, v - 0.11);
        paint(ctx, [tuft, kit.alpha(ink.tuft, 0.7), 0.035]);
      } else if (luck < 0.26) {
        paint(ctx, [oval(u, v, 0.055), kit.alpha(ivory, 0.55)], [oval(u + 0.14, v + 0.07, 0.04), "#ffe27a90"]);
      }
    }
  }
}

/** Strews the shore with lava boulders and crabs. @type {(ctx: Context, frame: Frame) => void} */
function paintBeach(ctx, { kit, ink, match: { rules } }) {
  const spots = Math.ceil((rules.mapWidth + rules.mapHeight) * 0.6);
  for (let i = 0; i < spots; i++) {
    const round = (i + kit.noise(i, 1)) / spots;
    if (i % 4 === 0) {
      const { x, y } = coastPoint(rules, round, 0.76);
      for (const dy of [-0.08, 0.02, 0.1])
        paint(ctx, [line(x - 0.18, y + dy, x, y, x + 0.18, y + dy), "#b5392c", 0.03]);
      paint(ctx, [oval(x, y, 0.12, 0.085), "#e5523c"]);
      continue;
    }
    const at = coastPoint(rules, round, 1.05 + kit.noise(i, 2) * 0.8);
    for (let j = 0; j < 1 + (i % 3); j++) {
      const [x, y, r] = [
        at.x + j * (kit.noise(i, 4) - 0.5) * 0.8,
        at.y + j * 0.13,
        (0.2 + 0.2 * kit.noise(i, 3)) / (1 + j / 2),
      ];
      const [peakX, peakY] = [x - r * 0.2, y - r * 1.15];
      const flank = [x - r, y, x - r * 0.75, y - r * 0.75, peakX, peakY];
      paint(ctx, [oval(x, y, r * 1.35, r * 0.55), kit.alpha(ink.foam, 0.45)]);
      paint(ctx, [line(...flank, x + r * 0.65, y - r * 0.85, x + r, y, x, y + r * 0.3), ink.rock]);
      paint(ctx, [line(...flank, x + r * 0.15, y - r * 0.4), kit.mix(ink.rock, "#ffffff", 0.22)]);
    }
  }
}

/** Rolls breakers in towards the beach. @type {(frame: Frame) => void} */
export function drawSurf({ ctx, kit, ink, scene, match: { rules } }) {
  const breakers = 22;
  for (let i = 0; i < breakers; i++) {
    const age = ((scene.number + scene.t) / 12 + kit.noise(i, 9)) % 1;
    const out = 1.25 + (1 - age) * (i % 2 ? 1.2 : 3.5);
    const points = [0, 1, 2, 3].map((j) => coastPoint(rules, (i + j * 0.08) / breakers, out));
    const crest = line(...points.flatMap(({ x, y }) => [x, y + 0.1]));
    paint(ctx, [crest, kit.alpha(ink.foam, Math.sin(age * Math.PI) * 0.45), 0.06]);
  }
}
