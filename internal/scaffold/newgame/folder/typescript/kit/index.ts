// Makes a referee for bout of the classes in game.ts, house.ts and encoder.ts. You should not need to change it.

export { Bot, Encoder, type Heads, type Part } from "./bots.ts";
export * as t from "./declare.ts";
export { Random } from "./random.ts";
export { Refusal, type Result, State } from "./state.ts";
