// The real engine, for trying moves. You should not need to change this file.

import { type Action, gameName, type View } from "./game.ts";
import { decode, encode, type Result, type Setup } from "./protocol.ts";

/** The match after a step. The lists but toAct are by seat, and result is null until it is over. */
export interface Answer {
  toAct: number[];
  views: View[];
  errors: string[][];
  scores: number[];
  result: Result | null;
}

/** What to play out, count times for each candidate in first. */
export interface Playouts {
  count: number;
  steps: number;
  /** House bots, by seat. The default is house:random. */
  bots?: (string | null)[];
  seed?: number;
  /** Each has an action for each seat, or null to leave it to the bot. */
  first?: (Action | null)[][];
}

/** Where one playout ended. first is its candidate's place in the list, or 0. */
export interface Playout {
  scores: number[];
  ranks: number[];
  steps: number;
  over: boolean;
  first: number;
  /** By seat, why orders of the candidate were ignored, if any were. */
  errors?: string[][];
}

// The parts of Node that this file uses.
interface Pipe {
  write(text: string): void;
  end(): void;
  on(event: "error", listener: () => void): void;
  ref(): void;
  unref(): void;
}
type Spawn = (program: string, args: string[], options: object) => { stdin: Pipe; stdout: Pipe; unref(): void };
type ReadLines = (options: { input: Pipe }) => AsyncIterable<string>;
declare const process: { env: Record<string, string | undefined> };
const spawn: Spawn = (await import("node:child_process" as string)).spawn;
const readLines: ReadLines = (await import("node:readline" as string)).createInterface;

let running: { setup: Setup; stop(): void }[] = [];

/** A match of your own, under the rules of the real one. It lasts until a later match makes one. */
export class Sim {
  readonly #child = spawn(process.env.BOUT ?? "@PROGRAM@", ["sim", "-"], { stdio: ["pipe", "pipe", "inherit"] });
  readonly #answers = readLines({ input: this.#child.stdout })[Symbol.asyncIterator]();
  #waiting = 0;

  constructor(setup: Setup) {
    for (const earlier of running) if (earlier.setup !== setup) earlier.stop();
    running = [...running.filter((other) => other.setup === setup), { setup, stop: () => this.#child.stdin.end() }];
    // It must not keep the bot alive, and its end is noticed where it fails to answer.
    this.#child.stdin.on("error", () => {});
    for (const handle of [this.#child, this.#child.stdin, this.#child.stdout]) handle.unref();
    const { rules, players, seed } = setup;
    this.#child.stdin.write(`${encode({ game: gameName, rules, players: players.length, seed })}\n`);
  }

  /** Starts a new match. bots may give seats to bots, such as "house:greedy". */
  async reset(seed: number, bots?: (string | null)[]): Promise<void> {
    await this.ask({ reset: { seed, bots }, want: [] });
  }

  /** Goes to the position that a view shows. */
  async setView(view: View): Promise<void> {
    await this.ask({ view, want: [] });
  }

  /** Goes to a position, in the form that the rulebook gives. */
  async setState(state: unknown): Promise<void> {
    await this.ask({ state, want: [] });
  }

  async save(slot: number): Promise<void> {
    await this.ask({ save: slot, want: [] });
  }

  async load(slot: number): Promise<void> {
    await this.ask({ load: slot, want: [] });
  }

  /** Plays an action for each seat. null passes. */
  step(actions: (Action | null)[]): Promise<Answer> {
    return this.ask({ actions, want: ["toAct", "views", "errors", "scores", "result"] });
  }

  /** Has house bots play on, and changes nothing. */
  async playouts(playouts: Playouts): Promise<Playout[]> {
    return (await this.ask<{ playouts: Playout[] }>({ playouts, want: [] })).playouts;
  }

  /** Sends any line that `@PROGRAM@ sim` takes, and returns its answer. */
  async ask<T>(line: object): Promise<T> {
    this.#child.stdin.write(`${encode(line)}\n`);
    if (this.#waiting++ === 0) this.#child.stdout.ref();
    const answer = await this.#answers.next();
    if (--this.#waiting === 0) this.#child.stdout.unref();
    if (answer.done) throw new Error("the simulator has stopped; the log above says why");
    return decode(answer.value);
  }
}
