// Paints the stations, asteroids and ships in the world.

/** @import { Point } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Craft } from "./motion.js" */
/** @import { Body, Frame, Sight } from "./types.js" */
import { drawFlames, paintDeck, stampLump, stampShip, stampTurntable } from "./art.js";
import { drawBeam, drawBurns, drawEffect, eachRecentEvent } from "./effects.js";
import { berthOf, fleetOf, rocksOf, scoreOf } from "./motion.js";
import { disc, edge, ring, segment, turnedAbout } from "./shapes.js";
import { dimAround } from "./sky.js";
import { eachImage, half, radiusOf, shipIn, strengthOf, tau, worldSize, wrap } from "./world.js";

/** Ships and asteroids are drawn this much larger than life, to be seen from the back of a hall. */
export const [shipZoom, asteroidZoom] = [1.9, 1.4];

/** @type {(frame: Frame) => void} */
export function drawSpace(frame) {
  const { ctx, scene, view, match } = frame;
  const [fleet, rocks] = [[...fleetOf(frame, 0), ...fleetOf(frame, 1)], rocksOf(frame)];
  ctx.lineCap = ctx.lineJoin = "round";
  if (scene.options.trails) for (const craft of fleet) drawTrail(frame, craft);
  for (const seat of [0, 1]) drawStation(frame, seat);
  for (const rock of rocks) {
    const radius = lookOf(frame, radiusOf(match.rules, rock.asteroid.mass), asteroidZoom) * rock.size;
    eachImage(view, rock, radius * 1.6, (spot) => stampLump(frame, rock.asteroid, spot, radius * view.scale));
  }
  eachRecentEvent(frame, (event, age) => event.type === "beam" && drawBeam(frame, event, age));
  for (const craft of fleet) {
    eachImage(view, craft, shipLook(frame, craft) * 3.5, (spot) => drawShip(frame, craft, spot));
  }
  eachRecentEvent(frame, (event, age) =>
    eachImage(view, event.data, 120, (spot) => drawEffect(frame, event, age, spot)),
  );
  drawBurns(frame);
  for (const { ship, seat, x, y } of fleet) {
    const shown = scene.options.physics || scene.selected === `ship ${seat} ${ship.number}`;
    if (shown && !ship.docked) drawPhysics(frame, { ...ship, x, y }, match.rules.shipRadius);
  }
  for (const { asteroid, x, y } of rocks) {
    const shown = scene.options.physics || scene.selected === `asteroid ${asteroid.id}`;
    if (shown) drawPhysics(frame, { ...asteroid, x, y }, radiusOf(match.rules, asteroid.mass));
  }
  drawEdge(frame);
}

/** The radius at which something is drawn. It nears the truth as the view closes in. @type {(sight: Sight, radius: number, zoom: number) => number} */
export function lookOf({ kit, scene, view }, radius, zoom) {
  if (scene.options.physics) return radius;
  const extra = (zoom - 1) * Math.min(radius, 14) * kit.clamp(1.4 - view.scale * 0.35, 0.15, 2);
  return Math.max(radius + extra, zoom * Math.min(2.6 / view.scale, 16));
}

/** @type {(sight: Sight, craft: Craft) => number} */
export const shipLook = (sight, { flying }) =>
  lookOf(sight, sight.match.rules.shipRadius, shipZoom) * (0.62 + 0.38 * flying);

/** Frames the world, and dims the repeats of it that show beyond. @type {(frame: Frame) => void} */
function drawEdge(frame) {
  const { ctx, kit, ink, view } = frame;
  const [{ x, y }, side] = [view.toStage(-half, half), worldSize * view.scale];
  dimAround(frame, view.viewport, { x, y, width: side, height: side });
  ctx.strokeStyle = kit.alpha(ink.star, 0.25);
  ctx.lineWidth = 1;
  ctx.strokeRect(x, y, side, side);
}

const trailSeconds = 9;

/** @type {(frame: Frame, craft: Craft) => void} */
function drawTrail({ ctx, kit, scene, view, match: { rules } }, { ship, seat, x, y }) {
  const points = [{ x, y, age: 0 }];
  for (let back = 0; back <= trailSeconds; back++) {
    const past = shipIn(scene.earlier(back)?.before, seat, ship.number);
    if (!past) break;
    const [last, at] = [points[points.length - 1], berthOf(rules, past)];
    points.push({ x: last.x + wrap(at.x - last.x), y: last.y + wrap(at.y - last.y), age: back + scene.t });
  }
  const reach = Math.max(...points.map((point) => Math.hypot(point.x - x, point.y - y)));
  ctx.lineCap = "butt";
  eachImage(view, { x, y }, reach, (_, dx, dy) => {
    const spots = points.map((point) => view.toStage(point.x + dx, point.y + dy));
    for (let i = 1; i < points.length; i++) {
      const strength = Math.max(1 - points[i - 1].age / trailSeconds, 0);
      const width = (1 + 3.5 * strength) * Math.sqrt(view.scale);
      segment(ctx, kit.alpha(kit.seatColor(seat), 0.45 * strength), width, spots[i - 1], spots[i]);
    }
  });
  ctx.lineCap = "round";
}

/** @type {(frame: Frame, seat: number) => void} */
function drawStation(frame, seat) {
  const { ctx, kit, ink, scene, view } = frame;
  const { station } = scene.before.teams[seat];
  const { stationRadius } = frame.match.rules;
  const radius = stationRadius * view.scale;
  eachImage(view, station, stationRadius * 2.5, (spot) => {
    kit.sprite(ctx, `deck ${seat}`, spot.x, spot.y, radius * 4, (own) => paintDeck(own, frame, seat));
    stampTurntable(frame, seat, spot, radius);
    const size = kit.clamp(view.scale * 18, 10, 28);
    const style = { size, bold: true, color: kit.seatColor(seat), halo: ink.space };
    kit.text(ctx, `${scoreOf(frame, seat).toFixed(1)} t`, spot.x, spot.y + radius * 1.8 + size * 0.6, {
      ...style,
      align: "center",
    });
  });
}

/** @type {(frame: Frame, craft: Craft, spot: Point) => void} */
function drawShip(frame, craft, spot) {
  const { ctx, kit, ink, scene, view, match } = frame;
  const radius = shipLook(frame, craft) * view.scale;
  ctx.globalAlpha = craft.flying * strengthOf(match.rules, craft.shield);
  kit.sprite(ctx, `shield ${craft.seat}`, spot.x, spot.y, radius * 2.5, (own) => {
    const bubble = own.createRadialGradient(0, 0, 0.55, 0, 0, 0.96);
    bubble.addColorStop(0, kit.alpha(kit.seatColor(craft.seat), 0.15));
    bubble.addColorStop(1, kit.alpha(kit.seatColor(craft.seat), 0.7));
    disc(own, bubble, 0, 0, 0.96);
    edge(own, kit.mix(kit.seatColor(craft.seat), ink.star, 0.5), 0.05);
  });
  ctx.globalAlpha = 1;
  turnedAbout(ctx, spot, craft.heading, () => {
    drawFlames(frame, craft, radius);
    stampShip(frame, craft.seat, radius);
  });
  if (!scene.options.gauges || craft.flying === 0) return;
  ctx.globalAlpha = craft.flying;
  const [reach, width] = [radius * 1.45, kit.clamp(radius * 0.17, 1.5, 5)];
  for (const [side, color, held, room] of /** @type {const} */ ([
    [1, ink.uranium, craft.fuel, craft.fuelCapacity],
    [-1, ink.vinyl, craft.cargo, craft.cargoCapacity],
  ])) {
    const foot = tau / 4 + side * 0.45;
    if (room > 0) ring(ctx, kit.alpha(color, 0.2), width, spot, reach, foot, foot + side * 1.7);
    if (held > 0.01) ring(ctx, color, width, spot, reach, foot, foot + (side * 1.7 * held) / room);
  }
  const style = {
    size: kit.clamp(radius * 0.68, 8, 18),
    bold: true,
    color: kit.seatColor(craft.seat),
    halo: ink.space,
  };
  kit.text(ctx, `${craft.ship.number}`, spot.x, spot.y + reach + 1, { ...style, align: "center" });
  ctx.globalAlpha = 1;
}

/** Shows a body's true outline, and where the next three seconds would take it. @type {(frame: Frame, body: Body, radius: number) => void} */
function drawPhysics({ ctx, kit, ink, view }, body, radius) {
  eachImage(view, body, radius + 3 * Math.hypot(body.vx, body.vy), (spot) => {
    const ahead = (/** @type {number} */ time) => ({
      x: spot.x + body.vx * time * view.scale,
      y: spot.y - body.vy * time * view.scale,
    });
    ring(ctx, kit.alpha(ink.star, 0.8), 1, spot, radius * view.scale);
    segment(ctx, kit.alpha(ink.star, 0.4), 1, spot, ahead(3));
    for (const { x, y } of [1, 2, 3].map(ahead)) disc(ctx, ink.star, x, y, 1.6);
  });
}
