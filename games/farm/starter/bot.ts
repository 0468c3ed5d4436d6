// Buys ducham fruit, grows it in the best row of the band, and carries it back to sell.
// To do better: plant more at a time, move on to golden corn, or harvest the other farmer's crops.

import type { Action, FarmerView, Planting, Rules, Tile, View } from "./game.ts";
import { type Player, run, type Setup, type Turn } from "./protocol.ts";

// A batch bought when the best row is this near the bottom would wither or come home too late.
const LAST_ROWS = 5;

const distance = (a: Tile, b: Tile): number => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);

const clamp = (n: number, limit: number): number => Math.max(-limit, Math.min(limit, n));

function stepTowards(me: FarmerView, goal: Tile): Tile {
  const dy = clamp(goal.y - me.y, me.speed);
  return { x: me.x + clamp(goal.x - me.x, me.speed - Math.abs(dy)), y: me.y + dy };
}

/** Plays one match. Keep what you want to remember in this. */
class Bot implements Player {
  readonly rules: Rules;
  readonly grocer: Tile;
  readonly column: number;

  constructor(setup: Setup) {
    this.rules = setup.rules;
    this.grocer = { x: Math.floor(this.rules.width / 2), y: 0 };
    this.column = Math.floor((this.rules.width * (1 + setup.seat)) / 3);
  }

  act(view: View, turn: Turn): Action {
    if (view.phase === "loadout") return { upgrade: "longerLegs" };
    const rules = this.rules;
    const [me, other] = [view.farmers[view.seat], view.farmers[1 - view.seat]];
    const mine = view.crops.filter((crop) => crop.owner === view.seat);
    const seeds = me.seeds.duchamFruit;
    const bestRow = view.bandRow - rules.band.indexOf(Math.max(...rules.band));

    if (view.phase === "move") {
      let goal = this.grocer; // A move that ends there sells the harvest.
      if (mine.length > 0) goal = mine[Math.floor(mine.length / 2)];
      else if (seeds > 0) goal = { x: this.column, y: Math.min(bestRow, rules.height - 1) };
      turn.line(me.x, me.y, goal.x, goal.y);
      return { move: stepTowards(me, goal) };
    }

    const canReach = (tile: Tile, radius: number): boolean =>
      distance(me, tile) <= radius && distance(other, tile) > other.protectionRadius;

    const ripe = mine.filter((crop) => crop.turnsLeft === 0 && canReach(crop, me.harvestRadius));
    if (ripe.length > 0) return { harvest: ripe.map(({ x, y }) => ({ x, y })) };

    if (seeds > 0 && me.y === bestRow) {
      const plant: Planting[] = [];
      for (let x = 0; x < rules.width && plant.length < seeds; x++) {
        const tile = { x, y: bestRow };
        if (canReach(tile, me.plantRadius) && !view.crops.some((crop) => distance(crop, tile) === 0)) {
          plant.push({ crop: "duchamFruit", ...tile });
        }
      }
      return { plant };
    }

    const inSeason = rules.grassRows <= bestRow && bestRow < rules.height - LAST_ROWS;
    if (inSeason && seeds === 0 && distance(me, this.grocer) === 0) {
      const affordable = Math.floor(me.money / rules.crops.duchamFruit.price);
      const count = Math.min(affordable, 2 * me.plantRadius + 1, me.capacity);
      if (count > 0) {
        turn.log("buying", count, "seeds");
        return { buy: [{ crop: "duchamFruit", count }] };
      }
    }
    return {};
  }
}

await run((setup) => new Bot(setup));
