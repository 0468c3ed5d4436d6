// @ts-check
// Breeds when two healthy creatures meet. The others walk to the nearest plant and graze.
// To do better: find paths round obstacles, seek out mates, or let carnivores hunt.

import { run } from "./protocol.js";

/** @import { Action, Creature, Order, Plant, View } from "./game.js" */
/** @import { Setup, Turn } from "./protocol.js" */
/** @typedef {{ x: number, y: number }} Square */

/** @type {(a: Square, b: Square) => number} */
const distance = (a, b) => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);

/** @type {(square: Square) => Square[]} */
const neighbours = ({ x, y }) => [
  { x: x + 1, y },
  { x: x - 1, y },
  { x, y: y + 1 },
  { x, y: y - 1 },
];

/** @type {(view: View, square: Square) => boolean} */
const isFree = (view, square) =>
  !view.creatures.some((creature) => distance(creature, square) === 0) &&
  !view.plants.some((plant) => distance(plant, square) === 0 && plant.size > 0);

/** Plays one match. Keep what you want to remember in this. */
class Bot {
  /** @param {Setup} setup */
  constructor(setup) {
    this.rules = setup.rules;
    // bout.toml explains these, and its values come first.
    this.breed = Math.max(setup.param("breed", 110), this.rules.healthPerBreed);
    this.waste = setup.param("waste", 0);
  }

  /**
   * @param {View} view
   * @param {Turn} turn
   * @returns {Action}
   */
  act(view, turn) {
    // Orders run one by one, so the view is kept up to date as each is given.
    const mine = view.creatures.filter((creature) => creature.owner === view.playerID);
    /** @type {Order[]} */
    const orders = [];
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

  /**
   * @param {Creature} creature
   * @returns {boolean}
   */
  fitToBreed(creature) {
    return creature.canBreed && creature.currentHealth > this.breed;
  }

  /**
   * @param {View} view
   * @param {Creature} me
   * @param {Plant} plant
   * @param {Order[]} orders
   */
  graze(view, me, plant, orders) {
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
