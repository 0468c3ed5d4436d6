/** @import { Viewer } from "./viewer.js" */
import { decisionsTab, part, withoutColours } from "./decisions.js";
import { button, byId, count, element, fill, formatMs, formatNumber, seatMark, withAttributes } from "./dom.js";
import { fieldsOf } from "./fields.js";
import { momentLine } from "./scoreboard.js";

/** @typedef {{ title: string, content: HTMLElement, update: () => void }} Tab */

const maxRows = 300;
/** While playing, the panel changes no more often than this. */
const playingGapMs = 200;

/** A row that seeks. @type {(viewer: Viewer, step: number, content: HTMLElement) => HTMLElement} */
function stepRow({ playback }, step, content) {
  const to = Math.max(step, 0);
  const row = button("quiet.row", () => playback.stopAt(to), element("span.muted.number", String(to)), content);
  return withAttributes(row, { "data-step": String(to) });
}

/** Makes an update that builds rows only when `version` changes, and marks those of the step shown. @type {(viewer: Viewer, list: HTMLElement, version: () => string, rows: () => HTMLElement[]) => () => void} */
function rowsUpdate(viewer, list, version, rows) {
  let built = "";
  return () => {
    if (built !== version()) fill(list, ...rows());
    built = version();
    for (const row of list.children)
      row.classList.toggle("now", row.getAttribute("data-step") === String(viewer.playback.step));
  };
}

/** @type {(viewer: Viewer) => Tab} */
function momentsTab(viewer) {
  const content = element("div.list");
  const rows = () => {
    const moments = viewer.moments.filter((moment, i) => i < maxRows || moment.forfeit);
    if (moments.length === 0) return [element("p.muted.remark", "Nothing notable has happened.")];
    return moments.map((moment) => stepRow(viewer, moment.step, momentLine(viewer, moment)));
  };
  return { title: "Moments", content, update: rowsUpdate(viewer, content, () => `${viewer.moments.length}`, rows) };
}

/** Every line that the bots logged and every ignored order, to search. @type {(viewer: Viewer) => Tab} */
function logsTab(viewer) {
  const { recording } = viewer;
  const label = "Search logs and ignored orders";
  const search = /** @type {HTMLInputElement} */ (
    withAttributes(element("input"), { type: "search", placeholder: label, "aria-label": label })
  );
  const list = element("div.list");

  function* lines() {
    const all = [recording.opening, ...recording.steps.map((step) => step.decisions), recording.closing];
    for (const [index, decisions] of all.entries()) {
      for (const { seat, log = "", errors = [] } of decisions.filter((decision) => decision !== undefined)) {
        for (const text of withoutColours(log).split("\n"))
          if (text) yield { step: index - 1, seat, text, kind: "code" };
        for (const text of errors) yield { step: index - 1, seat, text, kind: "code.bad" };
      }
    }
  }
  const rows = () => {
    const wanted = search.value.toLowerCase();
    const found = [...lines()].filter(({ text }) => text.toLowerCase().includes(wanted));
    const shown = found.slice(0, maxRows).map(({ step, seat, text, kind }) => {
      return stepRow(viewer, step, element("span", seatMark(seat), " ", element(kind, text.slice(0, 400))));
    });
    if (found.length === 0)
      return [
        element(
          "p.muted.remark",
          wanted ? "No line holds that." : "The bots logged nothing, and no order was ignored.",
        ),
      ];
    if (found.length > maxRows)
      shown.push(
        element("p.muted.remark", `and ${count(found.length - maxRows, "more line")}; search to narrow them`),
      );
    return shown;
  };
  const update = rowsUpdate(
    viewer,
    list,
    () => `${recording.steps.length} ${recording.complete} ${search.value}`,
    rows,
  );
  search.addEventListener("input", update);
  return { title: "Logs", content: element("div", element("div.search", search), list), update };
}

/** @type {(viewer: Viewer) => Tab} */
function positionTab({ recording, playback }) {
  const content = element("section");
  const update = () => fill(content, fieldsOf(recording.positions[playback.step], playback.playing ? 200 : 3000));
  return { title: "Position", content, update };
}

/** @type {(viewer: Viewer) => Tab} */
function matchTab({ recording, config }) {
  const content = element("div");
  let final = false;
  const update = () => {
    if (final) return;
    final = recording.complete;
    const totals = (recording.header?.players ?? []).map(({ name, thinkMs, slowestMs, rejected }, seat) => {
      const fields = {
        "time in all": formatMs(thinkMs),
        "slowest step": formatMs(slowestMs),
        "orders ignored": formatNumber(rejected),
      };
      return element("section.seat", element("header", seatMark(seat), element("h2.name", name)), fieldsOf(fields, 10));
    });
    const download =
      config.download &&
      withAttributes(element("a.button", "Download the replay"), { href: config.download, download: "" });
    const { rules, game, gameVersion, preset, seed, clock } = recording.setup ?? {};
    const about = fieldsOf({ game, gameVersion, preset, seed, clock }, 50);
    fill(
      content,
      ...totals,
      element(
        "section",
        download && element("p", download),
        part("Match", about),
        part("Rules", fieldsOf(rules, 1000)),
      ),
    );
  };
  return { title: "Match", content, update };
}

/** The side panel, of which only the open tab is kept up to date. @type {(viewer: Viewer) => () => void} */
export function mountSide(viewer) {
  const { playback, recording, settings } = viewer;
  const tabs = [decisionsTab, momentsTab, logsTab, positionTab, matchTab].map((make) => make(viewer));
  let open = tabs[0];
  let shown = "";
  let shownAt = 0;
  const buttons = tabs.map((tab) =>
    withAttributes(
      button("quiet", () => choose(tab), tab.title),
      { role: "tab" },
    ),
  );
  /** @param {Tab} tab */
  function choose(tab) {
    open = tab;
    shown = "";
    for (const [i, each] of buttons.entries()) each.setAttribute("aria-selected", String(tabs[i] === tab));
    withAttributes(fill(byId("details"), tab.content), { "aria-label": tab.title });
    viewer.invalidate();
  }
  fill(byId("tabs"), ...buttons);
  choose(open);

  return () => {
    if (settings.projector || !settings.side) return;
    const arrived = playback.step < recording.steps.length;
    const wanted = `${playback.step} ${playback.playing} ${arrived} ${recording.complete}`;
    const tooSoon = playback.moving && shown !== "" && performance.now() - shownAt < playingGapMs;
    if (wanted === shown || tooSoon) return;
    [shown, shownAt] = [wanted, performance.now()];
    open.update();
  };
}
