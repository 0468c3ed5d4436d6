// Each ship chases the nearest vinyl, or uranium if it is low on fuel, and brings its cargo home.
// To do better: give each ship its own target, fill the hold before going home, or use the laser.

import type { Action, Order, Rules, Ship, View } from "./game.ts";
import { type Player, run, type Setup, type Turn } from "./protocol.ts";

type Point = { x: number; y: number };

const WORLD_SIZE = 1024;
const SPEED_TOLERANCE = 0.1; // as a share of the speed limit

/** Gives the shorter way round. */
function wrap(difference: number, period = WORLD_SIZE): number {
  return difference - period * Math.floor(difference / period + 0.5);
}

const distance = (a: Point, b: Point): number => Math.hypot(wrap(b.x - a.x), wrap(b.y - a.y));

/** Plays one match. Keep what you want to remember in this. */
class Bot implements Player {
  readonly rules: Rules;
  readonly hold: number;
  readonly refuel: number;
  readonly aim: number;

  constructor(setup: Setup) {
    this.rules = setup.rules;
    // bout.toml explains these, and its values come first.
    this.hold = setup.param("hold", 0.67);
    this.refuel = setup.param("refuel", 0.25);
    this.aim = setup.param("aim", 0.2);
  }

  act(view: View, turn: Turn): Action {
    const team = view.teams[view.seat];
    if (view.phase === "setup") {
      const hold = this.rules.shipCapacity * this.hold;
      turn.log("each hold takes", hold, "tons");
      return { ships: team.ships.map(() => ({ cargoCapacity: hold })) };
    }
    // Ships that launch together collide.
    const launched = team.ships.filter((ship) => view.turn >= 3 * ship.number);
    const orders = launched.map((ship) => {
      const goal = this.goal(view, ship);
      turn.circle(goal.x, goal.y, this.rules.shipRadius);
      return this.steer(ship, goal);
    });
    return { orders };
  }

  goal(view: View, ship: Ship): Point {
    const material = ship.fuel < ship.fuelCapacity * this.refuel ? "uranium" : "vinyl";
    const asteroids = view.asteroids.filter((asteroid) => asteroid.material === material);
    if (ship.cargo > 0 || asteroids.length === 0) return view.teams[view.seat].station;
    const target = asteroids.reduce((best, next) => (distance(ship, next) < distance(ship, best) ? next : best));
    const seconds = distance(ship, target) / this.rules.maxSpeed;
    return { x: target.x + target.vx * seconds, y: target.y + target.vy * seconds };
  }

  /** A ship cannot turn and thrust in one step, so it first points along the change that it needs. */
  steer(ship: Ship, goal: Point): Order {
    const [gap, speed] = [distance(ship, goal), this.rules.maxSpeed];
    if (gap === 0) return { ship: ship.number };
    const dvx = (wrap(goal.x - ship.x) / gap) * speed - ship.vx;
    const dvy = (wrap(goal.y - ship.y) / gap) * speed - ship.vy;
    const [change, angle] = [Math.hypot(dvx, dvy), wrap(Math.atan2(dvy, dvx) - ship.heading, 2 * Math.PI)];
    if (change < speed * SPEED_TOLERANCE) return { ship: ship.number };
    if (Math.abs(angle) > this.aim) return { ship: ship.number, turn: angle };
    return { ship: ship.number, thrust: change };
  }
}

await run((setup) => new Bot(setup));
