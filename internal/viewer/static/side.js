/** @import { Moment } from "./recording.js" */
/** @import { Viewer } from "./viewer.js" */
import { decisionsTab, part } from "./decisions.js";
import { button, byId, element, fill, formatMs, formatNumber, seatMark, withAttributes } from "./dom.js";
import { fieldsOf } from "./fields.js";
import { logsTab } from "./logs.js";
import { metricsTab } from "./metrics.js";
import { downloadLink } from "./resume.js";
import { stepList } from "./rows.js";
import { momentLine } from "./scoreboard.js";
import { look } from "./theme.js";

/**
 * @typedef {object} Tab
 * @property {string} title
 * @property {HTMLElement} content
 * @property {() => void} update
 * @property {boolean} [grows] True if it tells of steps beyond the one shown, as they arrive.
 * @property {() => boolean} [empty] Reports whether it has nothing to offer.
 * @property {() => void} [opened]
 */

/** While playing, the panel changes no more often than this. */
const playingGapMs = 200;

/** @type {(viewer: Viewer) => Tab} */
function momentsTab(viewer) {
  const { list, show } = stepList(viewer, (/** @type {Moment} */ moment) => momentLine(viewer, moment));
  const update = () => show(viewer.moments, "Nothing notable has happened.");
  return { title: "Moments", content: list, update, grows: true };
}

/** @type {(viewer: Viewer) => Tab} */
function positionTab({ recording, playback }) {
  const content = element("section");
  const update = () => fill(content, fieldsOf(recording.positions[playback.step], playback.playing ? 200 : 3000));
  return { title: "Position", content, update };
}

/** @type {(viewer: Viewer) => Tab} */
function matchTab(viewer) {
  const { recording } = viewer;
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
      recording.header && withAttributes(downloadLink(viewer, "Download the replay"), { class: "button" });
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
  const tabs = [decisionsTab, momentsTab, logsTab, metricsTab, positionTab, matchTab].map((make) => make(viewer));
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
    tab.opened?.();
    for (const [i, each] of buttons.entries()) each.setAttribute("aria-selected", String(tabs[i] === tab));
    withAttributes(fill(byId("details"), tab.content), { "aria-label": tab.title });
    viewer.invalidate();
  }
  fill(byId("tabs"), ...buttons);
  choose(open);

  return () => {
    if (settings.projector || !settings.side) return;
    const arrived = playback.step < recording.steps.length;
    for (const [i, tab] of tabs.entries()) buttons[i].hidden = tab.empty?.() ?? false;
    const looks = `${viewer.stage?.shown?.viewpoint} ${look.theme.dark} ${viewer.size.width}`;
    const wanted = `${playback.step} ${playback.playing} ${open.grows ? recording.steps.length : arrived} ${recording.complete} ${looks}`;
    const tooSoon = playback.moving && shown !== "" && performance.now() - shownAt < playingGapMs;
    if (wanted === shown || tooSoon) return;
    [shown, shownAt] = [wanted, performance.now()];
    open.update();
  };
}
