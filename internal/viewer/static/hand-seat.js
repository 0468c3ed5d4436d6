// A person's seat: whose step it is, the plan, standing orders, hints and undo.

/** @import { Controls, Point, Turn } from "./contract.d.ts" */
/** @import { Link, Status } from "./hand-link.js" */
/** @import { Viewer } from "./viewer.js" */
import { messageOf } from "./dom.js";

/**
 * What outlasts a reload.
 * @typedef {object} Kept
 * @property {unknown} plan
 * @property {string} begun The step for which the controls' `begin` has run.
 * @property {"" | "orders" | "repeat" | "house"} auto What plays the seat's steps unasked.
 * @property {{ action: unknown, left: number }} [repeat] An order from the form, and how often it is still to be sent.
 * @property {string} house The house bot that the person consults.
 * @property {[step: number, plan: unknown][]} plans The plan as each of the latest decisions began.
 */

const maxPlans = 40;
/** A click that comes while the last order is on its way still counts, if the next step comes this soon. */
const earlyClickMs = 700;

export class Seat {
  /** @type {Status | undefined} */
  status;
  /** The seat's latest step. @type {Turn | undefined} */
  turn;
  /** An action that the game would partly ignore, and why. @type {{ action: unknown, ignored: string[] } | undefined} */
  refused;
  /** What the game ignored of the last action. @type {string[]} */
  errors = [];
  /** Counts the changes to the step and the plan. */
  changes = 0;
  /** @type {Kept} */
  kept;
  /** The step that `turn` is about. */
  #asked = "";
  /** The step whose order is on its way or has been taken. */
  #answered = "";
  /** @type {{ run: (turn: Turn) => void, at: number } | undefined} */
  #early;
  #link;

  /**
   * @param {Viewer} viewer
   * @param {Link} link
   * @param {number} number
   * @param {Controls} controls
   * @param {string} house
   */
  constructor(viewer, link, number, controls, house) {
    this.viewer = viewer;
    this.number = number;
    this.controls = controls;
    this.#link = link;
    this.kept = recall() ?? { plan: controls.plan ?? {}, begun: "", auto: "", house, plans: [] };
  }

  get #moment() {
    return { step: this.status?.step ?? 0, undos: this.status?.cursor.undos ?? 0 };
  }

  /** Names the step to be played, unlike one of the same number that was undone. */
  get #name() {
    return `${this.#moment.undos}:${this.#moment.step}`;
  }

  /** True while the match waits for this seat's order. */
  get due() {
    return (this.status?.waiting.includes(this.number) ?? false) && this.#answered !== this.#name;
  }

  /**
   * Takes news of the match.
   * @type {(status: Status, latest: { view: unknown, position: unknown }) => void}
   */
  update(status, { view, position }) {
    this.status = status;
    this.changes++;
    const played = status.snapshots.findLast(({ action, errors }) => action !== undefined || errors);
    if (played || status.reset) this.errors = played?.errors ?? [];
    if (this.turn && (!this.due || this.#asked === this.#name)) return;
    this.#asked = this.due ? this.#name : "";
    this.refused = undefined;
    this.turn = this.#newTurn(view, position, status.reset ? undefined : this.turn);
    if (this.due && this.kept.begun !== this.#name) this.#begin(this.turn);
    const early = this.#early;
    this.#early = undefined;
    if (early && performance.now() - early.at < earlyClickMs) this.act(early.run);
  }

  /** @type {(view: unknown, position: unknown, last: Turn | undefined) => Turn} */
  #newTurn(view, position, last) {
    const { kept } = this;
    return {
      ...{ view, position, earlier: last?.view, pointer: last?.pointer, path: undefined, hint: undefined },
      get plan() {
        return kept.plan;
      },
      set plan(plan) {
        kept.plan = plan;
      },
      send: (action, how) => this.send(action, { auto: how?.keepGoing ? "orders" : "" }),
      say: (message) => this.viewer.say(message),
    };
  }

  /** @param {Turn} turn */
  #begin(turn) {
    const { kept } = this;
    const { step, undos } = this.#moment;
    if (kept.begun !== "" && !kept.begun.startsWith(`${undos}:`)) {
      kept.plan = kept.plans.find(([at]) => at === step)?.[1] ?? kept.plan;
      kept.plans = kept.plans.filter(([at]) => at < step);
      kept.auto = "";
    }
    kept.begun = this.#name;
    this.call(() => this.controls.begin?.(turn));
    if (!kept.auto) this.#notePlan();
    this.save();
  }

  #notePlan() {
    const { kept } = this;
    const { step } = this.#moment;
    kept.plans = [...kept.plans.filter(([at]) => at < step).slice(1 - maxPlans), [step, structuredClone(kept.plan)]];
  }

  /**
   * Runs the game's controls. If they throw they are given up, and the form remains.
   * @template T
   * @param {() => T} run
   */
  call(run) {
    try {
      return run();
    } catch (error) {
      console.error(error);
      this.controls = {};
      this.viewer.warn(`The game's controls failed, so give your orders with the form: ${messageOf(error)}`);
      return undefined;
    }
  }

  /** Does what the person has just asked for, in place of any standing order. @param {(turn: Turn) => void} run */
  act(run) {
    const { turn } = this;
    this.stop();
    if (!turn || !this.due) {
      this.#early = { run, at: performance.now() };
      return;
    }
    this.viewer.playback.seek(this.viewer.recording.steps.length);
    this.refused = undefined;
    this.call(() => run(turn));
    this.save();
  }

  /** Moves the pointer, or the drag. @type {(pointer: Point | undefined, path?: Point[]) => void} */
  point(pointer, path) {
    if (this.turn) Object.assign(this.turn, { pointer, path });
    this.viewer.invalidate();
  }

  /** Plays the step that is due, if the person has left that to standing orders or to a house bot. */
  async playOn() {
    const { turn, kept } = this;
    if (!turn || !this.due || !kept.auto) return;
    if (kept.auto === "house") return this.#playHouse(true);
    const repeated = () => (kept.repeat && kept.repeat.left-- > 0 ? kept.repeat.action : undefined);
    const action = kept.auto === "repeat" ? repeated() : this.call(() => this.controls.standing?.(turn));
    if (action === undefined) this.stop();
    else await this.send(action, { auto: kept.auto, standing: true });
  }

  /** Sends an action in each of the seat's next steps. @type {(action: unknown, times: number) => void} */
  repeat(action, times) {
    this.kept.repeat = { action: action ?? null, left: times - 1 };
    this.send(action, { auto: times > 1 ? "repeat" : "" });
  }

  /** @param {boolean} standing */
  async #playHouse(standing) {
    const name = this.#name;
    this.#answered = name;
    const { value, stale } = await this.#post("hint", { ...this.#moment, house: this.kept.house });
    if (this.#name !== name) return;
    this.#answered = "";
    if (stale || this.kept.auto !== "house") this.stop();
    else await this.send(value, { auto: "house", standing, force: true });
  }

  /** @type {(action: unknown, how?: { auto?: Kept["auto"], standing?: boolean, force?: boolean }) => Promise<void>} */
  async send(action, { auto = "", standing = false, force = false } = {}) {
    if (!this.due) return;
    const name = this.#name;
    [this.#answered, this.kept.auto, this.refused] = [name, auto, undefined];
    this.save();
    const answer = await this.#post("order", { ...this.#moment, action: action ?? null, standing, force });
    if ("value" in answer || this.#name !== name) return;
    // The order was not taken. A stale one was repeated, and its first copy was.
    if (answer.ignored) this.refused = { action, ignored: answer.ignored };
    this.#answered = "";
    if (!answer.stale) this.stop();
  }

  /** Ends standing orders, or a house bot's play. */
  stop() {
    if (this.status?.house) this.#post("delegate", { house: "" });
    if (this.kept.auto && this.due) this.#notePlan();
    this.kept.auto = "";
    this.save();
  }

  async askHint() {
    const { turn } = this;
    if (!turn || !this.due) return;
    this.stop();
    const answer = await this.#post("hint", { ...this.#moment, house: this.kept.house });
    if ("value" in answer) turn.hint = answer.value ?? {};
    this.viewer.invalidate();
  }

  /** Lets the house bot play at a pace to be watched. */
  letHousePlay() {
    this.kept.auto = "house";
    if (this.due) this.#playHouse(false);
    this.save();
  }

  /** Lets the house bot play the rest at full speed. */
  letHouseFinish() {
    this.kept.auto = "";
    this.#post("delegate", { house: this.kept.house });
  }

  undo() {
    this.stop();
    this.#post("undo", this.#moment);
  }

  /** @type {Link["post"]} */
  async #post(command, body) {
    try {
      return await this.#link.post(command, body);
    } catch (error) {
      this.viewer.say(messageOf(error));
      this.kept.auto = "";
      return {};
    } finally {
      this.viewer.invalidate();
    }
  }

  /** Keeps the plan, and shows what has changed. */
  save() {
    this.changes++;
    this.viewer.invalidate();
    try {
      sessionStorage.setItem(location.pathname, JSON.stringify(this.kept));
    } catch {
      // Without storage, a reload loses only the orders that have not been sent.
    }
  }
}

/** @type {() => Kept | undefined} */
function recall() {
  try {
    return JSON.parse(sessionStorage.getItem(location.pathname) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}
