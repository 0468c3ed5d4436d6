// @ts-check
// Buys ducham fruit, or golden corn once it is rich, grows it in the band's best row, and sells it.
// To do better: plant more at a time, time the planting better, or harvest the other farmer's crops.

import { run } from "./protocol.js";

/** @import { Action, FarmerView, Planting, Tile, View } from "./game.js" */
/** @import { Setup, Turn } from "./protocol.js" */

/** @type {(a: Tile, b: Tile) => number} */
const distance = (a, b) => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);

/** @type {(n: number, limit: number) => number} */
const clamp = (n, limit) => Math.max(-limit, Math.min(limit, n));

/** @type {(me: FarmerView, goal: Tile) => Tile} */
const stepTowards = (me, goal) => {
  const dy = clamp(goal.y - me.y, me.speed);
  return { x: me.x + clamp(goal.x - me.x, me.speed - Math.abs(dy)), y: me.y + dy };
};

/** Plays one match. Keep what you want to remember in this. */
class Bot {
  /** @param {Setup} setup */
  constructor(setup) {
    this.rules = setup.rules;
    this.grocer = { x: Math.floor(this.rules.width / 2), y: 0 };
    // bout.toml explains these, and its values come first.
    this.cornFrom = Math.max(setup.param("cornFrom", 1500), this.rules.crops.goldenCorn.price);
    this.lastRows = setup.param("lastRows", 5);
    const aside = Math.min(setup.param("aside", 5), this.grocer.x - 1);
    this.column = this.grocer.x + aside * (2 * setup.seat - 1);
  }

  /**
   * @param {View} view
   * @param {Turn} turn
   * @returns {Action}
   */
  act(view, turn) {
    if (view.phase === "loadout") return { upgrade: "longerLegs" };
    const rules = this.rules;
    const [me, other] = [view.farmers[view.seat], view.farmers[1 - view.seat]];
    const mine = view.crops.filter((crop) => crop.owner === view.seat);
    const seeds = me.seeds.duchamFruit + me.seeds.goldenCorn;
    const golden = seeds > 0 ? me.seeds.goldenCorn > 0 : me.money >= this.cornFrom;
    const kind = golden ? "goldenCorn" : "duchamFruit";
    const bestRow = view.bandRow - rules.band.indexOf(Math.max(...rules.band));
    turn.metric("growing", mine.length);

    if (view.phase === "move") {
      let goal = this.grocer; // A move that ends there sells the harvest.
      if (mine.length > 0) goal = mine[Math.floor(mine.length / 2)];
      else if (seeds > 0) goal = { x: this.column, y: Math.min(bestRow, rules.height - 1) };
      turn.line(me.x, me.y, goal.x, goal.y);
      return { move: stepTowards(me, goal) };
    }

    /** @type {(tile: Tile, radius: number) => boolean} */
    const canReach = (tile, radius) => distance(me, tile) <= radius && distance(other, tile) > other.protectionRadius;

    const ripe = mine.filter((crop) => crop.turnsLeft === 0 && canReach(crop, me.harvestRadius));
    if (ripe.length > 0) return { harvest: ripe.map(({ x, y }) => ({ x, y })) };

    if (seeds > 0 && me.y === bestRow) {
      /** @type {Planting[]} */
      const plant = [];
      for (let x = 0; x < rules.width && plant.length < seeds; x++) {
        const tile = { x, y: bestRow };
        if (canReach(tile, me.plantRadius) && !view.crops.some((crop) => distance(crop, tile) === 0)) {
          plant.push({ crop: kind, ...tile });
        }
      }
      return { plant };
    }

    const inSeason = rules.grassRows <= bestRow && bestRow < rules.height - this.lastRows;
    if (inSeason && seeds === 0 && distance(me, this.grocer) === 0) {
      const affordable = Math.floor(me.money / rules.crops[kind].price);
      const count = Math.min(affordable, 2 * me.plantRadius + 1, me.capacity);
      if (count > 0) {
        turn.log("buying", count, "seeds");
        return { buy: [{ crop: kind, count }] };
      }
    }
    return {};
  }
}

await run((setup) => new Bot(setup));
