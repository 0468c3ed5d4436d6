// Each team's log over the match.

/** @import { GameEvent, Step } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Position, TeamLog } from "./types.js" */
import { burnsIn, shipCalled } from "./story.js";

const maxMessages = 12;

/** Describes an event for a team's log, if it belongs there. @type {(event: GameEvent, before: Position) => string | undefined} */
function noteOf({ type, seat, data }, before) {
  if (type === "wreck") return `${shipCalled(before, seat, data.ship)} is lost to a ${data.cause}`;
  if (type !== "dock" || data.tons === 0) return undefined;
  const verb = data.station === seat ? "delivers" : "gives away";
  return `${shipCalled(before, seat, data.ship)} ${verb} ${data.tons.toFixed(1)} t`;
}

/** Keeps a team's log, how it lost its ships, and the vinyl burnt in its station. @type {(seat: number, position: Position, earlier?: TeamLog[], step?: Step<Position>) => TeamLog} */
export function updateTeamLog(seat, { teams, turn }, earlier, step) {
  let { messages, losses, burnt } = earlier?.[seat] ?? { messages: [], losses: {}, burnt: 0 };
  if (step) {
    for (const event of step.events.filter((event) => event.seat === seat)) {
      const { ship, cause } = event.data;
      const note = noteOf(event, step.before);
      if (note) messages = [{ text: note, turn, spoken: false }, ...messages];
      if (event.type === "wreck")
        losses = { ...losses, [ship]: { name: shipCalled(step.before, seat, ship), cause, turn } };
    }
    const tons = [...burnsIn(step)].reduce((sum, [{ data }, lost]) => sum + (data.target.seat === seat ? lost : 0), 0);
    if (tons > 0)
      messages = [{ text: `Lasers burn ${tons.toFixed(1)} t in the station`, turn, spoken: false }, ...messages];
    burnt += tons;
  }
  const text = teams[seat].message.trim();
  if (text) messages = [{ text, turn, spoken: true }, ...messages.filter((message) => message.text !== text)];
  return { messages: messages.slice(0, maxMessages), losses, burnt };
}
