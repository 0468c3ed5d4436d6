/** @import { Decision, GameEvent, Step } from "./contract.d.ts" */
/** @import { Child } from "./dom.js" */
/** @import { Viewer } from "./viewer.js" */
import { makeSwitch } from "./controls.js";
import { count, element, fill, formatMs, ofSeat, seatMark, withAttributes } from "./dom.js";
import { brief, fieldsOf, isRecord } from "./fields.js";

const maxLogLength = 100_000;
/** A match without a clock allows each step 20 days. */
const endlessMs = 20 * 24 * 3600 * 1000;

/** @type {(title: string, ...content: Child[]) => HTMLElement} */
export const part = (title, ...content) => element("div.part", element("h3", title), ...content);

/** @type {(title: string, log: string | undefined) => Child} */
function logPart(title, log) {
  if (!log) return false;
  const shown =
    log.length > maxLogLength
      ? `${log.slice(0, maxLogLength)}\n[… ${count(log.length - maxLogLength, "more character")}]`
      : log;
  return part(title, element("pre.log", withoutColours(shown).trimEnd()));
}

/** Drops the codes that colour a terminal. @type {(log: string) => string} */
// biome-ignore lint/suspicious/noControlCharactersInRegex: the codes begin with Escape
export const withoutColours = (log) => log.replace(/\x1b\[[\d;]*m/g, "");

/** @param {Decision} decision */
function thinking({ thinkMs, timeMs }) {
  const share = timeMs > 0 ? Math.min(thinkMs / timeMs, 1) : 0;
  const bar = element(share > 0.8 ? "span.late" : "span");
  bar.style.width = `${share * 100}%`;
  const allowed = timeMs > 0 && element("span.muted", timeMs < endlessMs ? ` of ${formatMs(timeMs)}` : ", no limit");
  return element(
    "div.thinking",
    element("h3", "Time"),
    element("div.meter", bar),
    element("span", formatMs(thinkMs), allowed),
  );
}

/** @type {(decision: Decision, budget: number) => Child[]} */
function decisionParts(decision, budget) {
  const { action, errors = [], rejected = errors.length, forfeit } = decision;
  const passed = action === undefined || JSON.stringify(action) === "{}";
  return [
    thinking(decision),
    forfeit && element("p.notice", ["Forfeit", forfeit.reason, forfeit.detail].filter(Boolean).join(": ")),
    (rejected > 0 || errors.length > 0) &&
      part(
        `${count(rejected || errors.length, "order")} ignored`,
        element("ul.errors", ...errors.map((error) => element("li", error))),
      ),
    logPart("Log", decision.log),
    !forfeit && part("Action", passed ? element("p.muted", "Passes") : fieldsOf(action, budget)),
  ];
}

/** @type {(viewer: Viewer, step: Step, seat: number, budget: number) => Child[]} */
function seatParts({ recording }, { number, decisions }, seat, budget) {
  const decision = decisions[seat];
  const opening = number === 0 ? recording.opening[seat] : undefined;
  const over = number === recording.steps.length && recording.complete && !recording.failure;
  const forfeited = recording.moments.find((moment) => moment.forfeit && moment.seat === seat && moment.step < number);
  const waiting = over ? "The match is over" : decisions.length > 0 ? "Not its turn" : "No decision has arrived";
  // Where turns alternate, a seat's last decision stays, or the panel would flicker.
  const last = recording.steps
    .slice(Math.max(number - recording.players.length, 0), number)
    .findLast((step) => step.decisions[seat]);
  const earlier = last?.decisions[seat];
  const waited = earlier
    ? element("div.earlier", element("p", `${waiting}. At step ${last.number}:`), ...decisionParts(earlier, budget))
    : element("p.muted", waiting);
  const idle = forfeited ? element("p.notice", `Forfeit: ${forfeited.text}`) : waited;
  return [
    logPart("Log while starting", opening?.log),
    ...(decision ? decisionParts(decision, budget) : [idle]),
    over && logPart("Log after the last step", recording.closing[seat]?.log),
  ];
}

/** Words an event on one line, with a table for each of its lists of records. @param {GameEvent} event */
function eventLine({ seat, type, data }) {
  const fields = isRecord(data) ? Object.entries(data) : [];
  const tables = fields.filter(([, value]) => Array.isArray(value) && value.length > 0 && value.every(isRecord));
  const rest = fields.filter((field) => !tables.includes(field)).map(([key, value]) => `${key}: ${brief(value)}`);
  const lists = tables.map(([key, value]) => `${key} (${/** @type {unknown[]} */ (value).length})`);
  const words = isRecord(data) || data === undefined ? [...rest, ...lists].join(", ") : brief(data);
  return element(
    "li",
    element("strong", seat >= 0 && seatMark(seat), ` ${type} `),
    element("span.muted", words.slice(0, 300)),
    ...tables.map(([, value]) => fieldsOf(value, 200)),
  );
}

/** @param {Step} step */
function eventsPart({ events }) {
  const lines = events.slice(0, 60).map(eventLine);
  const more = events.length > lines.length && element("li.muted", `and ${events.length - lines.length} more`);
  return events.length > 0 && part(count(events.length, "event"), element("ul.events", ...lines, more));
}

/** What each bot decided on seeing the position shown. @type {(viewer: Viewer) => import("./side.js").Tab} */
export function decisionsTab(viewer) {
  const { recording, playback, settings } = viewer;
  const seats = recording.players.map((name, seat) => {
    const [drawings, box] = makeSwitch(["Drawings"], (on) => {
      settings.hiddenDrawings[on ? "delete" : "add"](seat);
      viewer.invalidate();
    });
    box.checked = true;
    withAttributes(box, { "aria-label": `Drawings of ${name}` });
    const body = element("div");
    const card = ofSeat(
      element("section.seat", element("header", seatMark(seat), element("h2.name", name), drawings), body),
      seat,
    );
    return { card, body, drawings };
  });
  const events = element("section");
  const redacted = element(
    "p.muted.remark",
    "This replay is redacted: some bots' logs, drawings and private fields are gone.",
  );
  return {
    title: "Step",
    content: element("div", ...seats.map(({ card }) => card), events, redacted),
    update() {
      const step = recording.stepAt(playback.step);
      // Nobody reads long lists as they fly past.
      const budget = playback.playing ? 60 : 2000;
      seats.forEach(({ body, drawings }, seat) => {
        fill(body, ...seatParts(viewer, step, seat, budget));
        drawings.hidden = !recording.drawers.has(seat) || !viewer.stage;
      });
      fill(events, !playback.playing && eventsPart(step));
      redacted.hidden = !recording.header?.redacted;
    },
  };
}
