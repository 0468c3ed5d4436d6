// What a team knows of the dungeon, pieced together from its views alone.

/** @import { GameEvent, Picture, Point } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Entity, Move, Position, Rules } from "./types.js" */
import { remembered, seen, unknown } from "./memory.js";
import { adventurersOf, fullHp, sight } from "./rules.js";
import { directions, indexOf, sameTile, shifted } from "./tiles.js";

/**
 * @typedef {Rules & Record<"adventurerDamage" | "healCost" | "chestGold" | "vaseGold", number>} AllRules
 * @typedef {{ you: number, teams: number[],
 *   gameState: { turn: number, round: number, teamsGold: number[], entities: Entity[] } }} View
 * @typedef {{ moves?: Move[], spawn?: boolean }} Action
 * @typedef {Position & { tiles: Uint8Array, recalled: Entity[] }} Chart
 *   Its map has a wall wherever `tiles` is unknown. `recalled` is what was last seen on tiles now out of sight.
 */

/** A view does not tell the map's size, so the chart has the largest. */
export const side = 64;

/**
 * Finds the tiles in sight, as the rulebook's "Telling bare floor from fog" does, and opens the map's floor.
 * @type {(map: string[], party: Point[], shown: Entity[], reach: number) => Set<number>}
 */
function survey(map, party, shown, reach) {
  const walls = new Set(shown.filter(({ type }) => type === "wall").map((wall) => indexOf(map, wall)));
  const visible = new Set(shown.map((entity) => indexOf(map, entity)));
  for (let opened = true; opened; ) {
    opened = false;
    for (const tile of visible) {
      const [x, y] = [tile % side, Math.floor(tile / side)];
      if (walls.has(tile) || map[y][x] === ".") continue;
      map[y] = `${map[y].slice(0, x)}.${map[y].slice(x + 1)}`;
      opened = true;
    }
    const before = visible.size;
    for (const one of party) for (const tile of sight(map, one, reach)) visible.add(tile);
    opened ||= visible.size > before;
  }
  return visible;
}

/** @type {(rules: AllRules, view: View, earlier: { position: Chart, action: Action | undefined } | undefined) => Picture<Chart>} */
export function pictureOf(rules, { you, teams, gameState: { turn, round, teamsGold, entities: shown } }, earlier) {
  const last = earlier?.position;
  const map = [...(last?.map ?? Array(side).fill("#".repeat(side)))];
  const party = shown.filter(({ type, team }) => type === "adventurer" && team === you);
  const visible = survey(map, party, shown, rules.visionLength);
  const tiles = last?.tiles.map((tile) => Math.min(tile, remembered)) ?? new Uint8Array(side * side).fill(unknown);
  for (const tile of visible) tiles[tile] = seen;
  const had = last ? [...last.entities, ...last.recalled] : [];
  // Every round has the same map, with its furniture put back.
  const restored = had
    .filter(outlastsRound)
    .map((entity) => ({ ...entity, hp: fullHp(rules, entity.type) ?? entity.hp }));
  const known = last?.round === round ? had : restored;
  const burning = last?.round === round ? last.corruption.filter(([x, y]) => !visible.has(y * side + x)) : [];
  /** @type {Chart} */
  const position = {
    ...{ map, tiles, round, turn, teamsGold, order: teams, active: you },
    entities: shown.filter(({ type }) => type !== "wall" && type !== "corruption"),
    recalled: known.filter((entity) => entity.type !== "adventurer" && !visible.has(indexOf(map, entity))),
    corruption: [...burning, ...shown.filter(({ type }) => type === "corruption").map(pairOf)],
  };
  const events = last?.round === round ? eventsOf(rules, last, position, earlier?.action) : [];
  return { position, scores: teamsGold, events };
}

/** @type {(entity: Entity) => boolean} */
const outlastsRound = ({ type }) => type !== "gold" && type !== "spawner";

/** @type {(tile: Point) => [number, number]} */
const pairOf = ({ x, y }) => [x, y];

/** Tells what the team's own adventurers did and suffered. @type {(rules: AllRules, before: Chart, after: Chart, action: Action | undefined) => GameEvent[]} */
function eventsOf(rules, before, after, action) {
  const seat = /** @type {number} */ (before.active);
  return adventurersOf(before, seat).flatMap((one) => {
    const { id } = one;
    const way = directions[action?.moves?.find((move) => move.adventurerId === id)?.direction ?? ""];
    const to = way && shifted(one, way.x, way.y);
    const target = to && before.entities.find((entity) => sameTile(entity, to) && entity.hp !== undefined);
    const now = adventurersOf(after).find((each) => each.id === id);
    /** @type {(type: string, data: object) => GameEvent} */
    const event = (type, data) => ({ type, seat, data: { at: pairOf(now ?? one), ...data } });
    if (!now && target?.type === "portal" && target.hp === 0)
      return [event("escape", { id, to: pairOf(to), gold: one.gold })];
    const events = [];
    if (target && target.hp > 0 && target.team !== seat && sameTile(now ?? one, one)) {
      const [damage, hp] = [rules.adventurerDamage, Math.max(target.hp - rules.adventurerDamage, 0)];
      events.push(event("hit", { victim: target.type, from: pairOf(one), at: pairOf(to), damage, hp }));
    }
    const hp = now?.hp ?? 0;
    if (hp < one.hp) events.push(event("burn", { id, victim: "adventurer", damage: one.hp - hp, hp }));
    if (now && now.gold > one.gold) events.push(event("pickUp", { id, gold: now.gold - one.gold }));
    return events;
  });
}
