// Paints what has just happened: beams, wrecks, pickups and deliveries.

/** @import { GameEvent, Point } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Frame, Sight } from "./types.js" */
import { timeOf } from "./motion.js";
import { disc, edge, glow, polygon, ring, segment } from "./shapes.js";
import { burnsIn } from "./story.js";
import { eachImage, radiusOf, tau, wrap } from "./world.js";

/** The seconds for which each kind of event shows. @type {Record<string, number>} */
const lifetimes = { beam: 1, shatter: 2.2, wreck: 5, contact: 1, pickup: 2.5, dock: 4, bounce: 0.8, launch: 1 };

/** Gives each event's age, from 0 to 1 of its lifetime. @type {(sight: Sight, visit: (event: GameEvent, age: number) => void) => void} */
export function eachRecentEvent({ scene }, visit) {
  for (let back = lifetimes.wreck; back >= 0; back--) {
    for (const event of scene.earlier(back)?.events ?? []) {
      const age = (back + scene.t - timeOf(event)) / lifetimes[event.type];
      if (age > 0 && age < 1) visit(event, age);
    }
  }
}

/** @type {(frame: Frame, beam: GameEvent, age: number) => void} */
export function drawBeam(frame, { seat, data }, age) {
  const { ctx, kit, ink, view } = frame;
  const [color, width] = [kit.seatColor(seat), Math.sqrt(view.scale) * (1 - age * 0.7)];
  ctx.globalAlpha = 1 - age ** 2;
  eachImage(view, data, Math.hypot(data.x2 - data.x, data.y2 - data.y) + 40, (from, dx, dy) => {
    const to = view.toStage(data.x2 + dx, data.y2 + dy);
    segment(ctx, kit.alpha(color, 0.16), width * 16, from, to);
    segment(ctx, kit.alpha(color, 0.9), width * 6, from, to);
    segment(ctx, "#ffffff", width * 2.2, from, to);
    if (!data.target) return;
    glow(frame, color, to, 42 * view.scale);
    drawSparks(frame, to, { count: 9, reach: 46, color: kit.theme.dark ? ink.hot : ink.fire, seed: data.x2 }, age);
  });
  ctx.globalAlpha = 1;
}

/** Says over a station what lasers have just burnt in it, since its score falls. @param {Frame} frame */
export function drawBurns({ ctx, kit, ink, match, scene, view }) {
  const seconds = 3;
  // Lasers fire as a step ends.
  const steps = Array.from({ length: seconds }, (_, back) => scene.earlier(back + 1));
  scene.before.teams.forEach(({ station }, seat) => {
    const burns = steps
      .flatMap((step) => [...(step ? burnsIn(step) : [])])
      .filter(([{ data }]) => data.target.seat === seat);
    if (burns.length === 0) return;
    const words = `−${burns.reduce((sum, [, tons]) => sum + tons, 0).toFixed(1)} t burnt`;
    const size = kit.clamp(24 * view.scale, 11, 32);
    eachImage(view, station, 120, ({ x, y }) => {
      const above = y - match.rules.stationRadius * view.scale * 2 - size;
      kit.text(ctx, words, x, above, { size, color: ink.fire, bold: true, halo: ink.space, align: "center" });
    });
  });
}

/** @typedef {{ count: number, reach: number, color: string, seed: number }} Burst */

/** Visits each piece of a burst, which flies out fast and then slows. @type {(frame: Frame, burst: Burst, age: number, visit: (angle: number, distance: number, luck: number) => void) => void} */
function eachPiece({ kit, view }, { count, reach, seed }, age, visit) {
  for (let i = 0; i < count; i++) {
    const luck = kit.noise(Math.round(seed * 100), i);
    visit(
      ((i + luck) * tau) / count,
      reach * view.scale * (0.45 + 0.55 * ((luck * 7) % 1)) * (1 - (1 - age) ** 3),
      luck,
    );
  }
}

/** @type {(frame: Frame, spot: Point, burst: Burst, age: number) => void} */
function drawSparks(frame, { x, y }, burst, age) {
  const { ctx, view } = frame;
  ctx.beginPath();
  eachPiece(frame, burst, age, (angle, distance) => {
    for (const [i, part] of [0.6 + 0.4 * age, 1].entries()) {
      ctx[i ? "lineTo" : "moveTo"](x + Math.cos(angle) * distance * part, y + Math.sin(angle) * distance * part);
    }
  });
  edge(ctx, burst.color, 1.8 * Math.sqrt(view.scale));
}

/** @type {(frame: Frame, spot: Point, burst: Burst, age: number) => void} */
function drawShards(frame, spot, burst, age) {
  eachPiece(frame, burst, age, (angle, distance, luck) => {
    const [x, y] = [spot.x + Math.cos(angle) * distance, spot.y + Math.sin(angle) * distance];
    const size = (2.5 + 4 * luck) * frame.view.scale * (1 - age / 2);
    const [dx, dy] = [Math.cos(luck * 40 + age * 7) * size, Math.sin(luck * 40 + age * 7) * size];
    polygon(frame.ctx, burst.color, x + dx, y + dy, x - dy / 2, y + dx / 2, x - dx, y - dy * 0.4);
  });
}

/** @type {(frame: Frame, seat: number, spot: Point, seed: number, age: number) => void} */
function drawWreck(frame, seat, spot, seed, age) {
  const { ctx, kit, ink, view } = frame;
  const blast = Math.min(age * 2.6, 1);
  const swell = 1 - (1 - blast) ** 4;
  ctx.globalAlpha = (1 - age) ** 2;
  drawShards(frame, spot, { count: 16, reach: 110, color: kit.seatColor(seat), seed }, age);
  drawSparks(frame, spot, { count: 20, reach: 120, color: ink.fire, seed: seed + 1 }, age);
  ctx.globalAlpha = 1 - blast;
  ring(ctx, kit.alpha(ink.fire, 0.7), 3 * (1 - blast) * view.scale + 0.5, spot, 105 * swell * view.scale);
  glow(frame, ink.fire, spot, 95 * swell * view.scale);
  for (const [i, color] of [ink.fire, ink.hot].entries()) {
    eachPiece(frame, { count: 7, reach: 44 - 18 * i, color, seed: seed + i }, swell, (angle, distance, luck) => {
      const radius = (16 + 16 * luck - 7 * i) * swell * (1 - blast * 0.7) * view.scale;
      disc(ctx, color, spot.x + Math.cos(angle) * distance, spot.y + Math.sin(angle) * distance, radius);
    });
  }
  glow(frame, "#ffffff", spot, 40 * (1 - blast) * view.scale);
}

/** @type {(frame: Frame, event: GameEvent, age: number, spot: Point) => void} */
export function drawEffect(frame, { type, seat, data }, age, spot) {
  const { ctx, kit, ink, view } = frame;
  const color = data.material === "uranium" ? ink.uranium : ink.vinyl;
  /** @type {(text: string, color: string, size: number, at?: Point) => void} */
  const announce = (text, color, size, at = spot) => {
    const style = { size: kit.clamp(size * view.scale, 9, 32), color, bold: true, halo: ink.space };
    kit.text(ctx, text, at.x, at.y - (size * 1.8 + 26 * age) * view.scale, { ...style, align: "center" });
  };
  ctx.globalAlpha = 1 - age ** 2;
  if (type === "wreck") {
    drawWreck(frame, seat, spot, data.x, age);
  } else if (type === "shatter") {
    const reach = 24 + 2.4 * radiusOf(frame.match.rules, data.mass);
    glow(frame, color, spot, reach * (1 - age) * 0.7 * view.scale);
    drawShards(frame, spot, { count: 12, reach, color, seed: data.asteroid }, age);
  } else if (type === "contact" && data.damage > 0) {
    drawSparks(frame, spot, { count: 8, reach: 40, color: ink.shield, seed: data.x }, age);
  } else if (type === "pickup") {
    ring(ctx, color, 2, spot, 30 * Math.max(1 - age * 3, 0) * view.scale);
    announce(`+${data.mass.toFixed(1)}`, color, 15);
  } else if (type === "dock" && data.tons > 0) {
    const { x, y } = frame.scene.before.teams[data.station].station;
    const centre = { x: spot.x + wrap(x - data.x) * view.scale, y: spot.y - wrap(y - data.y) * view.scale };
    const radius = frame.match.rules.stationRadius * view.scale;
    for (const speed of [1, 0.7, 0.4])
      ring(ctx, kit.alpha(ink.vinyl, 1 - age), 3 * speed, centre, radius * (1.4 + 3 * age * speed));
    // Each ship's delivery rises from its own berth, since several may come at once.
    const berth = {
      x: centre.x + (data.ship % 3 ? 2.3 : -2.3) * radius,
      y: centre.y + (data.ship < 2 ? -0.3 : 1.8) * radius,
    };
    announce(`+${data.tons.toFixed(1)} t`, ink.vinyl, 24, berth);
  } else if (type === "bounce" || type === "launch") {
    ring(ctx, kit.alpha(ink.star, 0.4), 1.5, spot, 22 * age * view.scale);
  }
  ctx.globalAlpha = 1;
}
