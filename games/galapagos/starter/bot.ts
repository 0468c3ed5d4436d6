// Breeds when two healthy creatures meet. The others walk to the nearest plant and graze.
// To do better: find paths round obstacles, seek out mates, or let carnivores hunt.

import type { Action, Creature, Order, Plant, Rules, View } from "./game.ts";
import { type Player, run, type Setup, type Turn } from "./protocol.ts";

type Square = { x: number; y: number };

const distance = (a: Square, b: Square): number => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);

const neighbours = ({ x, y }: Square): Square[] => [
  { x: x + 1, y },
  { x: x - 1, y },
  { x, y: y + 1 },
  { x, y: y - 1 },
];

const isFree = (view: View, square: Square): boolean =>
  !view.creatures.some((creature) => distance(creature, square) === 0) &&
  !view.plants.some((plant) => distance(plant, square) === 0 && plant.size > 0);

/** Plays one match. Keep what you want to remember in this. */
class Bot implements Player {
  readonly rules: Rules;
  readonly breed: number;
  readonly waste: number;

  constructor(setup: Setup) {
    this.rules = setup.rules;
    // bout.toml explains these, and its values come first.
    this.breed = Math.max(setup.param("breed", 110), this.rules.healthPerBreed);
    this.waste = setup.param("waste", 0);
  }

  act(view: View, turn: Turn): Action {
    // Orders run one by one, so the view is kept up to date as each is given.
    const mine = view.creatures.filter((creature) => creature.owner === view.playerID);
    const orders: Order[] = [];
    for (const me of mine) {
      for (const mate of mine) {
        if (distance(me, mate) === 1 && this.fitToBreed(me) && this.fitToBreed(mate)) {
          turn.log(me.id, "breeds with", mate.id);
          orders.push({ type: "breed", id: me.id, mate: mate.id });
          for (const parent of [me, mate]) Object.assign(parent, { canBreed: false, canEat: false, movementLeft: 0 });
        }
      }
    }
    turn.metric("fit", mine.filter((creature) => this.fitToBreed(creature)).length);
    for (const me of mine) {
      const food = view.plants.filter((plant) => plant.size > 0);
      if (food.length === 0) break;
      const plant = food.reduce((best, next) => (distance(me, next) < distance(me, best) ? next : best));
      turn.line(me.x, me.y, plant.x, plant.y);
      this.graze(view, me, plant, orders);
    }
    return { orders };
  }

  fitToBreed(creature: Creature): boolean {
    return creature.canBreed && creature.currentHealth > this.breed;
  }

  graze(view: View, me: Creature, plant: Plant, orders: Order[]): void {
    for (; me.movementLeft > 0 && me.currentHealth > this.rules.healthPerMove; me.movementLeft--) {
      const step = neighbours(me).find((next) => distance(next, plant) < distance(me, plant) && isFree(view, next));
      if (!step) break;
      orders.push({ type: "move", id: me.id, ...step });
      Object.assign(me, step);
      me.currentHealth -= this.rules.healthPerMove;
    }
    const hungry = me.currentHealth + this.rules.healthPerHerbivorism * me.herbivorism <= me.maxHealth + this.waste;
    if (hungry && me.canEat && distance(me, plant) === 1) {
      orders.push({ type: "eat", id: me.id, x: plant.x, y: plant.y });
      plant.size--;
    }
  }
}

await run((setup) => new Bot(setup));
