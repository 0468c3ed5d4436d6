// The rules, in the order of rulebook.md. Rules, seed and actions fix a match: all chance comes from this.rng.

import { Refusal, type Result, State, t } from "./kit/index.ts";
import { Action, BARE, Balloon, distance, onFloor, Painter, Rules, splashed, Tile, towards, View } from "./model.ts";

/** All that changes in a match, secrets included. Replays store it, and the renderer draws it. */
const Position = t.object("Position", {
  turn: t.int(0, 2000).default(0),
  floor: t.list(t.list(t.int())),
  painters: t.list(Painter),
  carrying: t.list(t.int(0, 1_000_000)),
  crates: t.list(Tile).default([]),
  balloons: t.list(Balloon).default([]),
});

export class Game extends State({ Rules, View, Action, Position }) {
  start(): void {
    const { width, height } = this.rules;
    const [east, south] = [width - 1, height - 1];
    const [xs, ys] = [Array.of(0, east, east, 0), Array.of(0, south, 0, south)];
    this.floor = Array.from({ length: height }, () => Array(width).fill(BARE));
    this.painters = Array.from({ length: this.seats }, (_, seat) => ({ x: xs[seat], y: ys[seat], soaked: 0 }));
    this.carrying = this.painters.map(() => 1);
    this.paint();
    this.supply();
  }

  /** Every seat decides at once. For alternating turns, give one. */
  toAct(): number[] {
    return this.turn < this.rules.turns ? [...this.painters.keys()] : [];
  }

  /** The one place that decides what a seat may know. */
  view(seat: number): View {
    const { turn, floor, painters, crates } = this;
    const balloons = this.balloons.filter((balloon) => balloon.seat === seat);
    return { turn, seat, floor, painters, crates, carrying: this.carrying[seat], balloons };
  }

  step(actions: Action[]): void {
    for (const [seat, action] of actions.entries()) this.obey(seat, action);
    this.paint();
    this.burst();
    this.turn++;
    this.supply();
  }

  /** An illegal order is no error: it is ignored, and the bot is told why. */
  obey(seat: number, { move, drop }: Action): void {
    const painter = this.painters[seat];
    if (painter.soaked > 0) {
      painter.soaked--;
      if (move || drop) this.reject(seat, "you are soaked, and miss this turn");
      return;
    }
    if (drop && this.carrying[seat] === 0) {
      this.reject(seat, "you have no balloon", { field: "drop" });
    } else if (drop) {
      this.carrying[seat]--;
      this.balloons.push({ x: painter.x, y: painter.y, seat, fuse: this.rules.fuse });
    }
    const to = towards(painter, move);
    if (onFloor(this.rules, to)) Object.assign(painter, to);
    else this.reject(seat, "that is off the floor", { field: "move" });
  }

  /** A shared tile is skipped, so that no seat is favoured. */
  paint(): void {
    for (const [seat, painter] of this.painters.entries()) {
      const here = (tile: Tile): boolean => distance(tile, painter) === 0;
      if (painter.soaked > 0 || this.painters.filter(here).length > 1) continue;
      this.floor[painter.y][painter.x] = seat;
      if (this.crates.some(here)) this.carrying[seat]++;
      this.crates = this.crates.filter((crate) => !here(crate));
    }
  }

  burst(): void {
    for (const balloon of this.balloons) balloon.fuse--;
    const bursting = this.balloons.filter(({ fuse }) => fuse === 0);
    this.balloons = this.balloons.filter(({ fuse }) => fuse > 0);
    for (const balloon of bursting) {
      // Events tell the renderer what positions cannot. Bots never see them.
      this.emit("burst", balloon.seat, { data: { x: balloon.x, y: balloon.y } });
      const rivals = bursting.filter(({ seat }) => seat !== balloon.seat);
      for (const tile of splashed(this.rules, balloon)) {
        if (rivals.every((rival) => distance(rival, tile) > this.rules.splash)) {
          this.floor[tile.y][tile.x] = balloon.seat;
        }
      }
      for (const [seat, painter] of this.painters.entries()) {
        if (seat === balloon.seat || distance(painter, balloon) > this.rules.splash) continue;
        painter.soaked = this.rules.soak;
        this.emit("soak", seat, { headline: "is soaked" });
      }
    }
  }

  supply(): void {
    if (this.turn % this.rules.supply !== 0) return;
    const tile = { x: this.rng.below(this.rules.width), y: this.rng.below(this.rules.height) };
    if (this.crates.every((crate) => distance(crate, tile) > 0)) this.crates.push(tile);
  }

  /** The highest score ranks first. For a tie-break or an order of elimination, give rankBy too. */
  result(): Result {
    const scores = this.painters.map(() => 0);
    for (const row of this.floor) for (const paint of row) if (paint !== BARE) scores[paint]++;
    return { scores };
  }

  explain(): string {
    const [best, second] = this.result().scores.sort((a, b) => b - a);
    if (best === second) return `The best painters are level, on ${best} tiles.`;
    return `The most paint on the floor wins, by ${best} tiles to ${second}.`;
  }

  /** Refuses a loaded position on which step would fail. The kit has checked its types and ranges. */
  check(): void {
    const { rules, seats, floor, painters, carrying, crates, balloons } = this;
    if (floor.length !== rules.height || floor.some((row) => row.length !== rules.width)) {
      throw new Refusal(`floor needs ${rules.height} rows of ${rules.width} tiles`);
    }
    if (floor.flat().some((paint) => paint < BARE || paint >= seats)) {
      throw new Refusal("each tile of floor must be a seat or -1");
    }
    if (painters.length !== seats || carrying.length !== seats) {
      throw new Refusal("painters and carrying need one item for each seat");
    }
    if (![...painters, ...crates, ...balloons].every((tile) => onFloor(rules, tile))) {
      throw new Refusal("painters, crates and balloons must be on the floor");
    }
    if (balloons.some(({ seat }) => seat < 0 || seat >= seats)) throw new Refusal("balloons must belong to a seat");
  }
}
