/** @import { Viewer } from "./viewer.js" */
import { button, byId, element, fill } from "./dom.js";
import { panBy, zoomBy } from "./gestures.js";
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
  lastMoment: { keys: ["["], help: "Notable moments", run: (viewer) => jump(viewer, momentSteps(viewer), -1) },
  nextMoment: { keys: ["]"], help: "", run: (viewer) => jump(viewer, momentSteps(viewer), 1) },
  lastError: {
    keys: ["Shift E"],
    help: "Steps with ignored orders",
    run: (viewer) => jump(viewer, errorSteps(viewer), -1),
  },
  nextError: { keys: ["E"], help: "", run: (viewer) => jump(viewer, errorSteps(viewer), 1) },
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
  projector: { keys: ["P"], help: "Projector mode", run: ({ settings }) => toggle(settings, "projector") },
  side: { keys: ["B"], help: "Side panel", run: ({ settings }) => toggle(settings, "side") },
  theme: {
    keys: ["T"],
    help: "Light or dark",
    run: (viewer) => viewer.chooseTheme(look.theme.dark ? "light" : "dark"),
  },
  fullScreen: { keys: ["F"], help: "Full screen", run: toggleFullScreen },
  help: { keys: ["?"], help: "This help", run: () => helpDialog().showModal() },
};

const helpDialog = () => /** @type {HTMLDialogElement} */ (byId("help"));

/** @type {(settings: Viewer["settings"], key: "projector" | "side") => void} */
function toggle(settings, key) {
  settings[key] = !settings[key];
}

/** In a live match, the end is the newest step, and playback follows it. @param {Viewer} viewer */
function toEnd({ playback, recording, config }) {
  if (!config.live || recording.complete) return playback.stopAt(Infinity);
  playback.seek(recording.steps.length);
  playback.playing = true;
}

/** @type {(viewer: Viewer) => number[]} */
const momentSteps = (viewer) => viewer.moments.map(({ step }) => Math.max(step, 0));

/** @type {(viewer: Viewer) => number[]} */
const errorSteps = ({ recording, known }) =>
  recording.rejections.map(({ step }) => step).filter((step) => step < known);

/** @type {(viewer: Viewer, steps: number[], direction: 1 | -1) => void} */
function jump(viewer, steps, direction) {
  const { time } = viewer.playback;
  const to = direction > 0 ? steps.find((step) => step > time) : steps.findLast((step) => step < time);
  if (to === undefined) viewer.say(direction > 0 ? "There is none after this step" : "There is none before this step");
  else viewer.playback.stopAt(to);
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

/** A replay knows its bots by name alone, so only a house bot's argument can be filled in. @param {Viewer} viewer */
function resumeCommand({ recording: { setup, players, header, steps }, config, playback }) {
  const bots = players.map((name) => /^(house:[\w-]+)(#\d+)?$/.exec(name)?.[1] ?? "BOT");
  const game = /^[\w-]+$/.test(setup?.game ?? "") ? setup?.game : "GAME";
  const step = Math.min(playback.step, header?.steps ?? steps.length);
  const { program } = document.documentElement.dataset;
  return `${program} play ${game} ${(config.bots ?? bots).join(" ")} --from ${config.file ?? "FILE"} --at ${step}`;
}

/** @param {Viewer} viewer */
async function copyCommand(viewer) {
  if (viewer.settings.projector) return;
  if (viewer.config.live && !viewer.config.file) return viewer.say("Playing on needs a saved match: add --replay FILE");
  const command = resumeCommand(viewer);
  try {
    await navigator.clipboard.writeText(command);
    viewer.say("Copied ", element("code", command));
  } catch {
    // Only a secure page in focus has a clipboard.
    viewer.say("Copy this: ", element("code", command));
  }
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
