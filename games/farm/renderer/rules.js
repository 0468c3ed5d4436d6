// What the rules make of a position: soil, limits, items and growth.

/** @import { Point } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Crop, Farmer, Rules } from "./types.js" */

/** @type {(rules: Rules, turn: number) => number} */
export const bandRow = (rules, turn) => rules.bandStart + Math.floor((turn - 1) / rules.bandPeriod);

/** @type {(rules: Rules, y: number, turn: number) => { name: string, fertility: number }} */
export function soilOf(rules, y, turn) {
  const depth = bandRow(rules, turn) - y;
  if (y < rules.grassRows) return { name: "grass", fertility: 0 };
  if (depth < 0) return { name: "plain", fertility: 0 };
  if (depth >= rules.band.length) return { name: "infertile", fertility: 0 };
  return { name: "band", fertility: rules.band[depth] };
}

/** @type {(rules: Rules) => { first: number, middle: number, last: number }} */
export function grocerOf({ width, grocerWidth }) {
  const [middle, reach] = [width >> 1, grocerWidth >> 1];
  return { first: Math.max(middle - reach, 0), middle, last: Math.min(middle + reach, width - 1) };
}

/** Tells whether a farmer's thermos or drone works. @type {(rules: Rules, farmer: Farmer, item: string, turn: number) => boolean} */
export const works = (rules, { item: held, itemUse }, item, turn) =>
  held === item && itemUse !== null && (turn === itemUse.turn + 1 || (rules.permanentItems && turn > itemUse.turn));

/** @param {Rules} rules @param {Farmer} farmer @param {number} turn */
export function limitsOf(rules, farmer, turn) {
  const { upgrade } = farmer;
  const pace = upgrade === "longerLegs" ? rules.longerLegsMovement : rules.maxMovement;
  return {
    speed: pace * (works(rules, farmer, "coffeeThermos", turn) ? rules.coffeeMultiplier : 1),
    plantRadius: upgrade === "seedAPult" ? rules.seedAPultRadius : rules.plantRadius,
    harvestRadius: upgrade === "scythe" ? rules.scytheRadius : rules.harvestRadius,
    protectionRadius: upgrade === "spyglass" ? rules.spyglassRadius : rules.protectionRadius,
    capacity: upgrade === "backpack" ? rules.backpackCapacity : rules.carryingCapacity,
  };
}

/**
 * Gives the square of a used item, for as long as it counts: a scarecrow's for good, and another's until
 * the turn after it worked, so that a paused viewer still shows it.
 * @type {(rules: Rules, farmer: Farmer, turn: number) => (Point & { item: string, radius: number }) | undefined}
 */
export function areaOf(rules, { item, itemUse }, turn) {
  /** @type {Record<string, number>} */
  const radii = {
    rainTotem: rules.rainRadius,
    fertilityIdol: rules.idolRadius,
    pesticide: rules.pesticideRadius,
    scarecrow: rules.scarecrowRadius,
  };
  if (!item || !itemUse || !(item in radii)) return undefined;
  const last = itemUse.turn + (rules.growBeforeActions && item !== "pesticide" ? 2 : 1);
  return item === "scarecrow" || turn <= last ? { ...itemUse, item, radius: radii[item] } : undefined;
}

export const growthStages = 4;
export const withered = -1;

/** Gives `withered`, or 0 for a seedling up to `growthStages` when ripe. @type {(rules: Rules, crop: Crop, turn: number) => number} */
export function stageOf(rules, { crop, y, turnsLeft }, turn) {
  if (turnsLeft === 0) return soilOf(rules, y, turn).name === "infertile" ? withered : growthStages;
  return Math.max(Math.floor(growthStages * (1 - turnsLeft / rules.crops[crop].growthTime)), 0);
}

/** @type {(list: { value: number }[]) => number} */
export const worth = (list) => list.reduce((sum, { value }) => sum + value, 0);

/** @type {(rules: Rules) => Point} */
export const shopOf = (rules) => ({ x: grocerOf(rules).middle, y: -2.75 });
