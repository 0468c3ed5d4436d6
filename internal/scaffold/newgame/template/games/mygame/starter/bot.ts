// Walks to the nearest tile that is not its own, and drops each balloon at once.
// To do better: fetch crates, prefer your rivals' tiles, or save a balloon for an ambush.

import type { Action, Rules, View } from "./game.ts";
import { type Player, run, type Setup, type Turn } from "./protocol.ts";

/** Plays one match. Keep what you want to remember in this. */
class Bot implements Player {
  readonly rules: Rules;
  readonly detour: number;
  readonly dropFrom: number;

  constructor(setup: Setup) {
    this.rules = setup.rules;
    // bout.toml explains these, and its values come first.
    this.detour = setup.param("detour", 0);
    this.dropFrom = setup.param("dropFrom", 0);
  }

  act(view: View, turn: Turn): Action | null {
    const me = view.painters[view.seat];
    let goal = { x: 0, y: 0, cost: Infinity };
    for (const [y, row] of view.floor.entries()) {
      for (const [x, paint] of row.entries()) {
        const gap = Math.abs(x - me.x) + Math.abs(y - me.y);
        const cost = gap + (paint < 0 ? this.detour : 0);
        if (paint !== view.seat && gap > 0 && cost < goal.cost) goal = { x, y, cost };
      }
    }
    if (me.soaked > 0 || goal.cost === Infinity) return null;
    turn.cell(goal.x, goal.y);
    const drop = view.carrying > 0 && view.turn >= this.dropFrom;
    if (goal.x !== me.x) return { drop, move: goal.x > me.x ? "east" : "west" };
    return { drop, move: goal.y > me.y ? "south" : "north" };
  }
}

await run((setup) => new Bot(setup));
