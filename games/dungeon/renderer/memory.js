// What each team has seen in a round, and the way that each adventurer faces.

/** @import { Renderer, Step } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Knowledge, Memo, Position, Rules } from "./types.js" */
import { outcomeOf } from "./outcomes.js";
import { adventurersOf, sight } from "./rules.js";
import { indexOf } from "./tiles.js";

export const [unknown, remembered, seen] = [0, 1, 2];

/** Every round has the same walls, so one cache of sights serves the match. @type {(rules: Rules) => Renderer<Position, Memo>["prepare"]} */
export function memory(rules) {
  /** @type {Map<number, Set<number>>} */
  const sights = new Map();
  /** @type {(position: Position, team: number, earlier: Knowledge | undefined) => Knowledge} */
  function learn(position, team, earlier) {
    const { map } = position;
    const party = adventurersOf(position, team);
    const posts = party.map((one) => indexOf(map, one)).join();
    if (earlier?.posts === posts) return earlier;
    const tiles =
      earlier?.tiles.map((tile) => Math.min(tile, remembered)) ?? new Uint8Array(map.length * map[0].length);
    for (const one of party) {
      const visible = sights.get(indexOf(map, one)) ?? sight(map, one, rules.visionLength);
      sights.set(indexOf(map, one), visible);
      for (const tile of visible) tiles[tile] = seen;
    }
    return { posts, tiles };
  }
  return (position, earlier, step) => {
    const sameRound = earlier?.round === position.round ? earlier : undefined;
    return {
      round: position.round,
      began: sameRound?.began ?? (step ? step.number + 1 : 0),
      teams: position.teamsGold.map((_, team) => learn(position, team, sameRound?.teams[team])),
      facing: step && sameRound ? turned(sameRound.facing, step) : new Map(),
    };
  };
}

/** Faces each adventurer the way that it last went or struck. @type {(facing: Map<number, number>, step: Step<Position>) => Map<number, number>} */
function turned(facing, step) {
  let now = facing;
  for (const one of adventurersOf(step.before)) {
    const way = Math.sign(outcomeOf(step, one).to.x - one.x);
    if (way && way !== (facing.get(one.id) ?? 1)) now = new Map(now).set(one.id, way);
  }
  return now;
}
