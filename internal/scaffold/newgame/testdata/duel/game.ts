// Uses every kind of declaration, and what the template does not: eliminations, achievements and fromView.

import { Refusal, type Result, State, t } from "./kit/index.ts";

const Rules = t.object("Rules", {
  lives: t.int(0, 9).default(2).doc("at the start"),
  luck: t.number(0, 1).default(0.5).secret(),
});
const Shot = t.object("Shot", { target: t.int(0, 7), power: t.int(0, 3).default(1) });
const Action = t.object("Action", {
  shots: t.list(Shot, 0, 2).default([]),
  stance: t.choice("ActionStance", ["low", "high"]).optional(),
  guard: t.int().optional(),
  note: t.string(0, 20).default("").private(),
});
const Fighter = t.object("Fighter", { lives: t.int(), out: t.int().optional() });
const Planner = t.object("Planner", { ...Fighter.fields, plan: t.string().default("hidden") });
const View = t.object("View", {
  turn: t.int(),
  fighters: t.list(Fighter),
  hits: t.record(t.int()),
  wind: t.list(t.number(), 2, 2),
});
const Position = t.object("Position", {
  turn: t.int().default(0),
  fighters: t.list(Planner),
  hits: t.record(t.int()).default({}),
});

export class Game extends State({ Rules, View, Action, Position }) {
  start(): void {
    if (this.rules.lives === 0) throw new Refusal("nobody can play with no lives");
    this.fighters = Array.from({ length: this.seats }, () => ({ lives: this.rules.lives, out: null, plan: "hidden" }));
  }

  toAct(): number[] {
    const alive = [...this.fighters.keys()].filter((seat) => this.fighters[seat].out === null);
    return alive.length > 1 && this.turn < 5 ? alive : [];
  }

  view(): t.Of<typeof View> {
    return { ...this, wind: [0.5, 1] };
  }

  fromView({ turn, hits, fighters }: t.Of<typeof View>): void {
    Object.assign(this, { turn, hits, fighters: fighters.map((fighter) => ({ ...fighter, plan: "hidden" })) });
  }

  step(actions: t.Of<typeof Action>[]): void {
    for (const [seat, { shots }] of actions.entries()) {
      for (const [index, { target, power }] of shots.entries()) {
        if (target >= this.seats) {
          this.reject(seat, "nobody is there", { field: "shots", index });
          continue;
        }
        this.fighters[target].lives -= power;
        this.hits[seat] = (this.hits[seat] ?? 0) + 1;
      }
    }
    for (const fighter of this.fighters) if (fighter.lives <= 0) fighter.out ??= this.turn;
    this.turn++;
  }

  result(): Result {
    const scores = this.fighters.map((_, seat) => this.hits[seat] ?? 0);
    const rankBy = this.fighters.map(({ out }, seat) => [out ?? this.turn, scores[seat]]);
    return { scores, rankBy, achievements: scores.map((score) => (score > 1 ? ["sniper"] : [])) };
  }
}
