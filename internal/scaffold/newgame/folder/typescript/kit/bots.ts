// What house bots and an encoder are made from. Each serves one seat of one match, and may remember what it sees.

import { Random } from "./random.ts";

class Seat<R> {
  readonly rules: R;
  readonly seat: number;
  readonly seats: number;
  readonly rng: Random;

  constructor(rules: R, seat: number, seats: number, seed = 0) {
    this.rules = rules;
    this.seat = seat;
    this.seats = seats;
    this.rng = new Random(seed);
  }
}

export abstract class Bot<R, V, A> extends Seat<R> {
  /** Decides one step, where {} passes. The view is a copy, which the bot may change. */
  abstract act(view: V): Partial<A>;
}

/** A named stretch of an observation. The last dimension varies fastest. */
export interface Part {
  name: string;
  shape: number[];
}

/** A named run of like heads, each of which makes one choice. Choice 0 is always allowed, and passes. */
export interface Heads {
  name: string;
  count: number;
  choices: number;
  /** May name a part of the observation that has a row for each of these heads. */
  of?: string;
}

export abstract class Encoder<R, V, A> extends Seat<R> {
  /** Describes the observation. It depends only on the rules and the number of seats. */
  abstract parts(): Part[];
  /** Describes the choices, likewise. */
  abstract heads(): Heads[];
  /** Gives the parts one after another, as numbers from -1 to 1. */
  abstract observe(view: V): ArrayLike<number>;
  /** Says of each choice of each head, one after another, whether it is allowed. */
  abstract mask(view: V): boolean[];
  /** Makes an action of one choice for each head. */
  abstract act(view: V, choices: number[]): Partial<A>;
  /** Gives the choices that come nearest to an action. */
  abstract imitate(view: V, action: A): number[];
}
