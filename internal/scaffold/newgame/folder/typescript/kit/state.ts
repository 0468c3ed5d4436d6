// What a game is made from.

import type { Fields, ObjectShape, Values } from "./declare.ts";
import { Random } from "./random.ts";

/** Throw it from start for rules that cannot be played, and from check or fromView for a bad position. */
export class Refusal extends Error {}

/** The standings, each list by seat. */
export interface Result {
  scores: number[];
  /**
   * The greatest ranks first, and equal ones share a rank. Lists are compared item by item, so later items break ties.
   * By default, the scores.
   */
  rankBy?: number[] | number[][];
  /** Ids from game.toml. */
  achievements?: string[][];
}

export interface Types<R extends Fields, V extends Fields, A extends Fields, P extends Fields> {
  Rules: ObjectShape<R>;
  View: ObjectShape<V>;
  Action: ObjectShape<A>;
  Position: ObjectShape<P>;
}

/** What a step has to say beside the new position. */
export const log = Symbol("log");

export abstract class Base<R, V, A> {
  readonly rules: R;
  readonly seats: number;
  rng: Random;
  [log]: { rejections: object[]; events: object[] } = { rejections: [], events: [] };

  constructor(rules: R, seats: number, seed: number) {
    this.rules = rules;
    this.seats = seats;
    this.rng = new Random(seed);
  }

  /** Sets up the opening position. */
  abstract start(): void;
  /** Lists the seats that decide now, in rising order: none once the match is over. */
  abstract toAct(): number[];
  /** Gives what a seat may know. It may share lists and objects with the position. */
  abstract view(seat: number): V;
  /** Plays one action for each seat. A seat that passes, or was not to act, has an action of defaults. */
  abstract step(actions: A[]): void;
  /** Gives the standings if the match ended now. */
  abstract result(): Result;

  /** Says, once the match is over, what put the winner first. It names no player. */
  explain(): string {
    return "";
  }

  /** Throws a Refusal if a position that has just been loaded cannot be played. */
  check(): void {}

  /** Sets the position that a view implies, in a game that hides nothing. */
  fromView(_view: V): void {
    throw new Error('game.toml has the feature "fromView", but Game has no method fromView');
  }

  /** Tells a bot why its action was ignored, or one field of it, or one item of a list. */
  reject(seat: number, reason: string, where: { field?: string; index?: number } = {}): void {
    this[log].rejections.push({ seat, reason, ...where });
  }

  /** Records an event for the renderer. A headline follows the player's name, and marks the timeline. */
  emit(type: string, seat?: number, { data, headline }: { data?: unknown; headline?: string } = {}): void {
    this[log].events.push(JSON.parse(JSON.stringify({ type, seat, data, headline })));
  }
}

/** Gives the base of a game's class, whose properties are the fields of Position. It can have no others. */
export function State<R extends Fields, V extends Fields, A extends Fields, P extends Fields>(
  types: Types<R, V, A, P>,
): abstract new (
  rules: Values<R>,
  seats: number,
  seed?: number,
) => Base<Values<R>, Values<V>, Values<A>> & Values<P> {
  for (const [name, { fields }] of Object.entries({ Rules: types.Rules, Action: types.Action })) {
    const lacking = Object.keys(fields).find((key) => fields[key].notes.fallback === undefined);
    if (lacking) throw new TypeError(`${name}.${lacking} needs a default`);
  }
  for (const [key, { notes }] of Object.entries(types.Position.fields)) {
    if (notes.mark) throw new TypeError(`${notes.mark}() would not hide ${key}: a replay shows the whole position`);
  }

  abstract class Declared extends Base<Values<R>, Values<V>, Values<A>> {
    static readonly types = types;

    constructor(rules: Values<R>, seats: number, seed = 0) {
      super(rules, seats, seed);
      for (const [key, field] of Object.entries(types.Position.fields)) {
        if (key in this) throw new TypeError(`Game already has a ${key}; give that part of Position another name`);
        const value = field.notes.fallback === undefined ? undefined : field.convert(undefined, true);
        Object.assign(this, { [key]: value });
      }
      Object.preventExtensions(this);
      this.start();
    }
  }
  return Declared as never;
}
