// Arrays and an action space, for training bots. The rulebook's "Learning" explains them.
// This file is optional: to go without, delete it and the feature "encoder" in game.toml.

import * as kit from "./kit/index.ts";
import { type Action, BARE, Direction, onFloor, type Rules, type Tile, towards, type View } from "./model.ts";

// How far the window reaches from the painter, and its width.
const SIGHT = 3;
const SIDE = 2 * SIGHT + 1;
const PLANES = ["own paint", "rival paint", "off the floor", "rival painter", "crate", "own balloon"] as const;
// Choice 0 of every head must pass.
const MOVES = [null, ...Direction.choices];

const share = (part: number, whole: number): number => Math.min(part / Math.max(whole, 1), 1);

export class Encoder extends kit.Encoder<Rules, View, Action> {
  parts(): kit.Part[] {
    return [
      { name: "self", shape: [5] },
      { name: "window", shape: [PLANES.length, SIDE, SIDE] },
    ];
  }

  heads(): kit.Heads[] {
    return [
      { name: "move", count: 1, choices: MOVES.length },
      { name: "drop", count: 1, choices: 2 },
    ];
  }

  /** Shows the floor from the seat's own side: around its painter, and by "own" and "rival". */
  observe(view: View): number[] {
    const [me, rules] = [view.painters[view.seat], this.rules];
    const window: number[] = Array(PLANES.length * SIDE * SIDE).fill(0);
    const mark = (plane: (typeof PLANES)[number], tile: Tile, value = 1): void => {
      const [x, y] = [tile.x - me.x + SIGHT, tile.y - me.y + SIGHT];
      if (0 <= x && x < SIDE && 0 <= y && y < SIDE) window[(PLANES.indexOf(plane) * SIDE + y) * SIDE + x] = value;
    };
    for (let y = me.y - SIGHT; y <= me.y + SIGHT; y++) {
      for (let x = me.x - SIGHT; x <= me.x + SIGHT; x++) {
        if (!onFloor(rules, { x, y })) mark("off the floor", { x, y });
        else if (view.floor[y][x] !== BARE)
          mark(view.floor[y][x] === view.seat ? "own paint" : "rival paint", { x, y });
      }
    }
    for (const painter of view.painters) if (painter !== me) mark("rival painter", painter);
    for (const crate of view.crates) mark("crate", crate);
    for (const balloon of view.balloons) mark("own balloon", balloon, share(balloon.fuse, rules.fuse));
    const place = [share(view.turn, rules.turns), share(me.x, rules.width), share(me.y, rules.height)];
    return [...place, share(me.soaked, rules.soak), share(view.carrying, 5), ...window];
  }

  mask(view: View): boolean[] {
    const me = view.painters[view.seat];
    const moves = Direction.choices.map((move) => me.soaked === 0 && onFloor(this.rules, towards(me, move)));
    return [true, ...moves, true, me.soaked === 0 && view.carrying > 0];
  }

  act(_view: View, choices: number[]): Action {
    return { move: MOVES[choices[0]], drop: choices[1] === 1 };
  }

  /** The reverse of act, so that a house bot can be a teacher. */
  imitate(_view: View, action: Action): number[] {
    return [MOVES.indexOf(action.move), Number(action.drop)];
  }
}
