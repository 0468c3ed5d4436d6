// Where creatures, plants and eggs are, part of the way through a step.

/** @import { Kit, Point } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Beat } from "./script.js" */
/** @import { Creature, Egg, Plant, Sight } from "./types.js" */
import { forward } from "./history.js";
import { ordersEnd, scriptOf } from "./script.js";
import { tau } from "./shapes.js";

/**
 * @typedef {"stand" | "stride" | "gather" | "gape"} Pose
 * @typedef {Point & { creature: Creature, health: number, facing: number, pose: Pose, lift: number, size: number }} Actor
 */

/** @type {(kit: Kit, path: number[], progress: number) => Point} */
export function alongPath(kit, path, progress) {
  const moves = path.length / 2 - 1;
  const move = Math.min(Math.floor(progress * moves), moves - 1);
  const part = progress * moves - move;
  const [x, y, toX, toY] = path.slice(2 * move, 2 * move + 4);
  return { x: kit.lerp(x, toX, part), y: kit.lerp(y, toY, part) };
}

/** Plays one beat of an actor's part, up to a progress from 0 to 1. @type {(kit: Kit, actor: Actor, beat: Beat, progress: number) => void} */
function act(kit, actor, { event: { type, data }, facing }, progress) {
  const swing = progress < 1 ? Math.sin(progress * Math.PI) : 0;
  const leads = data.id === actor.creature.id;
  if (leads) actor.facing = facing || actor.facing;
  if (type === "walk") {
    const paces = progress * (data.path.length / 2 - 1);
    Object.assign(actor, alongPath(kit, data.path, progress));
    if (swing) actor.pose = paces % 1 < 0.5 ? "stride" : "gather";
    actor.lift = swing && Math.abs(Math.sin(paces * Math.PI)) * 0.12;
  } else if (type === "breed") {
    actor.lift = swing * 0.25;
  } else if (type === "hatch") {
    actor.size = kit.ease(progress);
  } else if (type === "death") {
    actor.size = 0;
  } else if (type === "bite" && !leads) {
    actor.x += Math.sin(progress * 3 * tau) * swing * 0.1;
  } else if (type === "bite" || type === "graze") {
    const lunge = swing * (type === "bite" ? 0.5 : 0.3);
    actor.x = kit.lerp(actor.x, data.x, lunge);
    actor.y = kit.lerp(actor.y, data.y, lunge);
    if (swing && progress < 0.6) actor.pose = "gape";
  }
}

/** Says how far each creature of a stack stands from its square's centre. @type {(creatures: Creature[]) => Map<number, number>} */
function spreadStacks(creatures) {
  const [heights, shifts] = [new Map(), new Map()];
  for (const { id, x, y } of creatures) {
    const square = y * 1024 + x;
    const height = heights.get(square) ?? 0;
    if (height) shifts.set(id, Math.min(0.12 + 0.14 * height, 0.5));
    heights.set(square, height + 1);
  }
  return shifts;
}

/** @type {(sight: Sight) => Actor[]} */
export function actorsOf({ kit, scene }) {
  const { before, after, t } = scene;
  const { parts } = scriptOf(scene);
  const later = new Map(after.creatures.map((creature) => [creature.id, creature]));
  const [shiftsBefore, shiftsAfter] = [spreadStacks(before.creatures), spreadStacks(after.creatures)];
  const babies = t > ordersEnd ? after.creatures.filter(({ id }) => parts.get(id)?.[0].event.type === "hatch") : [];
  const actors = [...before.creatures, ...babies].map((creature) => {
    const { id, x, y, owner, currentHealth } = creature;
    const health = kit.lerp(currentHealth, later.get(id)?.currentHealth ?? 0, kit.ease(t));
    const facing = forward(owner) * (scene.beforeMemo.turned.has(id) ? -1 : 1);
    /** @type {Actor} */
    const actor = { creature, x, y, health, facing, pose: "stand", lift: 0, size: 1 };
    for (const beat of parts.get(id) ?? []) {
      if (t > beat.start) act(kit, actor, beat, kit.phase(t, beat.start, beat.end));
    }
    // The younger of a stack is drawn small, at its elder's feet.
    const shift = kit.lerp(shiftsBefore.get(id) ?? 0, shiftsAfter.get(id) ?? 0, kit.ease(t));
    return { ...actor, x: actor.x + shift, y: actor.y + shift * 0.7, size: actor.size * (1 - shift * 1.2) };
  });
  return actors.filter(({ size }) => size > 0);
}

/** @type {(sight: Sight) => (Point & { plant: Plant, size: number, shake: number })[]} */
export function plantsOf({ kit, scene }) {
  const { parts } = scriptOf(scene);
  return scene.before.plants.flatMap((plant) => {
    let [size, shake] = [plant.size, 0];
    for (const { event, start, end } of parts.get(plant.id) ?? []) {
      if (scene.t <= start) break;
      if (event.type === "trample") return [];
      const progress = kit.phase(scene.t, start, end);
      if (progress > 0.5) size--;
      shake += Math.sin(progress * 2 * tau) * 0.06;
    }
    return [{ plant, x: plant.x, y: plant.y, size, shake }];
  });
}

/** Eggs lie beside their parent, so that it does not hide them. @type {(sight: Sight) => (Point & { egg: Egg, size: number })[]} */
export function eggsOf({ kit, scene: { before, after, t } }) {
  const mover = before.turn % 2;
  const hatching = after === before ? 0 : kit.phase(t, ordersEnd, 1);
  const laid = after === before ? [] : after.eggs.filter(({ owner }) => owner === mover);
  return [
    ...before.eggs.map((egg) => ({ egg, size: 1 - hatching })),
    ...laid.map((egg) => ({ egg, size: kit.ease(kit.phase(t, 0.6, 0.9)) })),
  ]
    .filter(({ size }) => size > 0)
    .map(({ egg, size }) => ({ egg, size, x: egg.x + 0.3, y: egg.y + 0.25 }));
}
