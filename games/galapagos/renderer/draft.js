// The orders of a turn as a person drafts them: what each would do, and the orders that serve a goal.

/** @import { Point } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Creature, Position, Rules, Stats } from "./types.js" */
import { stats } from "./history.js";

/**
 * @typedef {Rules & { statLimit: string } & Record<"healthPerMove" | "healthPerTurn" | "healthPerBreed" | "damageMul"
 *   | "healthPerHerbivorism" | "healthPerCarnivorism", number>} AllRules
 * @typedef {Creature & { canEat: boolean, canBreed: boolean }} Animal
 * @typedef {Omit<Position, "creatures"> & { creatures: Animal[] }} View
 * @typedef {{ type: "move" | "eat", id: number, x: number, y: number } | { type: "breed", id: number, mate: number }} Order
 * @typedef {{ kind: "walk", to: Point } | { kind: "graze", id?: number } | { kind: "hunt" | "mate", id: number }} Goal
 *   Grazing goes on to the nearest plant once the one with `id` is bare.
 */

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);

/** @type {(rules: AllRules, eater: Stats, victim: Stats) => number} */
export const damageOf = ({ damageMul }, eater, victim) => damageMul * Math.max(eater.carnivorism - victim.defense, 1);

/** Among equal stats, the earliest of these is picked. */
const precedence = /** @type {const} */ (["speed", "energy", "defense", "carnivorism", "herbivorism"]);

/** The rulebook's "The baby's stats". @type {(rules: AllRules, initiator: Stats, mate: Stats) => Stats} */
export function offspring({ statLimit, minStat, maxStat }, initiator, mate) {
  const average = /** @type {Stats} */ (
    Object.fromEntries(stats.map((stat) => [stat, Math.ceil((initiator[stat] + mate[stat]) / 2)]))
  );
  const baby = { ...average };
  for (const [parent, sign, limit] of /** @type {const} */ ([
    [initiator, 1, maxStat],
    [mate, -1, minStat],
  ])) {
    const ranked = precedence.toSorted((a, b) => sign * (parent[b] - parent[a]));
    const ring = [...stats, ...stats].slice(stats.indexOf(ranked[0]));
    const changed =
      statLimit === "nextBest"
        ? ranked.find((stat) => average[stat] !== limit)
        : ring.find((stat) => sign * baby[stat] < sign * limit);
    if (changed) baby[changed] += sign;
  }
  return baby;
}

const ways = [
  { x: 1, y: 0 },
  { x: -1, y: 0 },
  { x: 0, y: 1 },
  { x: 0, y: -1 },
];

/** A position part of the way through a turn's orders. */
export class Draft {
  /** @type {Order[]} */
  orders = [];

  /**
   * @param {AllRules} rules
   * @param {View} view
   * @param {Order[]} orders
   */
  constructor(rules, view, orders) {
    this.rules = rules;
    this.position = structuredClone(view);
    for (const order of orders) this.#apply(order);
  }

  /** @param {number | undefined} id */
  creature(id) {
    return this.position.creatures.find((creature) => creature.id === id);
  }

  /** The oldest, which is the one that a bite hits. @param {Point} square */
  creatureAt(square) {
    return this.position.creatures.find((creature) => distance(creature, square) === 0);
  }

  /** @param {Point} square */
  foodAt(square) {
    return this.position.plants.find((plant) => plant.size > 0 && distance(plant, square) === 0);
  }

  /** Carries out an order that is legal. @param {Order} order */
  #apply(order) {
    const { rules, position } = this;
    const one = /** @type {Animal} */ (this.creature(order.id));
    const heal = (/** @type {number} */ gain) => {
      one.currentHealth = Math.max(Math.min(one.currentHealth + gain, one.maxHealth), 1);
    };
    this.orders.push(order);
    if (order.type === "breed") {
      const mate = /** @type {Animal} */ (this.creature(order.mate));
      position.eggs.push({ x: one.x, y: one.y, owner: one.owner, parentID: one.id, ...offspring(rules, one, mate) });
      for (const parent of [one, mate]) {
        parent.currentHealth -= rules.healthPerBreed;
        Object.assign(parent, { movementLeft: 0, canEat: false, canBreed: false });
      }
    } else if (order.type === "move") {
      Object.assign(one, { x: order.x, y: order.y, movementLeft: one.movementLeft - 1 });
      one.currentHealth -= rules.healthPerMove;
      position.plants = position.plants.filter((plant) => distance(plant, order) > 0);
    } else {
      const [victim, plant] = [this.creatureAt(order), this.foodAt(order)];
      one.canEat = false;
      if (victim) victim.currentHealth -= damageOf(rules, one, victim);
      if (victim && victim.currentHealth <= 0) heal(rules.healthPerCarnivorism * one.carnivorism);
      if (!victim && plant) {
        plant.size--;
        heal(rules.healthPerHerbivorism * one.herbivorism);
      }
      position.creatures = position.creatures.filter(({ currentHealth }) => currentHealth > 0);
    }
  }

  /** The moves that a creature has left and would survive. @param {Animal} one */
  stamina({ movementLeft, currentHealth }) {
    return Math.min(movementLeft, Math.ceil(currentHealth / (this.rules.healthPerMove || 1e-9)) - 1);
  }

  /**
   * Lists the squares that a creature can walk to, nearest first, as far as `limit` moves. It keeps off bare
   * plants, which it would trample, unless one is `wanted`.
   * @typedef {Point & { moves: number, from?: Square }} Square
   * @type {(one: Animal, limit: number, wanted?: Point) => Generator<Square>}
   */
  *squares(one, limit, wanted) {
    const { mapWidth, mapHeight } = this.rules;
    const { creatures, plants } = this.position;
    const obstacles = [
      ...creatures,
      ...plants.filter((plant) => plant.size > 0 || !wanted || distance(plant, wanted) > 0),
    ];
    const closed = new Set(obstacles.map(({ x, y }) => y * mapWidth + x));
    /** @type {Square[]} */
    const queue = [{ x: one.x, y: one.y, moves: 0 }];
    for (const from of queue) {
      yield from;
      for (const way of from.moves < limit ? ways : []) {
        const [x, y] = [from.x + way.x, from.y + way.y];
        if (x < 0 || y < 0 || x >= mapWidth || y >= mapHeight || closed.has(y * mapWidth + x)) continue;
        closed.add(y * mapWidth + x);
        queue.push({ x, y, moves: from.moves + 1, from });
      }
    }
  }

  /** Finds the shortest walk that serves a goal, and what the goal is then beside. @type {(one: Animal, goal: Goal) => { path: Point[], target: Point } | undefined} */
  route(one, goal) {
    const food = this.position.plants.filter(({ size }) => size > 0);
    const named = goal.kind === "walk" ? goal.to : (this.creature(goal.id) ?? food.find(({ id }) => id === goal.id));
    const targets = named ? [named] : goal.kind === "graze" ? food : [];
    const gap = goal.kind === "walk" ? 0 : 1;
    for (const square of this.squares(one, Infinity, goal.kind === "walk" ? goal.to : undefined)) {
      const target = targets.find((each) => distance(each, square) === gap);
      if (!target) continue;
      const path = [];
      for (let at = square; at.from; at = at.from) path.unshift({ x: at.x, y: at.y });
      return { path, target };
    }
    return undefined;
  }

  /** Says why two creatures could not breed after the first has made some moves. @type {(one: Animal, mate: Animal, moves: number) => string | undefined} */
  breedingFault(one, mate, moves) {
    const { healthPerBreed, healthPerMove } = this.rules;
    const least = Math.min(one.currentHealth - moves * healthPerMove, mate.currentHealth);
    return least > healthPerBreed ? undefined : `Both need more than ${healthPerBreed} health. Feed them first.`;
  }

  /** Gives a creature this turn's orders for a goal, and reports whether the goal lasts. @type {(one: Animal, goal: Goal) => boolean} */
  pursue(one, goal) {
    const route = this.route(one, goal);
    if (!route) return goal.kind === "graze";
    const { id } = one;
    const moves = route.path.slice(0, Math.max(this.stamina(one), 0));
    for (const square of moves) this.#apply({ type: "move", id, ...square });
    if (moves.length < route.path.length) return true;
    if (goal.kind === "walk") return false;
    if (goal.kind === "mate") {
      const mate = /** @type {Animal} */ (this.creature(goal.id));
      if (this.breedingFault(one, mate, 0)) return false;
      if (!one.canBreed || !mate.canBreed) return true;
      this.#apply({ type: "breed", id, mate: mate.id });
      return false;
    }
    // A meal that it has no room for would only use the plant up.
    const meal = Math.min(this.rules.healthPerHerbivorism * one.herbivorism, one.maxHealth / 3);
    const hungry = goal.kind === "hunt" || one.maxHealth - one.currentHealth >= meal;
    if (one.canEat && hungry) this.#apply({ type: "eat", id, x: route.target.x, y: route.target.y });
    return goal.kind === "graze" || this.creature(goal.id) !== undefined;
  }
}
