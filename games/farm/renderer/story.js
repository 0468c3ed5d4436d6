// Tells the match: its events in words, where its action is, and when there is none.

/** @import { GameEvent, Point, Rect, Step } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Note, Position } from "./types.js" */
import { worth } from "./rules.js";
import { dollars, titleOf } from "./words.js";

const list = new Intl.ListFormat("en-GB");

/** Counts by kind, as in "3 × corn and 1 × grape". @type {(items: { crop: string, count?: number }[]) => string} */
function tally(items) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const { crop, count = 1 } of items) counts.set(crop, (counts.get(crop) ?? 0) + count);
  return list.format([...counts].map(([crop, count]) => `${count} × ${titleOf(crop).toLowerCase()}`)) || "nothing";
}

/** @type {(event: GameEvent) => string | undefined} */
export function describe({ type, headline, data }) {
  /** @type {Note[]} */
  const crops = data.crops ?? [];
  const stolen = crops.filter((crop) => crop.stolen).length;
  switch (type) {
    case "sell":
      return `sells ${data.count} crop${data.count === 1 ? "" : "s"} for ${dollars(data.total)}${data.drone ? ", by drone" : ""}`;
    case "buy":
      return `buys seeds for ${dollars(data.cost)}: ${tally(data.seeds ?? [])}`;
    case "plant":
      return `plants ${tally(crops)}${data.wasted ? `, and wastes ${data.wasted}` : ""}`;
    case "harvest":
      return `harvests ${tally(crops)}, worth ${dollars(worth(crops))}${stolen ? ` (${stolen} stolen)` : ""}`;
    case "wither":
      return `lets ${tally(crops)} wither, worth ${dollars(worth(crops))}`;
    case "item":
      return `${headline} at (${data.x}, ${data.y})`;
    case "achievement":
      return `earns ${data.title}`;
  }
  return undefined;
}

/** The farmers, with room for their tags, and the crops that they work. @type {(step: Step<Position>) => Rect[]} */
export function focus({ before, after, events }) {
  /** @type {Point[]} */
  const worked = events.flatMap(({ type, data }) => (type === "plant" || type === "harvest" ? (data.crops ?? []) : []));
  /** @type {(reach: number) => (at: Point) => Rect} */
  const around =
    (reach) =>
    ({ x, y }) => ({ x: x - reach, y: y - reach, width: 2 * reach, height: 2 * reach });
  return [...[...before.farmers, ...after.farmers].map(around(4)), ...worked.map(around(1))];
}

/** Walking and waiting are quiet. @type {(step: Step) => boolean} */
export const quiet = ({ events }) => events.length === 0;
