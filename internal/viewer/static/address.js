/** @import { Viewer } from "./viewer.js" */
import { speeds } from "./playback.js";

/** Sets the viewer as the part of the address after # says. @param {Viewer} viewer */
export function readAddress(viewer) {
  const { playback, settings, stage } = viewer;
  const given = new URLSearchParams(location.hash.slice(1));
  /** @type {(key: string, otherwise: number) => number} */
  const number = (key, otherwise) => {
    const value = Number.parseFloat(given.get(key) ?? "");
    return Number.isFinite(value) ? value : otherwise;
  };
  const theme = given.get("theme");
  if (theme === "light" || theme === "dark") viewer.setTheme(theme);
  settings.projector = Boolean(viewer.config.projector) || given.get("projector") === "1";
  document.documentElement.classList.toggle("bare", given.get("bare") === "1");
  const still = matchMedia("(prefers-reduced-motion)").matches;
  settings.follow = (given.get("follow") ?? (still ? "0" : "1")) !== "0";
  settings.hurry = given.get("hurry") !== "0";
  settings.side = given.get("side") !== "0";
  playback.speed = speeds.find((speed) => speed === number("speed", 1)) ?? 1;
  const centre = { x: number("x", Number.NaN), y: number("y", Number.NaN) };
  stage?.camera.set(number("zoom", 1), Number.isNaN(centre.x + centre.y) ? undefined : centre);
  for (const { key, choices, initial } of stage?.renderer.options ?? []) {
    const value = given.get(`option.${key}`);
    const valid = choices ? choices.find((choice) => choice.value === value)?.value : value === "1";
    settings.options[key] = value === null ? initial : (valid ?? initial);
  }
  if (given.has("step")) playback.stopAt(given.get("step") === "end" ? Infinity : number("step", 0));
  const autoplay = !given.has("step") && !settings.projector && !still;
  if (given.get("play") === "1" || autoplay) playback.playing = true;
  viewer.invalidate();
}

/** Words what the viewer shows, for the part of the address after #. @param {Viewer} viewer */
function addressOf({ playback, settings, stage, config }) {
  const round = (/** @type {number} */ value) => String(Number(value.toFixed(3)));
  const parts = new URLSearchParams({ step: round(playback.moving ? playback.step : playback.time) });
  if (playback.speed !== 1) parts.set("speed", String(playback.speed));
  if (settings.projector) parts.set("projector", "1");
  if (document.documentElement.classList.contains("bare")) parts.set("bare", "1");
  // A reload goes on following a live match.
  if (config.live && playback.playing) parts.set("play", "1");
  for (const key of /** @type {const} */ (["side", "follow", "hurry"])) if (!settings[key]) parts.set(key, "0");
  if (stage && stage.camera.zoom > 1) {
    const { zoom, centre } = stage.camera;
    for (const [key, value] of Object.entries({ zoom, ...centre })) parts.set(key, round(value));
  }
  for (const { key, initial } of stage?.renderer.options ?? []) {
    const value = settings.options[key];
    if (value !== initial) parts.set(`option.${key}`, typeof value === "string" ? value : String(Number(value)));
  }
  return `#${parts}`;
}

/** Browsers refuse an address that changes much more often. */
const minIntervalMs = 350;

/** Keeps the step and the settings in the address. @type {(viewer: Viewer) => () => void} */
export function mountAddress(viewer) {
  let due = false;
  addEventListener("hashchange", () => readAddress(viewer));
  return () => {
    if (due) return;
    due = true;
    setTimeout(() => {
      due = false;
      const address = addressOf(viewer);
      if (address !== location.hash && !viewer.playback.waiting) history.replaceState(null, "", address);
    }, minIntervalMs);
  };
}
