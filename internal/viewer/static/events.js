// A step's events, as sentences.

/** @import { GameEvent, Step } from "./contract.d.ts" */
/** @import { Viewer } from "./viewer.js" */
import { count, element, formatNumber, seatMark, words } from "./dom.js";
import { brief, fieldsOf, isRecord } from "./fields.js";

const maxEvents = 200;
const maxLength = 300;

/** Words an event that its renderer does not, as in "reap: total 5, 2 crops". @param {GameEvent} event */
function plainWords({ type, data }) {
  const details = Object.entries(isRecord(data) ? data : {}).flatMap(([key, value]) => {
    if (Array.isArray(value) && value.some(isRecord)) return `${formatNumber(value.length)} ${words(key)}`;
    return isRecord(value) ? [] : `${words(key)} ${brief(value)}`;
  });
  const rest = isRecord(data) || data === undefined ? details.join(", ") : brief(data);
  return rest ? `${words(type)}: ${rest}` : words(type);
}

/** A sentence that opens to show the event's data. @type {(viewer: Viewer, event: GameEvent, step: Step) => HTMLElement} */
function eventLine(viewer, event, step) {
  const { type, seat, headline, data } = event;
  const name = viewer.recording.players[seat];
  const text = viewer.guard(() => viewer.stage?.renderer.describe?.(event, step)) ?? headline ?? plainWords(event);
  const who = name === undefined ? [] : [seatMark(seat), " ", element("strong", name), " "];
  const line = element("details", element("summary", ...who, String(text).slice(0, maxLength)));
  line.addEventListener("toggle", () => line.append(fieldsOf({ type, data }, 200)), { once: true });
  return element("li", line);
}

/** Lists a step's events, or from one seat's viewpoint, its own and the headlines of no seat. @type {(viewer: Viewer, step: Step) => HTMLElement[]} */
export function eventsOf(viewer, step) {
  const events = step.events.filter(({ seat, headline }) => viewer.discloses(seat) || (seat < 0 && headline));
  if (events.length === 0) return [];
  const lines = events.slice(0, maxEvents).map((event) => eventLine(viewer, event, step));
  const more = events.length > lines.length && element("li.muted", `and ${events.length - lines.length} more`);
  return [element("h3", count(events.length, "event")), element("ul.events", ...lines, more)];
}
