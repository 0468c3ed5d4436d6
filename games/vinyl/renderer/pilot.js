// Flies a ship for a person: the orders that serve a goal, and the path and the fuel that they come to.

/** @import { Point } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Asteroid, Body, Position, Rules, Ship } from "./types.js" */
import { radiusOf, tau, wrap } from "./world.js";

/**
 * @typedef {Rules & Record<"maxThrust" | "maxTurn" | "thrustPerFuel" | "circlesPerFuel" | "hullMass" | "launchGap"
 *   | "maxLaser" | "laserPerFuel" | "laserMass" | "damageDivisor" | "shatterImpact" | "minMass"
 *   | "defaultFuelCapacity", number>} AllRules
 * @typedef {{ ship: number, thrust?: number, turn?: number, shield?: number, laser?: number,
 *   jettison?: { material: string, tons: number } }} Order
 * @typedef {{ kind: "course", vx: number, vy: number } | { kind: "collect", id: number } | { kind: "home" }
 *   | { kind: "fire", at: Point }} Goal A beam is to end `at` a point.
 * @typedef {Body & { radius: number }} Target
 */

const ticks = 5;
/** How much later, in seconds, a thrust acts on average for coming in five impulses. */
const thrustLag = 0.4;
/** No flight is planned or shown for longer, in seconds. */
const horizon = 60;
/** A course is shown for this many seconds. */
const courseSeconds = 12;

/** The shorter way round from one point to another. @type {(from: Point, to: Point) => Point} */
export const offset = (from, to) => ({ x: wrap(to.x - from.x), y: wrap(to.y - from.y) });

/** @type {(from: Point, to: Point) => number} */
export const distance = (from, to) => Math.hypot(wrap(to.x - from.x), wrap(to.y - from.y));

/** @type {<B extends Body>(body: B, seconds: number) => B} */
export const coast = (body, seconds) => ({ ...body, x: body.x + body.vx * seconds, y: body.y + body.vy * seconds });

/** @type {(rules: AllRules, ship: Ship) => number} */
const massOf = (rules, { fuel, cargo }) => rules.hullMass + fuel + cargo;

/** @type {(rules: AllRules) => number} */
const jumpOf = (rules) => rules.stationRadius + rules.shipRadius + rules.launchGap;

/** @type {(ship: Ship, asteroid: Asteroid) => boolean} */
export const fits = (ship, { material, mass }) =>
  material === "vinyl" ? ship.cargo + mass <= ship.cargoCapacity : ship.fuel + mass <= ship.fuelCapacity;

/** A second of flight with nothing in the way, as the rulebook's "Thrust" and "Turn" have it. @type {(rules: AllRules, ship: Ship, order: Partial<Order>) => Ship} */
export function fly(rules, ship, { thrust = 0, turn = 0 }) {
  const next = { ...ship };
  const free = ship.docked;
  const push = { x: Math.cos(ship.heading) * Math.sign(thrust), y: Math.sin(ship.heading) * Math.sign(thrust) };
  if (free && thrust)
    Object.assign(next, { x: ship.x + push.x * jumpOf(rules), y: ship.y + push.y * jumpOf(rules), docked: false });
  for (let tick = 0; tick < ticks; tick++) {
    const share = free ? 0 : massOf(rules, next) / rules.hullMass;
    const [perTurn, perThrust] = [share / (rules.circlesPerFuel * tau), share / rules.thrustPerFuel];
    const turned = Math.min(Math.abs(turn) / ticks, free ? Infinity : next.fuel / perTurn);
    const impulse = Math.min(Math.abs(thrust) / ticks, free ? Infinity : next.fuel / perThrust);
    const [vx, vy] = [next.vx + push.x * impulse, next.vy + push.y * impulse];
    const overshoot = Math.max(Math.hypot(vx, vy) - rules.maxSpeed, 0);
    const kept = rules.maxSpeed / (rules.maxSpeed + overshoot);
    next.heading += Math.sign(turn) * turned;
    next.fuel = Math.max(next.fuel - turned * perTurn - (impulse + overshoot) * perThrust, 0);
    Object.assign(next, coast({ ...next, vx: vx * kept, vy: vy * kept }, 1 / ticks));
  }
  return next;
}

/** Thrusts if the ship points near enough along a change of velocity, forwards or back, and otherwise turns. @type {(rules: AllRules, ship: Ship, change: Point, tolerance: number) => Partial<Order>} */
function correct(rules, { heading }, change, tolerance) {
  const along = change.x * Math.cos(heading) + change.y * Math.sin(heading);
  const across = change.y * Math.cos(heading) - change.x * Math.sin(heading);
  if (Math.abs(across) > tolerance) return { turn: Math.atan(across / along) };
  return { thrust: Math.sign(along) * Math.min(Math.abs(along), rules.maxThrust) };
}

/** Begins the quickest flight, of a turn and a thrust, that meets a target. @type {(rules: AllRules, ship: Ship, target: Target) => Partial<Order>} */
function intercept(rules, ship, target) {
  const slack = 0.5 * (target.radius + rules.shipRadius);
  const jump = ship.docked ? jumpOf(rules) : 0;
  for (let seconds = 1; seconds <= horizon; seconds += 0.5) {
    const miss = offset(coast(ship, seconds), coast(target, seconds));
    const far = Math.hypot(miss.x, miss.y);
    if (far < slack && !ship.docked) return {};
    for (const burn of [seconds - thrustLag, seconds - 1 - thrustLag]) {
      const scale = Math.max(far - jump, far / 100) / far / burn;
      const change = { x: miss.x * scale, y: miss.y * scale };
      if (!(scale > 0) || Math.hypot(ship.vx + change.x, ship.vy + change.y) > rules.maxSpeed) continue;
      const order = correct(rules, ship, change, slack * scale);
      // A turn takes a second, so it serves only the later burn.
      if (order.thrust ? burn > seconds - 1 : burn < seconds - 1) return order;
    }
  }
  return {};
}

/** @type {(rules: AllRules, position: Position, seat: number, goal: Goal) => Target | undefined} */
export function targetOf(rules, { teams, asteroids }, seat, goal) {
  if (goal.kind === "home") return { ...teams[seat].station, vx: 0, vy: 0, radius: rules.stationRadius };
  const asteroid = goal.kind === "collect" && asteroids.find(({ id }) => id === goal.id);
  return asteroid ? { ...asteroid, radius: radiusOf(rules, asteroid.mass) } : undefined;
}

/** This second's order for a goal, or nothing if the goal is reached or gone. @type {(rules: AllRules, ship: Ship, goal: Goal, target: Target | undefined) => Partial<Order> | undefined} */
export function steer(rules, ship, goal, target) {
  if (goal.kind === "fire") {
    const { x, y } = offset(coast(ship, 1), goal.at);
    const laser = Math.min(Math.hypot(x, y), rules.maxLaser);
    return ship.docked ? undefined : { turn: wrap(Math.atan2(y, x) - ship.heading, tau), laser };
  }
  if (goal.kind === "course") {
    const change = { x: goal.vx - ship.vx, y: goal.vy - ship.vy };
    return Math.hypot(change.x, change.y) < 0.5 ? undefined : correct(rules, ship, change, 0.2);
  }
  if (!target || (goal.kind === "home" && ship.docked && distance(ship, target) < 1)) return undefined;
  return intercept(rules, ship, target);
}

/**
 * Flies a goal through in thought. The path has a point for each second, and does not wrap.
 * @type {(rules: AllRules, ship: Ship, goal: Goal | undefined, target: Target | undefined) => { path: Point[], fuel: number, arrives: boolean }}
 */
export function predict(rules, ship, goal, target) {
  const path = [ship];
  let arrives = false;
  for (let second = 0; second < (target ? horizon : courseSeconds) && !arrives; second++) {
    const now = path[second];
    const order = goal && goal.kind !== "fire" ? steer(rules, now, goal, target && coast(target, second)) : undefined;
    path.push(fly(rules, now, order ?? {}));
    arrives =
      target !== undefined && distance(path[second + 1], coast(target, second + 1)) < target.radius + rules.shipRadius;
  }
  return { path, fuel: ship.fuel - path[path.length - 1].fuel, arrives };
}
