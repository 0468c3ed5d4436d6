// @ts-check
// Finds some gold and a portal, loots what else it sees, and leaves when the fire starts.
// To do better: buy more adventurers, stay for as long as the fire allows, or rob the other teams.

import { run } from "./protocol.js";

/** @import { Action, Direction, Entity, View } from "./game.js" */
/** @import { Setup, Turn } from "./protocol.js" */

// No map is larger than ROW by ROW, so a tile can be one number: y * ROW + x.
const ROW = 64;
/** @type {[Direction, number, number][]} */
const SIDES = [
  ["UP", 0, -1],
  ["DOWN", 0, 1],
  ["LEFT", -1, 0],
  ["RIGHT", 1, 0],
];
const LOOT = ["gold", "chest", "vase"];
// Chests, vases and doors are no obstacles: walking into one breaks it.
const OBSTACLES = ["wall", "spawner", "heal", "portal", "spikes"];

/** @type {(x: number, y: number) => boolean} */
const onMap = (x, y) => Math.min(x, y) >= 0 && Math.max(x, y) < ROW;

/** Plays one match. Keep what you want to remember in this. */
class Bot {
  // Every round has the same map, so these last for the match.
  /** @type {string[]} */
  things = new Array(ROW * ROW).fill("floor");
  /** @type {boolean[]} */
  explored = new Array(ROW * ROW).fill(false);

  /** @param {Setup} setup */
  constructor(setup) {
    this.rules = setup.rules;
    // bout.toml explains these, and its values come first.
    this.leaveAt = this.rules.corruptionStartAt + setup.param("linger", 0);
    this.scout = setup.param("scout", true);
  }

  /**
   * @param {View} view
   * @param {Turn} turn
   * @returns {Action}
   */
  act(view, turn) {
    const state = view.gameState;
    const me = state.entities.find((entity) => entity.type === "adventurer" && entity.team === view.you);
    if (!me?.id) return {};
    this.remember(me, state.entities);

    if (state.turn === this.rules.corruptionStartAt) turn.log("the fire starts, and I carry", me.gold);
    turn.metric("carrying", me.gold ?? 0);
    const needsPortal = state.turn >= this.leaveAt || (this.scout && !this.things.includes("portal"));
    const wanted = needsPortal && me.gold ? ["portal"] : LOOT;
    const known = wanted.some((thing) => this.things.includes(thing));
    let direction = known ? this.firstStep(me, turn, (tile) => wanted.includes(this.things[tile])) : undefined;
    direction ??= this.firstStep(me, turn, (tile) => !this.explored[tile] && this.things[tile] === "floor");
    return direction ? { moves: [{ adventurerId: me.id, direction }] } : {};
  }

  /**
   * @param {Entity} me
   * @param {Entity[]} entities
   */
  remember(me, entities) {
    // What is next to us is surely in sight, so if it is not listed any more it has gone.
    for (const step of [0, -ROW, ROW, -1, 1]) {
      this.things[me.y * ROW + me.x + step] = "floor";
      this.explored[me.y * ROW + me.x + step] = true;
    }
    for (const { type, x, y } of entities) {
      if (type !== "adventurer" && type !== "corruption") this.things[y * ROW + x] = type;
    }
  }

  /**
   * Searches breadth first for the nearest goal, taking unseen tiles for floor.
   * @param {Entity} me
   * @param {Turn} turn
   * @param {(tile: number) => boolean} isGoal
   * @returns {Direction | undefined}
   */
  firstStep(me, turn, isGoal) {
    const queue = [{ x: me.x, y: me.y }];
    /** @type {Map<number, Direction | undefined>} */
    const firstWay = new Map([[me.y * ROW + me.x, undefined]]);
    for (const from of queue) {
      for (const [way, dx, dy] of SIDES) {
        const [x, y] = [from.x + dx, from.y + dy];
        const tile = y * ROW + x;
        if (!onMap(x, y) || firstWay.has(tile)) continue;
        firstWay.set(tile, firstWay.get(from.y * ROW + from.x) ?? way);
        if (isGoal(tile)) {
          turn.cell(x, y);
          return firstWay.get(tile);
        }
        if (!OBSTACLES.includes(this.things[tile])) queue.push({ x, y });
      }
    }
    return undefined;
  }
}

await run((setup) => new Bot(setup));
