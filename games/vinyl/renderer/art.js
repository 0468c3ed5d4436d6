// Pictures of ships, asteroids and stations. Each sprite is drawn from -1 to 1.

/** @import { Context, Kit, Point } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Craft } from "./motion.js" */
/** @import { Frame, Lump } from "./types.js" */
import { flames, night, outline } from "./palette.js";
import { disc, edge, glow, haze, origin, polygon, ring, segment, turnedAbout } from "./shapes.js";
import { shipsPerSeat, tau } from "./world.js";

/** Seat 0 flies round-winged rockets, and seat 1 sharp darts. Both point along +x. @type {(ctx: Context, kit: Kit, seat: number) => void} */
function paintShip(ctx, kit, seat) {
  const color = kit.theme.dark ? kit.seatColor(seat) : kit.mix(kit.seatColor(seat), seat ? "#ffa03c" : "#4fb4ff", 0.6);
  const [wing, hull] = [
    [
      "M.3 .2C.35 .75 -.15 .92 -.55 .8C-.75 .72 -.8 .6 -.72 .52C-.45 .52 -.4 .35 -.5 .2Z",
      "M.92 0C.92 .22 .5 .36 .05 .36C-.35 .36 -.6 .28 -.66 0Z",
    ],
    ["M.5 .1L-.5 .88L-.85 .88L-.5 .42L-.6 .1Z", "M.97 0L-.15 .33L-.66 .2L-.66 0Z"],
  ][seat].map((path) => new Path2D(path));
  const engine = new Path2D("M-.5 0V.17L-.84 .23V0Z");
  ctx.lineJoin = "round";
  ctx.lineWidth = 0.1;
  ctx.strokeStyle = outline;
  for (const outlining of [true, false]) {
    for (const shade of [0.25, 0]) {
      for (const [path, fill] of /** @type {[Path2D, string][]} */ ([
        [wing, color],
        [engine, "#7c84a8"],
        [hull, "#f2f5ff"],
      ])) {
        ctx.fillStyle = kit.mix(fill, outline, shade);
        if (outlining) ctx.stroke(path);
        else ctx.fill(path);
      }
      ctx.scale(1, -1);
    }
  }
  for (const side of [-1, 1])
    polygon(ctx, "#ffffffc0", -0.22, side * 0.46, -0.1, side * 0.46, -0.33, side * 0.68, -0.45, side * 0.68);
  polygon(ctx, color, -0.6, -0.07, 0, -0.07, 0, 0.07, -0.6, 0.07);
  kit.seatPath(ctx, seat, 0.18, 0, seat ? 0.17 : 0.21);
  ctx.fillStyle = kit.mix(color, outline, 0.65);
  ctx.fill();
  disc(ctx, "#ffffffd0", 0.22, -0.06, 0.055);
}

/** @type {(ctx: Context, radius: number, grooves: number) => void} */
function paintGrooves(ctx, radius, grooves) {
  const sheen = ctx.createConicGradient(0.5, 0, 0);
  ["#181528", "#8474c0", "#201a38", "#141222", "#181528", "#ad68b4", "#201a38", "#141222", "#181528"].forEach(
    (color, i) => {
      sheen.addColorStop(i / 8, color);
    },
  );
  ctx.fillStyle = sheen;
  ctx.fill();
  for (let i = 0; i < grooves; i++)
    ring(ctx, "#05040c80", (radius * 0.22) / grooves, origin, radius * (0.48 + (0.48 * i) / grooves));
}

/** A record, which every collision has chipped. @type {(ctx: Context, frame: Frame, variety: number) => void} */
function paintRecord(ctx, { kit, ink }, variety) {
  haze(ctx, kit, ink.vinyl, 0.6, origin, 1);
  const rim = new Path2D();
  const chip = 0.35 + variety * 0.22;
  rim.arc(0, 0, 0.62, chip, -chip / 2);
  rim.lineTo(0.44, -0.03);
  rim.lineTo(0.5, 0.08);
  rim.lineTo(0.36 * Math.cos(chip * 0.7), 0.36 * Math.sin(chip * 0.7));
  rim.closePath();
  ctx.lineJoin = "round";
  ctx.strokeStyle = ink.rim;
  ctx.lineWidth = 0.08;
  ctx.stroke(rim);
  ctx.clip(rim);
  ctx.rect(-1, -1, 2, 2);
  paintGrooves(ctx, 0.62, 3);
  disc(ctx, night.vinyl, 0, 0, 0.25);
  disc(ctx, outline, 0, 0, 0.06);
}

/** A faceted lump that bears the sign of radiation. @type {(ctx: Context, frame: Frame, variety: number) => void} */
function paintCrystal(ctx, { kit, ink }, variety) {
  haze(ctx, kit, ink.uranium, 0.6, origin, 1);
  const corners = Array.from({ length: 6 }, (_, i) => {
    const [angle, reach] = [((i + kit.noise(variety, i) * 0.5) * tau) / 6, 0.58 + 0.16 * kit.noise(variety, i, 1)];
    return [Math.cos(angle) * reach, Math.sin(angle) * reach];
  });
  ctx.lineJoin = "round";
  polygon(ctx, "#cdf95a", ...corners.flat());
  edge(ctx, "#12380c", 0.07);
  for (const [i, [x, y]] of corners.entries()) {
    const [u, v] = corners[(i + 1) % 6];
    const facet = kit.mix("#2a7416", "#eaffa8", (1 + Math.cos((i * tau) / 6)) / 2);
    polygon(ctx, facet, x, y, u, v, u * 0.66, v * 0.66, x * 0.66, y * 0.66);
  }
  for (let i = 0; i < 3; i++) ring(ctx, "#1c4a10", 0.2, origin, 0.21, (i * tau) / 3, ((i + 0.5) * tau) / 3);
  disc(ctx, "#1c4a10", 0, 0, 0.06);
}

/** A station's deck, of which the platter takes the middle half. @type {(ctx: Context, frame: Frame, seat: number) => void} */
export function paintDeck(ctx, { kit }, seat) {
  const color = kit.seatColor(seat);
  haze(ctx, kit, color, 0.75, origin, 1);
  ctx.lineJoin = "round";
  kit.seatPath(ctx, seat, 0, 0, 0.66);
  ctx.fillStyle = kit.mix(color, outline, 0.68);
  ctx.fill();
  edge(ctx, color, 0.035);
  for (let i = 0; i < shipsPerSeat; i++) {
    const pad = { x: Math.cos(((i + 0.5) * tau) / 4) * 0.61, y: Math.sin(((i + 0.5) * tau) / 4) * 0.61 };
    disc(ctx, "#262b48", pad.x, pad.y, 0.17);
    edge(ctx, color, 0.025);
    disc(ctx, "#ffffff", Math.cos((i * tau) / 4) * 0.6, Math.sin((i * tau) / 4) * 0.6, 0.025);
  }
  disc(ctx, "#c8cee6", 0, 0, 0.53);
}

/** @type {(ctx: Context, frame: Frame, seat: number) => void} */
function paintPlatter(ctx, { kit }, seat) {
  ctx.arc(0, 0, 0.98, 0, tau);
  paintGrooves(ctx, 0.98, 7);
  disc(ctx, "#f7f1e3", 0, 0, 0.4);
  kit.seatPath(ctx, seat, 0, 0, 0.27);
  ctx.fillStyle = kit.seatColor(seat);
  ctx.fill();
  disc(ctx, outline, 0, 0, 0.055);
}

/** @type {(frame: Frame, seat: number, at: Point, radius: number) => void} */
export function stampTurntable(frame, seat, at, radius) {
  const { ctx, kit, scene } = frame;
  turnedAbout(ctx, at, -(scene.number + scene.t) * 0.7, () => {
    kit.sprite(ctx, `platter ${seat}`, 0, 0, radius * 2, (own) => paintPlatter(own, frame, seat));
  });
  const place = (/** @type {number} */ x, /** @type {number} */ y) => ({ x: at.x + x * radius, y: at.y + y * radius });
  const [pivot, elbow] = [place(1.1, -0.25), place(0.9, 0.4)];
  // The needle crosses the record as the match plays.
  const needle = place(0.55 - (0.35 * scene.before.turn) / frame.match.rules.turns, 0.6);
  ctx.lineCap = "round";
  for (const [color, width] of /** @type {const} */ ([
    [outline, 0.15],
    ["#eef1ff", 0.08],
  ])) {
    segment(ctx, color, radius * width, pivot, elbow);
    segment(ctx, color, radius * width, elbow, needle);
    disc(ctx, color, pivot.x, pivot.y, radius * (0.06 + width / 2));
  }
}

/** @type {(frame: Frame, lump: Lump, at: Point, radius: number) => void} */
export function stampLump(frame, { id, material }, at, radius) {
  const { ctx, kit, scene } = frame;
  const paint = material === "vinyl" ? paintRecord : paintCrystal;
  const spin = (kit.noise(id) - 0.5) * 1.4 * (scene.number + scene.t) + id;
  turnedAbout(ctx, at, spin, () => {
    kit.sprite(ctx, `${material} ${id % 3}`, 0, 0, radius * 3.2, (own) => paint(own, frame, id % 3));
  });
}

/** Paints a jet that points along -x from a nozzle. @type {(frame: Frame, seat: number, x: number, length: number, width: number) => void} */
function drawJet({ ctx }, seat, x, length, width) {
  for (const [i, color] of [...flames[seat], "#ffffff"].entries()) {
    const [long, wide] = [length * (1 - i * 0.32), width * (1 - i * 0.3)];
    ctx.beginPath();
    ctx.moveTo(x, -wide * 0.7);
    ctx.quadraticCurveTo(x - long * 0.3, -wide * 1.5, x - long, 0);
    ctx.quadraticCurveTo(x - long * 0.3, wide * 1.5, x, wide * 0.7);
    ctx.fillStyle = color;
    ctx.fill();
  }
}

/** Paints the flames of a ship that is about the origin. @type {(frame: Frame, craft: Craft, radius: number) => void} */
export function drawFlames(frame, { ship, seat, thrust, turn }, radius) {
  const { ctx, kit, scene, match } = frame;
  const flicker = 0.88 + 0.24 * kit.noise(Math.floor((scene.number + scene.t) * 10), ship.number);
  const power = Math.min(Math.abs(thrust) / match.rules.maxSpeed, 1.3) ** 0.4 * flicker * radius;
  if (thrust > 0) {
    glow(frame, flames[seat][0], { x: -radius * 1.2, y: 0 }, power * 1.1);
    drawJet(frame, seat, -radius * 0.8, power * 2.4, radius * 0.27);
  }
  for (const side of [-1, 1]) {
    const nozzle = { x: 0, y: side * radius * 0.5 };
    if (thrust < 0)
      turnedAbout(ctx, nozzle, Math.PI + side * -0.15, () => drawJet(frame, seat, 0, power * 1.7, radius * 0.15));
  }
  if (Math.abs(turn) < 0.02) return;
  const puff = Math.min(Math.abs(turn), 1.5) ** 0.4 * flicker * radius * 0.8;
  turnedAbout(ctx, { x: radius * 0.55, y: 0 }, (Math.sign(turn) * tau) / 4, () =>
    drawJet(frame, seat, -radius * 0.15, puff, radius * 0.1),
  );
}

/** @type {(frame: Frame, seat: number, radius: number) => void} */
export function stampShip({ ctx, kit }, seat, radius) {
  kit.sprite(ctx, `ship ${seat}`, 0, 0, radius * 2, (own) => paintShip(own, kit, seat));
}
