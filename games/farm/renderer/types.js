// The shapes of positions and rules, and what the painters are handed.

/** @import { Context, Kit, Pen, Point, Scene, View } from "../../../internal/viewer/static/contract.d.ts" */

/**
 * @typedef {Point & { crop: string, owner: number, turnsLeft: number, value: number }} Crop
 * @typedef {Point & { crop: string, value: number, stolen?: boolean, doubled?: boolean }} Note
 * @typedef {Point & { money: number, item: string | null, upgrade: string | null,
 *   itemUse: Point & { turn: number } | null, seeds: Record<string, number>,
 *   harvested: { crop: string, value: number }[] }} Farmer
 * @typedef {{ turn: number, phase: string, farmers: Farmer[], crops: Crop[] }} Position
 * @typedef {Record<"width" | "height" | "grassRows" | "grocerWidth" | "turns" | "bandStart" | "bandPeriod"
 *   | "maxMovement" | "plantRadius" | "harvestRadius" | "protectionRadius" | "carryingCapacity" | "rainRadius"
 *   | "idolRadius" | "pesticideRadius" | "scarecrowRadius" | "coffeeMultiplier" | "backpackCapacity"
 *   | "scytheRadius" | "longerLegsMovement" | "seedAPultRadius" | "spyglassRadius", number>
 *   & Record<"growBeforeActions" | "permanentItems" | "weightlessSeeds", boolean>
 *   & { band: number[], crops: Record<string, { growthTime: number }> }} Rules
 * @typedef {{ seat: number, crops: Note[], earlier: Harvest | undefined }} Harvest The latest of a chain.
 * @typedef {Scene<Position, Harvest | undefined>} Moment
 * @typedef {Pick<View, "scale" | "visible" | "toStage">} Lens The main view, or a card's close-up.
 * @typedef {{ ctx: Context, kit: Kit, rules: Rules, players: string[], scene: Moment, lens: Lens }} Easel
 * @typedef {(pen: Pen) => void} Art
 */

export {};
