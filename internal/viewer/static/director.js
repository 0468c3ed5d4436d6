/** @import { Rect, Renderer } from "./contract.d.ts" */
/** @import { Recording } from "./recording.js" */
import { clamp } from "./geometry.js";

/** Playback keeps its natural pace for this many seconds either side of anything that happens. */
const calmSeconds = 1.5;
const maxHurry = 16;

/** The camera takes this long to move, and then frames the next few seconds. */
const glideSeconds = 1;
const shotSeconds = 4;
/** The camera closes in once the action needs less than this share of the shot's length. */
const loosest = 0.65;

/** @typedef {{ start: number, arrival: number, from: Rect, to: Rect }} Shot A move of the camera between two steps, and its rest afterwards. */

/** @type {(rects: Rect[]) => Rect | undefined} */
function union(rects) {
  if (rects.length === 0) return undefined;
  return rects.reduce((a, b) => {
    const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
    const far = { x: Math.max(a.x + a.width, b.x + b.width), y: Math.max(a.y + a.height, b.y + b.height) };
    return { x, y, width: far.x - x, height: far.y - y };
  });
}

/** @type {(outer: Rect, inner: Rect) => boolean} */
const covers = (outer, { x, y, width, height }) =>
  x >= outer.x && y >= outer.y && x + width <= outer.x + outer.width && y + height <= outer.y + outer.height;

/** @type {(rect: Rect) => number} */
const lengthOf = ({ width, height }) => Math.max(width, height);

/**
 * Stages a match for an audience: how fast to play each step, and where to look. Both depend on the
 * step alone, so a seek shows what playing would. The camera rests between moves, which spares the
 * eye and lets a renderer keep its layers.
 */
export class Director {
  /** The steps in which something happens, in order. @type {number[]} */
  #eventful = [];
  #scanned = 0;
  /** By step. @type {(Rect | undefined)[]} */
  #focuses = [];
  /** By step. @type {(Shot | undefined)[]} */
  #shots = [];
  #recording;
  #renderer;

  /**
   * @param {Recording} recording
   * @param {Renderer} renderer
   */
  constructor(recording, renderer) {
    this.#recording = recording;
    this.#renderer = renderer;
  }

  #scan() {
    const { steps, scores } = this.#recording;
    for (const step of steps.slice(this.#scanned)) {
      const notable =
        step.events.some(({ headline }) => headline) ||
        step.decisions.some((decision) => decision?.forfeit) ||
        String(scores[step.number]) !== String(scores[step.number + 1]);
      // Only a game knows which of its steps can be missed.
      if (notable || !this.#renderer.quiet?.(step)) this.#eventful.push(step.number);
      this.#focuses.push(union(this.#renderer.focus?.(step) ?? []));
    }
    this.#scanned = steps.length;
  }

  /** How many times its natural speed a step may be played. @param {number} step */
  hurryAt(step) {
    this.#scan();
    const eventful = this.#eventful;
    let [low, high] = [0, eventful.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (eventful[middle] < step) low = middle + 1;
      else high = middle;
    }
    const distance = Math.min(step - (eventful[low - 1] ?? 0), (eventful[low] ?? this.#scanned) - step);
    return clamp((distance / this.#renderer.stepsPerSecond / calmSeconds) ** 2, 1, maxHurry);
  }

  /** The step that hurried playback reaches some seconds after another. @type {(step: number, seconds: number) => number} */
  #later(step, seconds) {
    let reached = step;
    for (let left = seconds * this.#renderer.stepsPerSecond; left > 0 && reached < this.#scanned; reached++)
      left -= 1 / this.hurryAt(reached);
    return reached;
  }

  /** All that must be seen in the seconds from a step. @type {(step: number, seconds: number) => Rect | undefined} */
  #action(step, seconds) {
    return union(this.#focuses.slice(step, this.#later(step, seconds) + 1).filter((rect) => rect !== undefined));
  }

  /** @type {(step: number, shot: Shot | undefined) => Shot | undefined} */
  #plan(step, shot) {
    if (shot && step < shot.arrival) return shot;
    const [soon, to] = [this.#action(step, glideSeconds), this.#action(step, shotSeconds)];
    if (!to) return shot;
    if (shot && (!soon || covers(shot.to, soon)) && lengthOf(to) >= lengthOf(shot.to) * loosest) return shot;
    return { start: step, arrival: this.#later(step, glideSeconds), from: shot?.to ?? to, to };
  }

  /** The part of the board to show at a time, if the renderer says where its action is. @type {(time: number) => Rect | undefined} */
  shotAt(time) {
    this.#scan();
    const step = Math.min(Math.floor(time), this.#scanned - 1);
    for (let n = this.#shots.length; n <= step; n++) this.#shots.push(this.#plan(n, this.#shots[n - 1]));
    const shot = this.#shots[step];
    if (!shot) return undefined;
    const t = clamp((time - shot.start) / Math.max(shot.arrival - shot.start, 1), 0, 1);
    const blend = (/** @type {keyof Rect} */ key) =>
      t === 1 ? shot.to[key] : shot.from[key] + (shot.to[key] - shot.from[key]) * t * t * (3 - 2 * t);
    return { x: blend("x"), y: blend("y"), width: blend("width"), height: blend("height") };
  }
}
