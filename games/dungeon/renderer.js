// Draws a match of dungeon. In order: types, sight, memory, art, masonry, the action, the cards, pointing.

/** @import { Context, Description, GameEvent, Kit, Layout, Match, Point, Rect, Renderer, Scene, Step, Thing, View } from "../../internal/web/viewer/static/contract.d.ts" */

export const contract = 1;

// ── Types ──

/**
 * @typedef {Point & { type: string, id: number, team: number, hp: number, gold: number }} Entity
 *   It has only the fields of its type, and an unused spawner's team is null.
 * @typedef {{ map: string[], round: number, turn: number, order: number[], active: number | null,
 *   teamsGold: number[], entities: Entity[], corruption: [number, number][] }} Position
 * @typedef {Record<"nbRounds" | "adventurerHp" | "adventurerBaseCost" | "visionLength" | "corruptionStartAt"
 *   | "corruptionSpreadSpeed" | "corruptionDamage" | "portalHp" | "chestHp" | "vaseHp" | "doorHp" | "maxTurns",
 *   number>} Rules
 * @typedef {{ posts: string, tiles: Uint8Array }} Knowledge A team's `unknown`, `remembered` or `seen` for each tile.
 * @typedef {{ round: number, began: number, teams: Knowledge[], facing: Map<number, number> }} Memo
 * @typedef {Scene<Position, Memo>} Moment
 * @typedef {{ adventurerId: number, direction: string, reason?: string }} Move
 * @typedef {{ ctx: Context, kit: Kit, rules: Rules, players: string[], scene: Moment, view: View,
 *   shows: (tile: Point) => boolean }} Easel `shows` is false for a tile in the fog.
 * @typedef {(ctx: Context) => void} Art Paints from -100 to 100 on both axes.
 */

// ── Sight ──

/** @type {Record<string, Point>} */
const directions = { UP: { x: 0, y: -1 }, DOWN: { x: 0, y: 1 }, LEFT: { x: -1, y: 0 }, RIGHT: { x: 1, y: 0 } };
const ways = Object.values(directions);

/** All beyond the map is wall too. @type {(map: string[], x: number, y: number) => boolean} */
const isWall = (map, x, y) => (map[y]?.[x] ?? "#") === "#";

/** @type {(map: string[], tile: Point) => number} */
const indexOf = (map, { x, y }) => y * map[0].length + x;

/** The rulebook's `clear`. @type {(map: string[], from: Point, to: Point) => boolean} */
function clear(map, from, to) {
  const [nx, ny] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
  const [sx, sy] = [Math.sign(to.x - from.x), Math.sign(to.y - from.y)];
  for (let { x, y } = from, i = 0, j = 0; i < nx || j < ny; ) {
    const d = (2 * i + 1) * ny - (2 * j + 1) * nx;
    if (d === 0 && isWall(map, x + sx, y) && isWall(map, x, y + sy)) return false;
    if (d <= 0) [x, i] = [x + sx, i + 1];
    if (d >= 0) [y, j] = [y + sy, j + 1];
    if (isWall(map, x, y)) return false;
  }
  return true;
}

/** Lists the tiles that an adventurer sees. @type {(map: string[], from: Point, reach: number) => Set<number>} */
function sight(map, from, reach) {
  const inReach = (/** @type {Point} */ { x, y }) => Math.abs(x - from.x) + Math.abs(y - from.y) <= reach;
  const tiles = new Set();
  for (let y = Math.max(from.y - reach, 0); y <= Math.min(from.y + reach, map.length - 1); y++) {
    for (let x = Math.max(from.x - reach, 0); x <= Math.min(from.x + reach, map[0].length - 1); x++) {
      if (isWall(map, x, y) || !inReach({ x, y }) || !clear(map, from, { x, y })) continue;
      tiles.add(indexOf(map, { x, y }));
      for (const way of ways) {
        const beside = shifted(way, x, y);
        if (isWall(map, beside.x, beside.y) && inReach(beside)) tiles.add(indexOf(map, beside));
      }
    }
  }
  return tiles;
}

// ── Memory ──

const [unknown, remembered, seen] = [0, 1, 2];

/** @type {(position: Position, team?: number) => Entity[]} */
const adventurersOf = ({ entities }, team) =>
  entities.filter((entity) => entity.type === "adventurer" && (team === undefined || entity.team === team));

/** Every round has the same walls, so one cache of sights serves the match. @type {(rules: Rules) => Renderer<Position, Memo>["prepare"]} */
function memory(rules) {
  /** @type {Map<number, Set<number>>} */
  const sights = new Map();
  /** @type {(position: Position, team: number, earlier: Knowledge | undefined) => Knowledge} */
  function learn(position, team, earlier) {
    const { map } = position;
    const party = adventurersOf(position, team);
    const posts = party.map((one) => indexOf(map, one)).join();
    if (earlier?.posts === posts) return earlier;
    const tiles =
      earlier?.tiles.map((tile) => Math.min(tile, remembered)) ?? new Uint8Array(map.length * map[0].length);
    for (const one of party) {
      const visible = sights.get(indexOf(map, one)) ?? sight(map, one, rules.visionLength);
      sights.set(indexOf(map, one), visible);
      for (const tile of visible) tiles[tile] = seen;
    }
    return { posts, tiles };
  }
  return (position, earlier, step) => {
    const sameRound = earlier?.round === position.round ? earlier : undefined;
    return {
      round: position.round,
      began: sameRound?.began ?? (step ? step.number + 1 : 0),
      teams: position.teamsGold.map((_, team) => learn(position, team, sameRound?.teams[team])),
      facing: step && sameRound ? turned(sameRound.facing, step) : new Map(),
    };
  };
}

/** Faces each adventurer the way that it last went or struck. @type {(facing: Map<number, number>, step: Step<Position>) => Map<number, number>} */
function turned(facing, step) {
  let now = facing;
  for (const one of adventurersOf(step.before)) {
    const way = Math.sign(deedOf(step, one).to.x - one.x);
    if (way && way !== (facing.get(one.id) ?? 1)) now = new Map(now).set(one.id, way);
  }
  return now;
}

/** @type {(pair: number[]) => Point} */
const tileOf = ([x, y]) => ({ x, y });

/** @type {(a: Point, b: Point) => boolean} */
const sameTile = (a, b) => a.x === b.x && a.y === b.y;

/** The events of a step that belong to the round in which it began. @type {(step: Step<Position>) => GameEvent[]} */
function ownEvents({ events }) {
  const end = events.findIndex(({ type }) => type === "roundEnd");
  return end < 0 ? events : events.slice(0, end + 1);
}

/**
 * Says what an adventurer does in a step, and to which tile. It may be missing from `after`, having
 * escaped, died or been stranded by the round's end.
 * @type {(step: Step<Position>, one: Entity) => { kind: string, to: Point, dies: boolean }}
 */
function deedOf(step, one) {
  const events = ownEvents(step);
  const about = events.filter(({ data }) => data?.id === one.id);
  const death = about.find(({ data }) => data.hp === 0);
  const dies = death !== undefined;
  const hit = events.find(({ type, data }) => type === "hit" && sameTile(tileOf(data.from), one));
  const touch = about.find(({ type }) => ["give", "heal", "escape", "bump"].includes(type));
  if (touch) return { kind: touch.type, to: tileOf(touch.data.to ?? touch.data.from), dies };
  if (hit) return { kind: "hit", to: tileOf(hit.data.at), dies };
  /** @type {Entity[]} */
  const left = events.find(({ type }) => type === "roundEnd")?.data.stranded ?? step.after.entities;
  const to = death ? tileOf(death.data.at) : (left.find(({ id }) => id === one.id) ?? one);
  return { kind: sameTile(to, one) ? "rest" : "walk", to, dies };
}

/** Blows land, and what cannot be blended changes, at this point of a step. */
const impact = 0.5;

/** @type {(scene: Moment) => boolean} */
const changesRound = ({ before, after }) => before.round !== after.round;

/** @type {(scene: Moment) => boolean} */
const showsAfter = (scene) => scene.t >= (changesRound(scene) ? 0.85 : impact);

/** @type {(scene: Moment) => Position} */
const shownPosition = (scene) => (showsAfter(scene) ? scene.after : scene.before);

/** @type {(scene: Moment) => Memo} */
const shownMemo = (scene) => (showsAfter(scene) ? scene.afterMemo : scene.beforeMemo);

/** The turns until the fire starts or next spreads. @type {(rules: Rules, turn: number) => number} */
function turnsToFire({ corruptionStartAt: start, corruptionSpreadSpeed: period }, turn) {
  return turn < start ? start - turn : period - ((turn - start) % period);
}

/** @type {(rules: Rules, type: string) => number | undefined} */
const fullHp = (rules, type) =>
  ({
    adventurer: rules.adventurerHp,
    chest: rules.chestHp,
    vase: rules.vaseHp,
    door: rules.doorHp,
    portal: rules.portalHp,
  })[type];

/** Finds the move that an adventurer's team gave it in its latest step. @type {(scene: Moment, one: Entity) => Move | undefined} */
function moveOf(scene, one) {
  for (let back = 0; back < scene.before.order.length; back++) {
    const decision = (back ? scene.earlier(back) : scene)?.decisions[one.team];
    if (!decision) continue;
    const moves = decision.action?.moves;
    return Array.isArray(moves) ? moves.find((move) => move?.adventurerId === one.id) : undefined;
  }
  return undefined;
}

/** The team whose fog is asked for, if any. @type {(scene: Moment) => number | undefined} */
function foggedTeam({ options: { fog }, before }) {
  if (fog === "active") return before.active ?? undefined;
  return fog !== "" && Number(fog) in before.order ? Number(fog) : undefined;
}

/** @type {(scene: Moment) => Easel["shows"]} */
function unfogged(scene) {
  const known = shownMemo(scene).teams[foggedTeam(scene) ?? -1];
  return (tile) => !known || known.tiles[indexOf(scene.before.map, tile)] === seen;
}

// ── Art ──

const ink = "#17111f";
const gold = "#ffd23f";
const steel = "#d3dbe8";
const timber = "#9a5f2e";
const magic = "#b48cff";

/** Fills an SVG path, and outlines it unless `line` is 0. @type {(ctx: Context, path: string, fill: string, line?: number) => void} */
function shape(ctx, path, fill, line = 5) {
  if (line) stroke(ctx, path, ink, line * 2);
  ctx.fillStyle = fill;
  ctx.fill(new Path2D(path));
}

/** @type {(ctx: Context, path: string, color: string, width: number) => void} */
function stroke(ctx, path, color, width) {
  Object.assign(ctx, { strokeStyle: color, lineWidth: width, lineCap: "round", lineJoin: "round" });
  ctx.stroke(new Path2D(path));
}

/** @type {(x: number, y: number, across: number, down?: number) => string} */
const oval = (x, y, across, down = across) =>
  `M${x - across} ${y}a${across} ${down} 0 1 0 ${2 * across} 0a${across} ${down} 0 1 0 ${-2 * across} 0z`;

/** @type {(ctx: Context, color: string) => void} */
function glow(ctx, color) {
  const light = ctx.createRadialGradient(0, 0, 0, 0, 0, 100);
  const strength = Number.parseInt(color.slice(7) || "ff", 16);
  for (const far of [0, 0.25, 0.5, 0.75, 1]) {
    light.addColorStop(far, color.slice(0, 7) + (256 + Math.round(strength * (1 - far) ** 1.7)).toString(16).slice(1));
  }
  ctx.fillStyle = light;
  ctx.fillRect(-100, -100, 200, 200);
}

/** @type {Art} */
const shadowArt = (ctx) => shape(ctx, oval(0, 66, 62, 18), "#00000055", 0);

/** @type {Art} */
const sparkArt = (ctx) => shape(ctx, "M0-95Q12-12 95 0Q12 12 0 95Q-12 12-95 0Q-12-12 0-95", "#fffbe0", 0);

/** @type {Art} */
function coinArt(ctx) {
  shape(ctx, oval(0, 0, 80), "#e9a312", 8);
  shape(ctx, oval(-4, -6, 62), gold, 0);
  stroke(ctx, "M-4-34V24", "#c9820a", 20);
}

/** @type {(cracked: boolean) => Art} */
const chestArt = (cracked) => (ctx) => {
  shadowArt(ctx);
  shape(ctx, "M-64 66V-18Q-64-54-30-54H30Q64-54 64-18V66z", "#8a4a24");
  shape(ctx, "M-64 0V-18Q-64-54-30-54H30Q64-54 64-18V0z", "#bd7238", 0);
  stroke(ctx, "M-60-26H60M-60 34H60", "#5c2f1670", 4);
  shape(ctx, "M-48-50h15V66h-15zM33-50h15V66H33zM-64-6H64V8H-64z", "#f2b632", 2);
  shape(ctx, "M-14-12H14V18Q0 34-14 18z", "#ffe27a", 3);
  stroke(ctx, "M0 2V14", ink, 7);
  if (cracked) stroke(ctx, "M-8-54L-22-36L-8-26L-20-8M22 66L10 50L26 40L18 24", "#fff0a8", 6);
};

/** @type {(cracked: boolean) => Art} */
const vaseArt = (cracked) => (ctx) => {
  shape(ctx, oval(0, 64, 42, 14), "#00000055", 0);
  shape(ctx, "M-20 66C-66 20-48-14-16-26V-42L-28-52H28L16-42V-26C48-14 66 20 20 66z", "#e7dcc3");
  shape(ctx, "M20 66C66 20 48-14 16-26C34 0 34 34 4 66z", "#b7a88c", 0);
  shape(ctx, "M-44 2Q0 14 44 2L43 26Q0 38-43 26z", "#2e8b96", 0);
  stroke(ctx, "M-36 18l12-5l12 12l12-10l12 10l12-12l12 5", "#f6eed9", 4);
  shape(ctx, oval(0, -52, 26, 7), "#3b2f2a", 2);
  if (cracked) stroke(ctx, "M-6-26L6-6L-10 12L8 34L0 52", ink, 5);
};

/** @type {(cracked: boolean) => Art} */
const doorArt = (cracked) => (ctx) => {
  shape(ctx, "M-72 76V-30Q-72-86 0-86Q72-86 72-30V76z", "#77738a", 4);
  shape(ctx, "M-54 76V-26Q-54-68 0-68Q54-68 54-26V76z", timber, 3);
  stroke(ctx, "M-27-60V74M0-66V74M27-60V74", "#5c3418", 4);
  shape(ctx, "M-54-26H54V-12H-54zM-54 38H54V52H-54z", "#4a4c5c", 0);
  stroke(ctx, oval(30, 14, 9), gold, 5);
  if (cracked) shape(ctx, "M-10-56L-30-20L-12-6L-28 34L8 4L-6-16L12-34z", ink, 0);
};

const swirlFrames = 8;

/** Shut, it is a barred arch whose gem and gap brighten with each blow. @type {(progress: number, frame: number) => Art} */
const portalArt = (progress, frame) => (ctx) => {
  const opening = "M-42 72V-18Q-42-62 0-62Q42-62 42-18V72z";
  shape(ctx, "M-66 74V-20Q-66-86 0-86Q66-86 66-20V74z", progress < 1 ? "#8b80b8" : "#cdbcff", 4);
  stroke(ctx, "M-66 30h24M42 30h24M-66-16h24M42-16h24M-50-62l18 16M50-62l-18 16", "#3a3158", 4);
  shape(ctx, opening, progress < 1 ? "#2b1560" : "#7a3df0", 3);
  ctx.save();
  ctx.clip(new Path2D(opening));
  ctx.globalAlpha = 0.3 + 0.7 * progress;
  ctx.rotate((frame / swirlFrames) * ((2 * Math.PI) / 3));
  for (let arm = 0; arm < 3; arm++) {
    ctx.rotate((2 * Math.PI) / 3);
    stroke(ctx, "M0 0Q24-4 22 20Q14 56-50 50", progress < 1 ? magic : "#9ff3ff", 11);
  }
  if (progress === 1) glow(ctx, "#ffffff");
  ctx.restore();
  if (progress < 1) shape(ctx, "M-25-56h7V72h-7zM-3-62h7V72h-7zM18-56h7V72h-7zM-42 8H42v7H-42z", "#a9a6c0", 1.5);
  shape(ctx, "M0-96L15-76L0-56L-15-76z", progress < 1 ? "#d05cff" : "#b8f7ff", 3);
};

/** @type {Art} */
function healArt(ctx) {
  shadowArt(ctx);
  shape(ctx, "M-36 68L-20 44H20L36 68zM-62 8H62Q58 50 0 52Q-58 50-62 8", "#aeb6c9");
  shape(ctx, oval(0, 8, 62, 20), "#e3e8f2", 3);
  shape(ctx, oval(0, 8, 49, 13), "#3fd9c0", 0);
  shape(ctx, "M0-2C-66-42-34-94 0-62C34-94 66-42 0-2", "#ff5c78");
  stroke(ctx, "M0-50V-24M-13-37H13", "#ffffff", 8);
}

/** @type {Art} */
function spikesArt(ctx) {
  shape(ctx, "M-62-44H62V70H-62z", "#00000048", 0);
  for (const [x, y] of [-36, 0, 36].flatMap((x) => [-10, 54].map((y) => [x, y - (x ? 0 : 16)]))) {
    shape(ctx, `M${x - 14} ${y}l14-48l14 48q-14 8-28 0`, steel, 3);
    shape(ctx, `M${x} ${y + 4}v-52l14 48z`, "#8490a8", 0);
    shape(ctx, `M${x - 5} ${y - 31}l5-17l5 17z`, "#e0404a", 0);
  }
}

/** @type {(large: boolean) => Art} */
const pileArt = (large) => (ctx) => {
  const stacks = large ? [-4, 8, 5, -36, 34, 3, 34, 30, 4, 0, 54, 2] : [-20, 30, 3, 22, 44, 1];
  for (let i = 0; i < stacks.length; i += 3) {
    for (let coin = 0; coin < stacks[i + 2]; coin++) {
      shape(ctx, oval(stacks[i], stacks[i + 1] - coin * 11 + 6, 23, 12), "#d98e0b", 2);
      shape(ctx, oval(stacks[i], stacks[i + 1] - coin * 11, 23, 11), gold, 0);
    }
  }
};

/** @type {(kit: Kit, team: number | null) => Art} */
const spawnerArt = (kit, team) => (ctx) => {
  shape(ctx, `${oval(0, 56, 64, 20)}M-64 38H64V56H-64z`, "#5d5a72", 4);
  shape(ctx, oval(0, 38, 64, 22), "#9a96b0", 2);
  stroke(ctx, oval(0, 38, 46, 14), team === null ? "#5d5a72" : brightColor(kit, team), 6);
  if (team === null) return;
  shape(ctx, "M-4 38V-90H4V38zM-44-84H44v7H-44z", "#caa25a", 3);
  shape(ctx, "M-36-78H36V16L0-2L-36 16z", brightColor(kit, team), 4);
  emblem(ctx, kit, team, 0, -42, 17);
};

/** @type {(ctx: Context, kit: Kit, team: number, x: number, y: number, radius: number) => void} */
function emblem(ctx, kit, team, x, y, radius) {
  kit.seatPath(ctx, team, x, y, radius);
  ctx.fillStyle = "#ffffff";
  ctx.fill();
}

/** Each team has its own calling: knight, raider, wizard and ranger. @type {((ctx: Context, color: string) => void)[]} */
const headgear = [
  (ctx, color) => {
    shape(ctx, "M2-62Q-10-100-52-78Q-30-74-22-52z", color, 4);
    shape(ctx, "M-36-4V-30Q-36-66 2-66Q38-66 38-30V-4Q0 10-36-4", steel, 4);
    shape(ctx, "M-14-36H38V-23H18V0H8V-23H-14z", ink, 0);
    stroke(ctx, "M-24-42Q-20-54-6-56", "#ffffff", 6);
  },
  (ctx, color) => {
    shape(ctx, "M-30-16Q4-4 36-16Q36 22 6 26Q-28 18-30-16", "#b8481f", 3);
    shape(ctx, "M-28-40Q-64-46-54-88Q-44-62-22-60zM30-40Q66-46 56-88Q46-62 24-60z", "#fff3d6", 4);
    shape(ctx, "M-35-38Q-32-70 1-70Q34-70 37-38z", color, 4);
  },
  (ctx, color) => {
    shape(ctx, "M-22-12Q6-4 32-12Q26 20 6 32Q-16 18-22-12", "#f4f1fa", 3);
    shape(ctx, `${oval(0, -44, 52, 11)}M-28-46L-14-82L-38-90Q14-104 28-46z`, color, 4);
    stroke(ctx, "M-24-52Q0-46 24-52", gold, 6);
  },
  (ctx, color) => {
    shape(ctx, "M-38 2Q-50-40-30-60L-48-80Q34-86 42-34Q20-50-10-42Q-24-20-14 4z", color, 4);
    shape(ctx, "M-14-14H35Q30 8 4 8Q-14 6-14-14", "#2f3a44", 2);
  },
];

/** These point up, and are gripped at the centre. @type {Art[]} */
const weapons = [
  (ctx) => {
    shape(ctx, "M-9-12V-76L0-92L9-76V-12z", steel, 4);
    shape(ctx, "M-20-16H20V-7H5V16H-5V-7H-20z", gold, 3);
  },
  (ctx) => {
    shape(ctx, "M-4 18V-80H4V18z", timber, 4);
    shape(ctx, "M4-66L30-84Q46-58 30-32L4-48z", steel, 4);
  },
  (ctx) => {
    shape(ctx, "M-4 34V-66H4V34z", timber, 4);
    shape(ctx, oval(0, -74, 15), "#9ff3ff", 4);
  },
  (ctx) => {
    shape(ctx, "M-4 34V-58H4V34z", timber, 4);
    shape(ctx, "M0-94L13-62L0-50L-13-62z", steel, 4);
  },
];

/** Faces right. `stride` is -1, 0 or 1. @type {(kit: Kit, team: number, stride: number) => Art} */
const adventurerArt = (kit, team, stride) => (ctx) => {
  const color = brightColor(kit, team);
  shape(ctx, "M-18 0Q-52 30-50 68L0 58z", kit.mix(color, ink, 0.4), 4);
  for (const side of [-1, 1]) shape(ctx, `M${side * (13 + 10 * stride) - 9} 54h17v14q9 2 9 10h-26z`, "#4d3626", 4);
  shape(ctx, "M-22 0H24L31 58H-29z", color, 4);
  shape(ctx, "M-27 38H29V47H-28z", "#4d3626", 0);
  shape(ctx, oval(2, -26, 34, 32), ["#f4c79b", "#f4c79b", "#c98d5e", "#9c6644"][team], 4);
  shape(ctx, oval(4, -26, 4.5, 6.5) + oval(24, -26, 4.5, 6.5), ink, 0);
  headgear[team](ctx, color);
  shape(ctx, "M-44 12H2V36Q2 56-21 64Q-44 56-44 36z", kit.mix(color, ink, 0.2), 4);
  emblem(ctx, kit, team, -21, 35, 12);
};

/** @type {Art} */
function skullArt(ctx) {
  shape(ctx, `${oval(0, -14, 62, 56)}M-34 20H34V66H-34z`, "#f1ecdf", 7);
  shape(ctx, `${oval(-25, -8, 17) + oval(25, -8, 17)}M0 12L10 32H-10z`, ink, 0);
  stroke(ctx, "M-12 48V66M12 48V66", ink, 7);
}

const flameFrames = 8;

/** @type {(ctx: Context, x: number, y: number, height: number, phase: number) => void} */
function flame(ctx, x, y, height, phase) {
  ["#e8391c", "#ff9420", "#ffe783"].forEach((color, core) => {
    const tall = height * (1 - core * 0.28) * (1 + 0.16 * Math.sin(phase));
    const [wide, lean] = [height * (0.4 - core * 0.11), height * 0.16 * Math.cos(phase + core)];
    const tongue = `M${x} ${y}c${-wide * 1.7} 0 ${-wide * 0.7} ${-tall * 0.55} ${lean} ${-tall}`;
    shape(ctx, `${tongue}C${x + wide * 0.3} ${y - tall * 0.6} ${x + wide * 1.7} ${y} ${x} ${y}`, color, 0);
  });
}

/** @type {(frame: number, variety: number) => Art} */
const fireArt = (frame, variety) => (ctx) => {
  const phase = (frame / flameFrames) * 2 * Math.PI;
  glow(ctx, "#ff8a1ed0");
  ctx.scale(variety % 2 ? -1 : 1, 1);
  const tall = variety < 2 ? 112 : 84;
  flame(ctx, -16, 36, tall, phase);
  flame(ctx, 30, 52, 172 - tall, phase + 2);
  flame(ctx, -32, 66, 52, phase + 4);
  shape(ctx, oval(34, -30 - frame * 8, 5 - frame / 2), "#ffd56b", 0);
};

/** A seat's colour, light enough to show on stone. @type {(kit: Kit, team: number) => string} */
const brightColor = (kit, team) => kit.mix(kit.seatColor(team), "#ffffff", kit.theme.dark ? 0 : 0.14);

/** @type {(easel: Easel, key: string, at: Point, size: number, art: Art) => void} */
function stamp({ ctx, kit }, key, { x, y }, size, art) {
  kit.sprite(ctx, key, x, y, size, (own) => {
    own.scale(0.01, 0.01);
    art(own);
  });
}

/** @type {(easel: Easel, color: string, at: Point, tiles: number) => void} */
function shine(easel, color, at, tiles) {
  // A glow has no edge to smooth, and smoothing is most of its cost without a GPU.
  easel.ctx.imageSmoothingEnabled = false;
  stamp(easel, color, at, tiles * easel.view.scale, (own) => glow(own, color));
  easel.ctx.imageSmoothingEnabled = true;
}

/** @type {(at: Point, across: number, down: number) => Point} */
const shifted = ({ x, y }, across, down) => ({ x: x + across, y: y + down });

// ── Masonry ──

const stonework = {
  dark: { floor: "#585a78", joint: "#33324a", top: "#12111f", rim: "#6462a0", face: "#262440", fog: "#06060c" },
  light: { floor: "#e2d3b3", joint: "#b7a581", top: "#4a4048", rim: "#a08c84", face: "#7d6154", fog: "#2a2530" },
};

/** @type {(kit: Kit) => typeof stonework.dark} */
const stoneOf = (kit) => stonework[kit.theme.dark ? "dark" : "light"];

/** How much of a wall's tile shows its face, where floor lies below. */
const faceHeight = 0.46;

/** Fills part of a tile, given in fractions of it, on whole pixels. @type {(easel: Easel, tile: Point, color: string | CanvasGradient, left?: number, top?: number, right?: number, bottom?: number) => void} */
function fillTile({ ctx, view }, { x, y }, color, left = 0, top = 0, right = 1, bottom = 1) {
  const [from, to] = [view.toStage(x - 0.5 + left, y - 0.5 + top), view.toStage(x - 0.5 + right, y - 0.5 + bottom)];
  const [x0, y0] = [Math.round(from.x), Math.round(from.y)];
  ctx.fillStyle = color;
  ctx.fillRect(x0, y0, Math.round(to.x) - x0, Math.round(to.y) - y0);
}

/** @type {(easel: Easel) => Point[]} */
function tilesInView({ scene, view: { visible } }) {
  const { map } = scene.before;
  const tiles = [];
  for (let y = Math.max(Math.floor(visible.y) - 1, 0); y < Math.min(visible.y + visible.height + 2, map.length); y++) {
    for (
      let x = Math.max(Math.floor(visible.x) - 1, 0);
      x < Math.min(visible.x + visible.width + 2, map[0].length);
      x++
    ) {
      tiles.push({ x, y });
    }
  }
  return tiles;
}

/** Cracks, moss and pebbles, all too faint to be taken for an entity. @type {Art[]} */
const wear = [
  (ctx) => stroke(ctx, "M-84-30L-40-14L-24 22L16 36M-40-14L-14-44", "#00000026", 6),
  (ctx) => stroke(ctx, "M30 84L22 44L54 14L50-20", "#00000026", 6),
  (ctx) => shape(ctx, oval(-56, 60, 30, 20) + oval(-24, 72, 22, 12) + oval(-70, 30, 14), "#5c9a4a38", 0),
  (ctx) => shape(ctx, oval(40, 40, 12, 8) + oval(14, 56, 7, 5) + oval(-44, -30, 8, 6), "#00000022", 0),
];

/** @type {(easel: Easel, tile: Point) => void} */
function paintFloor(easel, tile) {
  const { kit, scene, view } = easel;
  const [{ x, y }, { map }, stone] = [tile, scene.before, stoneOf(kit)];
  const slab = kit.mix(stone.floor, stone.joint, kit.noise(x, y) * 0.34);
  fillTile(easel, tile, stone.joint);
  fillTile(easel, tile, slab, 0.03, 0.03, 0.97, 0.97);
  fillTile(easel, tile, "#ffffff16", 0.03, 0.03, 0.97, 0.09);
  const variety = Math.floor(kit.noise(x, y, 1) * 12);
  if (wear[variety]) stamp(easel, `wear ${variety}`, view.toStage(x, y), view.scale, wear[variety]);
  for (const depth of [0.1, 0.2, 0.32]) {
    if (isWall(map, x, y - 1)) fillTile(easel, tile, "#0a061420", 0, 0, 1, depth);
    if (isWall(map, x - 1, y)) fillTile(easel, tile, "#0a061418", 0, 0, depth * 0.7, 1);
  }
}

/** @type {(easel: Easel, tile: Point) => void} */
function paintWallFace(easel, tile) {
  const { kit } = easel;
  const stone = stoneOf(kit);
  fillTile(easel, tile, kit.mix(stone.face, ink, 0.55), 0, 1 - faceHeight);
  [
    [0, 0.5, 1],
    [0, 0.25, 0.75, 1],
  ].forEach((joints, course) => {
    const top = 1 - faceHeight + (course * faceHeight) / 2;
    for (let i = 1; i < joints.length; i++) {
      const brick = kit.mix(
        stone.face,
        stone.rim,
        kit.noise(tile.x, tile.y, i + course * 4) * 0.45 + 0.2 - course * 0.2,
      );
      const left = joints[i - 1] + (course && i === 1 ? 0 : 0.035);
      fillTile(easel, tile, brick, left, top + 0.03, joints[i], top + faceHeight / 2 - 0.01);
    }
  });
}

/** Seen from above and the south: a top, rimmed where it ends, and a face over any floor. @type {(easel: Easel, tile: Point) => void} */
function paintWall(easel, tile) {
  const { kit, scene } = easel;
  const [{ map }, stone, rim] = [scene.before, stoneOf(kit), 0.09];
  const open = (/** @type {number} */ dx, /** @type {number} */ dy) => map[tile.y + dy]?.[tile.x + dx] !== "#";
  const foot = open(0, 1) ? 1 - faceHeight : 1;
  fillTile(easel, tile, stone.top);
  fillTile(
    easel,
    tile,
    kit.mix(stone.top, stone.rim, 0.05 + kit.noise(tile.x, tile.y) * 0.13),
    0.04,
    0.04,
    0.96,
    foot - 0.04,
  );
  if (open(0, 1)) {
    paintWallFace(easel, tile);
    fillTile(easel, tile, stone.rim, 0, foot - rim, 1, foot);
  }
  if (open(0, -1)) fillTile(easel, tile, stone.rim, 0, 0, 1, rim);
  for (const side of [-1, 1]) {
    const left = side < 0 ? 0 : 1 - rim;
    if (open(side, 0)) fillTile(easel, tile, stone.rim, left, 0, left + rim, foot);
    else if (open(side, 1)) fillTile(easel, tile, stone.rim, left, 1 - faceHeight - rim, left + rim, foot);
    if (open(side, -1)) fillTile(easel, tile, stone.rim, left, 0, left + rim, rim);
  }
}

/** @type {(easel: Easel, tile: Point) => boolean} */
const hasTorch = ({ kit, scene: { before } }, { x, y }) =>
  (x + 2 * y) % 5 === 0 && isWall(before.map, x, y) && before.map[y + 1]?.[x] === "." && kit.noise(x, y, 2) < 0.75;

/** Paints what never changes, torchlight included. @param {Easel} easel */
function paintMasonry(easel) {
  const { kit, scene, view } = easel;
  const tiles = tilesInView(easel);
  for (const tile of tiles) (isWall(scene.before.map, tile.x, tile.y) ? paintWall : paintFloor)(easel, tile);
  for (const { x, y } of tiles.filter((tile) => hasTorch(easel, tile))) {
    shine(easel, kit.theme.dark ? "#ffa04078" : "#ffb54870", view.toStage(x, y + 0.6), 4.6);
    stamp(easel, "sconce", view.toStage(x, y + 0.24), view.scale * 0.4, (own) => {
      shape(own, "M-40-40H40L14 10V80H-14V10z", "#3a2a22", 8);
    });
  }
}

/** Sinks the dungeon in rock, behind the map and the cards. @param {Easel} easel */
function paintBedrock({ ctx, kit, scene: { width, height } }) {
  const [long, high] = [76, 38];
  for (let row = 0; row * high < height; row++) {
    for (let column = 0; (column - 1) * long < width; column++) {
      ctx.fillStyle = kit.alpha(stoneOf(kit).rim, 0.05 + kit.noise(column, row, 7) * 0.1);
      ctx.beginPath();
      ctx.roundRect((column - (row % 2) / 2) * long, row * high, long - 3, high - 3, 4);
      ctx.fill();
    }
  }
}

/** Calls back for each run of equal tiles in a row. @type {(tiles: ArrayLike<number>, width: number, each: (value: number, x: number, y: number, length: number) => void) => void} */
function eachRun(tiles, width, each) {
  for (let start = 0, end = 1; start < tiles.length; end++) {
    if (end % width && tiles[end] === tiles[start]) continue;
    each(tiles[start], start % width, Math.floor(start / width), end - start);
    start = end;
  }
}

/** Dims what a team saw earlier in the round, and all but hides the rest. @param {Easel} easel */
function paintFog(easel) {
  const { kit, scene } = easel;
  const known = shownMemo(scene).teams[foggedTeam(scene) ?? -1];
  if (!known) return;
  eachRun(known.tiles, scene.before.map[0].length, (state, x, y, length) => {
    if (state === seen) return;
    fillTile(easel, { x, y }, kit.alpha(stoneOf(kit).fog, state === unknown ? 0.92 : 0.6), 0, 0, length);
  });
}

// ── The action ──

/** A clock for flames and swirls, which keeps its pace however many teams share a turn. @type {(scene: Moment) => number} */
const ticks = (scene) => ((scene.number + scene.t) * 12) / paceOf(scene.before.order.length);

/** @type {(teams: number) => number} */
const paceOf = (teams) => 2 + 1.5 * teams;

/** @param {Easel} easel */
function paintTorches(easel) {
  const { scene, view } = easel;
  for (const tile of tilesInView(easel)) {
    if (!hasTorch(easel, tile)) continue;
    const frame = Math.floor(ticks(scene) + tile.x * 3) % flameFrames;
    stamp(easel, `torch ${frame}`, view.toStage(tile.x, tile.y), view.scale * 0.5, (own) => {
      flame(own, 0, 70, 130, (frame / flameFrames) * 2 * Math.PI);
    });
  }
}

/** The burning tiles, each with how far it has caught. @type {(easel: Easel) => (Point & { size: number })[]} */
function firesOf({ kit, scene, shows }) {
  const { before, after } = scene;
  const spreads = !changesRound(scene) && scene.t > 0 && after.corruption.length > before.corruption.length;
  const old = spreads ? new Set(before.corruption.map((pair) => indexOf(before.map, tileOf(pair)))) : undefined;
  return (spreads ? after : shownPosition(scene)).corruption
    .map(([x, y]) => ({ x, y, size: !old || old.has(indexOf(before.map, { x, y })) ? 1 : kit.ease(scene.t) }))
    .filter(shows);
}

/** Scorches the burning floor, and marks with embers the tiles that catch next turn. @type {(easel: Easel, fires: ReturnType<typeof firesOf>) => void} */
function paintEmbers(easel, fires) {
  const { ctx, kit, rules, scene, view, shows } = easel;
  const { map, turn, entities, active } = shownPosition(scene);
  const burning = new Set(fires.map((tile) => indexOf(map, tile)));
  const edge = fires
    .flatMap(({ x, y }) => ways.map((way) => shifted(way, x, y)))
    .filter((tile) => !isWall(map, tile.x, tile.y) && !burning.has(indexOf(map, tile)) && shows(tile));
  for (const tile of fires) {
    const heat = kit.mix("#3d0a0a", "#6e1408", kit.noise(tile.x, tile.y, 3));
    fillTile(easel, tile, kit.alpha(heat, 0.88 * tile.size));
  }
  for (const { x, y } of edge) shine(easel, "#ff6a2060", view.toStage(x, y), 2);
  if (active === null || turnsToFire(rules, turn) > 1) return;
  for (const { x, y } of [...edge, ...entities.filter((entity) => entity.type === "spawner" && shows(entity))]) {
    kit.faded(ctx, 0.75 + 0.25 * Math.sin(ticks(scene)), () => {
      stamp(easel, "embers", view.toStage(x, y), view.scale, (own) => {
        stroke(own, "M-76-20L-34-4L-4-40L40-22L74-52M-34-4L-22 44L-52 72M40-22L30 30L68 58", "#ff7a26", 9);
      });
    });
  }
}

/** @type {(easel: Easel, fires: ReturnType<typeof firesOf>) => void} */
function paintFlames(easel, fires) {
  const { kit, scene, view } = easel;
  for (const { x, y, size } of fires) {
    const variety = Math.floor(kit.noise(x, y, 4) * 4);
    const frame = Math.floor(ticks(scene) + kit.noise(x, y, 5) * flameFrames) % flameFrames;
    stamp(
      easel,
      `fire ${frame} ${variety}`,
      view.toStage(x, y - 0.1),
      view.scale * 1.6 * size,
      fireArt(frame, variety),
    );
  }
}

/** @type {(easel: Easel, entity: Entity) => [key: string, art: Art]} */
function artOf({ kit, rules, scene }, { type, hp, team, gold: amount }) {
  const health = hp / (fullHp(rules, type) || 1);
  const breakable = { chest: chestArt, vase: vaseArt, door: doorArt }[type];
  if (breakable) return [`${type} ${health <= 0.6}`, breakable(health <= 0.6)];
  if (type === "portal") {
    const [progress, frame] = [Math.floor(4 * (1 - health)) / 4, hp ? 0 : Math.floor(ticks(scene)) % swirlFrames];
    return [`portal ${progress} ${frame}`, portalArt(progress, frame)];
  }
  if (type === "spawner") return [`spawner ${team}`, spawnerArt(kit, team)];
  if (type === "gold") return [`gold ${amount > 5}`, pileArt(amount > 5)];
  return type === "heal" ? [type, healArt] : [type, spikesArt];
}

/** How far a blow in this step shakes what is on a tile, in tiles. @type {(scene: Moment, tile: Point) => number} */
function shakeOf(scene, tile) {
  if (scene.t < impact) return 0;
  const struck = scene.events.some(({ data }) => data?.damage > 0 && sameTile(tileOf(data.at), tile));
  return struck ? Math.sin((scene.t - impact) * 8 * Math.PI) * (1 - scene.t) * 0.2 : 0;
}

/** @type {(easel: Easel, entity: Entity) => void} */
function paintFurniture(easel, entity) {
  const { scene, view } = easel;
  const [key, art] = artOf(easel, entity);
  const at = view.toStage(entity.x + shakeOf(scene, entity), entity.y - 0.07);
  stamp(easel, key, at, view.scale * 1.28, art);
}

/** @typedef {Entity & { tile: Point, kind: string, size: number, facing: number }} Figure An adventurer in mid-step. */

/** @type {(kit: Kit, scene: Moment) => Figure[]} */
function figuresOf(kit, scene) {
  const { before, after, t } = scene;
  const still = (/** @type {Entity} */ one) => ({ ...one, tile: one, kind: "rest", size: 1, facing: 1 });
  if (changesRound(scene) && showsAfter(scene)) return adventurersOf(after).map(still);
  const [earlier, later] = [adventurersOf(before), adventurersOf(after)];
  const figures = earlier.map((one) => {
    const { kind, to, dies } = deedOf(scene, one);
    const travels = kind === "walk" || kind === "escape";
    const reach = travels ? kit.ease(t) : 0.42 * Math.sin(t * Math.PI) ** 2;
    return {
      ...((t >= impact && later.find(({ id }) => id === one.id)) || one),
      x: kit.lerp(one.x, to.x, reach),
      y: kit.lerp(one.y, to.y, reach),
      tile: kind === "walk" && showsAfter(scene) ? to : one,
      kind,
      size: dies || kind === "escape" ? 1 - kit.phase(t, impact, 1) : 1,
      facing: (t > 0 && Math.sign(to.x - one.x)) || (scene.beforeMemo.facing.get(one.id) ?? 1),
    };
  });
  const born =
    t > impact && !changesRound(scene) ? later.filter(({ id }) => !earlier.some((one) => one.id === id)) : [];
  return [...figures, ...born.map((one) => ({ ...still(one), size: kit.phase(t, impact, 1) }))];
}

/** @type {(easel: Easel, figure: Figure) => void} */
function paintAdventurer(easel, { x, y, tile, team, kind, size, facing }) {
  const { ctx, kit, scene, view } = easel;
  const side = view.scale * 1.6;
  const stride = kind === "walk" ? Math.round(Math.sin(scene.t * 2 * Math.PI)) : 0;
  const hop = kind === "walk" ? Math.sin(scene.t * Math.PI) * 0.14 : 0;
  const at = view.toStage(x + shakeOf(scene, tile), y - 0.2);
  ctx.save();
  ctx.translate(at.x, at.y);
  ctx.scale(facing * size, size);
  stamp(easel, `stand ${team}`, { x: 0, y: side * 0.03 }, side, (own) => {
    shadowArt(own);
    stroke(own, oval(0, 66, 62, 20), brightColor(kit, team), 8);
  });
  ctx.translate(0, -hop * view.scale);
  stamp(easel, `adventurer ${team} ${stride}`, { x: 0, y: 0 }, side, adventurerArt(kit, team, stride));
  ctx.translate(side * 0.19, side * 0.16);
  const swing = kit.phase(scene.t, 0.25, impact) * 2.6 - kit.phase(scene.t, 0, 0.25) - kit.phase(scene.t, 0.6, 1) * 1.6;
  ctx.rotate(0.3 + (kind === "hit" ? swing : 0));
  stamp(easel, `weapon ${team}`, { x: 0, y: 0 }, side * 0.9, weapons[team]);
  ctx.restore();
}

/** Pools of light, by which the eye finds what matters. @type {(easel: Easel, furniture: Entity[], figures: Figure[]) => void} */
function paintLights(easel, furniture, figures) {
  const { kit, view } = easel;
  /** @type {Record<string, string>} */
  const colors = { portal: "#a66bff90", heal: "#3fd9c080", gold: "#ffd23f90", chest: "#ffc23f50" };
  for (const { type, x, y, hp } of furniture) {
    if (colors[type]) shine(easel, colors[type], view.toStage(x, y), type === "portal" && hp === 0 ? 4.4 : 2.2);
  }
  for (const { x, y, team } of figures) shine(easel, kit.alpha(brightColor(kit, team), 0.62), view.toStage(x, y), 3.6);
}

/** A bar with a notch for each hit point, if they are few. @type {(easel: Easel, bar: Rect, hp: number, full: number, color: string) => void} */
function paintHealth({ ctx }, { x, y, width, height }, hp, full, color) {
  ctx.fillStyle = ink;
  ctx.fillRect(x - 1, y - 1, width + 2, height + 2);
  ctx.fillStyle = "#4c4660";
  ctx.fillRect(x, y, width, height);
  ctx.fillStyle = color;
  ctx.fillRect(x, y, width * Math.min(hp / full, 1), height);
  ctx.fillStyle = ink;
  for (let notch = 1; notch < full && width / full > 3; notch++)
    ctx.fillRect(x + (notch * width) / full - 0.5, y, 1, height);
}

/** @type {(hp: number, full: number) => string} */
const healthColor = (hp, full) => (hp / full > 0.4 ? "#6fe39a" : "#ff5c66");

/** Shows hit points and gold. @type {(easel: Easel, entity: Entity) => void} */
function paintTags(easel, { type, x, y, hp, gold: amount }) {
  const { ctx, kit, rules, view } = easel;
  const [full, alive] = [fullHp(rules, type), type === "adventurer"];
  if (full && hp > 0 && (alive || hp < full)) {
    const corner = view.toStage(x - 0.42, y - (alive ? 1.1 : 0.62));
    const bar = { ...corner, width: view.scale * 0.84, height: Math.max(view.scale * 0.11, 2) };
    paintHealth(easel, bar, hp, full, alive ? healthColor(hp, full) : type === "portal" ? magic : "#f0d9a8");
  }
  if (!amount || view.scale < 16) return;
  const [at, size] = [view.toStage(x, y + (alive ? 0.56 : 0.36)), kit.clamp(view.scale * 0.36, 10, 24)];
  const style = /** @type {const} */ ({ size, bold: true, color: gold, halo: ink, align: "center" });
  const width = kit.text(ctx, String(amount), at.x + (alive ? size * 0.45 : 0), at.y, style);
  if (alive) stamp(easel, "coin", shifted(at, -width / 2 - size * 0.1, 0), size, coinArt);
}

/** Points the way that each adventurer is told to go, and gives its reason. @type {(easel: Easel, figures: Figure[]) => void} */
function paintOrders(easel, figures) {
  const { ctx, kit, scene, view } = easel;
  const fogged = foggedTeam(scene);
  // A bubble covers neither an adventurer nor another bubble.
  const taken = figures.map(({ x, y }) => view.toStage(x, y - 0.3));
  for (const figure of scene.projector ? [] : figures) {
    const move = fogged === undefined || fogged === figure.team ? moveOf(scene, figure) : undefined;
    if (!move) continue;
    if (scene.t === 0 && scene.decisions[figure.team]) paintArrow(easel, figure, move.direction);
    const { x, y, width, height } = view.visible;
    if (!move.reason || figure.x < x || figure.y < y || figure.x > x + width || figure.y > y + height) continue;
    const at = view.toStage(figure.x, figure.y - 1.16);
    const middle = shifted(at, 0, -20);
    const crowded = taken.some((other) => Math.abs(other.x - at.x) < 90 && Math.abs(other.y - middle.y) < 28);
    const fits = scene.options.reasons && view.scale >= 22 && !crowded;
    if (!fits && scene.selected !== `adventurer ${figure.id}`) continue;
    taken.push(middle);
    kit.bubble(ctx, move.reason, at.x, at.y, view.viewport, { size: 12, seat: figure.team, maxWidth: 140 });
  }
}

/** @type {(easel: Easel, figure: Figure, direction: string) => void} */
function paintArrow(easel, { x, y, team }, direction) {
  if (!Object.hasOwn(directions, direction)) return;
  const way = directions[direction];
  const at = easel.view.toStage(x + way.x * 0.85, y + way.y * (way.y < 0 ? 1.3 : 1));
  stamp(easel, `arrow ${team} ${direction}`, at, easel.view.scale * 0.5, (own) => {
    own.rotate(Math.atan2(way.y, way.x));
    shape(own, "M-40-66L56 0L-40 66L-16 0z", brightColor(easel.kit, team), 12);
  });
}

/** Throws pieces outward, from `life` 0 to 1. @type {(easel: Easel, at: Point, life: number, count: number, key: string, art: Art, tiles?: number) => void} */
function burst(easel, at, life, count, key, art, tiles = 1) {
  const { ctx, kit, view } = easel;
  for (let i = 0; i < count && life < 1; i++) {
    const angle = ((i + kit.noise(i, count)) / count) * 2 * Math.PI;
    const far = view.scale * tiles * (0.2 + Math.sqrt(life) * (0.5 + 0.5 * kit.noise(i, 9)));
    const spot = shifted(at, Math.cos(angle) * far, Math.sin(angle) * far * 0.8);
    kit.faded(ctx, 2 * (1 - life), () => stamp(easel, key, spot, view.scale * 0.36, art));
  }
}

/** @type {(event: GameEvent) => { words: string, color: string } | undefined} */
function newsOf({ type, data }) {
  if (data.victim === "portal" && data.hp === 0) return { words: "Open!", color: "#d9c4ff" };
  if (data.victim === "adventurer" && data.damage) return { words: `−${data.damage}`, color: "#ff7a82" };
  if (type === "escape") return { words: data.gold ? `+${data.gold} banked` : "Escaped", color: gold };
  if (type === "pickUp") return { words: `+${data.gold}`, color: gold };
  if (type === "heal") return { words: "Healed", color: "#7ff0d8" };
  return type === "spawn" && data.gold ? { words: `−${data.gold} gold`, color: "#ffffff" } : undefined;
}

/** Shows an event, from `life` 0 to 1. @type {(easel: Easel, event: GameEvent, life: number) => void} */
function paintEvent(easel, event, life) {
  const { ctx, kit, view } = easel;
  const { type, data } = event;
  const [from, to] = [data.at, data.to ?? data.at].map(([x, y]) => view.toStage(x, y));
  if (type === "hit" || type === "bump") burst(easel, to, life * 3, 6, "spark", sparkArt, 0.7);
  if (type === "spawn" || type === "heal") burst(easel, from, life * 1.5, 9, "spark", sparkArt);
  if (type === "escape") {
    kit.faded(ctx, 1 - life, () => shine(easel, "#c9a8ff", to, 5));
    burst(easel, to, life, 12, "spark", sparkArt, 1.9);
  }
  if (type === "give" && data.gold && life < 0.4) {
    const at = { x: kit.lerp(from.x, to.x, life / 0.4), y: kit.lerp(from.y, to.y, life / 0.4) };
    stamp(easel, "coin", shifted(at, 0, -Math.sin((life / 0.4) * Math.PI) * view.scale), view.scale * 0.5, coinArt);
  }
  if (data.hp === 0 && data.victim === "adventurer") {
    const at = shifted(to, 0, -life * view.scale * 0.5);
    kit.faded(ctx, 2 * (1 - life), () => stamp(easel, "skull", at, view.scale * 0.9, skullArt));
  } else if (data.hp === 0 && data.victim !== "portal") {
    const color = data.victim === "vase" ? "#e7dcc3" : timber;
    burst(easel, to, life * 1.6, 8, `shard ${color}`, (own) => shape(own, "M-70 30L10-70L66 50z", color, 10));
  }
  if (data.gold && (data.hp === 0 || type === "escape")) burst(easel, to, life * 1.3, 7, "coin", coinArt, 1.2);
  const news = newsOf(event);
  if (!news) return;
  const size = kit.clamp(view.scale * (type === "escape" ? 0.62 : 0.5), 11, 34);
  const at = shifted(to, type === "escape" ? 0 : view.scale * 0.7, -view.scale * (0.3 + life * 1.3));
  const { x, y, width } = view.viewport;
  const margin = size * news.words.length * 0.32;
  kit.faded(ctx, 3 * (1 - life), () => {
    const style = /** @type {const} */ ({ size, bold: true, align: "center", halo: ink, color: news.color });
    kit.text(ctx, news.words, kit.clamp(at.x, x + margin, x + width - margin), Math.max(at.y, y + size), style);
  });
}

/** Lets events linger for about a turn and a half. @param {Easel} easel */
function paintEvents(easel) {
  const { scene, shows } = easel;
  const { round, order } = shownPosition(scene);
  const steps = order.length * 1.5 + 1;
  for (let back = Math.ceil(steps); back >= 0; back--) {
    const [step, life] = [back ? scene.earlier(back) : scene, (back + scene.t - impact) / steps];
    if (!step || step.before.round !== round || life < 0 || life >= 1) continue;
    for (const event of ownEvents(step)) {
      const tile = event.data?.at && tileOf(event.data.at);
      if (tile && (shows(tile) || event.seat === foggedTeam(scene))) paintEvent(easel, event, life);
    }
  }
}

/** @type {Record<string, string>} */
const endings = { noAdventurers: "nobody was left", noPortals: "no portal was left", maxTurns: "time ran out" };

/** Dips to black between rounds, then announces the new one. @param {Easel} easel */
function paintRoundChange({ ctx, kit, rules, scene, view }) {
  const { x, y, width, height } = view.viewport;
  if (changesRound(scene)) {
    ctx.fillStyle = kit.alpha(kit.theme.stage, kit.phase(scene.t, impact, 0.85) - kit.phase(scene.t, 0.85, 1));
    ctx.fillRect(x, y, width, height);
  }
  const { began, round } = scene.beforeMemo;
  const age = (scene.number + scene.t - began) / scene.before.order.length;
  const ending = age < 2 && scene.earlier(scene.number - began + 1)?.events.find(({ type }) => type === "roundEnd");
  if (!ending) return;
  const size = kit.clamp(width / 24, 16, 38);
  const card = { x: x + width / 2 - size * 5.5, y: y + height / 2 - size * 1.4, width: size * 11, height: size * 2.8 };
  kit.faded(ctx, 2 - age, () => {
    kit.panel(ctx, card);
    const [middle, cause] = [x + width / 2, `Round ${round - 1} ended: ${endings[ending.data.cause]}`];
    kit.text(ctx, `Round ${round} of ${rules.nbRounds}`, middle, card.y + size, { size, bold: true, align: "center" });
    kit.text(ctx, cause, middle, card.y + size * 2.1, { size: size * 0.55, align: "center", color: kit.theme.muted });
  });
}

/** @param {Easel} easel */
function paintAction(easel) {
  const { kit, scene, shows } = easel;
  const furniture = shownPosition(scene).entities.filter((entity) => entity.type !== "adventurer" && shows(entity));
  const figures = figuresOf(kit, scene).filter(({ tile, team }) => shows(tile) || team === foggedTeam(scene));
  const fires = firesOf(easel);
  paintTorches(easel);
  paintEmbers(easel, fires);
  paintLights(easel, furniture, figures);
  paintFog(easel);
  // Gold would be lost among flames, so the scorched floor alone marks the fire under it.
  const piles = furniture.filter(({ type }) => type === "gold");
  paintFlames(
    easel,
    fires.filter((fire) => !piles.some((pile) => sameTile(pile, fire))),
  );
  for (const entity of furniture.filter(({ type }) => type === "spikes")) paintFurniture(easel, entity);
  for (const entity of furniture.filter(({ type }) => type !== "spikes")) paintFurniture(easel, entity);
  for (const figure of figures.sort((a, b) => a.y - b.y)) paintAdventurer(easel, figure);
  for (const entity of [...furniture, ...figures.filter(({ size }) => size === 1)]) paintTags(easel, entity);
  paintOrders(easel, figures);
  paintEvents(easel);
  paintRoundChange(easel);
}

// ── The cards ──

const gap = 10;
const clockHeight = 34;

/**
 * Shares out the stage: the fire's clock goes above the map, and the teams' cards either side or below.
 * @type {(kit: Kit, scene: Moment) => Layout & { cards: Rect[], clock: Rect }}
 */
function arrange(kit, { width, height, before: { map, teamsGold: teams } }) {
  const board = { x: -0.6, y: -0.6, width: map[0].length + 0.2, height: map.length + 0.2 };
  const rows = Math.ceil(teams.length / 2);
  const beside = width > 760 && width > height * 1.2 && height / rows > 190;
  const spare = (width - ((height - clockHeight) * board.width) / board.height) / 2;
  const column = beside ? Math.round(kit.clamp(spare, Math.min(width * 0.17, 280), 440)) : 0;
  const line = 34;
  const down = Math.max(Math.floor(height) - clockHeight - (beside ? gap / 2 : rows * line + gap / 2), 1);
  const viewport = { x: column, y: clockHeight, width: Math.floor(width) - 2 * column, height: down };
  const cards = teams.map((_, team) => {
    const [side, row] = [team % 2, team >> 1];
    if (!beside)
      return { x: 4 + side * (width / 2 - 2), y: height - (rows - row) * line, width: width / 2 - 6, height: line - 4 };
    const tall = Math.min((height - gap) / rows - gap, column * 1.8);
    const top = (height - rows * (tall + gap) + gap) / 2;
    return { x: gap + side * (width - column), y: top + row * (tall + gap), width: column - 2 * gap, height: tall };
  });
  const clock = { x: column + gap, y: 0, width: viewport.width - 2 * gap, height: clockHeight };
  return { viewport, matrix: kit.fit(board, viewport), grid: true, cards, clock };
}

/** Counts down to the fire's start, and then to each spread. @type {(easel: Easel, box: Rect) => void} */
function paintClock(easel, { x, y, width, height }) {
  const { ctx, kit, rules, scene } = easel;
  const { turn, active } = shownPosition(scene);
  if (active === null) return;
  const [left, burning, middle] = [turnsToFire(rules, turn), turn >= rules.corruptionStartAt, y + height / 2 + 2];
  const words = `Fire ${burning ? "spreads" : "starts"} in ${left} turn${left === 1 ? "" : "s"}`;
  const size = width > 600 ? 16 : 13;
  stamp(easel, "torch 0", { x: x + 9, y: middle - 2 }, 28, (own) => flame(own, 0, 70, 130, 0));
  kit.text(ctx, words, x + 26, middle, { size, bold: true, color: burning ? kit.theme.bad : kit.theme.text });
  const [start, wait] = [size * 12.5 + 26, burning ? rules.corruptionSpreadSpeed : rules.corruptionStartAt - 1];
  const bar = { x: x + start, y: middle - 3, width: Math.max(width - start, 0), height: 6 };
  kit.gauge(ctx, bar, 1 - (left - 1) / wait, burning ? "#f0502a" : "#f09a2a");
}

/** Maps what a team sees now, and what it has seen in this round. @type {(easel: Easel, team: number, box: Rect) => void} */
function paintChart(easel, team, box) {
  const { ctx, kit, scene } = easel;
  const { map, entities, corruption } = shownPosition(scene);
  const { tiles } = shownMemo(scene).teams[team];
  const [width, height] = [map[0].length, map.length];
  const cell = Math.floor(Math.min(box.width / width, box.height / height));
  if (cell < 2) return;
  const [left, top] = [
    Math.round(box.x + (box.width - width * cell) / 2),
    Math.round(box.y + (box.height - height * cell) / 2),
  ];
  /** @type {(color: string, x: number, y: number, across?: number, down?: number) => void} */
  const fill = (color, x, y, across = 1, down = 1) => {
    ctx.fillStyle = color;
    ctx.fillRect(left + x * cell, top + y * cell, across * cell, down * cell);
  };
  const { panel, text, muted } = kit.theme;
  const color = kit.seatColor(team);
  const floors = [kit.mix(panel, muted, 0.07), kit.mix(panel, color, 0.22), kit.mix(panel, color, 0.6)];
  const walls = [kit.mix(panel, muted, 0.2), kit.mix(panel, muted, 0.5), kit.mix(panel, text, 0.72)];
  const shades = [...floors, ...walls];
  const plan = map.join("");
  const shadeOf = (/** @type {number} */ state, /** @type {number} */ i) =>
    state + (plan[i] === "#" ? floors.length : 0);
  eachRun(tiles.map(shadeOf), width, (shade, x, y, length) => fill(shades[shade], x, y, length));
  const visible = (/** @type {Point} */ tile) => tiles[indexOf(map, tile)] === seen;
  for (const { x, y } of corruption.map(tileOf).filter(visible)) fill("#f0502a", x, y);
  for (const entity of entities.filter(visible)) {
    const at = { x: left + (entity.x + 0.5) * cell, y: top + (entity.y + 0.5) * cell };
    if (entity.type === "adventurer") kit.badge(ctx, entity.team, at.x, at.y, cell * 0.62);
    else stamp(easel, artOf(easel, entity)[0], at, cell * 1.6, artOf(easel, entity)[1]);
  }
}

/** One adventurer's line: its id, hit points, gold and latest reason. @type {(easel: Easel, one: Entity, box: Rect) => void} */
function paintMember(easel, one, { x, y, width, height }) {
  const { ctx, kit, rules, scene } = easel;
  const reason = scene.projector ? undefined : moveOf(scene, one)?.reason;
  const [size, left, upper] = [height * 0.34, x + height * 1.05, y + height * (reason ? 0.3 : 0.5)];
  const portrait = { x: x + height / 2, y: y + height / 2 };
  stamp(easel, `adventurer ${one.team} 0`, portrait, height, adventurerArt(kit, one.team, 0));
  kit.text(ctx, `#${one.id}`, left, upper, { size, bold: true, maxWidth: size * 2.8 });
  const bar = {
    x: left + size * 2.8,
    y: upper - size * 0.3,
    width: width - height * 1.05 - size * 7,
    height: size * 0.6,
  };
  paintHealth(easel, bar, one.hp, rules.adventurerHp, healthColor(one.hp, rules.adventurerHp));
  stamp(easel, "coin", { x: x + width - size * 3, y: upper }, size * 1.1, coinArt);
  kit.text(ctx, String(one.gold), x + width - size * 2.2, upper, { size, bold: true, maxWidth: size * 2.6 });
  if (reason)
    kit.text(ctx, reason, left, y + height * 0.72, {
      size: size * 0.9,
      color: kit.theme.muted,
      maxWidth: x + width - left,
    });
}

/** @type {(easel: Easel, team: number, card: Rect) => void} */
function paintCard(easel, team, card) {
  const { ctx, kit, scene, players } = easel;
  const position = shownPosition(scene);
  const party = adventurersOf(position, team).sort((a, b) => a.id - b.id);
  const carried = party.reduce((sum, one) => sum + one.gold, 0);
  const [x, width, { muted }] = [card.x + gap, card.width - 2 * gap, kit.theme];
  kit.panel(ctx, card, team);
  if (card.height < 60) {
    const middle = card.y + card.height / 2;
    kit.badge(ctx, team, x + 4, middle, 5);
    const used = kit.text(ctx, `${carried} carried`, x + width, middle, { size: 12, bold: true, align: "right" });
    kit.text(ctx, players[team], x + 15, middle, { size: 12, color: muted, maxWidth: width - used - 20 });
    return;
  }
  const unit = Math.min(width / 17, card.height / 22, 20);
  const row = (/** @type {number} */ units) => card.y + units * unit;
  kit.badge(ctx, team, x + unit * 0.6, row(1.5), unit * 0.5);
  kit.text(ctx, players[team], x + unit * 1.6, row(1.5), {
    size: unit * 1.2,
    bold: true,
    maxWidth: width - unit * 1.6,
  });
  Object.entries({ Banked: position.teamsGold[team], Carried: carried }).forEach(([label, amount], i) => {
    const [left, color] = [x + (i * width) / 2, i ? kit.theme.text : kit.theme.gold];
    const used = kit.text(ctx, String(amount), left, row(3.7), {
      size: unit * 2,
      bold: true,
      color,
      maxWidth: width / 3,
    });
    kit.text(ctx, label.toLowerCase(), left + used + unit * 0.4, row(4), { size: unit * 0.9, color: muted });
  });
  const chart = Math.min(width, card.height - unit * 12.6);
  const [line, bottom] = [unit * 2.7, card.y + card.height - gap];
  const room = Math.max(Math.round((bottom - chart - row(7.4)) / line), 1);
  party.slice(0, room).forEach((one, i) => {
    paintMember(easel, one, { x, y: row(5.3) + i * line, width, height: line });
  });
  const note = { size: unit * 0.85, color: muted };
  if (!party.length) kit.text(ctx, "Nobody in the dungeon", x, row(6.6), note);
  const more = party.length > room ? `and ${party.length - room} more` : "";
  kit.text(ctx, more, x + width, bottom - chart - unit * 0.8, { ...note, align: "right" });
  kit.text(ctx, "What it sees", x, bottom - chart - unit * 0.8, note);
  paintChart(easel, team, { x, y: bottom - chart, width, height: chart });
}

// ── Pointing ──

/** @type {(type: string) => string} */
const titleOf = (type) => type[0].toUpperCase() + type.slice(1);

/** @type {(rules: Rules, kit: Kit, scene: Moment) => Thing[]} */
function thingsIn(rules, kit, scene) {
  const position = shownPosition(scene);
  const shows = unfogged(scene);
  const furniture = position.entities.filter((entity) => entity.type !== "adventurer" && shows(entity));
  const figures = figuresOf(kit, scene).filter(({ tile }) => shows(tile));
  return [
    ...furniture.map((entity) => {
      const { type, x, y, team, hp } = entity;
      const title = type === "portal" && hp === 0 ? "Open portal" : titleOf(type);
      return { key: `${type} ${x} ${y}`, title, seat: team ?? undefined, x, y, fields: entity };
    }),
    ...figures.map((figure) => {
      const { id, team, hp, gold, x, y, tile } = figure;
      const fields = { id, x: tile.x, y: tile.y, team, hp, gold, move: moveOf(scene, figure) ?? null };
      return { key: `adventurer ${id}`, title: `Adventurer ${id}`, seat: team, x, y, radius: 0.6, fields };
    }),
    ...arrange(kit, scene).cards.map((rect, team) => {
      const adventurers = adventurersOf(position, team).length;
      const [gold, spawnCost] = [position.teamsGold[team], rules.adventurerBaseCost ** adventurers];
      const fields = { gold, adventurers, spawnCost, placeInOrder: position.order.indexOf(team) + 1 };
      return { key: `team ${team}`, title: "Team", seat: team, rect, fields };
    }),
  ];
}

/** @type {(x: number, y: number, scene: Moment) => Description | undefined} */
function describeTile(x, y, scene) {
  const { map, corruption } = shownPosition(scene);
  if (map[y]?.[x] === undefined) return undefined;
  const seenBy = shownMemo(scene).teams.flatMap(({ tiles }, team) =>
    tiles[indexOf(map, { x, y })] === seen ? team : [],
  );
  const burning = corruption.some((pair) => sameTile(tileOf(pair), { x, y }));
  return { title: isWall(map, x, y) ? "Wall" : burning ? "Fire" : "Floor", fields: { x, y, seenBy } };
}

/** @type {(match: Match<Rules>, kit: Kit) => Renderer<Position, Memo>} */
export function create({ rules, players }, kit) {
  /** @type {(ctx: Context, scene: Moment, view: View) => Easel} */
  const easelOf = (ctx, scene, view) => ({ ctx, kit, rules, players, scene, view, shows: unfogged(scene) });
  const fogs = [
    { value: "", label: "None" },
    { value: "active", label: "The team to move" },
    ...players.map((label, team) => ({ value: String(team), label })),
  ];
  return {
    stepsPerSecond: paceOf(players.length),
    options: [
      { key: "fog", label: "Fog", initial: "", choices: fogs },
      { key: "reasons", label: "Move reasons", initial: true },
    ],
    prepare: memory(rules),
    layout: (scene) => arrange(kit, scene),
    backdrop(ctx, scene, view) {
      kit.layer(ctx, "masonry", 0, (own) => {
        const { x, y, width, height } = view.viewport;
        paintBedrock(easelOf(own, scene, view));
        own.clip(new Path2D(`M${x} ${y}h${width}v${height}h${-width}z`));
        paintMasonry(easelOf(own, scene, view));
      });
    },
    draw: (ctx, scene, view) => paintAction(easelOf(ctx, scene, view)),
    overlay(ctx, scene, view) {
      const { cards, clock } = arrange(kit, scene);
      const resting = easelOf(ctx, { ...scene, t: 0 }, view);
      kit.picture(ctx, "clock", scene.number, clock, (own) => paintClock({ ...resting, ctx: own }, clock));
      for (const [team, card] of cards.entries()) {
        const version = `${scene.number} ${scene.decisions.length} ${scene.projector}`;
        kit.picture(ctx, `card ${team}`, version, card, (own) => paintCard({ ...resting, ctx: own }, team, card));
      }
    },
    things: (scene) => thingsIn(rules, kit, scene),
    ground: describeTile,
    caption: ({ before: { round, turn } }) => `Round ${round} of ${rules.nbRounds} · turn ${turn}`,
    formatScore: (score) => `${score} gold`,
  };
}
