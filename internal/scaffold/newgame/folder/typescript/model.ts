// What bots are told, and what they answer. Each declaration gives both a TypeScript type and a schema, from which
// the starters' types come. After a change, run: node kit/start.js schemas

import { t } from "./kit/index.ts";

export const Direction = t.choice("Direction", ["north", "east", "south", "west"]);
export type Direction = t.Of<typeof Direction>;

export const Tile = t.object("Tile", {
  x: t.int().doc("from 0 in the west"),
  y: t.int().doc("from 0 in the north"),
});
export type Tile = t.Of<typeof Tile>;

export const Painter = t.object("Painter", {
  ...Tile.fields,
  soaked: t.int(0, 100).default(0).doc("turns that it must still miss"),
});

export const Balloon = t.object("Balloon", {
  ...Tile.fields,
  seat: t.int().doc("who dropped it"),
  fuse: t.int(1, 100).doc("turns until it bursts; 1 is at the end of this one"),
});

/** The defaults are the preset "standard". game.toml has the others. */
export const Rules = t.object("Rules", {
  width: t.int(2, 64).default(17).doc("columns of tiles"),
  height: t.int(2, 64).default(11).doc("rows of tiles"),
  turns: t.int(1, 2000).default(150).doc("turns in a match"),
  supply: t.int(1, 2000).default(6).doc("turns from one crate to the next"),
  fuse: t.int(1, 100).default(4).doc("turns until a balloon bursts, counting that of its drop"),
  splash: t.int(0, 10).default(2).doc("how many moves away a burst reaches"),
  soak: t.int(0, 100).default(3).doc("turns that a rival in a burst misses"),
});
export type Rules = t.Of<typeof Rules>;

export const View = t.object("View", {
  turn: t.int().doc("turns played so far"),
  seat: t.int().doc("your place in painters, and your paint's number in floor"),
  floor: t.list(t.list(t.int())).doc("floor[y][x] is the seat whose paint covers that tile, or -1"),
  painters: t.list(Painter).doc("by seat"),
  crates: t.list(Tile).doc("each holds a balloon"),
  carrying: t.int().doc("balloons in your hands"),
  balloons: t.list(Balloon).doc("those that you have dropped; your rivals' are hidden"),
});
export type View = t.Of<typeof View>;

/** The action of nothing but defaults passes, so every field has one. */
export const Action = t.object("Action", {
  move: Direction.optional().doc("leave it out to stay"),
  drop: t.boolean().default(false).doc("leave a balloon on your tile, before the move"),
});
export type Action = t.Of<typeof Action>;

export const BARE = -1;

export function towards({ x, y }: Tile, direction: Direction | null): Tile {
  const [dx, dy] = direction ? { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] }[direction] : [0, 0];
  return { x: x + dx, y: y + dy };
}

export const distance = (a: Tile, b: Tile): number => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);

export const onFloor = (rules: Rules, { x, y }: Tile): boolean =>
  0 <= x && x < rules.width && 0 <= y && y < rules.height;

export function splashed(rules: Rules, centre: Tile): Tile[] {
  const tiles: Tile[] = [];
  for (let y = centre.y - rules.splash; y <= centre.y + rules.splash; y++) {
    for (let x = centre.x - rules.splash; x <= centre.x + rules.splash; x++) tiles.push({ x, y });
  }
  return tiles.filter((tile) => onFloor(rules, tile) && distance(tile, centre) <= rules.splash);
}
