// Answers bout's requests, each with the method of the same name.

import type { Bot, Encoder } from "./bots.ts";
import { int, list, number } from "./declare.ts";
import { Random } from "./random.ts";
import { type AnyTypes, checkSaved, Mistake } from "./schemas.ts";
import { Mismatch, type Shape } from "./shapes.ts";
import { type Base, log, Refusal } from "./state.ts";

type Game = Base<unknown, unknown, unknown>;
type Seated<T> = new (rules: unknown, seat: number, seats: number, seed: number) => T;

/** What game.ts, house.ts and encoder.ts export. */
export interface Authored {
  Game: (new (rules: unknown, seats: number, seed: number) => Game) & { types: AnyTypes };
  BOTS?: Record<string, Seated<Bot<unknown, unknown, unknown>>>;
  Encoder?: Seated<Encoder<unknown, unknown, unknown>>;
}

/** Has every key of the protocol, though each request has only its own. */
export interface Request {
  type: Exclude<keyof Referee, "answer">;
  id: number;
  ids: number[];
  from: number;
  name: string;
  rules: unknown;
  seat: number;
  seats: number;
  players: string[];
  seed: number;
  watch: boolean;
  view: unknown;
  position: unknown;
  action: unknown;
  actions: unknown[];
  choices: number[];
}

const [SEATS, SCORES] = [list(int()), list(number())];

/** Holds one of the author's values to its declaration. */
function output<T>(shape: Shape<T>, value: unknown, where: string, withDefaults = false): T {
  try {
    return shape.convert(value, withDefaults);
  } catch (error) {
    throw error instanceof Mismatch ? new Mistake(`${where}, ${error.describe()}`) : error;
  }
}

/** Reads a value that bout has not checked. */
function input<T>(shape: Shape<T>, value: unknown): T {
  try {
    return shape.convert(value, true);
  } catch (error) {
    throw error instanceof Mismatch ? new Refusal(error.describe()) : error;
  }
}

/** A misspelt key in a position would otherwise leave its field at the default, unnoticed. */
function refuseUnknownKeys(given: unknown, kept: unknown, path = ""): void {
  if (typeof given !== "object" || given === null) return;
  const known = kept as Record<string, unknown>;
  for (const [key, item] of Object.entries(given)) {
    const place = Array.isArray(given) ? `${path}[${key}]` : path ? `${path}.${key}` : key;
    if (!Object.hasOwn(known, key)) {
      throw new Refusal(`${place} is not a known key; choose from ${Object.keys(known).join(", ")}`);
    }
    refuseUnknownKeys(item, known[key], place);
  }
}

function ranks(keys: number[] | number[][]): number[] {
  const lists = Array.from(keys, (key: number | number[]) => [key].flat());
  // JavaScript would compare null as 0, and rank undefined and NaN first.
  for (const item of lists.flat()) {
    if (typeof item !== "number" || Number.isNaN(item)) {
      throw new Mistake(`game.ts: in what result() returned, rankBy must hold only numbers, not ${item}`);
    }
  }
  const ahead = (a: number[], b: number[]): boolean => {
    const first = a.findIndex((item, i) => item !== b[i]);
    return first >= 0 && a[first] > b[first];
  };
  return lists.map((key) => 1 + lists.filter((other) => ahead(other, key)).length);
}

export class Referee {
  readonly #authored: Authored;
  readonly #types: AnyTypes;
  readonly #folder: string;
  readonly #states: Record<number, Game> = {};
  readonly #bots: Record<number, Bot<unknown, unknown, unknown>> = {};
  readonly #encoders: Record<number, Encoder<unknown, unknown, unknown>> = {};
  readonly #observed: Record<number, unknown> = {};

  constructor(authored: Authored, folder: string) {
    this.#authored = authored;
    this.#types = authored.Game.types;
    this.#folder = folder;
  }

  answer(request: Request): object {
    const { type } = request;
    try {
      return { type, ...this[type](request) };
    } catch (error) {
      if (!(error instanceof Refusal && ["new", "load", "fromView"].includes(type))) throw error;
      return { type, refused: error.message || "the game gave no reason" };
    }
  }

  hello(): undefined {
    checkSaved(this.#types, this.#folder);
  }

  new({ id, rules, seats, seed }: Request): object {
    const state = new this.#authored.Game(this.#types.Rules.convert(rules, true), seats, seed);
    output(this.#types.Position, state, "game.ts: in the position after start()");
    return this.#keep(id, state);
  }

  step(request: Request): object {
    const state = this.#states[request.id];
    state[log] = { rejections: [], events: [] };
    state.step(request.actions.map((action) => this.#types.Action.convert(action ?? {}, true)));
    const { rejections, events } = state[log];
    const reply = { ...this.#status(state), rejections };
    return request.watch ? { ...reply, ...this.position(request), events } : reply;
  }

  view({ id, seat }: Request): object {
    return { view: this.#view(this.#states[id], seat) };
  }

  position({ id }: Pick<Request, "id">): { position: object } {
    return { position: output(this.#types.Position, this.#states[id], "game.ts: in the position") };
  }

  load({ id, position }: Request): object {
    const parts = input(this.#types.Position, position);
    refuseUnknownKeys(position, parts);
    const state = this.#with(this.#states[id], parts);
    state.check();
    return this.#keep(id, state);
  }

  fromView({ id, view, seed }: Request): object {
    // What the view does not give is as in a new match, whatever was played before.
    const state = new this.#authored.Game(this.#states[id].rules, this.#states[id].seats, seed);
    state.fromView(input(this.#types.View, view));
    state.check();
    return this.#keep(id, state);
  }

  copy({ id, from }: Request): undefined {
    this.#states[id] = this.#with(this.#states[from], this.position({ id: from }).position);
  }

  reseed({ id, seed }: Request): undefined {
    this.#states[id].rng = new Random(seed);
  }

  drop({ ids }: Request): undefined {
    for (const held of [this.#states, this.#bots, this.#encoders, this.#observed]) {
      for (const id of ids) delete held[id];
    }
  }

  bot(request: Request): undefined {
    const { BOTS = {} } = this.#authored;
    if (!Object.hasOwn(BOTS, request.name)) {
      throw new Mistake(`game.toml lists the house bot ${request.name}, which BOTS in house.ts lacks`);
    }
    this.#bots[request.id] = this.#seat(BOTS[request.name], request);
  }

  act({ id, view }: Request): object {
    const bot = this.#bots[id];
    const action = bot.act(this.#types.View.convert(view, true));
    return this.#action(action, `house.ts: in what ${bot.constructor.name}.act() returned`);
  }

  encoder(request: Request): object {
    const { Encoder } = this.#authored;
    if (!Encoder) throw new Mistake('game.toml has the feature "encoder", but no encoder.ts exports a class Encoder');
    const encoder = this.#seat(Encoder, request);
    this.#encoders[request.id] = encoder;
    return { observation: encoder.parts(), action: encoder.heads() };
  }

  observe({ id, view }: Request): object {
    const [encoder, seen] = [this.#encoders[id], this.#types.View.convert(view, true)];
    this.#observed[id] = seen;
    const observation = output(SCORES, Array.from(encoder.observe(seen)), "encoder.ts: in what observe() returned");
    return { observation, mask: encoder.mask(seen).map(Boolean) };
  }

  choose({ id, choices }: Request): object {
    const action = this.#encoders[id].act(this.#observed[id], choices);
    return this.#action(action, "encoder.ts: in what act() returned");
  }

  imitate({ id, action }: Request): object {
    return { choices: this.#encoders[id].imitate(this.#observed[id], this.#types.Action.convert(action ?? {}, true)) };
  }

  /** Gives the reply for one of the author's actions, in which a pass is null. */
  #action(given: unknown, where: string): object {
    const [action, pass] = [given, {}].map((value) => output(this.#types.Action, value, where, true));
    return { action: JSON.stringify(action) === JSON.stringify(pass) ? null : action };
  }

  #seat<T>(Class: Seated<T>, { rules, seat, players, seed }: Request): T {
    return new Class(this.#types.Rules.convert(rules, true), seat, players.length, seed);
  }

  /** Gives a state like this one, but in another position. */
  #with(state: Game, position: object): Game {
    const blank = Object.create(this.#authored.Game.prototype);
    return Object.preventExtensions(Object.assign(blank, state, position, { rng: state.rng.copy() }));
  }

  #keep(id: number, state: Game): object {
    const status = this.#status(state);
    this.#states[id] = state;
    return status;
  }

  #view(state: Game, seat: number): unknown {
    return output(this.#types.View, state.view(seat), "game.ts: in what view() returned");
  }

  #status(state: Game): object {
    const toAct = output(SEATS, state.toAct(), "game.ts: in what toAct() returned");
    const result = state.result();
    const scores = output(SCORES, result?.scores, "game.ts: in the scores that result() returned");
    return {
      toAct,
      views: toAct.map((seat) => this.#view(state, seat)),
      scores,
      ranks: ranks(result.rankBy ?? scores),
      achievements: result.achievements,
      why: toAct.length === 0 ? state.explain() : undefined,
    };
  }
}
