/** @import { Point, RendererModule } from "./contract.d.ts" */
/** @import { Settings } from "./stage.js" */
import { byId, element, fill, formatNumber, messageOf } from "./dom.js";
import { fieldsOf } from "./fields.js";
import { Playback } from "./playback.js";
import { Recording } from "./recording.js";
import { Stage } from "./stage.js";
import { look, recallTheme, rememberTheme } from "./theme.js";

/**
 * What the server tells the page.
 * @typedef {object} Config
 * @property {string} frames The address of the match's lines.
 * @property {boolean} [live]
 * @property {boolean} [projector] True if projector mode cannot be left.
 * @property {string} [file] The replay's path, quoted for a shell.
 * @property {string[]} [bots] The bots' arguments, likewise, or "" for one that is unknown.
 * @property {boolean} [remote] True if the user has no such file before downloading it.
 * @property {boolean} [takeOver] Whether the server lets the user go on with the match in a seat.
 * @property {string} [download] The address of the replay's file.
 * @property {string} [name] What to call a download.
 * @property {string} [save] Where to post to have a live match saved as `file`.
 * @property {string} [list] The address of the other matches, with their results hidden.
 * @property {string} [watched] Where to post once an audience has seen the end.
 * @property {Record<string, GameInfo>} games
 * @property {Record<string, string>} [folders] What stands in a command for each game that is a folder.
 */

/**
 * @typedef {{ renderer?: string, missing?: string[], achievements?: Record<string, string>, standIn?: string,
 *   privateActions?: boolean }} GameInfo
 */

const valuesInFallback = 6000;

/** The state that the page's parts share, and the loop that draws them only when something has changed. */
export class Viewer {
  recording = new Recording();
  playback = new Playback(this.recording, () => this.invalidate());
  /** @type {Settings} */
  settings = { options: {}, projector: false, follow: true, hurry: true, side: true, hiddenDrawings: new Set() };
  /** Absent for a game without a working renderer. @type {Stage | undefined} */
  stage;
  /** The key of the pinned thing, or the place of pinned ground. @type {string | Point | undefined} */
  pinned;
  /** The key of the thing under the pointer. @type {string | undefined} */
  hovered;
  /** True once the closing card has been put away. */
  resultDismissed = false;
  /** The step that the last jump to a moment or an error led to. @type {{ moment?: number, error?: number }} */
  jumps = {};
  /** Each brings one part of the page up to date. @type {(() => void)[]} */
  parts = [];
  size = { width: 0, height: 0 };
  /** How often the page has been drawn. */
  draws = 0;
  #due = false;
  #fallbackStep = -1;
  #toastTimer = 0;

  /** @param {Config} config */
  constructor(config) {
    this.config = config;
    recallTheme();
    look.refresh();
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#restyle());
  }

  /** What this binary knows of the match's game. */
  get game() {
    const name = this.recording.setup?.game ?? "";
    return Object.hasOwn(this.config.games, name) ? this.config.games[name] : undefined;
  }

  /** The last position that the page may tell of. An audience learns nothing before it happens. */
  get known() {
    return this.settings.projector ? this.playback.step : this.recording.steps.length;
  }

  /** The notable moments that the page may tell of. */
  get moments() {
    const { known } = this;
    return this.recording.moments.filter(({ step }) => step < known);
  }

  /** Reports whether a seat's doings may be shown: under a fog, only the seat whose fog it is. @param {number} seat */
  discloses(seat) {
    return (this.stage?.shown?.viewpoint ?? seat) === seat;
  }

  /** Loads the game's renderer, if it has one. */
  async loadRenderer() {
    const { renderer: address, missing } = this.game ?? {};
    if (!address) return;
    try {
      /** @type {RendererModule} */
      const module = await import(address).catch((cause) => {
        if (!missing || !(cause instanceof TypeError)) throw cause;
        const remedy = "Def.Files must embed the renderer folder, and modules must be .js files in it";
        throw new Error(`it imports ${missing.join(", ")}, which the game lacks. ${remedy}.`, { cause });
      });
      this.stage = new Stage(/** @type {HTMLCanvasElement} */ (byId("board")), this.recording, module);
      this.stage.privateActions = Boolean(this.game?.privateActions);
      this.playback.stepsPerSecond = this.stage.renderer.stepsPerSecond || this.playback.stepsPerSecond;
    } catch (error) {
      this.#dropRenderer(error);
    }
  }

  /** Starts drawing. */
  start() {
    new ResizeObserver(([{ contentRect }]) => {
      this.size = { width: contentRect.width, height: contentRect.height };
      this.draw();
    }).observe(byId("stage"));
  }

  /** Asks for one drawing, at the next frame. */
  invalidate() {
    if (this.#due) return;
    this.#due = true;
    requestAnimationFrame((now) => {
      this.#due = false;
      const hurries = this.settings.projector && this.settings.hurry;
      this.playback.hurry = (hurries && this.guard(() => this.stage?.director.hurryAt(this.playback.step))) || 1;
      this.playback.tick(now);
      this.draw();
      if (this.playback.moving) this.invalidate();
    });
  }

  draw() {
    if (this.size.width === 0 || this.size.height === 0) return;
    if (this.draws++ === 0) requestAnimationFrame(() => performance.mark("first frame"));
    document.documentElement.classList.toggle("projector", this.settings.projector);
    document.body.classList.toggle("no-side", this.settings.projector || !this.settings.side);
    const selected = typeof this.pinned === "string" ? this.pinned : this.hovered;
    this.guard(() => this.stage?.paint(this.playback.time, this.size, this.settings, selected));
    if (!this.stage) this.#drawFallback();
    for (const update of this.parts) update();
  }

  /**
   * Runs something that calls the renderer, and gives the renderer up if it throws.
   * @template T
   * @param {() => T} run
   */
  guard(run) {
    try {
      return run();
    } catch (error) {
      this.#dropRenderer(error);
      this.invalidate();
      return undefined;
    }
  }

  /** @param {unknown} error */
  #dropRenderer(error) {
    console.error(error);
    this.stage = undefined;
    this.warn(`The game's renderer failed, so this is the bare position: ${messageOf(error)}`);
  }

  #drawFallback() {
    const { step } = this.playback;
    if (this.#fallbackStep === step) return;
    this.#fallbackStep = step;
    byId("board").hidden = true;
    fill(byId("fallback"), fieldsOf(this.recording.positions[step], valuesInFallback)).hidden = false;
  }

  /** Shows a message that stays. @param {string} message */
  warn(message) {
    byId("warnings").append(element("p.notice", message));
  }

  /** Shows a message for a moment. @param {import("./dom.js").Child[]} message */
  say(...message) {
    clearTimeout(this.#toastTimer);
    fill(byId("toast"), ...message);
    this.#toastTimer = setTimeout(() => fill(byId("toast")), message.length > 1 ? 9000 : 2500);
  }

  /** @param {number} score */
  formatScore(score) {
    // Rounded as positions are, so that it agrees with the same number on the board.
    const rounded = Number(score.toFixed(3));
    return this.guard(() => this.stage?.renderer.formatScore?.(rounded)) ?? formatNumber(rounded);
  }

  /** @param {string} theme */
  setTheme(theme) {
    document.documentElement.dataset.theme = theme;
    this.#restyle();
  }

  /** Sets the theme, for later visits too. @param {string} theme */
  chooseTheme(theme) {
    rememberTheme(theme);
    this.setTheme(theme);
  }

  #restyle() {
    look.refresh();
    this.stage?.pictures.clear();
    this.invalidate();
  }
}
