// @ts-check
// Walks to the nearest tile that is not its own, and drops each balloon at once.
// To do better: fetch crates, prefer your rivals' tiles, or save a balloon for an ambush.

import { run } from "./protocol.js";

/** @import { Action, View } from "./game.js" */
/** @import { Setup, Turn } from "./protocol.js" */

/** Plays one match. Keep what you want to remember in this. */
class Bot {
  /** @param {Setup} setup */
  constructor(setup) {
    this.rules = setup.rules;
    // bout.toml explains these, and its values come first.
    this.detour = setup.param("detour", 0);
    this.dropFrom = setup.param("dropFrom", 0);
  }

  /**
   * @param {View} view
   * @param {Turn} turn
   * @returns {Action | null}
   */
  act(view, turn) {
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
