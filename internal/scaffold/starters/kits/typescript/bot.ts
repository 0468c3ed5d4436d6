// A bot that passes. The types of the view and the action are in game.ts.

import type { Action, Rules, View } from "./game.ts";
import { type Player, run, type Setup, type Turn } from "./protocol.ts";

/** Plays one match. Keep what you want to remember in this. */
class Bot implements Player {
  readonly rules: Rules;

  constructor(setup: Setup) {
    this.rules = setup.rules;
  }

  act(_view: View, _turn: Turn): Action | null {
    return null;
  }
}

await run((setup) => new Bot(setup));
