// The built-in bots, which game.toml lists. Like the game they are pure: all their chance comes from this.rng.

import { Bot } from "./kit/index.ts";
import type { Action, Rules, Tile, View } from "./model.ts";
import { BARE, Direction, distance, onFloor, splashed, towards } from "./model.ts";

const CRATE_WORTH = 14;

class Idle extends Bot<Rules, View, Action> {
  act(): Partial<Action> {
    return {};
  }
}

class Wanderer extends Bot<Rules, View, Action> {
  /** Lists the legal moves in a random order. */
  moves(tile: Tile): Direction[] {
    return this.rng.shuffle(Direction.choices.filter((move) => onFloor(this.rules, towards(tile, move))));
  }

  act(view: View): Partial<Action> {
    const me = view.painters[view.seat];
    if (me.soaked > 0) return {};
    return { move: this.moves(me)[0], drop: view.carrying > 0 && this.rng.below(8) === 0 };
  }
}

class Greedy extends Wanderer {
  act(view: View): Partial<Action> {
    const me = view.painters[view.seat];
    if (me.soaked > 0) return {};
    // Its own balloons will paint these tiles, so they need no visit. The view is the bot's own to change.
    for (const { x, y } of view.balloons.flatMap((balloon) => splashed(this.rules, balloon))) {
      view.floor[y][x] = view.seat;
    }
    const reach = splashed(this.rules, me);
    const goodSpot = reach.reduce((gain, tile) => gain + worth(view, tile), 0) >= reach.length;
    const lastChance = this.rules.turns - view.turn < this.rules.fuse + view.carrying;

    const goal = this.goal(view);
    const [move] = this.moves(me)
      .filter((move) => distance(towards(me, move), goal) < distance(me, goal))
      .sort((a, b) => worth(view, towards(me, b)) - worth(view, towards(me, a)));
    return { move, drop: view.carrying > 0 && (goodSpot || lastChance) };
  }

  /** Finds the tile that yields the most for each move towards it, of those that no rival can reach as soon. */
  goal(view: View): Tile {
    const me = view.painters[view.seat];
    // A random neighbour will do if nothing is better, or to get away from a shared tile.
    let goal = towards(me, this.moves(me)[0]);
    let [gain, moves] = [worth(view, goal), 1];
    if (view.painters.slice(0, view.seat).some((painter) => distance(painter, me) === 0)) return goal;
    const rivals = view.painters.filter((painter) => distance(painter, me) > 0);
    const consider = (tile: Tile, value: number): void => {
      const far = distance(me, tile);
      if (far > 0 && value * moves > gain * far && rivals.every((rival) => distance(rival, tile) > far)) {
        [goal, gain, moves] = [tile, value, far];
      }
    };
    for (const crate of view.crates) consider(crate, CRATE_WORTH);
    for (const [y, row] of view.floor.entries()) for (const x of row.keys()) consider({ x, y }, worth(view, { x, y }));
    return goal;
  }
}

/** Gives what painting a tile adds to the lead over its owner. */
function worth(view: View, { x, y }: Tile): number {
  const paint = view.floor[y][x];
  return paint === view.seat ? 0 : paint === BARE ? 1 : 2;
}

export const BOTS = { idle: Idle, random: Wanderer, greedy: Greedy };
