// The shapes of positions and rules, and what the painters are handed.

/** @import { Context, Kit, Pen, Point, Scene, View } from "../../../internal/viewer/static/contract.d.ts" */

/**
 * @typedef {Point & { type: string, id: number, team: number, hp: number, gold: number }} Entity
 *   It has only the fields of its type, and an unused spawner's team is null.
 * @typedef {{ map: string[], round: number, turn: number, order: number[], active: number | null,
 *   teamsGold: number[], entities: Entity[], corruption: [number, number][] }} Position
 * @typedef {Record<"nbRounds" | "adventurerHp" | "adventurerBaseCost" | "visionLength" | "corruptionStartAt"
 *   | "corruptionSpreadSpeed" | "corruptionDamage" | "portalHp" | "chestHp" | "vaseHp" | "doorHp" | "maxTurns",
 *   number>} Rules
 * @typedef {{ posts: string, tiles: Uint8Array }} Knowledge A team's `unknown`, `remembered` or `seen` for each tile.
 * @typedef {{ round: number, began: number, teams: Knowledge[], facing: Map<number, number> }} Memo
 * @typedef {Scene<Position, Memo>} Moment
 * @typedef {{ adventurerId: number, direction: string, reason?: string }} Move
 * @typedef {{ ctx: Context, kit: Kit, rules: Rules, players: string[], scene: Moment, view: View,
 *   shows: (tile: Point) => boolean }} Easel `shows` is false for a tile in the fog.
 * @typedef {(pen: Pen) => void} Art
 */

export {};
