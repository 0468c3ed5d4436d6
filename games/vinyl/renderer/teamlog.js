// Each team's log over the match.

/** @import { GameEvent, Step } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Position, TeamLog } from "./types.js" */
import { shipIn } from "./world.js";

const maxMessages = 12;

/** Describes an event for a team's log, if it belongs there. @type {(event: GameEvent) => string | undefined} */
function noteOf({ type, seat, data }) {
  if (type === "wreck") return `Ship ${data.ship} is lost to a ${data.cause}`;
  if (type !== "dock" || data.tons === 0) return undefined;
  return `Ship ${data.ship} ${data.station === seat ? "delivers" : "gives away"} ${data.tons.toFixed(1)} t`;
}

/** Keeps a team's log, and how it lost its ships. @type {(seat: number, position: Position, earlier?: TeamLog[], step?: Step<Position>) => TeamLog} */
export function updateTeamLog(seat, { teams, turn }, earlier, step) {
  let { messages, losses } = earlier?.[seat] ?? { messages: [], losses: {} };
  for (const event of step?.events.filter((event) => event.seat === seat) ?? []) {
    const { ship, cause } = event.data;
    const note = noteOf(event);
    if (note) messages = [{ text: note, turn, spoken: false }, ...messages];
    if (event.type === "wreck")
      losses = { ...losses, [ship]: { name: shipIn(step?.before, seat, ship)?.name ?? "", cause, turn } };
  }
  const text = teams[seat].message.trim();
  if (text) messages = [{ text, turn, spoken: true }, ...messages.filter((message) => message.text !== text)];
  return { messages: messages.slice(0, maxMessages), losses };
}
