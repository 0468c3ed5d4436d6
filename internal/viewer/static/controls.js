/** @import { Option } from "./contract.d.ts" */
/** @import { Viewer } from "./viewer.js" */
import { byId, element, fill, formatNumber, setText, withAttributes } from "./dom.js";
import { speeds } from "./playback.js";

/** @type {(menu: HTMLElement, choices: { value: string, label: string }[], choose: (value: string) => void) => HTMLSelectElement} */
function fillMenu(menu, choices, choose) {
  const options = choices.map(({ value, label }) => withAttributes(element("option", label), { value }));
  const select = /** @type {HTMLSelectElement} */ (fill(menu, ...options));
  let byMouse = false;
  select.addEventListener("pointerdown", () => {
    byMouse = true;
  });
  select.addEventListener("change", () => {
    choose(select.value);
    if (byMouse) select.blur();
    byMouse = false;
  });
  return select;
}

/** Makes a switch. @type {(label: import("./dom.js").Child[], choose: (on: boolean) => void) => [HTMLElement, HTMLInputElement]} */
export function makeSwitch(label, choose) {
  const box = /** @type {HTMLInputElement} */ (withAttributes(element("input"), { type: "checkbox" }));
  box.addEventListener("change", () => choose(box.checked));
  return [element("label.switch", box, ...label), box];
}

/** Adds a game's option to the page, and returns what keeps it up to date. @type {(viewer: Viewer, option: Option) => () => void} */
function mountOption(viewer, { key, label, choices }) {
  const { options } = viewer.settings;
  /** @param {string | boolean} value */
  const choose = (value) => {
    options[key] = value;
    viewer.invalidate();
  };
  if (choices) {
    const menu = fillMenu(element("select"), choices, choose);
    byId("options").append(element("label.switch", label, menu));
    return () => showChoice(menu, String(options[key]));
  }
  const [control, box] = makeSwitch([label], choose);
  byId("options").append(control);
  return () => {
    box.checked = options[key] === true;
  };
}

/** Adds one of projector mode's switches. @type {(viewer: Viewer, key: "follow" | "hurry", label: string) => () => void} */
function mountStaging(viewer, key, label) {
  const [control, box] = makeSwitch([label], (on) => {
    viewer.settings[key] = on;
    viewer.invalidate();
  });
  byId("options").append(control);
  return () => {
    control.hidden = !viewer.settings.projector;
    box.checked = viewer.settings[key];
  };
}

/** @type {(menu: HTMLSelectElement, value: string) => void} */
function showChoice(menu, value) {
  if (menu.value !== value) menu.value = value;
}

/** @type {(selector: string, name: string, value: string) => void} */
function setAttribute(selector, name, value) {
  const control = document.querySelector(selector);
  if (control?.getAttribute(name) !== value) control?.setAttribute(name, value);
}

/** The buttons' states, the step counter and the game's options. @type {(viewer: Viewer) => () => void} */
export function mountControls(viewer) {
  const { playback, recording, settings, config } = viewer;
  const choices = speeds.map((speed) => ({ value: String(speed), label: speed < 1 ? `1/${1 / speed}×` : `${speed}×` }));
  const speedMenu = fillMenu(byId("speed"), choices, (value) => {
    playback.speed = Number(value);
    viewer.invalidate();
  });
  const options = (viewer.stage?.renderer.options ?? []).map((option) => mountOption(viewer, option));
  const { renderer } = viewer.stage ?? {};
  if (renderer?.focus) options.push(mountStaging(viewer, "follow", "Follow the action"));
  if (renderer?.quiet) options.push(mountStaging(viewer, "hurry", "Hurry when quiet"));
  document.querySelector("[data-command=projector]")?.toggleAttribute("hidden", Boolean(config.projector));

  return () => {
    const { stage } = viewer;
    document.body.classList.toggle("playing", playback.playing);
    setAttribute("#play", "aria-label", playback.playing ? "Pause" : "Play");
    setAttribute("[data-command=projector]", "aria-pressed", String(settings.projector));
    setAttribute("[data-command=side]", "aria-pressed", String(settings.side));
    showChoice(speedMenu, String(playback.speed));
    setText(byId("step"), `Step ${formatNumber(playback.step)}`);
    setText(byId("total"), settings.projector ? "" : `of ${formatNumber(recording.length)}`);
    setText(byId("caption"), viewer.guard(() => stage?.shown && stage.renderer.caption?.(stage.shown.scene)) ?? "");
    const live = config.live && !recording.complete;
    byId("live").hidden = !live || !playback.playing;
    byId("rejoin").hidden = !live || playback.playing;
    byId("hurry").hidden = !playback.playing || playback.hurry < 2;
    byId("unzoom").hidden = (stage?.camera.zoom ?? 1) === 1;
    for (const update of options) update();
  };
}
