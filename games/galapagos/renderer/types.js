// The shapes of positions and rules, and what the painters are handed.

/** @import { Context, Kit, Match, Point, Scene, View } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { stats } from "./history.js" */
/** @import { Ink } from "./palette.js" */

/**
 * @typedef {Record<"mapWidth" | "mapHeight" | "turnLimit" | "minStat" | "maxStat" | "plantMaxSize", number>} Rules
 * @typedef {Record<(typeof stats)[number], number>} Stats
 * @typedef {Point & Stats & { owner: number, parentID: number }} Egg
 * @typedef {Egg & { id: number, currentHealth: number, maxHealth: number, movementLeft: number }} Creature
 * @typedef {Point & { id: number, size: number }} Plant
 * @typedef {{ turn: number, creatures: Creature[], plants: Plant[], eggs: Egg[] }} Position
 * @typedef {{ count: number, means: number[] }} Census
 * @typedef {Census & { history: Census[], hatched: number, kills: number, starved: number }} Tribe
 * @typedef {{ tribes: Tribe[], turned: Set<number> }} Memo `turned` holds those that face their own shore.
 * @typedef {Scene<Position, Memo>} Moment
 * @typedef {{ kit: Kit, match: Match<Rules>, scene: Moment, view: View }} Sight
 * @typedef {Sight & { ctx: Context, ink: Ink }} Frame
 */

export {};
