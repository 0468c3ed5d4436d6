// Where ships and asteroids are, part of the way through a step.

/** @import { GameEvent, Point } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Asteroid, Gauges, Rules, Ship, Sight } from "./types.js" */
import { shipIn, shipsPerSeat, tau, wrap } from "./world.js";

/** The last tick is shown a little early, so that a paused viewer shows what came of it. */
const lastTick = 0.85;

/** @type {(event: GameEvent) => number} */
export const timeOf = ({ data }) => Math.min(data.tick / 5, lastTick);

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
export function berthOf({ stationRadius }, { x, y, docked, number }) {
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
export const fleetOf = (sight, seat) =>
  sight.scene.before.teams[seat].ships.flatMap((ship) => craftOf(sight, seat, ship));

/** @typedef {Point & { asteroid: Asteroid, size: number }} Rock */

/** @type {(sight: Sight) => Rock[]} */
export function rocksOf({ kit, scene: { before, after, events, t } }) {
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

/** @type {(sight: Sight, seat: number) => number} */
export const scoreOf = ({ kit, scene: { before, after, t } }, seat) =>
  kit.lerp(before.teams[seat].station.vinyl, after.teams[seat].station.vinyl, kit.phase(t, 0.5, 1));
