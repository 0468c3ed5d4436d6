/** @import { Decision, GameEvent, Match, Step } from "./contract.d.ts" */

/**
 * @typedef {{ name: string, score: number, rank: number, status: string, reason?: string, rejected: number,
 *   thinkMs: number, slowestMs: number, achievements: string[] | null }} PlayerResult
 * @typedef {{ format: string, steps: number, players: PlayerResult[], why?: string, redacted?: boolean }} Header
 * @typedef {Match & { game: string, gameVersion: number, seed: number, clock: object }} Setup
 * @typedef {{ type: "start" | "step" | "end", setup: Setup, seats: Decision[] | null, events?: GameEvent[],
 *   state?: unknown, scores?: number[] }} Frame
 * @typedef {{ type: "error", message: string }} Failure
 * @typedef {{ step: number, seat: number, text: string, forfeit: boolean }} Moment A notable thing, in a step or, at -1, before the first.
 */

/** A match as far as it has arrived. Position n is the one that the bots saw at step n. */
export class Recording {
  /** @type {Setup | undefined} */
  setup;
  /** The result: a replay's first line, and a live match's last. @type {Header | undefined} */
  header;
  /** @type {unknown[]} */
  positions = [];
  /** By position, then seat. @type {number[][]} */
  scores = [];
  /** @type {Step[]} */
  steps = [];
  /** What the bots did before the first step and after the last. @type {Step["decisions"]} */
  opening = [];
  /** @type {Step["decisions"]} */
  closing = [];
  /** @type {Moment[]} */
  moments = [];
  /** The steps in which orders were ignored. @type {{ step: number, count: number }[]} */
  rejections = [];
  /** The step at which each seat forfeited, if it did. @type {(number | undefined)[]} */
  forfeits = [];
  /** The seats that have drawn anything. @type {Set<number>} */
  drawers = new Set();
  /** What the bots reported, by name. @type {Map<string, import("./metrics.js").Series>} */
  metrics = new Map();
  /** True once nothing more will come. */
  complete = false;
  /** Why the rest is missing, if it is. */
  failure = "";

  get players() {
    return this.setup?.players ?? [];
  }

  /** The number of steps, counting those of a replay that have yet to arrive. */
  get length() {
    return Math.max(this.steps.length, this.complete ? 0 : (this.header?.steps ?? 0));
  }

  /** @param {Header | Frame | Failure} line */
  add(line) {
    if ("format" in line) {
      this.header = line;
      return;
    }
    if (line.type === "error") throw new Error(line.message);
    /** @type {Step["decisions"]} */
    const decisions = [];
    const step = line.type === "start" ? -1 : this.steps.length;
    for (const decision of line.seats ?? []) {
      decisions[decision.seat] = decision;
      if (line.type !== "end") this.#note(step, decision);
    }
    if (line.type === "end") {
      this.closing = decisions;
      return;
    }
    const before = this.positions.at(-1);
    const after = line.state ?? before;
    this.positions.push(after);
    this.scores.push(line.scores ?? this.scores.at(-1) ?? []);
    if (line.type === "start") {
      this.setup = line.setup;
      this.opening = decisions;
      return;
    }
    const events = Array.isArray(line.events) ? line.events.filter(Boolean) : [];
    this.steps.push({ number: step, before, after, events, decisions });
    for (const { seat, headline } of events) {
      if (headline) this.moments.push({ step, seat, text: String(headline), forfeit: false });
    }
  }

  /** @type {(step: number, decision: Decision) => void} */
  #note(step, { seat, forfeit, rejected, draw, metrics }) {
    for (const [name, value] of Object.entries(metrics ?? {})) {
      if (!this.metrics.has(name) && this.metrics.size < maxMetrics)
        this.metrics.set(
          name,
          this.players.map(() => []),
        );
      if (Number.isFinite(value)) this.metrics.get(name)?.[seat]?.push([step, value]);
    }
    if (draw) this.drawers.add(seat);
    if (rejected) {
      const last = this.rejections.at(-1);
      if (last?.step === step) last.count += rejected;
      else this.rejections.push({ step, count: rejected });
    }
    if (forfeit && this.forfeits[seat] === undefined) {
      this.forfeits[seat] = step;
      this.moments.push({ step, seat, text: forfeit.reason, forfeit: true });
    }
  }

  /** Returns step n, or after the last a step in which nothing happens. @type {(n: number) => Step} */
  stepAt(n) {
    const last = this.positions[n];
    return this.steps[n] ?? { number: n, before: last, after: last, events: [], decisions: [] };
  }

  /**
   * Reads a stream of JSON lines to its end, leaving the page time to draw.
   * @param {string} address
   * @param {() => void} onProgress
   */
  async load(address, onProgress) {
    try {
      let rested = performance.now();
      for await (const lines of linesAt(address)) {
        for (const line of lines) {
          this.add(JSON.parse(line));
          if (performance.now() - rested < maxWorkMs) continue;
          onProgress();
          await rest();
          rested = performance.now();
        }
        onProgress();
      }
      if (!this.header) throw new Error("the match stopped before its end");
    } catch (error) {
      const lost = error instanceof TypeError || !(error instanceof Error);
      this.failure = lost ? "the connection to bout was lost; is it still running?" : error.message;
    }
    this.complete = true;
    onProgress();
  }
}

const maxWorkMs = 10;
/** More names than eight bots can report: only a forged replay has them. */
const maxMetrics = 256;

/** Yields to the page. A timer would be slowed to a crawl in a tab that is hidden. */
function rest() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => {
    port1.onmessage = resolve;
  });
}

/** @param {string} address */
async function* linesAt(address) {
  const response = await fetch(address);
  if (!response.ok || !response.body) throw new Error((await response.text()).trim());
  const bytes = address.startsWith("data:")
    ? response.body.pipeThrough(new DecompressionStream("gzip"))
    : response.body;
  const reader = bytes.pipeThrough(new TextDecoderStream()).getReader();
  let partial = "";
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const lines = piece.value.split("\n");
    lines[0] = partial + lines[0];
    partial = lines.pop() ?? "";
    yield lines;
  }
}
