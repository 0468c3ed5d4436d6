// Draws Vinyl: ships that mine records and uranium between two turntables, in a space that wraps.

/** @import { Context, GameEvent, Kit, Match, Point, Rect } from "../../internal/web/viewer/static/contract.d.ts" */
/** @import { Renderer, Scene, Step, Thing, View } from "../../internal/web/viewer/static/contract.d.ts" */

/**
 * @typedef {"shipRadius" | "stationRadius" | "asteroidBaseRadius" | "asteroidRadiusScale"} Size
 * @typedef {Record<Size | "shipCapacity" | "startShield" | "maxSpeed" | "turns", number>} Rules
 * @typedef {Point & { vx: number, vy: number }} Body
 * @typedef {Record<"fuel" | "fuelCapacity" | "cargo" | "cargoCapacity" | "shield" | "heading", number>} Gauges
 * @typedef {{ thrust?: number, turn?: number, shield?: number }} Orders
 * @typedef {Body & Gauges & { number: number, name: string, docked: boolean, lastOrders: Orders }} Ship
 * @typedef {{ id: number, material: "vinyl" | "uranium", mass: number }} Lump
 * @typedef {Body & Lump} Asteroid
 * @typedef {{ name: string, message: string, station: Point & { name: string, vinyl: number }, ships: Ship[] }} Team
 * @typedef {{ phase: string, turn: number, teams: Team[], asteroids: Asteroid[] }} Position
 * @typedef {{ text: string, turn: number, spoken: boolean }} Message Either a bot's words or a note of ours.
 * @typedef {{ messages: Message[], losses: Record<number, { name: string, cause: string, turn: number }> }} Diary
 * @typedef {Scene<Position, Diary[]>} Moment
 * @typedef {{ kit: Kit, match: Match<Rules>, scene: Moment, view: View }} Sight
 * @typedef {Sight & { ctx: Context, ink: typeof day }} Frame
 */

export const contract = 1;

const tau = 2 * Math.PI;
const worldSize = 1024;
const half = worldSize / 2;
const shipsPerSeat = 4;
/** Ships and asteroids are drawn this much larger than life, to be seen from the back of a hall. */
const [shipZoom, asteroidZoom] = [1.9, 1.4];

const day = {
  space: "#e9edf9",
  clouds: ["#6fc3ea", "#93a6f5", "#c59cec", "#f59fc4", "#ffb876"],
  star: "#4b568f",
  vinyl: "#cf2a8a",
  uranium: "#4d9400",
  shield: "#5f58d6",
  fire: "#f2541b",
  hot: "#ffd23e",
  rim: "#20223a",
};

const night = {
  space: "#070818",
  clouds: ["#0f6c96", "#2540a8", "#5a2ca0", "#8f2678", "#a8502e"],
  star: "#dfe6ff",
  vinyl: "#ff6cc4",
  uranium: "#b4f53c",
  shield: "#b9c8ff",
  fire: "#ff6a2b",
  hot: "#fff0a8",
  rim: "#c9c2ee",
};

const outline = "#10122a";
/** The outside and the inside of each seat's flames. */
const flames = [
  ["#1f7dff", "#7fe6ff"],
  ["#ff5a1f", "#ffd84e"],
];

/** @type {(match: Match<Rules>, kit: Kit) => Renderer<Position, Diary[]>} */
export function create(match, kit) {
  const world = { x: -half, y: -half, width: worldSize, height: worldSize };
  /** @type {(ctx: Context, scene: Moment, view: View) => Frame} */
  const frameOf = (ctx, scene, view) => ({ ctx, kit, match, scene, view, ink: kit.theme.dark ? night : day });
  return {
    stepsPerSecond: 3,
    options: [
      { key: "trails", label: "Trails", initial: true },
      { key: "gauges", label: "Gauges", initial: true },
      { key: "physics", label: "True sizes", initial: false },
    ],
    prepare: (position, earlier, step) => position.teams.map((_, seat) => keepDiary(seat, position, earlier, step)),
    layout(scene) {
      const { viewport } = arrange(scene);
      const margin = Math.min(viewport.width, viewport.height) * 0.012;
      const inner = {
        x: viewport.x + margin,
        y: viewport.y + margin,
        width: viewport.width - 2 * margin,
        height: viewport.height - 2 * margin,
      };
      return { viewport, matrix: kit.fit(world, inner, { flipY: true }) };
    },
    backdrop: (ctx, scene, view) => kit.layer(ctx, "sky", 0, (own) => paintSky(frameOf(own, scene, view))),
    draw: (ctx, scene, view) => drawSpace(frameOf(ctx, scene, view)),
    overlay: (ctx, scene, view) => drawPanels(frameOf(ctx, scene, view)),
    things: (scene, view) => listThings({ kit, match, scene, view }),
    ground: (x, y) => ({ title: "Space", fields: { x: wrap(x), y: wrap(y) } }),
    caption: ({ before }) =>
      before.phase === "setup" ? "Set-up" : `${clock(before.turn)} of ${clock(match.rules.turns)}`,
    formatScore: (score) => `${score.toFixed(1)} t`,
  };
}

/** @type {(seconds: number) => string} */
const clock = (seconds) => `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;

/** Brings a value to within half a period of 0. @type {(value: number, period?: number) => number} */
const wrap = (value, period = worldSize) => value - period * Math.floor(value / period + 0.5);

/** @type {(rules: Rules, mass: number) => number} */
const radiusOf = (rules, mass) => rules.asteroidBaseRadius + rules.asteroidRadiusScale * Math.sqrt(mass);

// History

const messagesKept = 12;

/** Words an event for a team's log, if it belongs there. @type {(event: GameEvent) => string | undefined} */
function noteOf({ type, seat, data }) {
  if (type === "wreck") return `Ship ${data.ship} is lost to a ${data.cause}`;
  if (type !== "dock" || data.tons === 0) return undefined;
  return `Ship ${data.ship} ${data.station === seat ? "delivers" : "gives away"} ${data.tons.toFixed(1)} t`;
}

/** Keeps a team's log, and how it lost its ships. @type {(seat: number, position: Position, earlier?: Diary[], step?: Step<Position>) => Diary} */
function keepDiary(seat, { teams, turn }, earlier, step) {
  let { messages, losses } = earlier?.[seat] ?? { messages: [], losses: {} };
  for (const event of step?.events.filter((event) => event.seat === seat) ?? []) {
    const { ship, cause } = event.data;
    const note = noteOf(event);
    if (note) messages = [{ text: note, turn, spoken: false }, ...messages];
    if (event.type === "wreck")
      losses = { ...losses, [ship]: { name: shipIn(step?.before, seat, ship)?.name ?? "", cause, turn } };
  }
  const text = teams[seat].message.trim();
  if (text) messages = [{ text, turn, spoken: true }, ...messages.filter((message) => message.text !== text)];
  return { messages: messages.slice(0, messagesKept), losses };
}

/** @type {(position: Position | undefined, seat: number, number: number) => Ship | undefined} */
const shipIn = (position, seat, number) => position?.teams[seat].ships.find((ship) => ship.number === number);

// Where everything is at a moment

/** The last tick is shown a little early, so that a paused viewer shows what came of it. */
const lastTick = 0.85;

/** @type {(event: GameEvent) => number} */
const timeOf = ({ data }) => Math.min(data.tick / 5, lastTick);

/** @typedef {Point & { time: number }} Waypoint */

/** @type {(event: GameEvent) => Waypoint} */
const waypointOf = (event) => ({ x: event.data.x, y: event.data.y, time: timeOf(event) });

/** Follows waypoints, each time the short way round. @type {(route: Waypoint[], t: number) => Point} */
function follow(route, t) {
  const next = route.findIndex(({ time }) => time > t);
  if (next <= 0) return route.at(next) ?? { x: 0, y: 0 };
  const [from, to] = [route[next - 1], route[next]];
  const part = (t - from.time) / (to.time - from.time);
  return { x: wrap(from.x + wrap(to.x - from.x) * part), y: wrap(from.y + wrap(to.y - from.y) * part) };
}

/** Docked ships all lie at a station's centre, so each is shown at a berth of its own. @type {(rules: Rules, ship: Ship) => Point} */
function berthOf({ stationRadius }, { x, y, docked, number }) {
  const [angle, reach] = [((1.5 - number) * tau) / shipsPerSeat, docked ? stationRadius * 1.22 : 0];
  return { x: x + Math.cos(angle) * reach, y: y + Math.sin(angle) * reach };
}

/** @typedef {Point & Gauges & { ship: Ship, seat: number, flying: number, thrust: number, turn: number }} Craft */

/** @type {(sight: Sight, seat: number, ship: Ship) => Craft[]} */
function craftOf({ kit, scene: { after, events, t }, match: { rules } }, seat, ship) {
  const own = events.filter((event) => event.seat === seat && event.data.ship === ship.number);
  const wreck = own.find(({ type }) => type === "wreck");
  if (wreck && t > timeOf(wreck)) return [];
  const next = shipIn(after, seat, ship.number) ?? ship;
  const stops = own.filter(
    ({ type, data }) => data.tick > 0 && (type === "contact" || (type === "dock" && !ship.docked)),
  );
  const end = wreck ? waypointOf(wreck) : { ...berthOf(rules, next), time: 1 };
  const { x, y } = follow([{ ...berthOf(rules, ship), time: 0 }, ...stops.map(waypointOf), end], t);
  // Steady thrust bends the course into a parabola.
  const bend = own.every(({ type }) => type === "beam") ? (t * (1 - t)) / 2 : 0;
  const turn = next === ship ? 0 : (next.lastOrders.turn ?? 0);
  const turned = turn + wrap(next.heading - ship.heading - turn, tau);
  /** @type {(read: (ship: Ship) => number, part?: number) => number} */
  const blend = (read, part = t) => kit.lerp(read(ship), read(next), part);
  /** @type {(order: "thrust" | "turn") => number} */
  const burn = (order) =>
    blend((s) => (s.docked || s.fuel <= 0 ? 0 : (s.lastOrders[order] ?? 0)), kit.phase(t, 0, 0.25));
  const craft = {
    ...{ ship, seat, x: x + (ship.vx - next.vx) * bend, y: y + (ship.vy - next.vy) * bend },
    ...{ fuel: blend((s) => s.fuel), cargo: blend((s) => s.cargo), shield: blend((s) => s.shield) },
    ...{ fuelCapacity: blend((s) => s.fuelCapacity), cargoCapacity: blend((s) => s.cargoCapacity) },
    heading: ship.heading + turned * kit.ease(kit.phase(t, 0, lastTick)),
    ...{ flying: blend((s) => Number(!s.docked)), thrust: burn("thrust"), turn: burn("turn") },
  };
  return [craft];
}

/** @type {(sight: Sight, seat: number) => Craft[]} */
const fleetOf = (sight, seat) => sight.scene.before.teams[seat].ships.flatMap((ship) => craftOf(sight, seat, ship));

/** @typedef {Point & { asteroid: Asteroid, size: number }} Rock */

/** @type {(sight: Sight) => Rock[]} */
function rocksOf({ kit, scene: { before, after, events, t } }) {
  /** @type {Map<number, { asteroid: Asteroid, route: Waypoint[], gone?: number }>} */
  const flights = new Map(
    before.asteroids.map((asteroid) => [asteroid.id, { asteroid, route: [{ ...asteroid, time: 0 }] }]),
  );
  /** @type {(event: GameEvent, id: number, mass: number) => void} */
  const spawn = (event, id, mass) => {
    const { x, y, material } = event.data;
    flights.set(id, { asteroid: { id, material, mass, x, y, vx: 0, vy: 0 }, route: [waypointOf(event)] });
  };
  for (const event of events) {
    const { type, data } = event;
    const flight = flights.get(data.asteroid);
    flight?.route.push(waypointOf(event));
    if (flight && (type === "pickup" || type === "shatter")) flight.gone = timeOf(event);
    if (type === "jettison") spawn(event, data.asteroid, data.mass);
    for (const id of data.fragments ?? []) spawn(event, id, data.mass / data.fragments.length);
  }
  const old = before.asteroids.length;
  for (const asteroid of after.asteroids) {
    // The opening field appears with no event.
    const flight = flights.get(asteroid.id) ?? { asteroid, route: [{ ...asteroid, time: 0 }] };
    flight.route.push({ ...asteroid, time: 1 });
    flights.set(asteroid.id, flight);
  }
  return [...flights.values()].flatMap(({ asteroid, route, gone = 1 }, index) => {
    const size = index < old ? 1 : kit.phase(t, route[0].time, route[0].time + 1 - lastTick);
    const { x, y } = follow(route, t);
    return size > 0 && t <= gone ? [{ asteroid, x, y, size }] : [];
  });
}

/** Visits each place on the stage where a point shows, since the world repeats. @type {(view: View, at: Point, reach: number, visit: (spot: Point, dx: number, dy: number) => void) => void} */
function eachImage({ visible, toStage }, { x, y }, reach, visit) {
  const first = (/** @type {number} */ gap) => Math.ceil((gap - reach) / worldSize) * worldSize;
  // A sliver of a stage would otherwise show thousands of worlds.
  const [left, right] = [Math.max(visible.x, -3 * half), Math.min(visible.x + visible.width, 3 * half)];
  const [bottom, top] = [Math.max(visible.y, -3 * half), Math.min(visible.y + visible.height, 3 * half)];
  for (let dx = first(left - x); x + dx <= right + reach; dx += worldSize) {
    for (let dy = first(bottom - y); y + dy <= top + reach; dy += worldSize) visit(toStage(x + dx, y + dy), dx, dy);
  }
}

// Shapes

/** Fills a polygon, given as x, y, x, y… @type {(ctx: Context, color: string | CanvasGradient, ...points: number[]) => void} */
function polygon(ctx, color, ...points) {
  ctx.beginPath();
  for (let i = 0; i < points.length; i += 2) ctx.lineTo(points[i], points[i + 1]);
  ctx.closePath();
  ctx.fillStyle = color;
  ctx.fill();
}

/** @type {(ctx: Context, color: string | CanvasGradient, x: number, y: number, radius: number) => void} */
function disc(ctx, color, x, y, radius) {
  ctx.beginPath();
  ctx.arc(x, y, Math.max(radius, 0), 0, tau);
  ctx.fillStyle = color;
  ctx.fill();
}

/** Strokes the current path. @type {(ctx: Context, color: string, width: number) => void} */
function edge(ctx, color, width) {
  ctx.strokeStyle = color;
  ctx.lineWidth = width;
  ctx.stroke();
}

/** @type {(ctx: Context, color: string, width: number, at: Point, radius: number, from?: number, to?: number) => void} */
function ring(ctx, color, width, { x, y }, radius, from = 0, to = tau) {
  ctx.beginPath();
  ctx.arc(x, y, Math.max(radius, 0), from, to, to < from);
  edge(ctx, color, width);
}

/** @type {(ctx: Context, color: string, width: number, from: Point, to: Point) => void} */
function segment(ctx, color, width, from, to) {
  ctx.beginPath();
  ctx.moveTo(from.x, from.y);
  ctx.lineTo(to.x, to.y);
  edge(ctx, color, width);
}

/** @type {(ctx: Context, kit: Kit, color: string, opacity: number, at: Point, radius: number) => void} */
function haze(ctx, kit, color, opacity, { x, y }, radius) {
  const fade = ctx.createRadialGradient(x, y, 0, x, y, radius);
  for (const stop of [0, 0.25, 0.5, 0.75, 1]) fade.addColorStop(stop, kit.alpha(color, opacity * (1 - kit.ease(stop))));
  disc(ctx, fade, x, y, radius);
}

const origin = { x: 0, y: 0 };

/** @type {(frame: Frame, color: string, at: Point, radius: number) => void} */
function glow({ ctx, kit }, color, at, radius) {
  kit.sprite(ctx, `glow ${color}`, at.x, at.y, radius * 2, (own) => haze(own, kit, color, 0.8, origin, 1));
}

/** Runs `paint` about a spot of the stage, turned anticlockwise. @type {(ctx: Context, at: Point, angle: number, paint: () => void) => void} */
function turnedAbout(ctx, at, angle, paint) {
  ctx.save();
  ctx.translate(at.x, at.y);
  ctx.rotate(-angle);
  paint();
  ctx.restore();
}

// Sprites, each drawn from -1 to 1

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
function paintDeck(ctx, { kit }, seat) {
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
function stampTurntable(frame, seat, at, radius) {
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
function stampLump(frame, { id, material }, at, radius) {
  const { ctx, kit, scene } = frame;
  const paint = material === "vinyl" ? paintRecord : paintCrystal;
  const spin = (kit.noise(id) - 0.5) * 1.4 * (scene.number + scene.t) + id;
  turnedAbout(ctx, at, spin, () => {
    kit.sprite(ctx, `${material} ${id % 3}`, 0, 0, radius * 3.2, (own) => paint(own, frame, id % 3));
  });
}

// The sky

/** @type {(frame: Frame) => void} */
function paintSky(frame) {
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

/** A band of gas that runs from one seat's colour to the other's. @type {(ctx: Context, kit: Kit, ink: typeof day) => void} */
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

/** A far planet with a record for its rings, faint enough not to be taken for an obstacle. @type {(ctx: Context, kit: Kit, ink: typeof day) => void} */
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

// The board

/** @type {(frame: Frame) => void} */
function drawSpace(frame) {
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
function lookOf({ kit, scene, view }, radius, zoom) {
  if (scene.options.physics) return radius;
  const extra = (zoom - 1) * Math.min(radius, 14) * kit.clamp(1.4 - view.scale * 0.35, 0.15, 2);
  return Math.max(radius + extra, zoom * Math.min(2.6 / view.scale, 16));
}

/** @type {(sight: Sight, craft: Craft) => number} */
const shipLook = (sight, { flying }) => lookOf(sight, sight.match.rules.shipRadius, shipZoom) * (0.62 + 0.38 * flying);

/** Dims the part of a rectangle that lies outside another. @type {(frame: Frame, outer: Rect, inner: Rect) => void} */
function dimAround({ ctx, kit, ink }, { x, y, width, height }, inner) {
  const [right, bottom] = [inner.x + inner.width, inner.y + inner.height];
  ctx.fillStyle = kit.alpha(ink.space, 0.55);
  ctx.fillRect(x, y, inner.x - x, height);
  ctx.fillRect(right, y, x + width - right, height);
  ctx.fillRect(inner.x, y, inner.width, inner.y - y);
  ctx.fillRect(inner.x, bottom, inner.width, y + height - bottom);
}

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
    const past = shipIn((back ? scene.earlier(back) : scene)?.before, seat, ship.number);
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

/** @type {(sight: Sight, seat: number) => number} */
const scoreOf = ({ kit, scene: { before, after, t } }, seat) =>
  kit.lerp(before.teams[seat].station.vinyl, after.teams[seat].station.vinyl, kit.phase(t, 0.5, 1));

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
function drawFlames(frame, { ship, seat, thrust, turn }, radius) {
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
function stampShip({ ctx, kit }, seat, radius) {
  kit.sprite(ctx, `ship ${seat}`, 0, 0, radius * 2, (own) => paintShip(own, kit, seat));
}

/** A shield's strength from 0 to 1, which is a half at the start. @type {(rules: Rules, shield: number) => number} */
const strengthOf = ({ startShield }, shield) => shield / (shield + (startShield || 1));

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

// Effects

/** The seconds for which each kind of event shows. @type {Record<string, number>} */
const lifetimes = { beam: 1, shatter: 2.2, wreck: 5, contact: 1, pickup: 2.5, dock: 4, bounce: 0.8, launch: 1 };

/** Gives each event's age, from 0 to 1 of its lifetime. @type {(sight: Sight, visit: (event: GameEvent, age: number) => void) => void} */
function eachRecentEvent({ scene }, visit) {
  for (let back = lifetimes.wreck; back >= 0; back--) {
    for (const event of (back ? scene.earlier(back) : scene)?.events ?? []) {
      const age = (back + scene.t - timeOf(event)) / lifetimes[event.type];
      if (age > 0 && age < 1) visit(event, age);
    }
  }
}

/** @type {(frame: Frame, beam: GameEvent, age: number) => void} */
function drawBeam(frame, { seat, data }, age) {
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
function drawEffect(frame, { type, seat, data }, age, spot) {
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

// The teams' panels

/** Puts the panels beside the world on a wide stage, and below it on a tall one. @type {(stage: Moment) => { viewport: Rect, panels: Rect[] }} */
function arrange({ width, height }) {
  const gap = width < 700 ? 6 : 16;
  if (width > height * 1.55) {
    const wide = Math.min((width - height) / 2 - gap, height * 0.52);
    const panels = [gap, width - gap - wide].map((x) => ({ x, y: gap, width: wide, height: height - 2 * gap }));
    return { viewport: { x: wide + gap, y: 0, width: width - 2 * (wide + gap), height }, panels };
  }
  if (width > height * 1.1) {
    const [wide, tall] = [Math.max(width - height - gap, width * 0.27), (height - 3 * gap) / 2];
    const panels = [gap, 2 * gap + tall].map((y) => ({ x: width - gap - wide, y, width: wide, height: tall }));
    return { viewport: { x: 0, y: 0, width: width - wide - gap, height }, panels };
  }
  const [wide, tall] = [(width - 3 * gap) / 2, Math.min(Math.max(height - width - gap, height * 0.23), width * 0.6)];
  const panels = [gap, 2 * gap + wide].map((x) => ({ x, y: height - gap - tall, width: wide, height: tall }));
  return { viewport: { x: 0, y: 0, width, height: height - tall - gap }, panels };
}

/** Divides a panel, whose type is `em` high. @type {(panel: Rect) => { em: number, head: Rect, rows: Rect[], radio: Rect }} */
function divide(panel) {
  const em = Math.max(Math.min(panel.width / 18.5, panel.height / 10, 12 + panel.height / 130), 8);
  const roomy = panel.height > em * 36;
  const [x, width] = [panel.x + em * 0.9, panel.width - em * 1.8];
  const head = { x, y: panel.y + em * 0.4, width, height: em * (roomy ? 7.5 : panel.height > em * 18 ? 3 : 1.9) };
  const [top, bottom] = [head.y + head.height, panel.y + panel.height - em * 0.3];
  const height = Math.min((bottom - top - em * (roomy ? 6 : 1.6)) / shipsPerSeat, em * 7.2);
  const rows = Array.from({ length: shipsPerSeat }, (_, i) => ({ x, y: top + i * height, width, height }));
  const end = top + shipsPerSeat * height;
  return { em, head, rows, radio: { x, y: end, width, height: bottom - end } };
}

/** Where a heading's turntable goes, if it has room for one. @type {(head: Rect, em: number) => Point | undefined} */
const hubOf = ({ x, y, height }, em) => (height < em * 5 ? undefined : { x: x + em * 2.6, y: y + height / 2 });

/** Text is slow to draw, so each panel is painted once a step. @type {(frame: Frame) => void} */
function drawPanels(frame) {
  const { ctx, kit, scene } = frame;
  for (const [seat, panel] of arrange(scene).panels.entries()) {
    kit.picture(ctx, `panel ${seat}`, scene.number, panel, (own) => {
      paintPanel({ ...frame, ctx: own, scene: { ...scene, t: 0 } }, panel, seat);
    });
    const { em, head } = divide(panel);
    const hub = hubOf(head, em);
    if (hub) stampTurntable(frame, seat, hub, em * 2.6);
  }
}

/** @type {(frame: Frame, panel: Rect, seat: number) => void} */
function paintPanel(frame, panel, seat) {
  const { em, head, rows, radio } = divide(panel);
  const fleet = fleetOf(frame, seat);
  frame.kit.panel(frame.ctx, panel, seat);
  drawHeading(frame, head, seat, em);
  for (const [number, row] of rows.entries()) {
    const craft = fleet.find(({ ship }) => ship.number === number);
    (row.height > em * 4.6 ? drawShipCard : drawShipLine)(frame, row, seat, number, craft, em);
  }
  drawRadio(frame, radio, seat, em);
}

/** @type {(frame: Frame, rect: Rect, seat: number, em: number) => void} */
function drawHeading(frame, { x, y, width, height }, seat, em) {
  const { ctx, kit, scene, match } = frame;
  const [score, color, middle] = [`${scoreOf(frame, seat).toFixed(1)} t`, kit.seatColor(seat), y + height / 2];
  const hub = hubOf({ x, y, width, height }, em);
  if (!hub) {
    const taken = kit.text(ctx, score, x + width, middle, { size: height * 0.6, bold: true, color, align: "right" });
    kit.badge(ctx, seat, x + em * 0.45, middle, em * 0.45);
    kit.text(ctx, match.players[seat], x + em * 1.4, middle, {
      size: em,
      bold: true,
      maxWidth: width - taken - em * 2,
    });
    return;
  }
  const [left, maxWidth] = [x + em * 6.7, width - em * 6.7];
  disc(ctx, color, hub.x, hub.y, em * 2.68);
  const { name, ships } = scene.before.teams[seat];
  const aboard = ships.reduce((sum, { cargo }) => sum + cargo, 0);
  // A team that chose no name has the rules' stand-in, which tells an audience nothing.
  const title = name && name !== `Team#${seat}` ? name : match.players[seat];
  kit.text(ctx, title, left, middle - em * 2, { size: em * 0.95, bold: true, maxWidth });
  kit.text(ctx, score, left, middle, { size: em * 2.3, bold: true, color, maxWidth });
  kit.text(ctx, `and ${aboard.toFixed(1)} t aboard`, left, middle + em * 2, {
    size: em * 0.82,
    color: kit.theme.muted,
    maxWidth,
  });
}

/** @type {(frame: Frame, craft: Craft) => { label: string, value: number, share: number, color: string }[]} */
const dialsOf = ({ ink, match }, { fuel, fuelCapacity, cargo, cargoCapacity, shield }) => [
  { label: "Fuel", value: fuel, share: fuel / fuelCapacity, color: ink.uranium },
  { label: "Vinyl", value: cargo, share: cargo / cargoCapacity, color: ink.vinyl },
  { label: "Shield", value: shield, share: strengthOf(match.rules, shield), color: ink.shield },
];

/** @type {(scene: Moment, seat: number, number: number) => Diary["losses"][number] | undefined} */
const lossOf = (scene, seat, number) => scene.afterMemo[seat].losses[number];

/** @type {(scene: Moment, seat: number, number: number) => string} */
function epitaph(scene, seat, number) {
  const loss = lossOf(scene, seat, number);
  return loss ? `Lost to a ${loss.cause} at ${clock(loss.turn)}` : "Lost";
}

/** @type {(frame: Frame, seat: number, craft: Craft | undefined, at: Point, radius: number) => void} */
function drawIcon(frame, seat, craft, at, radius) {
  const { ctx, kit } = frame;
  turnedAbout(ctx, at, tau / 4, () => {
    ctx.globalAlpha = craft ? 1 : 0.18;
    if (craft && radius > 16) drawFlames(frame, { ...craft, thrust: craft.thrust / 12, turn: 0 }, radius);
    stampShip(frame, seat, radius);
  });
  for (const side of craft ? [] : [-radius / 2, radius / 2]) {
    segment(
      ctx,
      kit.theme.bad,
      radius / 7,
      { x: at.x - side, y: at.y - radius / 2 },
      { x: at.x + side, y: at.y + radius / 2 },
    );
  }
}

/** @typedef {(frame: Frame, row: Rect, seat: number, number: number, craft: Craft | undefined, em: number) => void} DrawRow */

/** @type {DrawRow} */
function drawShipCard(frame, { x, y, width, height }, seat, number, craft, em) {
  const { ctx, kit, scene } = frame;
  const { muted, line, text, bad } = kit.theme;
  const [left, pitch, small] = [x + em * 4.2, height / 4.9, em * 0.8];
  ctx.fillStyle = line;
  ctx.fillRect(x, y, width, 1);
  drawIcon(frame, seat, craft, { x: x + em * 1.7, y: y + height * 0.46 }, em * 1.6);
  const status = craft?.ship.docked ? "docked" : craft && craft.fuel < 0.01 ? "adrift" : "";
  const taken = kit.text(ctx, status, x + width, y + pitch, {
    size: small,
    color: status === "adrift" ? bad : muted,
    align: "right",
  });
  const name = `${number} · ${(craft?.ship ?? lossOf(scene, seat, number))?.name ?? ""}`;
  const maxWidth = x + width - left;
  kit.text(ctx, name, left, y + pitch, {
    size: em * 0.92,
    bold: true,
    color: craft ? text : muted,
    maxWidth: maxWidth - taken - 4,
  });
  if (!craft)
    kit.text(ctx, epitaph(scene, seat, number), left, y + pitch * 2.2, { size: small, color: muted, maxWidth });
  for (const [i, { label, value, share, color }] of craft ? dialsOf(frame, craft).entries() : []) {
    const middle = y + pitch * (2.1 + i * 0.95);
    kit.text(ctx, label, left, middle, { size: small, color: muted });
    kit.gauge(
      ctx,
      { x: left + em * 3, y: middle - em * 0.24, width: Math.max(maxWidth - em * 5.4, 0), height: em * 0.48 },
      share,
      color,
    );
    kit.text(ctx, value.toFixed(value < 100 ? 1 : 0), x + width, middle, { size: small, align: "right" });
  }
}

/** @type {DrawRow} */
function drawShipLine(frame, { x, y, width, height }, seat, number, craft, em) {
  const { ctx, kit, scene } = frame;
  const [middle, radius, color] = [y + height / 2, Math.max(Math.min(height * 0.45, em), 0), kit.theme.muted];
  const left = x + em + radius * 2.4;
  const column = (x + width - left) / 3;
  kit.text(ctx, `${number}`, x, middle, { size: em * 0.85, bold: true, color });
  drawIcon(frame, seat, craft, { x: x + em * 0.8 + radius, y: middle }, radius);
  if (!craft)
    kit.text(ctx, epitaph(scene, seat, number), left, middle, { size: em * 0.85, color, maxWidth: column * 3 });
  for (const [i, dial] of craft ? dialsOf(frame, craft).entries() : []) {
    const [start, size] = [left + i * column, em * 0.78];
    const tall = height > em * 2;
    const [indent, drop] = tall ? [0, em * 0.3] : [em * 0.65, em * -0.22];
    const label = tall ? `${dial.label} ${Math.round(dial.value)}` : dial.label[0];
    kit.text(ctx, label, start, middle - (tall ? em * 0.35 : 0), { size, color, maxWidth: column });
    const bar = { x: start + indent, y: middle + drop, width: column - indent - em * 0.4, height: em * 0.44 };
    kit.gauge(ctx, bar, dial.share, dial.color);
  }
}

/** Breaks text at spaces, into lines of some letters at most. @type {(text: string, letters: number) => string[]} */
const linesOf = (text, letters) => text.match(new RegExp(`\\S.{0,${letters}}(?=\\s|$)|\\S{1,${letters}}`, "gu")) ?? [];

/** Shows a team's log, the newest first, with the bot's own words in quotes. @type {(frame: Frame, rect: Rect, seat: number, em: number) => void} */
function drawRadio({ ctx, kit, scene }, { x, y, width, height }, seat, em) {
  const [size, pitch, indent] = [em * 0.82, em * 1.3, em * 2.5];
  const count = Math.max(Math.floor((height - em * 0.5) / pitch), 1);
  // An average letter is a little over half as wide as it is high.
  const letters = Math.max(Math.floor((width - indent) / (size * 0.56)), 1);
  const lines = scene.beforeMemo[seat].messages.slice(0, count).flatMap(({ text, turn, spoken }) => {
    const words = spoken ? `“${text.slice(0, count * letters * 2)}”` : text;
    return (count > 1 ? linesOf(words, letters) : [words]).map((part, i) => ({ part, turn, spoken, first: i === 0 }));
  });
  ctx.fillStyle = kit.theme.line;
  if (count > 1) ctx.fillRect(x, y, width, 1);
  for (const [i, { part, turn, spoken, first }] of lines.slice(0, count).entries()) {
    const middle = y + Math.min(em * 0.5 + pitch / 2, height / 2) + i * pitch;
    const color = spoken ? kit.theme.text : kit.theme.muted;
    if (first) kit.text(ctx, clock(turn), x, middle, { size, bold: true, color: kit.seatColor(seat) });
    kit.text(ctx, part, x + indent, middle, { size, color, maxWidth: width - indent });
  }
}

// Pointing

/** @type {(sight: Sight) => Thing[]} */
function listThings(sight) {
  const { scene, view, match } = sight;
  const { rules } = match;
  /** @type {Thing[]} */
  const things = [];
  /** Lists the thing itself first, so that it is the one to be ringed. @type {(at: Point, radius: number, thing: Thing) => void} */
  const add = ({ x, y }, radius, thing) => {
    things.push({ ...thing, x, y, radius });
    eachImage(
      view,
      { x, y },
      radius,
      (_, dx, dy) => (dx || dy) && things.push({ ...thing, x: x + dx, y: y + dy, radius }),
    );
  };
  for (const [seat, { station }] of scene.before.teams.entries()) {
    add(station, rules.stationRadius * 1.3, { key: `station ${seat}`, title: "Station", seat, fields: station });
  }
  for (const rock of rocksOf(sight)) {
    const { id, material, mass } = rock.asteroid;
    const [radius, title] = [radiusOf(rules, mass), `${material === "vinyl" ? "Vinyl" : "Uranium"} asteroid ${id}`];
    add(rock, lookOf(sight, radius, asteroidZoom), {
      key: `asteroid ${id}`,
      title,
      fields: { ...rock.asteroid, radius },
    });
  }
  for (const [seat, panel] of arrange(scene).panels.entries()) {
    const { rows, radio } = divide(panel);
    for (const craft of fleetOf(sight, seat)) {
      const { ship } = craft;
      const fields = { ...ship, speed: Math.hypot(ship.vx, ship.vy) };
      const thing = { key: `ship ${seat} ${ship.number}`, title: `Ship ${ship.number}`, seat, fields };
      add(craft, shipLook(sight, craft) * 1.2, thing);
      things.push({ ...thing, rect: rows[ship.number] });
    }
    const latest = scene.beforeMemo[seat].messages.find(({ spoken }) => spoken);
    if (latest)
      things.push({
        key: `message ${seat}`,
        title: "Latest message",
        seat,
        rect: radio,
        fields: { turn: latest.turn, text: latest.text },
      });
  }
  return things;
}
