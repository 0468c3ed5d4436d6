// @ts-check
// A bot that passes. The types of the view and the action are in game.js.

import { run } from "./protocol.js";

/** @import { Action, View } from "./game.js" */
/** @import { Setup, Turn } from "./protocol.js" */

/** Plays one match. Keep what you want to remember in this. */
class Bot {
  /** @param {Setup} setup */
  constructor(setup) {
    this.rules = setup.rules;
  }

  /**
   * @param {View} _view
   * @param {Turn} _turn
   * @returns {Action | null}
   */
  act(_view, _turn) {
    return null;
  }
}

await run((setup) => new Bot(setup));
