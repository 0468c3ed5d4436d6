/** @import { Recording } from "./recording.js" */
import { clamp } from "./geometry.js";

/** Multiples of the game's natural speed. */
export const speeds = [0.125, 0.25, 0.5, 1, 2, 4, 8, 16, 32];

/** A single step is played at least this quickly, in steps a second. */
const slowestSingleStep = 4;
/** A tab that was hidden goes on from where it was. */
const maxFrameSeconds = 0.25;

/** The playhead. Time counts steps: at 7.5, step 7 is half played. */
export class Playback {
  time = 0;
  playing = false;
  speed = 1;
  stepsPerSecond = 4;
  /** A further multiple of the speed, while nothing happens. */
  hurry = 1;
  /** Where a paused playhead is gliding to. @type {number | undefined} */
  #restAt;
  /** A time that was sought before it had arrived. @type {number | undefined} */
  #awaited;
  /** @type {number | undefined} */
  #lastTick;
  #recording;
  #changed;

  /**
   * @param {Recording} recording
   * @param {() => void} changed
   */
  constructor(recording, changed) {
    this.#recording = recording;
    this.#changed = changed;
  }

  get #last() {
    return this.#recording.steps.length;
  }

  get step() {
    return Math.floor(this.time);
  }

  get atEnd() {
    return this.#recording.complete && this.time >= this.#last;
  }

  /** True while the playhead has somewhere to go that has arrived. */
  get moving() {
    return (this.playing || this.#restAt !== undefined) && this.time < this.#last;
  }

  get waiting() {
    return this.#awaited !== undefined;
  }

  /** @param {number} time */
  seek(time) {
    this.time = clamp(time, 0, this.#last);
    this.#awaited = time > this.#last && !this.#recording.complete ? time : undefined;
    this.#restAt = undefined;
    this.#changed();
  }

  play() {
    this.seek(this.atEnd ? 0 : this.time);
    this.playing = true;
  }

  /** Pauses once the step under way is over, so that the board shows a real position. */
  pause() {
    this.seek(this.time);
    this.playing = false;
    if (this.time > this.step) this.#restAt = this.step + 1;
  }

  toggle() {
    if (this.playing) this.pause();
    else this.play();
  }

  /** Pauses at a time. @param {number} time */
  stopAt(time) {
    this.playing = false;
    this.seek(time);
  }

  /** @param {number} steps */
  stepBy(steps) {
    const from = this.#restAt ?? (steps > 0 ? this.step : Math.ceil(this.time));
    const to = clamp(from + steps, 0, this.#last);
    const glides = steps === 1 && to > from && !matchMedia("(prefers-reduced-motion)").matches;
    this.stopAt(glides ? Math.max(from, this.time) : to);
    if (glides) this.#restAt = to;
  }

  /** @param {number} notches */
  changeSpeed(notches) {
    this.speed = speeds[clamp(speeds.indexOf(this.speed) + notches, 0, speeds.length - 1)];
    this.#changed();
  }

  /** Moves on to a frame's time. @param {number} now in milliseconds */
  tick(now) {
    if (this.#awaited !== undefined) {
      this.time = Math.min(this.#awaited, this.#last);
      if (this.time === this.#awaited || this.#recording.complete) this.#awaited = undefined;
    }
    if (this.moving) {
      const seconds = Math.min((now - (this.#lastTick ?? now)) / 1000, maxFrameSeconds);
      const natural = this.stepsPerSecond * this.speed;
      const rate = this.playing ? natural * this.hurry : Math.max(natural, slowestSingleStep);
      this.time = Math.min(this.time + seconds * rate, this.#restAt ?? this.#last);
    }
    if (this.time === this.#restAt) this.#restAt = undefined;
    if (this.atEnd) this.playing = false;
    this.#lastTick = this.moving ? now : undefined;
  }
}
