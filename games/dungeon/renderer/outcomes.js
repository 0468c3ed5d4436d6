// What each adventurer did in a step, and what it was told to do.

/** @import { GameEvent, Point, Step } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Entity, Moment, Move, Position } from "./types.js" */
import { sameTile, tileOf } from "./tiles.js";

/** The events of a step that belong to the round in which it began. @type {(step: Step<Position>) => GameEvent[]} */
export function ownEvents({ events }) {
  const end = events.findIndex(({ type }) => type === "roundEnd");
  return end < 0 ? events : events.slice(0, end + 1);
}

/**
 * Says what an adventurer does in a step, and to which tile. It may be missing from `after`, having
 * escaped, died or been stranded by the round's end.
 * @type {(step: Step<Position>, one: Entity) => { kind: string, to: Point, dies: boolean }}
 */
export function outcomeOf(step, one) {
  const events = ownEvents(step);
  const about = events.filter(({ data }) => data?.id === one.id);
  const death = about.find(({ data }) => data.hp === 0);
  const dies = death !== undefined;
  const hit = events.find(({ type, data }) => type === "hit" && sameTile(tileOf(data.from), one));
  const touch = about.find(({ type }) => ["give", "heal", "escape", "bump"].includes(type));
  if (touch) return { kind: touch.type, to: tileOf(touch.data.to ?? touch.data.from), dies };
  if (hit) return { kind: "hit", to: tileOf(hit.data.at), dies };
  /** @type {Entity[]} */
  const left = events.find(({ type }) => type === "roundEnd")?.data.stranded ?? step.after.entities;
  const to = death ? tileOf(death.data.at) : (left.find(({ id }) => id === one.id) ?? one);
  return { kind: sameTile(to, one) ? "rest" : "walk", to, dies };
}

/** Finds the move that an adventurer's team gave it in its latest step. @type {(scene: Moment, one: Entity) => Move | undefined} */
export function moveOf(scene, one) {
  for (let back = 0; back < scene.before.order.length; back++) {
    const decision = scene.earlier(back)?.decisions[one.team];
    if (!decision) continue;
    const moves = decision.action?.moves;
    return Array.isArray(moves) ? moves.find((move) => move?.adventurerId === one.id) : undefined;
  }
  return undefined;
}
