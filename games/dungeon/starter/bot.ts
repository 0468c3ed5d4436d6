// Finds some gold and a portal, loots what else it sees, and leaves when the fire starts.
// To do better: buy more adventurers, stay for as long as the fire allows, or rob the other teams.

import type { Action, Direction, Entity, EntityType, Rules, View } from "./game.ts";
import { type Player, run, type Setup, type Turn } from "./protocol.ts";

type Thing = EntityType | "floor";

// No map is larger than ROW by ROW, so a tile can be one number: y * ROW + x.
const ROW = 64;
const SIDES: [Direction, number, number][] = [
  ["UP", 0, -1],
  ["DOWN", 0, 1],
  ["LEFT", -1, 0],
  ["RIGHT", 1, 0],
];
const LOOT: Thing[] = ["gold", "chest", "vase"];
// Chests, vases and doors are no obstacles: walking into one breaks it.
const OBSTACLES: Thing[] = ["wall", "spawner", "heal", "portal", "spikes"];

const onMap = (x: number, y: number): boolean => Math.min(x, y) >= 0 && Math.max(x, y) < ROW;

/** Plays one match. Keep what you want to remember in this. */
class Bot implements Player {
  readonly rules: Rules;
  readonly leaveAt: number;
  readonly scout: boolean;
  // Every round has the same map, so these last for the match.
  readonly things = new Array<Thing>(ROW * ROW).fill("floor");
  readonly explored = new Array<boolean>(ROW * ROW).fill(false);

  constructor(setup: Setup) {
    this.rules = setup.rules;
    // bout.toml explains these, and its values come first.
    this.leaveAt = this.rules.corruptionStartAt + setup.param("linger", 0);
    this.scout = setup.param("scout", true);
  }

  act(view: View, turn: Turn): Action {
    const state = view.gameState;
    const me = state.entities.find((entity) => entity.type === "adventurer" && entity.team === view.you);
    if (!me?.id) return {};
    this.remember(me, state.entities);

    if (state.turn === this.rules.corruptionStartAt) turn.log("the fire starts, and I carry", me.gold);
    turn.metric("carrying", me.gold ?? 0);
    const needsPortal = state.turn >= this.leaveAt || (this.scout && !this.things.includes("portal"));
    const wanted: Thing[] = needsPortal && me.gold ? ["portal"] : LOOT;
    const known = wanted.some((thing) => this.things.includes(thing));
    let direction = known ? this.firstStep(me, turn, (tile) => wanted.includes(this.things[tile])) : undefined;
    direction ??= this.firstStep(me, turn, (tile) => !this.explored[tile] && this.things[tile] === "floor");
    return direction ? { moves: [{ adventurerId: me.id, direction }] } : {};
  }

  remember(me: Entity, entities: Entity[]): void {
    // What is next to us is surely in sight, so if it is not listed any more it has gone.
    for (const step of [0, -ROW, ROW, -1, 1]) {
      this.things[me.y * ROW + me.x + step] = "floor";
      this.explored[me.y * ROW + me.x + step] = true;
    }
    for (const { type, x, y } of entities) {
      if (type !== "adventurer" && type !== "corruption") this.things[y * ROW + x] = type;
    }
  }

  /** Searches breadth first for the nearest goal, taking unseen tiles for floor. */
  firstStep(me: Entity, turn: Turn, isGoal: (tile: number) => boolean): Direction | undefined {
    const queue = [{ x: me.x, y: me.y }];
    const firstWay = new Map<number, Direction | undefined>([[me.y * ROW + me.x, undefined]]);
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
