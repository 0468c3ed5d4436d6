// The real engine, for trying moves. You should not need to change this file.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { gameName } from "./game.js";
import { decode, encode } from "./protocol.js";

/** @import { Action, View } from "./game.js" */
/** @import { Result, Setup } from "./protocol.js" */

/**
 * The match after a step. The lists but toAct are by seat, and result is null until it is over.
 * @typedef {{ toAct: number[], views: View[], errors: string[][], scores: number[], result: Result | null }} Answer
 */

/**
 * What to play out, count times for each candidate in first.
 * @typedef {object} Playouts
 * @property {number} count
 * @property {number} steps
 * @property {(string | null)[]} [bots] House bots, by seat. The default is house:random.
 * @property {number} [seed]
 * @property {(Action | null)[][]} [first] Each has an action for each seat, or null to leave it to the bot.
 */

/**
 * Where one playout ended. first is its candidate's place in the list, or 0.
 * @typedef {object} Playout
 * @property {number[]} scores
 * @property {number[]} ranks
 * @property {number} steps
 * @property {boolean} over
 * @property {number} first
 * @property {string[][]} [errors] By seat, why orders of the candidate were ignored, if any were.
 */

/** @type {{ setup: Setup, stop: () => void }[]} */
let running = [];

/** A match of your own, under the rules of the real one. It lasts until a later match makes one. */
export class Sim {
  #child = spawn(process.env.BOUT ?? "@PROGRAM@", ["sim", "-"], { stdio: ["pipe", "pipe", "inherit"] });
  #answers = createInterface({ input: this.#child.stdout })[Symbol.asyncIterator]();
  #waiting = 0;

  /** @param {Setup} setup */
  constructor(setup) {
    for (const earlier of running) if (earlier.setup !== setup) earlier.stop();
    running = [...running.filter((other) => other.setup === setup), { setup, stop: () => this.#child.stdin.end() }];
    // It must not keep the bot alive, and its end is noticed where it fails to answer.
    this.#child.stdin.on("error", () => {});
    for (const handle of [this.#child, this.#child.stdin, this.#child.stdout]) handle.unref();
    const { rules, players, seed } = setup;
    this.#child.stdin.write(`${encode({ game: gameName, rules, players: players.length, seed })}\n`);
  }

  /**
   * Starts a new match. bots may give seats to bots, such as "house:greedy".
   * @param {number} seed
   * @param {(string | null)[]} [bots]
   * @returns {Promise<void>}
   */
  async reset(seed, bots) {
    await this.ask({ reset: { seed, bots }, want: [] });
  }

  /**
   * Goes to the position that a view shows.
   * @param {View} view
   * @returns {Promise<void>}
   */
  async setView(view) {
    await this.ask({ view, want: [] });
  }

  /**
   * Goes to a position, in the form that the rulebook gives.
   * @param {unknown} state
   * @returns {Promise<void>}
   */
  async setState(state) {
    await this.ask({ state, want: [] });
  }

  /**
   * @param {number} slot
   * @returns {Promise<void>}
   */
  async save(slot) {
    await this.ask({ save: slot, want: [] });
  }

  /**
   * @param {number} slot
   * @returns {Promise<void>}
   */
  async load(slot) {
    await this.ask({ load: slot, want: [] });
  }

  /**
   * Plays an action for each seat. null passes.
   * @param {(Action | null)[]} actions
   * @returns {Promise<Answer>}
   */
  step(actions) {
    return this.ask({ actions, want: ["toAct", "views", "errors", "scores", "result"] });
  }

  /**
   * Has house bots play on, and changes nothing.
   * @param {Playouts} playouts
   * @returns {Promise<Playout[]>}
   */
  async playouts(playouts) {
    return (await this.ask({ playouts, want: [] })).playouts;
  }

  /**
   * Sends any line that `@PROGRAM@ sim` takes, and returns its answer.
   * @param {object} line
   * @returns {Promise<any>}
   */
  async ask(line) {
    this.#child.stdin.write(`${encode(line)}\n`);
    if (this.#waiting++ === 0) this.#child.stdout.ref();
    const answer = await this.#answers.next();
    if (--this.#waiting === 0) this.#child.stdout.unref();
    if (answer.done) throw new Error("the simulator has stopped; the log above says why");
    return decode(answer.value);
  }
}
