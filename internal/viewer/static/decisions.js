/** @import { Decision, Step } from "./contract.d.ts" */
/** @import { Child } from "./dom.js" */
/** @import { Viewer } from "./viewer.js" */
import { makeSwitch } from "./controls.js";
import { button, count, element, fill, formatMs, ofSeat, seatMark, withAttributes } from "./dom.js";
import { eventsOf } from "./events.js";
import { fieldsOf } from "./fields.js";
import { logBox, revealFault } from "./logs.js";

/** A match without a clock allows each step 20 days. */
const endlessMs = 20 * 24 * 3600 * 1000;

/** @type {(title: string, ...content: Child[]) => HTMLElement} */
export const part = (title, ...content) => element("div.part", element("h3", title), ...content);

/** @type {(title: string, log: string | undefined) => Child} */
const logPart = (title, log) => (log ? part(title, logBox(log)) : false);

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
  // A seat that has been left out for longer is most likely eliminated.
  const lastAsked = recording.steps.findLast((step) => step.number < number && step.decisions[seat]);
  const waited = earlier
    ? element("div.earlier", element("p", `${waiting}. At step ${last.number}:`), ...decisionParts(earlier, budget))
    : element("p.muted", lastAsked && decisions.length > 0 ? `Last asked at step ${lastAsked.number}` : waiting);
  const idle = forfeited ? element("p.notice", `Forfeit: ${forfeited.text}`) : waited;
  return [
    logPart("Log while starting", opening?.log),
    ...(decision ? decisionParts(decision, budget) : [idle]),
    over && logPart("Log after the last step", recording.closing[seat]?.log),
  ];
}

/** Leads to the match's first ignored order and to each forfeit, from wherever the playhead is. @type {(viewer: Viewer) => HTMLElement[]} */
function troubles({ recording: { rejections, moments, players }, playback }) {
  /** @type {(step: number, text: string) => HTMLElement} */
  const link = (step, text) => button("quiet.bad", () => playback.stopAt(step), `${text} at step ${step}`);
  const ignored = count(
    rejections.reduce((sum, item) => sum + item.count, 0),
    "order",
  );
  return [
    ...rejections.slice(0, 1).map(({ step }) => link(step, `${ignored} ignored, first`)),
    ...moments
      .filter(({ forfeit }) => forfeit)
      .map(({ step, seat }) => link(Math.max(step, 0), `${players[seat]} forfeits`)),
  ];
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
  const trouble = element("nav.troubles");
  let shown = "";
  return {
    title: "Step",
    content: element("div", trouble, ...seats.map(({ card }) => card), events, redacted),
    grows: true,
    update() {
      const links = troubles(viewer);
      if (links.map((link) => link.textContent).join("") !== trouble.textContent) fill(trouble, ...links);
      const step = recording.stepAt(playback.step);
      // Steps that arrive later must not disturb the one being read.
      const arrived = playback.step < recording.steps.length;
      const wanted = `${step.number} ${playback.playing} ${arrived || recording.complete} ${viewer.stage?.shown?.viewpoint}`;
      redacted.hidden = !recording.header?.redacted;
      seats.forEach(({ drawings }, seat) => {
        drawings.hidden = !recording.drawers.has(seat) || !viewer.stage || !viewer.discloses(seat);
      });
      if (wanted === shown) return;
      shown = wanted;
      // Nobody reads long lists as they fly past.
      const budget = playback.playing ? 60 : 2000;
      seats.forEach(({ body }, seat) => {
        if (viewer.discloses(seat)) fill(body, ...seatParts(viewer, step, seat, budget));
        else fill(body, element("p.muted", "Hidden by the fog"));
        revealFault(body, Math.max(recording.forfeits[seat] ?? Infinity, 0) === step.number);
      });
      fill(events, ...(playback.playing ? [] : eventsOf(viewer, step)));
    },
    // Off the page, its logs have lost their scrolling.
    opened() {
      shown = "";
    },
  };
}
