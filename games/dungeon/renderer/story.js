// Tells the match: its events in words, where its action is, and when there is none.

/** @import { GameEvent, Rect, Step } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Position } from "./types.js" */
import { adventurersOf } from "./rules.js";

/** @type {Record<string, string>} */
export const endings = { noAdventurers: "nobody was left", noPortals: "no portal was left", maxTurns: "time ran out" };

/** @type {(data: { victim: string, hp: number, gold?: number }) => string} */
function aftermath({ victim, hp, gold }) {
  if (hp > 0) return `leaving it ${hp} hp`;
  if (victim === "portal") return "which opens";
  return `which ${victim === "adventurer" ? "dies" : "breaks"}${gold ? ` and drops ${gold} gold` : ""}`;
}

/** @type {(event: GameEvent) => string | undefined} */
export function describe({ type, seat, data }) {
  if (type === "fire") return "The fire breaks out at the spawners";
  if (type === "roundEnd") return `Round ${data.round} ends: ${endings[data.cause]}`;
  const who = data.id ? `adventurer ${data.id}` : `a ${data.victim}`;
  const at = `(${data.at.join(", ")})`;
  switch (type) {
    case "spawn":
      return `sends in ${who}${data.gold ? `, for ${data.gold} gold` : ""}`;
    case "pickUp":
      return `picks up ${data.gold} gold with ${who}`;
    case "give":
      return `has ${who} hand ${data.gold} gold to a friend`;
    case "heal":
      return `heals ${who}, for ${data.gold} gold`;
    case "escape":
      return `gets ${who} out, and banks ${data.gold} gold`;
    case "hit":
      return `hits ${who} at ${at}, ${aftermath(data)}`;
    case "bump":
      return `runs into an obstacle with ${who}, ${aftermath(data)}`;
    case "spikes":
      return `treads on spikes with ${who}, ${aftermath(data)}`;
    case "burn":
      return `${seat < 0 ? "The fire burns" : "lets the fire burn"} ${who} at ${at}, ${aftermath(data)}`;
  }
  return undefined;
}

/** @type {(step: Step<Position>) => Rect[]} */
export const focus = ({ before, after }) =>
  [before, after]
    .flatMap((position) => adventurersOf(position))
    .map(({ x, y }) => ({ x: x - 3, y: y - 3, width: 6, height: 6 }));

/** Walking is quiet, and so is what the fire and the walls do, short of a death. @type {(step: Step) => boolean} */
export const quiet = ({ events }) =>
  events.every(({ type, data }) => (type === "bump" || type === "burn") && !(data.id && data.hp === 0));
