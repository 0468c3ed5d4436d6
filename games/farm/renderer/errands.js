// What a person may ask of a farmer, and the moves and actions that carry it out.

/** @import { Point } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Crop, Farmer, Position, Rules } from "./types.js" */
import { grocerOf, soilOf } from "./rules.js";

/**
 * @typedef {Record<"price" | "growthTime" | "valuePerTurn" | "fertilitySensitivity", number>} Kind
 * @typedef {Omit<Rules, "crops"> & { crops: Record<string, Kind>, itemAndUpgrade: boolean }
 *   & Record<"loyaltyMinimum" | "loyaltyDiscount" | "rabbitsFootChance" | "pesticideLoss" | "idolMultiplier"
 *   | "rainGrowths", number>} AllRules
 * @typedef {Farmer & Record<"speed" | "plantRadius" | "harvestRadius" | "protectionRadius" | "capacity", number>
 *   & { drone: boolean, record: { spent: number } }} FarmerView
 * @typedef {Omit<Position, "farmers"> & { seat: number, farmers: FarmerView[] }} View
 * @typedef {{ item?: string, upgrade?: string, move?: Point, buy?: { crop: string, count: number }[],
 *   plant?: (Point & { crop: string })[], harvest?: Point[], useItem?: boolean }} Action
 * @typedef {{ kind: "walk", to: Point } | { kind: "sell" } | { kind: "buy", crop: string, count: number }
 *   | { kind: "plant", crop: string, tiles: Point[] } | { kind: "harvest", tiles: Point[] } | { kind: "item" }
 *   | { kind: "wait", until: number } | { kind: "done" }} Errand
 */

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);

/** @type {(rules: AllRules, tile: Point) => boolean} */
export const onField = ({ width, height }, { x, y }) => x >= 0 && y >= 0 && x < width && y < height;

/** @type {(view: View, tile: Point) => Crop | undefined} */
export const cropAt = ({ crops }, tile) => crops.find((crop) => distance(crop, tile) === 0);

/** @type {(rules: AllRules, from: Point) => Point} */
export function nearestGrocer(rules, { x }) {
  const { first, last } = grocerOf(rules);
  return { x: Math.min(Math.max(x, first), last), y: 0 };
}

/** @type {(rules: AllRules, view: View, tile: Point) => boolean} */
export function guarded(rules, { farmers, seat }, tile) {
  const other = farmers[1 - seat];
  const scarecrow = other.item === "scarecrow" && other.itemUse;
  const near = scarecrow && Math.max(Math.abs(scarecrow.x - tile.x), Math.abs(scarecrow.y - tile.y));
  return distance(other, tile) <= other.protectionRadius || (typeof near === "number" && near <= rules.scarecrowRadius);
}

/** @type {(farmer: Farmer) => number} */
export const seedCount = ({ seeds }) => Object.values(seeds).reduce((sum, count) => sum + count, 0);

/** @type {(rules: AllRules, farmer: FarmerView) => number} */
export const roomOf = (rules, farmer) =>
  farmer.capacity - farmer.harvested.length - (rules.weightlessSeeds ? 0 : seedCount(farmer));

/** @type {(rules: AllRules, farmer: FarmerView, crop: string, count: number) => number} */
export function costOf(rules, { upgrade, record }, crop, count) {
  const { price } = rules.crops[crop];
  if (upgrade !== "loyaltyCard" || price === 0) return price * count;
  const atFullPrice = Math.min(count, Math.ceil(Math.max(rules.loyaltyMinimum - record.spent, 0) / price));
  return price * atFullPrice + price * (count - atFullPrice) * (1 - rules.loyaltyDiscount);
}

/** The most seeds of a kind that the farmer can pay for and carry, once it has sold its harvest. @type {(rules: AllRules, farmer: FarmerView, crop: string) => number} */
export function mostSeeds(rules, farmer, crop) {
  const sold = farmer.drone ? [] : farmer.harvested;
  const money = sold.reduce((sum, { value }) => sum + value, farmer.money);
  let count = rules.weightlessSeeds ? farmer.capacity : roomOf(rules, farmer) + sold.length;
  while (count > 0 && costOf(rules, farmer, crop, count) > money) count--;
  return Math.max(count, 0);
}

/** What a crop planted on a row is worth when ripe, or 0 if it withers first. @type {(rules: AllRules, crop: string, y: number, planted: number) => number} */
export function ripeValue(rules, crop, y, planted) {
  const { growthTime, valuePerTurn, fertilitySensitivity: share } = rules.crops[crop];
  const first = planted + (rules.growBeforeActions ? 1 : 0);
  if (y < rules.grassRows || soilOf(rules, y, first + growthTime).name === "infertile") return 0;
  let value = 0;
  for (let turn = first; turn < first + growthTime; turn++)
    value += valuePerTurn * (1 - share + soilOf(rules, y, turn).fertility * share);
  return value;
}

/** The turn of the first action that the farmer could take within `reach` of a tile. @type {(view: View, tile: Point, reach: number) => number} */
export function arrival({ turn, phase, farmers, seat }, tile, reach) {
  const moves = Math.ceil(Math.max(distance(farmers[seat], tile) - reach, 0) / Math.max(farmers[seat].speed, 1));
  return turn + (phase === "move" ? Math.max(moves - 1, 0) : moves);
}

/** Says why no seed can go on a tile, guards aside, since they move. @type {(rules: AllRules, view: View, tile: Point) => string | undefined} */
export function plantingFault(rules, view, tile) {
  if (!onField(rules, tile)) return "That is off the field.";
  if (cropAt(view, tile)) return "Something grows there already.";
  const soil = soilOf(rules, tile.y, view.turn).name;
  if (soil === "grass") return "Nothing grows on grass.";
  return soil === "infertile" ? "The band has passed there, and left the soil barren." : undefined;
}

/** The tile that one move reaches on the way to another. @type {(farmer: FarmerView, to: Point) => Point} */
export function stride(farmer, to) {
  const share = Math.min(farmer.speed / (distance(farmer, to) || 1), 1);
  const across = Math.round((to.x - farmer.x) * share);
  const down = Math.min(Math.abs(to.y - farmer.y), farmer.speed - Math.abs(across));
  return { x: farmer.x + across, y: farmer.y + Math.sign(to.y - farmer.y) * down };
}

/** Heads for the tile from which most of some others are in reach, and of those the nearest. @type {(rules: AllRules, farmer: FarmerView, tiles: Point[], reach: number) => Point} */
function standFor(rules, farmer, tiles, reach) {
  let [best, merit] = [tiles[0], -Infinity];
  const span = Math.min(reach, 5);
  for (const tile of tiles) {
    for (let dx = -span; dx <= span; dx++) {
      for (let dy = Math.abs(dx) - span; dy <= span - Math.abs(dx); dy++) {
        const spot = { x: tile.x + dx, y: tile.y + dy };
        const far = distance(farmer, spot);
        const covered = tiles.filter((each) => distance(each, spot) <= reach).length;
        const score = covered - Math.max(Math.ceil(far / farmer.speed), 1) * tiles.length - far / 1000;
        if (onField(rules, spot) && score > merit) [best, merit] = [spot, score];
      }
    }
  }
  return stride(farmer, best);
}

/** @type {(tile: Point) => Point} */
const tileOf = ({ x, y }) => ({ x, y });

/**
 * Returns the next action of an errand, whose progress it notes, or else the reason to ask the person,
 * which is empty if the errand is simply done.
 * @type {(rules: AllRules, view: View, plan: { errand: Errand }) => Action | string}
 */
export function nextOf(rules, view, plan) {
  const { errand } = plan;
  const me = view.farmers[view.seat];
  const moving = view.phase === "move";
  const grocer = nearestGrocer(rules, me);
  /** @type {(to: Point) => Action} */
  const walk = (to) => (moving ? { move: stride(me, to) } : {});
  /** @type {(action: Action) => Action} */
  const last = (action) => {
    plan.errand = { kind: "done" };
    return action;
  };
  switch (errand.kind) {
    case "walk":
      return distance(me, errand.to) === 0 ? "" : walk(errand.to);
    case "sell":
      return me.harvested.length === 0 ? "" : walk(grocer);
    case "item":
      return moving ? walk(me) : last({ useItem: true });
    case "wait":
      return view.turn >= errand.until && moving ? "" : walk(me);
    case "buy": {
      if (me.drone && moving) return walk(me);
      const unsold = !me.drone && me.harvested.length > 0;
      if (moving || unsold || (!me.drone && distance(me, grocer) > 0)) return walk(grocer);
      const count = Math.min(errand.count, mostSeeds(rules, me, errand.crop));
      return count > 0
        ? last({ buy: [{ crop: errand.crop, count }] })
        : "You cannot pay for those seeds, or carry them.";
    }
    case "plant": {
      const { crop } = errand;
      errand.tiles = errand.tiles.filter((tile) => !plantingFault(rules, view, tile)).slice(0, me.seeds[crop]);
      const free = errand.tiles.filter((tile) => !guarded(rules, view, tile));
      if (free.length === 0) return errand.tiles.length > 0 ? "The other farmer guards the rest of those tiles." : "";
      if (moving) return { move: standFor(rules, me, free, me.plantRadius) };
      const plant = free.filter((tile) => distance(me, tile) <= me.plantRadius).map((tile) => ({ crop, ...tile }));
      return plant.length > 0 ? { plant } : {};
    }
    case "harvest": {
      const crops = errand.tiles.flatMap((tile) => cropAt(view, tile) ?? []);
      errand.tiles = crops.map(tileOf);
      const free = crops.filter((crop) => !guarded(rules, view, crop));
      if (free.length === 0) return crops.length > 0 ? "The other farmer guards the rest of those crops." : "";
      if (roomOf(rules, me) <= 0) return "Your hands are full. Sell, and come back for the rest.";
      const soonest = Math.min(...free.map(({ turnsLeft }) => turnsLeft));
      const first = free.filter(({ turnsLeft }) => turnsLeft === soonest);
      if (moving) return { move: standFor(rules, me, first, me.harvestRadius) };
      const near = first.filter((crop) => soonest === 0 && distance(me, crop) <= me.harvestRadius);
      return near.length > 0 ? { harvest: near.slice(0, roomOf(rules, me)).map(tileOf) } : {};
    }
    default:
      return "";
  }
}

/** Says what has happened between two views that a person would want to answer. @type {(rules: AllRules, before: View, view: View, errand: Errand) => string | undefined} */
export function alarm(rules, before, view, errand) {
  const [was, me] = [before.farmers[view.seat], view.farmers[view.seat]];
  const own = before.crops.filter(({ owner }) => owner === view.seat);
  const lost =
    own.filter((crop) => !cropAt(view, crop)).length - Math.max(me.harvested.length - was.harvested.length, 0);
  if (lost > 0) return "The other farmer is taking your crops!";
  if (view.turn === before.turn) return undefined;
  const spare = rules.turns - arrival(view, nearestGrocer(rules, me), 0);
  if (spare === 1 && me.harvested.length > 0 && errand.kind !== "sell") return "The season is ending: sell now.";
  if (errand.kind !== "wait") return undefined;
  if (own.some((crop) => crop.turnsLeft > 0 && cropAt(view, crop)?.turnsLeft === 0)) return "Your crops are ripe.";
  const best = Math.max(...rules.band);
  const reached = (/** @type {number} */ turn) => soilOf(rules, rules.grassRows, turn + 2).fertility === best;
  return reached(view.turn) && !reached(before.turn) ? "The best soil is about to reach the field." : undefined;
}
