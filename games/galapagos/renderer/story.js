// Tells the match: its events in words, where to look, and when little happens.

/** @import { GameEvent, Rect, Step } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Position } from "./types.js" */

/** @type {Record<string, string>} */
const deaths = { bite: "a bite", exhaustion: "exhaustion", hunger: "hunger" };

/** @type {(event: GameEvent) => string | undefined} */
export function describe({ type, data }) {
  const at = `(${data.x}, ${data.y})`;
  switch (type) {
    case "walk": {
      const squares = data.path.length / 2 - 1;
      return `walks creature ${data.id} to (${data.path.slice(-2).join(", ")}), ${squares} square${squares === 1 ? "" : "s"}`;
    }
    case "trample":
      return `tramples plant ${data.plant} with creature ${data.id}`;
    case "graze":
      return `grazes creature ${data.id} on plant ${data.plant}, for ${data.gain} health`;
    case "bite":
      return `has creature ${data.id} bite creature ${data.victim}, for ${data.damage} damage`;
    case "breed":
      return `breeds creatures ${data.id} and ${data.mate}, which lay an egg at ${at}`;
    case "hatch":
      return `hatches creature ${data.id} at ${at}`;
    case "death":
      return `loses creature ${data.id} to ${deaths[data.cause]} at ${at}`;
    case "talk":
      return `says “${data.message}”`;
  }
  return undefined;
}

/** @type {(step: Step<Position>) => Rect[]} */
export const focus = ({ before, after }) =>
  [...before.creatures, ...after.creatures].map(({ x, y }) => ({ x: x - 2, y: y - 2, width: 4, height: 4 }));

/** @type {(step: Step) => boolean} */
export const quiet = ({ events }) => events.every(({ type }) => ["walk", "trample", "graze", "talk"].includes(type));
