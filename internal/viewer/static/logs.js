// What the bots logged: the Logs tab, and one step's log.

/** @import { Decision } from "./contract.d.ts" */
/** @import { Viewer } from "./viewer.js" */
import { makeSwitch } from "./controls.js";
import { count, element, seatMark, withAttributes } from "./dom.js";
import { stepList } from "./rows.js";

/** @typedef {{ step: number, seat: number, text: string, error: boolean }} Line */

const maxLogLength = 100_000;
const maxRowLength = 400;

/** Drops the codes that colour a terminal. @type {(log: string) => string} */
// biome-ignore lint/suspicious/noControlCharactersInRegex: the codes begin with Escape
const withoutColours = (log) => log.replace(/\x1b\[[\d;]*m/g, "");

/** A line that announces an error. */
const complaint = /(error|exception)\b|\b(traceback|panic|panicked|fatal)\b/i;
/** A line of a stack trace: Python's, Go's, or one with "at", as in JavaScript, Java, C# and Rust. */
const frame = /^\s+File ".*", line \d|^\t\S.*\.go:\d|(^\s+|panicked )at \S.*(:|:line )\d/;
/** A frame in a starter's kit, a language's runtime or a package. */
const foreign =
  /protocol\.\w+["):]|(site|dist)-packages|[/\\]lib[/\\]python|<frozen|node:|node_modules|java\.base|[/\\](runtime|rustc|pkg[/\\]mod)[/\\]/i;

/** Finds the innermost frame of the author's own code in the last stack trace, or gives -1. @param {string[]} lines */
function ownFrame(lines) {
  const isFrame = (/** @type {string} */ line) => frame.test(line.slice(0, maxRowLength));
  const own = [...lines.keys()].filter((i) => isFrame(lines[i]) && !foreign.test(lines[i]));
  const last = own.at(-1) ?? -1;
  // Python puts the innermost frame last, and the others first.
  if (last < 0 || lines[last].includes('File "')) return last;
  const heading = lines.findLastIndex((line, i) => i <= last && !/^\s/.test(line) && complaint.test(line));
  return own.find((i) => i >= heading) ?? last;
}

/** Shows a log, or a long one's two ends, with the author's own line of a stack trace marked. @param {string} log */
export function logBox(log) {
  const [half, cut] = [maxLogLength / 2, log.length - maxLogLength];
  const kept = cut > 0 ? `${log.slice(0, half)}\n[… ${count(cut, "character")} …]\n${log.slice(-half)}` : log;
  const lines = withoutColours(kept).trimEnd().split("\n");
  const own = ownFrame(lines);
  if (own < 0) return element("pre.log", lines.join("\n"));
  const [above, below] = [
    [...lines.slice(0, own), ""],
    ["", ...lines.slice(own + 1)],
  ];
  return element("pre.log", above.join("\n"), element("mark", lines[own]), below.join("\n"));
}

/** Scrolls each log on a card to its marked line, and a forfeit's otherwise to its end. @type {(card: HTMLElement, forfeited: boolean) => void} */
export function revealFault(card, forfeited) {
  for (const box of card.querySelectorAll(".log")) {
    const mark = box.querySelector("mark");
    if (mark) box.scrollTop = mark.offsetTop - box.clientHeight / 3;
    else if (forfeited) box.scrollTop = box.scrollHeight;
  }
}

/** Lists a decision's lines. All that follows a complaint counts as part of it. @type {(step: number, decision: Decision) => Line[]} */
function linesOf(step, { seat, log = "", errors = [], forfeit }) {
  const logged = withoutColours(log).split("\n").filter(Boolean);
  const first = logged.findIndex((text) => complaint.test(text));
  const faults = forfeit ? [...errors, `Forfeit: ${forfeit.reason}`] : errors;
  return [
    ...logged.map((text, i) => ({ step, seat, text, error: first >= 0 && i >= first })),
    ...faults.map((text) => ({ step, seat, text, error: true })),
  ];
}

/** Every line that the bots logged, every ignored order and every forfeit, to search. @type {(viewer: Viewer) => import("./side.js").Tab} */
export function logsTab(viewer) {
  const { recording } = viewer;
  const label = "Search logs and ignored orders";
  const search = /** @type {HTMLInputElement} */ (
    withAttributes(element("input"), { type: "search", placeholder: label, "aria-label": label })
  );
  const [filter, errorsOnly] = makeSwitch(["Errors only"], update);
  const { list, show } = stepList(viewer, (/** @type {Line} */ { seat, text, error }) =>
    element("span", seatMark(seat), " ", element(error ? "code.bad" : "code", text.slice(0, maxRowLength))),
  );
  /** By frame: the opening, each step, and the closing. @type {Line[][]} */
  const frames = [];
  /** @type {Line[]} */
  let found = [];
  let query = "";

  function update() {
    const wanted = search.value.toLowerCase();
    const passes = (/** @type {Line} */ { text, error }) =>
      (error || !errorsOnly.checked) && text.toLowerCase().includes(wanted);
    const asked = `${errorsOnly.checked} ${wanted}`;
    if (query !== asked) [query, found] = [asked, frames.flat().filter(passes)];
    for (let step = frames.length - 1; step < recording.steps.length + Number(recording.complete); step++) {
      const decisions = step < 0 ? recording.opening : (recording.steps[step]?.decisions ?? recording.closing);
      const lines = decisions.flatMap((decision) => (decision ? linesOf(step, decision) : []));
      frames.push(lines);
      for (const line of lines) if (passes(line)) found.push(line);
    }
    const none = errorsOnly.checked ? "No error was logged" : "The bots logged nothing";
    show(found, wanted ? "No line holds that." : `${none}, and no order was ignored.`);
  }
  search.addEventListener("input", update);
  return { title: "Logs", content: element("div", element("div.search", search, filter), list), update, grows: true };
}
