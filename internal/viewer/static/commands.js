/** @import { Viewer } from "./viewer.js" */
import { button, byId, count, element, fill } from "./dom.js";
import { panBy, zoomBy } from "./gestures.js";
import { copyCommand } from "./resume.js";
import { look } from "./theme.js";

/** @typedef {{ keys: string[], help: string, run: (viewer: Viewer) => void }} Command */

const panPixels = 80;
const zoomFactor = 1.4;

/**
 * All that keys and buttons do. A button names its command in data-command. A command with no help is
 * listed with the one before it.
 * @satisfies {Record<string, Command>}
 */
const commands = {
  play: { keys: ["Space"], help: "Play or pause", run: ({ playback }) => playback.toggle() },
  back: { keys: ["←"], help: "One step", run: ({ playback }) => playback.stepBy(-1) },
  forward: { keys: ["→"], help: "", run: ({ playback }) => playback.stepBy(1) },
  farBack: { keys: ["Shift ←", "PageUp"], help: "Ten steps", run: ({ playback }) => playback.stepBy(-10) },
  farForward: { keys: ["Shift →", "PageDown"], help: "", run: ({ playback }) => playback.stepBy(10) },
  faster: { keys: ["↑"], help: "Faster, slower", run: ({ playback }) => playback.changeSpeed(1) },
  slower: { keys: ["↓"], help: "", run: ({ playback }) => playback.changeSpeed(-1) },
  start: { keys: ["Home"], help: "The start, the end", run: ({ playback }) => playback.stopAt(0) },
  end: { keys: ["End"], help: "", run: toEnd },
  lastMoment: { keys: ["["], help: "Notable moments", run: (viewer) => toMoment(viewer, -1) },
  nextMoment: { keys: ["]"], help: "", run: (viewer) => toMoment(viewer, 1) },
  lastError: {
    keys: ["Shift E"],
    help: "Steps with ignored orders",
    run: (viewer) => toError(viewer, -1),
  },
  nextError: { keys: ["E"], help: "", run: (viewer) => toError(viewer, 1) },
  zoomIn: { keys: ["+", "="], help: "Zoom in, out, to fit", run: (viewer) => zoomBy(viewer, zoomFactor) },
  zoomOut: { keys: ["-"], help: "", run: (viewer) => zoomBy(viewer, 1 / zoomFactor) },
  fit: { keys: ["0"], help: "", run: (viewer) => zoomBy(viewer, 0) },
  panUp: { keys: ["W"], help: "Pan", run: (viewer) => panBy(viewer, 0, panPixels) },
  panLeft: { keys: ["A"], help: "", run: (viewer) => panBy(viewer, panPixels, 0) },
  panDown: { keys: ["S"], help: "", run: (viewer) => panBy(viewer, 0, -panPixels) },
  panRight: { keys: ["D"], help: "", run: (viewer) => panBy(viewer, -panPixels, 0) },
  lastThing: { keys: ["Shift I"], help: "Inspect each thing in turn", run: (viewer) => pinNext(viewer, 1) },
  nextThing: { keys: ["I"], help: "", run: (viewer) => pinNext(viewer, -1) },
  dismiss: { keys: ["Escape"], help: "Close a card", run: dismiss },
  copy: { keys: ["C"], help: "Copy the command to play on", run: copyCommand },
  projector: { keys: ["P"], help: "Projector mode", run: toggleProjector },
  side: { keys: ["B"], help: "Side panel", run: toggleSide },
  theme: {
    keys: ["T"],
    help: "Light or dark",
    run: (viewer) => viewer.chooseTheme(look.theme.dark ? "light" : "dark"),
  },
  fullScreen: { keys: ["F"], help: "Full screen", run: toggleFullScreen },
  help: { keys: ["?"], help: "This help", run: () => helpDialog().showModal() },
};

const helpDialog = () => /** @type {HTMLDialogElement} */ (byId("help"));

/** @param {Viewer} viewer */
function toggleSide({ settings }) {
  settings.side = !settings.side;
}

/** In a live match, the end is the newest step, and playback follows it. @param {Viewer} viewer */
function toEnd({ playback, recording, config }) {
  if (!config.live || recording.complete) return playback.stopAt(Infinity);
  playback.seek(recording.steps.length);
  playback.playing = true;
}

/**
 * Goes to the next or the last of some steps, round the ends. At the start, step 0 is yet to come.
 * @type {(viewer: Viewer, kind: "moment" | "error", steps: number[], direction: 1 | -1) => number}
 */
function jump({ playback, jumps }, kind, steps, direction) {
  const here = (/** @type {number} */ step) => step === 0 && playback.time === 0 && jumps[kind] !== 0;
  const next = steps.find((step) => step > playback.time || here(step)) ?? steps[0];
  const to = direction > 0 ? next : (steps.findLast((step) => step < playback.time) ?? steps[steps.length - 1]);
  jumps[kind] = to;
  playback.stopAt(to);
  return to;
}

/** @type {(viewer: Viewer, direction: 1 | -1) => void} */
function toMoment(viewer, direction) {
  const steps = viewer.moments.map(({ step }) => Math.max(step, 0));
  if (steps.length === 0) viewer.say("Nothing notable has happened");
  else jump(viewer, "moment", steps, direction);
}

/** The first error tends to cause the rest, so the search starts there, wherever playback has got to. @type {(viewer: Viewer, direction: 1 | -1) => void} */
function toError(viewer, direction) {
  if (viewer.settings.projector) return;
  const steps = viewer.recording.rejections.map(({ step }) => step);
  if (steps.length === 0) return viewer.say("No order has been ignored");
  const fresh = direction > 0 && (viewer.jumps.error === undefined || viewer.playback.playing);
  const to = jump(viewer, "error", fresh ? steps.slice(0, 1) : steps, direction);
  viewer.say(`Step ${to}: number ${steps.indexOf(to) + 1} of ${count(steps.length, "step")} with ignored orders`);
}

/** @param {Viewer} viewer */
function toggleProjector({ settings, config }) {
  settings.projector = Boolean(config.projector) || !settings.projector;
}

/** @type {(viewer: Viewer, direction: 1 | -1) => void} */
function pinNext(viewer, direction) {
  // One thing may be listed in several places, such as on the board and in a panel.
  const keys = [...new Set(viewer.guard(() => viewer.stage?.things.map(({ key }) => key)))];
  if (direction < 0) keys.reverse();
  const { pinned } = viewer;
  viewer.pinned = keys[typeof pinned === "string" ? (keys.indexOf(pinned) + 1) % keys.length : 0];
}

/** @param {Viewer} viewer */
function dismiss(viewer) {
  if (viewer.pinned === undefined) viewer.resultDismissed = true;
  viewer.pinned = undefined;
}

function toggleFullScreen() {
  const change = document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen?.();
  change?.catch(() => {}); // A frame or a phone may forbid it.
}

/** @type {Record<string, string>} */
const keyNames = { " ": "Space", ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓" };

/** @param {KeyboardEvent} event */
function nameOf({ key, shiftKey }) {
  const name = keyNames[key] ?? (key.length === 1 ? key.toUpperCase() : key);
  return shiftKey && /^[A-Z←→]$/.test(name) ? `Shift ${name}` : name;
}

/** Reports whether the control in focus has its own use for a key. @param {KeyboardEvent} event */
function isTaken({ target, key }) {
  if (!(target instanceof Element) || helpDialog().open) return true;
  if (target.matches("input[type=search]")) return true;
  if (target.matches("select")) return /^( |Arrow(Up|Down)|Home|End|Page)/.test(key);
  if (target.matches("#details, #fallback")) return /^(Arrow(Up|Down)|Page)/.test(key);
  return key === " " && target.matches("button, summary, input[type=checkbox]");
}

function fillHelp() {
  /** @type {HTMLElement[]} */
  const rows = [];
  for (const { keys, help } of Object.values(commands)) {
    if (help) rows.push(element("div", element("dt", help), element("dd")));
    rows.at(-1)?.lastChild?.appendChild(element("kbd", keys[0]));
  }
  fill(
    helpDialog(),
    element(
      "header",
      element("h2", "Keys"),
      button("quiet", () => helpDialog().close(), "Close"),
    ),
    element("dl", ...rows),
    element(
      "p.muted",
      "Scroll or pinch to zoom, and drag to pan. Point at anything for its fields, and click to pin it. ",
      "The board shows what the bots saw at a step, and the side panel what they then decided.",
    ),
  );
}

/** @param {Viewer} viewer */
export function mountCommands(viewer) {
  /** @param {Command} command */
  const run = (command) => {
    command.run(viewer);
    viewer.invalidate();
  };
  fillHelp();
  for (const [name, command] of Object.entries(commands)) {
    for (const control of document.querySelectorAll(`[data-command="${name}"]`)) {
      control.addEventListener("click", () => run(command));
      control.setAttribute(
        "title",
        `${control.getAttribute("aria-label") ?? control.textContent} (${command.keys[0]})`,
      );
    }
  }
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented || isTaken(event)) return;
    const command = Object.values(commands).find(({ keys }) => keys.includes(nameOf(event)));
    if (!command) return;
    event.preventDefault();
    run(command);
  });
  // A control that the mouse has used gives the keys back, so that Space still plays.
  addEventListener("click", ({ target, detail }) => {
    const control =
      detail > 0 && target instanceof Element && target.closest("button, summary, label, [type=checkbox], #details");
    if (control && document.activeElement instanceof HTMLElement) document.activeElement.blur();
  });
}
