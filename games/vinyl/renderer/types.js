// The shapes of positions and rules, and what the painters are handed.

/** @import { Context, Kit, Match, Point, Scene, View } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Ink } from "./palette.js" */

/**
 * @typedef {"shipRadius" | "stationRadius" | "asteroidBaseRadius" | "asteroidRadiusScale"} Size
 * @typedef {Record<Size | "shipCapacity" | "startShield" | "maxSpeed" | "turns", number>} Rules
 * @typedef {Point & { vx: number, vy: number }} Body
 * @typedef {Record<"fuel" | "fuelCapacity" | "cargo" | "cargoCapacity" | "shield" | "heading", number>} Gauges
 * @typedef {{ thrust?: number, turn?: number, shield?: number }} Orders
 * @typedef {Body & Gauges & { number: number, name: string, docked: boolean, lastOrders: Orders }} Ship
 * @typedef {{ id: number, material: "vinyl" | "uranium", mass: number }} Lump
 * @typedef {Body & Lump} Asteroid
 * @typedef {{ name: string, message: string, station: Point & { name: string, vinyl: number }, ships: Ship[] }} Team
 * @typedef {{ phase: string, turn: number, teams: Team[], asteroids: Asteroid[] }} Position
 * @typedef {{ text: string, turn: number, spoken: boolean }} Message Either a bot's words or a note of ours.
 * @typedef {{ burnt: number, messages: Message[],
 *   losses: Record<number, { name: string, cause: string, turn: number }> }} TeamLog
 * @typedef {Scene<Position, TeamLog[]>} Moment
 * @typedef {{ kit: Kit, match: Match<Rules>, scene: Moment, view: View }} Sight
 * @typedef {Sight & { ctx: Context, ink: Ink }} Frame
 */

export {};
