// A step's script: its events, given times.

/** @import { GameEvent, Step } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Moment, Position } from "./types.js" */

/**
 * @typedef {{ event: GameEvent, start: number, end: number, facing: number }} Beat
 * @typedef {{ beats: Beat[], parts: Map<number, Beat[]>, killers: number[] }} Script `parts` is by creature or plant.
 */

/** The share of a step that its orders take. The upkeep has the rest. */
export const ordersEnd = 0.85;
/** @type {WeakMap<GameEvent[], Script>} */
const scripts = new WeakMap();

/** @type {(step: Step<Position>) => Script} */
export function scriptOf(step) {
  const script = scripts.get(step.events) ?? writeScript(step);
  scripts.set(step.events, script);
  return script;
}

/** Lets creatures act at once, but each after whatever last involved it or its target. @type {typeof scriptOf} */
function writeScript({ before, events }) {
  const cast = new Map(before.creatures.map(({ id, x, owner }) => [id, { x, owner }]));
  /** @type {Script} */
  const script = { beats: [], parts: new Map(), killers: [] };
  const isUpkeep = (/** @type {GameEvent} */ { type, data }) => type === "hatch" || data.cause === "hunger";
  let length = 1;
  for (const event of events) {
    const { type, seat, data } = event;
    if (type === "talk") continue;
    const ids = [data.id, data.victim ?? data.mate ?? data.plant].filter((id) => id !== undefined);
    const start = Math.max(...ids.map((id) => script.parts.get(id)?.at(-1)?.end ?? 0));
    const span = type === "walk" ? Math.sqrt(data.path.length / 2) : type === "death" || type === "trample" ? 0 : 1.2;
    const actor = cast.get(data.id) ?? { x: data.x, owner: seat };
    const x = type === "walk" ? data.path.at(-2) : type === "breed" ? (cast.get(data.mate)?.x ?? data.x) : data.x;
    const beat = { event, start, end: start + span, facing: Math.sign(x - actor.x) };
    if (type === "walk") actor.x = x;
    if (data.cause === "bite" && script.beats.at(-1)?.event.seat !== seat) script.killers.push(1 - seat);
    if (!isUpkeep(event)) length = Math.max(length, beat.end);
    script.beats.push(beat);
    for (const id of ids) script.parts.get(id)?.push(beat) ?? script.parts.set(id, [beat]);
  }
  for (const beat of script.beats) {
    const upkeep = isUpkeep(beat.event);
    beat.start = upkeep ? ordersEnd : (beat.start / length) * ordersEnd;
    beat.end = upkeep ? (beat.event.type === "hatch" ? 1 : ordersEnd) : (beat.end / length) * ordersEnd;
  }
  return script;
}

/** Visits the beats that began within some steps. @type {(scene: Moment, steps: number, visit: (beat: Beat, age: number) => void) => void} */
export function eachRecentBeat(scene, steps, visit) {
  for (let back = Math.ceil(steps); back >= 0; back--) {
    const step = scene.earlier(back);
    for (const beat of step ? scriptOf(step).beats : []) {
      const age = back + scene.t - beat.start;
      if (age > 0 && age < steps) visit(beat, age);
    }
  }
}
