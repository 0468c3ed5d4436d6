// Talks to bout. You should not need to change this file.

import { type Action, gameName, type Rules, type View, wideKeys } from "./game.ts";

/** What a bot is told before its match. */
export interface Setup {
  seat: number;
  players: string[];
  rules: Rules;
  /** A step may take stepMs and what is in the bank, which starts at bankMs and gains incrementMs. */
  clock: { stepMs: number; bankMs: number; incrementMs: number };
  /** Math.random has been seeded with this. */
  seed: number;
  params: Record<string, number | boolean | string>;
  /** Gives a parameter's value from bout.toml, --param or the tuner, or else the fallback. */
  param(name: string, fallback: number): number;
  param(name: string, fallback: boolean): boolean;
  param(name: string, fallback: string): string;
}

/** The standings, by seat. Rank 1 is the best. */
export interface Result {
  scores: number[];
  ranks: number[];
}

/** Plays one match. */
export interface Player {
  /** Decides one step. null passes. */
  act(view: View, turn: Turn): Action | null | Promise<Action | null>;
  end?(result: Result): void | Promise<void>;
}

type Step = { type: "step"; step: number; view: View; errors: string[]; timeMs: number };
type Message = ({ type: "start"; game: string } & Setup) | Step | { type: "end"; result: Result };

// The parts of Node that a starter uses. These declarations can stay if you install @types/node.
declare global {
  interface Console {
    log(...values: unknown[]): void;
    error(...values: unknown[]): void;
  }
  var console: Console;
}
interface Bytes extends Uint8Array {
  toString(encoding?: "utf8", start?: number, end?: number): string;
}
interface FileSystem {
  readSync(fd: number, into: Bytes, offset: number, length: number, position: null): number;
  writeSync(fd: number, from: Bytes, offset: number): number;
}
declare const Buffer: {
  alloc(size: number): Bytes;
  concat(parts: Bytes[], size: number): Bytes;
  from(text: string): Bytes;
};
declare const process: { getBuiltinModule?(name: string): unknown; stderr: unknown; exit(code: number): never };
declare function setImmediate(callback: () => void): void;

// Node's streams are slow to load, and importing "node:fs" loads them, so the descriptors are used directly.
const fs: FileSystem = process.getBuiltinModule?.("node:fs") ?? (await import("node:fs" as string));

// Only replies go to standard output. What the bot prints goes to the log.
Object.defineProperty(process, "stdout", { get: () => process.stderr });

/** Repeats a read or a write that would block. It returns a count of bytes, which is 0 at the end of the input. */
function retry(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      const { code } = error as { code?: string };
      if (code === "EOF") return 0;
      if (code !== "EAGAIN" && code !== "EINTR") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

function send(line: string): void {
  const bytes = Buffer.from(line);
  for (let sent = 0; sent < bytes.length; ) sent += retry(() => fs.writeSync(1, bytes, sent));
}

function* inputLines(): Generator<string> {
  let buffer = Buffer.alloc(1 << 16);
  let filled = 0;
  for (;;) {
    if (filled === buffer.length) buffer = Buffer.concat([buffer], 2 * filled);
    const count = retry(() => fs.readSync(0, buffer, filled, buffer.length - filled, null));
    if (count === 0) break;
    filled += count;
    const whole = buffer.lastIndexOf(10, filled - 1) + 1;
    if (whole === 0) continue;
    yield* buffer.toString("utf8", 0, whole - 1).split("\n");
    buffer.copyWithin(0, whole, filled);
    filled -= whole;
  }
  yield buffer.toString("utf8", 0, filled);
}

/** What comes with a view, and the means to log and to draw on the viewer's board. */
export class Turn {
  readonly step: number;
  /** Why orders in your previous action were ignored. */
  readonly errors: string[];
  /** The most that this step may take. */
  readonly timeMs: number;
  readonly #shapes: object[];
  readonly #metrics: Record<string, number>;

  constructor(message: Pick<Step, "step" | "errors" | "timeMs">, shapes: object[], metrics: Record<string, number>) {
    this.step = message.step;
    this.errors = message.errors;
    this.timeMs = message.timeMs;
    this.#shapes = shapes;
    this.#metrics = metrics;
  }

  /** Adds a line to this step's log, as console.log does. */
  log(...values: unknown[]): void {
    console.log(...values);
  }

  /** Records a number for this step, which the viewer charts and stats averages. */
  metric(name: string, value: number): void {
    this.#metrics[name] = Number(value);
  }

  /** Draws a line. Any CSS colour will do, and the default is your seat's. */
  line(x: number, y: number, x2: number, y2: number, color?: string): void {
    this.#draw(x + y + x2 + y2, { type: "line", x, y, x2, y2, color });
  }

  circle(x: number, y: number, radius: number, color?: string): void {
    this.#draw(x + y + radius, { type: "circle", x, y, radius, color });
  }

  cell(x: number, y: number, color?: string): void {
    this.#draw(x + y, { type: "cell", x, y, color });
  }

  text(x: number, y: number, text: unknown, color?: string): void {
    this.#draw(x + y, { type: "text", x, y, text: String(text), color });
  }

  #draw(sumOfNumbers: number, shape: object): void {
    // A NaN in a drawing must not cost the action.
    if (Number.isFinite(sumOfNumbers)) this.#shapes.push(shape);
  }
}

/** Marsaglia's xorshift128, with 53 bits to a number. */
function seededRandom(seed: number): () => number {
  let [x, y, z, w] = [123456789, 362436069, 521288629, 88675123 ^ seed];
  const next = (): number => {
    const t = x ^ (x << 11);
    x = y;
    y = z;
    z = w;
    w ^= (w >>> 19) ^ t ^ (t >>> 8);
    return w >>> 0;
  };
  // Seeds that are close together take a while to diverge.
  for (let i = 0; i < 64; i++) next();
  return () => ((next() >>> 5) * 2 ** 26 + (next() >>> 6)) / 2 ** 53;
}

const UNQUOTE = "\u0000unquote";

/**
 * JSON.stringify refuses a BigInt, and hides a NaN as null. This writes both as they are, so that
 * bout reads the one and reports the other.
 */
export function encode(value: unknown): string {
  try {
    const text = JSON.stringify(value);
    if (!text.includes("null")) return text;
  } catch {
    // If a BigInt was not the cause, it is thrown again below.
  }
  const marked = JSON.stringify(value, (_key, item) =>
    typeof item === "bigint" || (typeof item === "number" && !Number.isFinite(item)) ? `${UNQUOTE}${item}` : item,
  );
  return marked.replace(/"\\u0000unquote([-\w]+)"/g, "$1");
}

/** JSON.parse rounds an integer above 2 ** 53. In a game that has such, this keeps them exact. */
export function decode<T>(line: string): T {
  if (wideKeys.length === 0) return JSON.parse(line);
  const marked = line.replace(/"(?:[^"\\]|\\.)*"|[-+.\deE]+/g, (token) =>
    /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? JSON.stringify(UNQUOTE + token) : token,
  );
  return unmark(JSON.parse(marked), false) as T;
}

function unmark(value: unknown, wide: boolean): unknown {
  if (typeof value === "string" && value.startsWith(UNQUOTE)) {
    return (wide ? BigInt : Number)(value.slice(UNQUOTE.length));
  }
  if (typeof value === "object" && value !== null) {
    const entries = value as Record<string, unknown>;
    for (const key of Object.keys(entries)) entries[key] = unmark(entries[key], wide || wideKeys.includes(key));
  }
  return value;
}

function checkGame(given: string): void {
  if (given === gameName) return;
  console.error(
    `This bot was written for ${gameName}, but was given a match of ${given}.`,
    `Start one for ${given} with: @PROGRAM@ new ${given} FOLDER --lang typescript`,
  );
  process.exit(1);
}

/** Plays matches until the input ends, each with a new player. */
export async function run(newPlayer: (setup: Setup) => Player | Promise<Player>): Promise<void> {
  let player: Player | undefined;
  for (const line of inputLines()) {
    if (line.trim() === "") continue;
    const message = decode<Message>(line);
    if (message.type === "start") {
      checkGame(message.game);
      Math.random = seededRandom(message.seed);
      const params = message.params ?? {};
      const param = <T>(name: string, fallback: T): T => (Object.hasOwn(params, name) ? (params[name] as T) : fallback);
      player = await newPlayer({ ...message, params, param });
      send('{"ready":true,"reusable":true}\n');
    } else if (message.type === "step") {
      const shapes: object[] = [];
      const metrics: Record<string, number> = {};
      const action = await player?.act(message.view, new Turn(message, shapes, metrics));
      const draw = shapes.length > 0 ? `,"draw":${encode(shapes)}` : "";
      const numbers = Object.keys(metrics).length > 0 ? `,"metrics":${JSON.stringify(metrics)}` : "";
      send(`{"step":${message.step},"action":${encode(action ?? null)}${draw}${numbers}}\n`);
    } else if (message.type === "end") {
      await player?.end?.(message.result);
    }
    // The next read blocks, so the bot's timers and files get their turn first.
    await new Promise<void>((resolve) => setImmediate(resolve));
  }
}
