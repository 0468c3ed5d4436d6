// Each tribe's stats and tallies over the match.

/** @import { Step } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Census, Memo, Position, Rules } from "./types.js" */
import { scriptOf } from "./script.js";

export const stats = /** @type {const} */ (["energy", "carnivorism", "herbivorism", "speed", "defense"]);

/** @type {(position: Position, seat: number) => Census} */
function takeCensus({ creatures }, seat) {
  const tribe = creatures.filter(({ owner }) => owner === seat);
  const means = stats.map((stat) => tribe.reduce((sum, creature) => sum + creature[stat], 0) / (tribe.length || 1));
  return { count: tribe.length, means };
}

/** The steps from one sample of a tribe's history to the next. @type {(rules: Rules) => number} */
export const sampleGap = ({ turnLimit }) => Math.ceil((turnLimit + 1) / 64);

/** @type {(rules: Rules, position: Position, earlier?: Memo, step?: Step<Position>) => Memo} */
export function remember(rules, position, earlier, step) {
  const tribes = [0, 1].map((seat) => {
    const census = takeCensus(position, seat);
    const past = earlier?.tribes[seat] ?? { means: census.means, history: [], hatched: 0, kills: 0, starved: 0 };
    const sampled = !step || (step.number + 1) % sampleGap(rules) === 0;
    const now = census.count > 0 ? census : { count: 0, means: past.means };
    return { ...past, ...now, history: sampled ? [...past.history, now] : past.history };
  });
  const turned = new Set(earlier?.turned);
  for (const { event, facing } of step ? scriptOf(step).beats : []) {
    const { type, seat, data } = event;
    if (type === "hatch") tribes[seat].hatched++;
    if (type === "death" && data.cause !== "bite") tribes[seat].starved++;
    if (type === "death" || facing === forward(seat)) turned.delete(data.id);
    else if (facing) turned.add(data.id);
  }
  for (const seat of step ? scriptOf(step).killers : []) tribes[seat].kills++;
  return { tribes, turned };
}

/** The way that a seat's creatures face at first: 1 for right, -1 for left. @type {(seat: number) => number} */
export const forward = (seat) => 1 - 2 * seat;
