// Runs a ceremony: for the hall, as a rehearsal, for one reader alone, or on a phone that follows the hall.
/** @import { View } from "./ceremony-link.js" */
import { fit } from "./ceremony-fit.js";
import { ask, config, mountLinks, Refusal, report } from "./ceremony-link.js";
import { draw } from "./ceremony-scenes.js";
import { byId, fill, setText } from "./dom.js";

const pollMs = 2000;
const idleMs = 3000;

const scene = byId("scene");
/** Only the hall's place is kept by the server. Any other is in the address. */
const alone = config.mode === "rehearse" || config.mode === "watch";

/** @type {View | undefined} */
let view;
/** Whether the match on the screen has shown its end. */
let watched = false;
let moving = false;
/** Counts moves, so that a poll that one has overtaken is ignored. */
let moves = 0;

/** @param {View} next */
function show(next) {
  if (JSON.stringify(next) === JSON.stringify(view)) return;
  [view, watched] = [next, false];
  const game = next.kind === "play" ? next.games?.[0] : undefined;
  const where = [next.stage, next.round, game && `Match ${game.number}`, game?.map, next.award && "Awards"];
  setText(byId("where"), where.filter(Boolean).join(" · "));
  Object.assign(fill(scene, ...draw(next)).dataset, { kind: next.kind, cue: next.cue });
  document.getElementById("on")?.toggleAttribute("disabled", Boolean(next.last));
  if (alone) history.replaceState(null, "", `#${next.cue}`);
  scrollTo(0, 0);
  fit(scene);
}

/** Presses a key in the viewer, if a match is on. @param {string} key */
function tellViewer(key) {
  const body = scene.querySelector("iframe")?.contentDocument?.body;
  body?.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
}

/** Whether a match is on whose end is still to be seen. One that cannot be shown holds nothing up. */
function isPlaying() {
  const page = scene.querySelector("iframe")?.contentDocument;
  if (!page || watched) return false;
  if (page.URL === "about:blank" || page.readyState !== "complete") return true;
  return page.querySelector("body:not(.failed) #warnings:not(:has(p))") !== null;
}

/** @param {1 | -1} by */
async function move(by) {
  if (!view || moving) return;
  // A press during a match goes to its end, so the hall sees that before anyone is told the result.
  if (by > 0 && isPlaying()) return tellViewer("End");
  [moving, moves] = [true, moves + 1];
  try {
    const from = view.cue;
    const asked = alone ? ask({ scene: from, move: by > 0 ? "on" : "back" }) : ask({}, { from, by });
    show(/** @type {View} */ (await asked));
    report(alone && by > 0 && view.cue === from && !view.last ? new Refusal("that is all so far") : undefined);
  } catch (error) {
    report(error);
  }
  moving = false;
}

/** Keeps up with the server's place, through a restart too. */
async function refresh() {
  const before = moves;
  try {
    const next = /** @type {View} */ (await ask({ scene: alone ? location.hash.slice(1) || "0.0.0.0" : "" }));
    if (moving || moves !== before) return;
    show(next);
    report();
  } catch (error) {
    report(error);
  }
}

async function poll() {
  if (!moving && !document.hidden) await refresh();
  setTimeout(poll, pollMs);
}

function toggleFullScreen() {
  const change = document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen?.();
  change?.catch(() => {}); // A phone may forbid it.
}

/** Clickers send Page Down and Page Up or a pair of arrows, and B or a full stop from their third button. @type {[string[], () => void][]} */
const keys = [
  [[" ", "pagedown", "arrowright", "arrowdown"], () => move(1)],
  [["pageup", "arrowleft", "arrowup", "backspace"], () => move(-1)],
  [["b", "."], () => tellViewer(" ")],
  [["+", "="], () => tellViewer("ArrowUp")],
  [["-"], () => tellViewer("ArrowDown")],
  [["f"], toggleFullScreen],
];

function mountControls() {
  addEventListener("keydown", (event) => {
    const run = keys.find(([names]) => names.includes(event.key.toLowerCase()))?.[1];
    if (!run || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    // A key that is held down would run through the results.
    if (!event.repeat) run();
  });
  for (const [id, run] of Object.entries({ on: () => move(1), back: () => move(-1), full: toggleFullScreen })) {
    byId(id).addEventListener("click", () => {
      byId(id).blur();
      run();
    });
  }
  addEventListener("message", ({ source, data }) => {
    if (source === scene.querySelector("iframe")?.contentWindow && data?.type === "bout:watched") watched = true;
  });
  let timer = 0;
  const wake = () => {
    document.body.classList.remove("idle");
    clearTimeout(timer);
    timer = setTimeout(() => document.body.classList.add("idle"), idleMs);
  };
  addEventListener("pointermove", wake);
  wake();
}

mountLinks();
if (config.mode !== "follow") mountControls();
addEventListener("resize", () => fit(scene));
addEventListener(alone ? "hashchange" : "visibilitychange", refresh);
if (alone) refresh();
else poll();
