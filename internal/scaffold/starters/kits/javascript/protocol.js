// Talks to bout. You should not need to change this file.

import { gameName, wideKeys } from "./game.js";

/** @import { Action, Rules, View } from "./game.js" */

/**
 * @template T
 * @typedef {(name: string, fallback: T) => T} Param
 */

/**
 * What a bot is told before its match.
 * @typedef {object} Setup
 * @property {number} seat
 * @property {string[]} players
 * @property {Rules} rules
 * @property {{ stepMs: number, bankMs: number, incrementMs: number }} clock
 *   A step may take stepMs and what is in the bank, which starts at bankMs and gains incrementMs.
 * @property {number} seed Math.random has been seeded with this.
 * @property {Record<string, number | boolean | string>} params
 * @property {Param<number> & Param<boolean> & Param<string>} param
 *   Gives a parameter's value from bout.toml, --param or the tuner, or else the fallback.
 */

/**
 * The standings, by seat. Rank 1 is the best.
 * @typedef {{ scores: number[], ranks: number[] }} Result
 */

/**
 * Plays one match.
 * @typedef {object} Player
 * @property {(view: View, turn: Turn) => Action | null | Promise<Action | null>} act
 *   Decides one step. null passes.
 * @property {(result: Result) => void | Promise<void>} [end]
 */

// Node's streams are slow to load, and importing "node:fs" loads them, so the descriptors are used directly.
const fs = process.getBuiltinModule?.("node:fs") ?? (await import("node:fs"));

// Only replies go to standard output. What the bot prints goes to the log.
Object.defineProperty(process, "stdout", { get: () => process.stderr });

/**
 * Repeats a read or a write that would block.
 * @param {() => number} transfer
 * @returns {number} a count of bytes, which is 0 at the end of the input
 */
function retry(transfer) {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      const { code } = /** @type {{ code?: string }} */ (error);
      if (code === "EOF") return 0;
      if (code !== "EAGAIN" && code !== "EINTR") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

/** @param {string} line */
function send(line) {
  const bytes = Buffer.from(line);
  for (let sent = 0; sent < bytes.length; ) sent += retry(() => fs.writeSync(1, bytes, sent));
}

/** @returns {Generator<string>} */
function* inputLines() {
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
  /** @type {object[]} */
  #shapes;
  /** @type {Record<string, number>} */
  #metrics;

  /**
   * @param {{ step: number, errors: string[], timeMs: number }} message
   * @param {object[]} shapes
   * @param {Record<string, number>} metrics
   */
  constructor(message, shapes, metrics) {
    this.step = message.step;
    /** Why orders in your previous action were ignored. */
    this.errors = message.errors;
    /** The most that this step may take. */
    this.timeMs = message.timeMs;
    this.#shapes = shapes;
    this.#metrics = metrics;
  }

  /**
   * Adds a line to this step's log, as console.log does.
   * @param {unknown[]} values
   */
  log(...values) {
    console.log(...values);
  }

  /**
   * Records a number for this step, which the viewer charts and stats averages.
   * @param {string} name
   * @param {number} value
   */
  metric(name, value) {
    this.#metrics[name] = Number(value);
  }

  /**
   * Draws a line. Any CSS colour will do, and the default is your seat's.
   * @param {number} x
   * @param {number} y
   * @param {number} x2
   * @param {number} y2
   * @param {string} [color]
   */
  line(x, y, x2, y2, color) {
    this.#draw(x + y + x2 + y2, { type: "line", x, y, x2, y2, color });
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} radius
   * @param {string} [color]
   */
  circle(x, y, radius, color) {
    this.#draw(x + y + radius, { type: "circle", x, y, radius, color });
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {string} [color]
   */
  cell(x, y, color) {
    this.#draw(x + y, { type: "cell", x, y, color });
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {unknown} text
   * @param {string} [color]
   */
  text(x, y, text, color) {
    this.#draw(x + y, { type: "text", x, y, text: String(text), color });
  }

  /**
   * A NaN in a drawing must not cost the action.
   * @param {number} sum of the shape's numbers
   * @param {object} shape
   */
  #draw(sum, shape) {
    if (Number.isFinite(sum)) this.#shapes.push(shape);
  }
}

/**
 * Marsaglia's xorshift128, with 53 bits to a number.
 * @param {number} seed
 * @returns {() => number}
 */
function seededRandom(seed) {
  let [x, y, z, w] = [123456789, 362436069, 521288629, 88675123 ^ seed];
  const next = () => {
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
 * @param {unknown} value
 * @returns {string}
 */
export function encode(value) {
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

/**
 * JSON.parse rounds an integer above 2 ** 53. In a game that has such, this keeps them exact.
 * @param {string} line
 * @returns {any}
 */
export function decode(line) {
  if (wideKeys.length === 0) return JSON.parse(line);
  const marked = line.replace(/"(?:[^"\\]|\\.)*"|[-+.\deE]+/g, (token) =>
    /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? JSON.stringify(UNQUOTE + token) : token,
  );
  /** @type {(value: any, wide: boolean) => unknown} */
  const unmark = (value, wide) => {
    if (typeof value === "string" && value.startsWith(UNQUOTE)) {
      return (wide ? BigInt : Number)(value.slice(UNQUOTE.length));
    }
    if (typeof value === "object" && value !== null) {
      for (const key of Object.keys(value)) value[key] = unmark(value[key], wide || wideKeys.includes(key));
    }
    return value;
  };
  return unmark(JSON.parse(marked), false);
}

/** @param {string} given */
function checkGame(given) {
  if (given === gameName) return;
  console.error(
    `This bot was written for ${gameName}, but was given a match of ${given}.`,
    `Start one for ${given} with: @PROGRAM@ new ${given} FOLDER --lang javascript`,
  );
  process.exit(1);
}

/**
 * Plays matches until the input ends, each with a new player.
 * @param {(setup: Setup) => Player | Promise<Player>} newPlayer
 * @returns {Promise<void>}
 */
export async function run(newPlayer) {
  /** @type {Player | undefined} */
  let player;
  for (const line of inputLines()) {
    if (line.trim() === "") continue;
    const message = decode(line);
    if (message.type === "start") {
      checkGame(message.game);
      Math.random = seededRandom(message.seed);
      const params = message.params ?? {};
      /** @type {<T>(name: string, fallback: T) => T} */
      const param = (name, fallback) => (Object.hasOwn(params, name) ? params[name] : fallback);
      player = await newPlayer({ ...message, params, param });
      send('{"ready":true,"reusable":true}\n');
    } else if (message.type === "step") {
      /** @type {object[]} */
      const shapes = [];
      /** @type {Record<string, number>} */
      const metrics = {};
      const action = await player?.act(message.view, new Turn(message, shapes, metrics));
      const draw = shapes.length > 0 ? `,"draw":${encode(shapes)}` : "";
      const numbers = Object.keys(metrics).length > 0 ? `,"metrics":${JSON.stringify(metrics)}` : "";
      send(`{"step":${message.step},"action":${encode(action ?? null)}${draw}${numbers}}\n`);
    } else if (message.type === "end") {
      await player?.end?.(message.result);
    }
    // The next read blocks, so the bot's timers and files get their turn first.
    await new Promise((resolve) => setImmediate(resolve));
  }
}
