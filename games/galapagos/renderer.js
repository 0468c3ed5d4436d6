// Draws Galapagos: an island, seen from above, whose creatures stand side-on and wear their stats.

/** @import { Context, Description, GameEvent, Kit, Match, Point, Rect } from "../../internal/web/viewer/static/contract.d.ts" */
/** @import { Renderer, Scene, Step, Thing, View } from "../../internal/web/viewer/static/contract.d.ts" */

/**
 * @typedef {Record<"mapWidth" | "mapHeight" | "turnLimit" | "minStat" | "maxStat" | "plantMaxSize", number>} Rules
 * @typedef {Record<(typeof stats)[number], number>} Stats
 * @typedef {Point & Stats & { owner: number, parentID: number }} Egg
 * @typedef {Egg & { id: number, currentHealth: number, maxHealth: number, movementLeft: number }} Creature
 * @typedef {Point & { id: number, size: number }} Plant
 * @typedef {{ turn: number, creatures: Creature[], plants: Plant[], eggs: Egg[] }} Position
 * @typedef {{ count: number, means: number[] }} Census
 * @typedef {Census & { history: Census[], hatched: number, kills: number, starved: number }} Tribe
 * @typedef {{ tribes: Tribe[], turned: Set<number> }} Memo `turned` holds those that face their own shore.
 * @typedef {Scene<Position, Memo>} Moment
 * @typedef {{ kit: Kit, match: Match<Rules>, scene: Moment, view: View }} Sight
 * @typedef {Sight & { ctx: Context, ink: typeof day }} Frame
 */

export const contract = 1;

const stats = /** @type {const} */ (["energy", "carnivorism", "herbivorism", "speed", "defense"]);
const statLooks = ["bulk", "jaws", "neck", "legs", "armour"];
const tau = 2 * Math.PI;
/** The squares of beach and surf that are kept in sight around the map. */
const shore = 1.75;
/** Below this many pixels to a square, detail is only noise. */
const finest = 7;
/** The squares that a creature's or a plant's picture spans. */
const spriteSquares = 1.72;

const day = {
  deep: "#2388b8",
  sea: "#3db4d0",
  shallows: "#a5f0e2",
  foam: "#ffffff",
  sand: "#f7e6b4",
  wetSand: "#dfc48c",
  cliff: "#a9794c",
  dry: "#d5db8e",
  lush: "#a5cf74",
  tuft: "#7fae58",
  rock: "#5d5a68",
  leaves: ["#1c6440", "#2c8a48", "#5cb853"],
  skins: ["#3d9bf0", "#ff8b2b"],
};

const night = {
  deep: "#06122a",
  sea: "#0b3152",
  shallows: "#238a96",
  foam: "#a9e6ee",
  sand: "#b8a97f",
  wetSand: "#807c66",
  cliff: "#5c4534",
  dry: "#456b48",
  lush: "#265a48",
  tuft: "#648a58",
  rock: "#343748",
  leaves: ["#1f7546", "#3aa455", "#80d466"],
  skins: ["#56b4f5", "#ff9d42"],
};

const outline = "#171a2b";
const ivory = "#fff8e6";

/** @type {(match: Match<Rules>, kit: Kit) => Renderer<Position, Memo>} */
export function create(match, kit) {
  const { mapWidth, mapHeight } = match.rules;
  const island = { x: -0.5 - shore, y: -0.7 - shore, width: mapWidth + 2 * shore, height: mapHeight + 2 * shore };
  /** @type {(paint: (frame: Frame) => void) => Renderer<Position, Memo>["draw"]} */
  const framed = (paint) => (ctx, scene, view) =>
    paint({ ctx, kit, match, scene, view, ink: kit.theme.dark ? night : day });
  return {
    stepsPerSecond: 3,
    options: [
      { key: "paths", label: "Paths", initial: true },
      { key: "health", label: "Health bars", initial: true },
      { key: "ids", label: "Numbers", initial: false },
    ],
    prepare: (position, earlier, step) => remember(match.rules, position, earlier, step),
    layout: (scene) => ({
      viewport: { x: 0, y: 0, width: scene.width, height: scene.height },
      matrix: kit.fit(island, arrange(match.rules, scene).board),
      grid: true,
    }),
    draw: framed(drawIsland),
    overlay: framed(drawPanels),
    things: (scene, view) => listThings({ kit, match, scene, view }),
    ground: (x, y) => describeGround(match.rules, x, y),
    caption: ({ before, after }) => (after === before ? "" : `${match.players[before.turn % 2]} to play`),
  };
}

// History

/** @type {(position: Position, seat: number) => Census} */
function takeCensus({ creatures }, seat) {
  const tribe = creatures.filter(({ owner }) => owner === seat);
  const means = stats.map((stat) => tribe.reduce((sum, creature) => sum + creature[stat], 0) / (tribe.length || 1));
  return { count: tribe.length, means };
}

/** The steps from one sample of a tribe's history to the next. @type {(rules: Rules) => number} */
const sampleGap = ({ turnLimit }) => Math.ceil((turnLimit + 1) / 64);

/** @type {(rules: Rules, position: Position, earlier?: Memo, step?: Step<Position>) => Memo} */
function remember(rules, position, earlier, step) {
  const tribes = [0, 1].map((seat) => {
    const census = takeCensus(position, seat);
    const past = earlier?.tribes[seat] ?? { means: census.means, history: [], hatched: 0, kills: 0, starved: 0 };
    const sampled = !step || (step.number + 1) % sampleGap(rules) === 0;
    const now = census.count > 0 ? census : { count: 0, means: past.means };
    return { ...past, ...now, history: sampled ? [...past.history, now] : past.history };
  });
  const turned = new Set(earlier?.turned);
  for (const { event, facing } of step ? scriptOf(step).beats : []) {
    const { type, seat, data } = event;
    if (type === "hatch") tribes[seat].hatched++;
    if (type === "death" && data.cause !== "bite") tribes[seat].starved++;
    if (type === "death" || facing === forward(seat)) turned.delete(data.id);
    else if (facing) turned.add(data.id);
  }
  for (const seat of step ? scriptOf(step).killers : []) tribes[seat].kills++;
  return { tribes, turned };
}

/** The way that a seat's creatures face at first: 1 for right, -1 for left. @type {(seat: number) => number} */
const forward = (seat) => 1 - 2 * seat;

// A step's script: its events, given times

/**
 * @typedef {{ event: GameEvent, start: number, end: number, facing: number }} Beat
 * @typedef {{ beats: Beat[], parts: Map<number, Beat[]>, killers: number[] }} Script `parts` is by creature or plant.
 */

/** The share of a step that its orders take. The upkeep has the rest. */
const ordersEnd = 0.85;
/** @type {WeakMap<GameEvent[], Script>} */
const scripts = new WeakMap();

/** @type {(step: Step<Position>) => Script} */
function scriptOf(step) {
  const script = scripts.get(step.events) ?? writeScript(step);
  scripts.set(step.events, script);
  return script;
}

/** Lets creatures act at once, but each after whatever last involved it or its target. @type {typeof scriptOf} */
function writeScript({ before, events }) {
  const cast = new Map(before.creatures.map(({ id, x, owner }) => [id, { x, owner }]));
  /** @type {Script} */
  const script = { beats: [], parts: new Map(), killers: [] };
  const isUpkeep = (/** @type {GameEvent} */ { type, data }) => type === "hatch" || data.cause === "hunger";
  let length = 1;
  for (const event of events) {
    const { type, seat, data } = event;
    if (type === "talk") continue;
    const ids = [data.id, data.victim ?? data.mate ?? data.plant].filter((id) => id !== undefined);
    const start = Math.max(...ids.map((id) => script.parts.get(id)?.at(-1)?.end ?? 0));
    const span = type === "walk" ? Math.sqrt(data.path.length / 2) : type === "death" || type === "trample" ? 0 : 1.2;
    const actor = cast.get(data.id) ?? { x: data.x, owner: seat };
    const x = type === "walk" ? data.path.at(-2) : type === "breed" ? (cast.get(data.mate)?.x ?? data.x) : data.x;
    const beat = { event, start, end: start + span, facing: Math.sign(x - actor.x) };
    if (type === "walk") actor.x = x;
    if (data.cause === "bite" && script.beats.at(-1)?.event.seat !== seat) script.killers.push(1 - seat);
    if (!isUpkeep(event)) length = Math.max(length, beat.end);
    script.beats.push(beat);
    for (const id of ids) script.parts.get(id)?.push(beat) ?? script.parts.set(id, [beat]);
  }
  for (const beat of script.beats) {
    const upkeep = isUpkeep(beat.event);
    beat.start = upkeep ? ordersEnd : (beat.start / length) * ordersEnd;
    beat.end = upkeep ? (beat.event.type === "hatch" ? 1 : ordersEnd) : (beat.end / length) * ordersEnd;
  }
  return script;
}

/** Visits the beats that began within some steps. @type {(scene: Moment, steps: number, visit: (beat: Beat, age: number) => void) => void} */
function eachRecentBeat(scene, steps, visit) {
  for (let back = Math.ceil(steps); back >= 0; back--) {
    const step = back ? scene.earlier(back) : scene;
    for (const beat of step ? scriptOf(step).beats : []) {
      const age = back + scene.t - beat.start;
      if (age > 0 && age < steps) visit(beat, age);
    }
  }
}

// Where everything is at a moment

/**
 * @typedef {"stand" | "stride" | "gather" | "gape"} Pose
 * @typedef {Point & { creature: Creature, health: number, facing: number, pose: Pose, lift: number, size: number }} Actor
 */

/** @type {(kit: Kit, path: number[], progress: number) => Point} */
function alongPath(kit, path, progress) {
  const moves = path.length / 2 - 1;
  const move = Math.min(Math.floor(progress * moves), moves - 1);
  const part = progress * moves - move;
  const [x, y, toX, toY] = path.slice(2 * move, 2 * move + 4);
  return { x: kit.lerp(x, toX, part), y: kit.lerp(y, toY, part) };
}

/** Plays one beat of an actor's part, up to a progress from 0 to 1. @type {(kit: Kit, actor: Actor, beat: Beat, progress: number) => void} */
function act(kit, actor, { event: { type, data }, facing }, progress) {
  const swing = progress < 1 ? Math.sin(progress * Math.PI) : 0;
  const leads = data.id === actor.creature.id;
  if (leads) actor.facing = facing || actor.facing;
  if (type === "walk") {
    const paces = progress * (data.path.length / 2 - 1);
    Object.assign(actor, alongPath(kit, data.path, progress));
    if (swing) actor.pose = paces % 1 < 0.5 ? "stride" : "gather";
    actor.lift = swing && Math.abs(Math.sin(paces * Math.PI)) * 0.12;
  } else if (type === "breed") {
    actor.lift = swing * 0.25;
  } else if (type === "hatch") {
    actor.size = kit.ease(progress);
  } else if (type === "death") {
    actor.size = 0;
  } else if (type === "bite" && !leads) {
    actor.x += Math.sin(progress * 3 * tau) * swing * 0.1;
  } else if (type === "bite" || type === "graze") {
    const lunge = swing * (type === "bite" ? 0.5 : 0.3);
    actor.x = kit.lerp(actor.x, data.x, lunge);
    actor.y = kit.lerp(actor.y, data.y, lunge);
    if (swing && progress < 0.6) actor.pose = "gape";
  }
}

/** Says how far each creature of a stack stands from its square's centre. @type {(creatures: Creature[]) => Map<number, number>} */
function spreadStacks(creatures) {
  const [heights, shifts] = [new Map(), new Map()];
  for (const { id, x, y } of creatures) {
    const square = y * 1024 + x;
    const height = heights.get(square) ?? 0;
    if (height) shifts.set(id, Math.min(0.12 + 0.14 * height, 0.5));
    heights.set(square, height + 1);
  }
  return shifts;
}

/** @type {(sight: Sight) => Actor[]} */
function actorsOf({ kit, scene }) {
  const { before, after, t } = scene;
  const { parts } = scriptOf(scene);
  const later = new Map(after.creatures.map((creature) => [creature.id, creature]));
  const [shiftsBefore, shiftsAfter] = [spreadStacks(before.creatures), spreadStacks(after.creatures)];
  const babies = t > ordersEnd ? after.creatures.filter(({ id }) => parts.get(id)?.[0].event.type === "hatch") : [];
  const actors = [...before.creatures, ...babies].map((creature) => {
    const { id, x, y, owner, currentHealth } = creature;
    const health = kit.lerp(currentHealth, later.get(id)?.currentHealth ?? 0, kit.ease(t));
    const facing = forward(owner) * (scene.beforeMemo.turned.has(id) ? -1 : 1);
    /** @type {Actor} */
    const actor = { creature, x, y, health, facing, pose: "stand", lift: 0, size: 1 };
    for (const beat of parts.get(id) ?? []) {
      if (t > beat.start) act(kit, actor, beat, kit.phase(t, beat.start, beat.end));
    }
    // The younger of a stack is drawn small, at its elder's feet.
    const shift = kit.lerp(shiftsBefore.get(id) ?? 0, shiftsAfter.get(id) ?? 0, kit.ease(t));
    return { ...actor, x: actor.x + shift, y: actor.y + shift * 0.7, size: actor.size * (1 - shift * 1.2) };
  });
  return actors.filter(({ size }) => size > 0);
}

/** @type {(sight: Sight) => (Point & { plant: Plant, size: number, shake: number })[]} */
function plantsOf({ kit, scene }) {
  const { parts } = scriptOf(scene);
  return scene.before.plants.flatMap((plant) => {
    let [size, shake] = [plant.size, 0];
    for (const { event, start, end } of parts.get(plant.id) ?? []) {
      if (scene.t <= start) break;
      if (event.type === "trample") return [];
      const progress = kit.phase(scene.t, start, end);
      if (progress > 0.5) size--;
      shake += Math.sin(progress * 2 * tau) * 0.06;
    }
    return [{ plant, x: plant.x, y: plant.y, size, shake }];
  });
}

/** Eggs lie beside their parent, so that it does not hide them. @type {(sight: Sight) => (Point & { egg: Egg, size: number })[]} */
function eggsOf({ kit, scene: { before, after, t } }) {
  const mover = before.turn % 2;
  const hatching = after === before ? 0 : kit.phase(t, ordersEnd, 1);
  const laid = after === before ? [] : after.eggs.filter(({ owner }) => owner === mover);
  return [
    ...before.eggs.map((egg) => ({ egg, size: 1 - hatching })),
    ...laid.map((egg) => ({ egg, size: kit.ease(kit.phase(t, 0.6, 0.9)) })),
  ]
    .filter(({ size }) => size > 0)
    .map(({ egg, size }) => ({ egg, size, x: egg.x + 0.3, y: egg.y + 0.25 }));
}

// Shapes

/** @type {(x: number, y: number, across: number, down?: number, tilt?: number) => Path2D} */
function oval(x, y, across, down = across, tilt = 0) {
  const path = new Path2D();
  path.ellipse(x, y, across, down, tilt, 0, tau);
  return path;
}

/** Joins points, given as x, y, x, y… @type {(...points: number[]) => Path2D} */
function line(...points) {
  const path = new Path2D();
  for (let i = 0; i < points.length; i += 2) path.lineTo(points[i], points[i + 1]);
  return path;
}

/** A shape and its colour. With a width it is stroked, and otherwise filled. @typedef {[Path2D, string, number?]} Part */

/** @type {(ctx: Context, ...parts: Part[]) => void} */
function paint(ctx, ...parts) {
  ctx.lineCap = ctx.lineJoin = "round";
  for (const [path, color, width] of parts) {
    if (width) {
      ctx.strokeStyle = color;
      ctx.lineWidth = width;
      ctx.stroke(path);
    } else {
      ctx.fillStyle = color;
      ctx.fill(path);
    }
  }
}

/** Paints parts with one outline around them all. @type {(ctx: Context, edge: number, color: string, parts: Part[]) => void} */
function paintOutlined(ctx, edge, color, parts) {
  for (const [path, , width = 0] of parts) paint(ctx, [path, color, width + 2 * edge]);
  paint(ctx, ...parts);
}

// Creatures, plants and eggs, each drawn from -1 to 1 and standing on y = 0.6

/** @typedef {Point & { across: number, down: number }} Body */

/** A tortoise's dome for seat 0, and an iguana's spikes for seat 1. @type {(kit: Kit, seat: number, body: Body, defense: number, skin: string) => Part[]} */
function armour(kit, seat, { x, y, across, down }, defense, skin) {
  /** @type {Part[]} */
  const parts = [];
  if (seat === 0) {
    const [wide, high] = [across * (0.8 + 0.3 * defense), down * 0.75 + 0.3 * defense];
    const dome = new Path2D();
    dome.ellipse(x - 0.02, y - down * 0.35, wide, high, 0, Math.PI, 0);
    dome.closePath();
    parts.push([dome, kit.mix(skin, "#14246e", 0.7)]);
    for (let i = 0, plates = 2 + Math.round(defense * 3); i < plates; i++) {
      const angle = (Math.PI * (i + 0.7)) / (plates + 0.4);
      const plate = [x - 0.02 + Math.cos(angle) * wide * 0.68, y - down * 0.35 - Math.sin(angle) * high * 0.68];
      parts.push([oval(plate[0], plate[1], 0.035 + 0.05 * defense), kit.mix(skin, "#ffffff", 0.6 * defense)]);
    }
    return parts;
  }
  for (let i = 0; i < 4; i++) {
    const angle = 1.1 + i * 0.47;
    const [dx, dy] = [Math.cos(angle), -Math.sin(angle)];
    const [footX, footY] = [x + dx * across * 0.85, y + dy * down * 0.85];
    const [tall, wide] = [(0.13 + 0.32 * defense) * (i % 3 ? 1 : 0.8), 0.08 + 0.04 * defense];
    const [tipX, tipY] = [footX + dx * tall * 0.7, footY + dy * tall];
    const spike = line(footX + dy * wide, footY - dx * wide, tipX, tipY, footX - dy * wide, footY + dx * wide);
    parts.push([spike, kit.mix("#b8321e", "#ffe9b8", defense)]);
  }
  return parts;
}

/** @type {(body: Body, speed: number, swing: number, color: string, shift: number) => Part[]} */
function legs({ x, y, across }, speed, swing, color, shift) {
  return [-1, 1].map((end) => {
    const hip = x + end * across * 0.55 + shift;
    const foot = hip + end * swing * (0.08 + 0.14 * speed);
    const knee = (hip + foot) / 2 - 0.09 * speed;
    return [line(hip, y, knee, (y + 0.7) / 2, foot, 0.56, foot + 0.05, 0.56), color, 0.14 - 0.065 * speed];
  });
}

/** Paints the head about the origin. @type {(ctx: Context, carnivorism: number, gape: boolean, skin: string, belly: string) => void} */
function paintHead(ctx, carnivorism, gape, skin, belly) {
  const [radius, snout] = [0.17 + 0.04 * carnivorism, 0.21 + 0.23 * carnivorism];
  const drop = (gape ? 0.17 : 0) + 0.17 * carnivorism;
  const jaw = line(-0.03, 0.1, snout - 0.07, 0.09 + drop);
  paintOutlined(ctx, 0.04, outline, [
    [line(0, 0, snout - 0.04, 0, snout - 0.07, 0.09 + drop, 0, 0.1), "#8c1430"],
    [jaw, belly, 0.08],
    [oval(0, -0.02, radius), skin],
    [oval(snout * 0.5, -0.015, snout * 0.55, 0.1), skin],
  ]);
  for (let i = 0; i < Math.round(carnivorism * 3.4); i++) {
    const x = snout - 0.03 - i * 0.09;
    paint(ctx, [line(x, 0.04, x - 0.04, 0.13 + 0.07 * carnivorism, x - 0.09, 0.05), "#ffffff"]);
  }
  paint(ctx, [oval(0.02, -0.07, 0.095), "#ffffff"], [oval(0.048, -0.065, 0.054), outline]);
  paint(ctx, [oval(0.062, -0.087, 0.018), "#ffffff"], [oval(snout - 0.04, -0.045, 0.013), outline]);
  if (carnivorism > 0.45) paint(ctx, [line(-0.07, -0.19, 0.13, -0.11), outline, 0.055]);
}

/** `levels` are the five stats, each from 0 to 1. @type {(ctx: Context, frame: Frame, seat: number, levels: number[], pose: Pose) => void} */
function paintCreature(ctx, { kit, ink }, seat, [energy, carnivorism, herbivorism, speed, defense], pose) {
  const skin = ink.skins[seat];
  const [shade, belly] = [kit.mix(skin, outline, 0.35), kit.mix(skin, ivory, 0.6)];
  const [across, down] = [0.29 + 0.19 * energy, 0.19 + 0.12 * energy];
  const body = { x: -0.14, y: 0.5 - 0.32 * speed - down * 0.8, across, down };
  const { x, y } = body;
  const head = { x: x + across + 0.06, y: y - 0.1 - 0.5 * herbivorism };
  const swing = pose === "stride" ? 1 : pose === "gather" ? -0.7 : 0.1;
  const tail = line(x - across * 0.6, y - down * 0.6, x - across - 0.3, y - 0.12, x - across * 0.7, y + down * 0.6);
  const plates = armour(kit, seat, body, defense, skin);
  paint(ctx, [oval(-0.05, 0.6, across + 0.22, 0.13), "#0a141e48"]);
  paintOutlined(ctx, 0.04, outline, [
    ...legs(body, speed, -swing, shade, 0.09),
    ...(seat === 1 ? plates : []),
    [tail, skin],
    [line(x + across * 0.6, y, head.x - 0.05, (y + head.y) / 2, head.x - 0.03, head.y), skin, 0.18],
    [oval(x, y, across, down), skin],
    [oval(x + 0.02, y + down * 0.55, across * 0.72, down * 0.42), belly],
    ...legs({ ...body, y: y + down * 0.4 }, speed, swing, skin, -0.03),
    ...(seat === 0 ? plates : []),
  ]);
  kit.seatPath(ctx, seat, x, y + down * 0.12, 0.085);
  ctx.fillStyle = "#ffffff";
  ctx.fill();
  ctx.translate(head.x, head.y);
  paintHead(ctx, carnivorism, pose === "gape", skin, belly);
  if (herbivorism > 0.6 && carnivorism < 0.45) {
    paintOutlined(ctx, 0.02, outline, [[oval(0.31, 0.14, 0.11, 0.05, 0.7), "#8fe05c"]]);
  }
}

/** @type {(frame: Frame, seat: number, values: number[], at: Point, size: number, facing: number, pose: Pose) => void} */
function stampCreature(frame, seat, values, at, size, facing, pose) {
  const { kit, match } = frame;
  const { minStat, maxStat } = match.rules;
  const grades = values.map((value) => Math.round(9 * kit.clamp((value - minStat) / (maxStat - minStat || 1), 0, 1)));
  kit.sprite(frame.ctx, `creature ${seat} ${grades} ${facing} ${pose}`, at.x, at.y, size, (own) => {
    own.scale(facing, 1);
    const levels = grades.map((grade) => grade / 9);
    paintCreature(own, frame, seat, levels, pose);
  });
}

/** A bush that grows into a tree, with a fruit for each tenth of the greatest size. @type {(ctx: Context, frame: Frame, tenths: number, variety: number) => void} */
function paintPlant(ctx, { kit, ink }, tenths, variety) {
  const [dark, middle, light] = ink.leaves;
  if (tenths === 0) {
    paint(ctx, [oval(0, 0.42, 0.3, 0.14), kit.alpha(ink.cliff, 0.75)], [line(0, 0.42, 0, 0.24), middle, 0.05]);
    return paint(ctx, [oval(-0.1, 0.2, 0.11, 0.05, 0.5), light], [oval(0.1, 0.17, 0.12, 0.055, -0.6), light]);
  }
  const radius = 0.32 + 0.042 * tenths;
  const y = 0.5 - radius * 0.7 - 0.024 * tenths;
  const clumps = Array.from({ length: 8 }, (_, i) => {
    const [angle, reach] = [(i * tau) / 7 + variety, i < 7 ? radius * 0.6 : 0];
    const size = radius * (0.38 + 0.12 * kit.noise(variety, i));
    return { x: Math.cos(angle) * reach, y: y + Math.sin(angle) * reach * 0.75, size };
  }).sort((a, b) => b.y - a.y);
  paint(ctx, [oval(0.06, 0.55, radius * 0.95, radius * 0.3), "#0a141e48"]);
  paintOutlined(ctx, 0.035, "#0f3226", [
    [line(-0.1, 0.56, -0.04, y, 0.05, y, 0.1, 0.56, -0.1, 0.56), "#8a5a36"],
    ...clumps.map((clump) => /** @type {Part} */ ([oval(clump.x, clump.y, clump.size), dark])),
  ]);
  for (const { x, y: top, size } of clumps) {
    paint(ctx, [oval(x - size * 0.08, top - size * 0.18, size * 0.8), middle]);
    if (top <= y) paint(ctx, [oval(x - size * 0.22, top - size * 0.38, size * 0.5, size * 0.38, -0.4), light]);
  }
  for (let i = 0; i < tenths; i++) {
    const [angle, reach] = [i * 2.4 + variety, radius * 0.8 * Math.sqrt((i + 0.3) / tenths)];
    const [x, top] = [Math.cos(angle) * reach, y + Math.sin(angle) * reach * 0.75];
    paintOutlined(ctx, 0.015, "#5c1030", [[oval(x, top, 0.06), "#ff5c8a"]]);
    paint(ctx, [oval(x - 0.02, top - 0.02, 0.02), "#ffffff"]);
  }
}

/** @type {(ctx: Context, frame: Frame, seat: number) => void} */
function paintEgg(ctx, { kit, ink }, seat) {
  paintOutlined(ctx, 0.07, outline, [
    [oval(0, 0.55, 0.75, 0.28), "#b98a4a"],
    [oval(0, -0.05, 0.55, 0.72), ivory],
  ]);
  kit.seatPath(ctx, seat, 0, 0.02, 0.3);
  ctx.fillStyle = ink.skins[seat];
  ctx.fill();
}

/** @type {(ctx: Context, color: string) => void} */
function paintSkull(ctx, color) {
  paintOutlined(ctx, 0.07, outline, [
    [line(-0.7, 0.1, 0.7, 0.7), color, 0.2],
    [line(0.7, 0.1, -0.7, 0.7), color, 0.2],
    [oval(0, -0.2, 0.52, 0.46), ivory],
    [line(-0.15, 0.3, 0.15, 0.3), ivory, 0.3],
  ]);
  paint(ctx, [oval(-0.21, -0.15, 0.14), outline], [oval(0.21, -0.15, 0.14), outline]);
}

/** @type {(ctx: Context) => void} */
function paintHeart(ctx) {
  const heart = new Path2D("M0 .8C-1.4 -.1 -.6 -1.1 0 -.35C.6 -1.1 1.4 -.1 0 .8Z");
  paintOutlined(ctx, 0.1, "#ffffff", [[heart, "#ff4f86"]]);
}

/** @type {(ctx: Context) => void} */
function paintBite(ctx) {
  const star = Array.from({ length: 19 }, (_, i) => {
    const reach = i % 2 ? 0.42 : i % 6 ? 0.72 : 0.9;
    return [Math.cos((i * tau) / 18) * reach, Math.sin((i * tau) / 18) * reach];
  });
  paintOutlined(ctx, 0.07, "#d81e3c", [[line(...star.flat()), "#fff3b0"]]);
}

// The island, in board units

/** A point of the coast, `out` squares from the map's edge and a fraction `round` of the way round it. @type {(rules: Rules, round: number, out: number) => Point} */
function coastPoint({ mapWidth, mapHeight }, round, out) {
  const corner = 2;
  const sides = [mapWidth, mapHeight, mapWidth, mapHeight];
  const whole = 2 * (mapWidth + mapHeight) + 4 * corner;
  const wave = (/** @type {number} */ length) => Math.sin(Math.ceil(whole / length) * round * tau + length + out * 0.6);
  const swell = 0.42 * wave(19) + 0.26 * wave(7.3) + 0.12 * wave(3.1) + 0.05 * wave(1.3);
  // Headlands push out and bays stop short, so that no square is ever under sand.
  const reach = out + (0.4 + Math.min(out, 1.5) * 0.22) * (swell + 0.3);
  let [side, along] = [0, round * whole];
  while (side < 3 && along > sides[side] + corner) along -= sides[side++] + corner;
  const angle = (side - 1 + Math.max(along - sides[side], 0) / corner) * (tau / 4);
  const run = Math.min(along, sides[side]);
  const [x, y] = [[run, mapWidth, mapWidth - run, 0][side], [0, run, mapHeight, mapHeight - run][side]];
  return { x: x - 0.5 + Math.cos(angle) * reach, y: y - 0.5 + Math.sin(angle) * reach };
}

/** @type {(rules: Rules, out: number, drop?: number) => Path2D} */
function coast(rules, out, drop = 0) {
  const path = new Path2D();
  for (let i = 0; i < 400; i++) {
    const { x, y } = coastPoint(rules, i / 400, out);
    path.lineTo(x, y + drop);
  }
  path.closePath();
  return path;
}

/** @type {(ctx: Context, frame: Frame) => void} */
function paintLand(ctx, frame) {
  const { ink, scene, view } = frame;
  const { rules } = frame.match;
  ctx.fillStyle = ink.deep;
  ctx.fillRect(0, 0, scene.width + 1, scene.height + 1);
  ctx.transform(...view.matrix);
  paintShore(ctx, frame);
  const [x, y] = [(rules.mapWidth - 1) / 2, (rules.mapHeight - 1) / 2];
  const grass = ctx.createRadialGradient(x, y, 0, x, y, Math.hypot(x, y) + 1);
  grass.addColorStop(0.15, ink.lush);
  grass.addColorStop(1, ink.dry);
  ctx.fillStyle = grass;
  const plateau = coast(rules, 0.28);
  ctx.fill(plateau);
  paint(ctx, [plateau, ink.tuft, 0.06]);
  if (view.scale < finest) return;
  ctx.save();
  ctx.beginPath();
  ctx.rect(-0.5, -0.5, rules.mapWidth, rules.mapHeight);
  ctx.clip();
  paintSward(ctx, frame);
  ctx.restore();
  paintMeadow(ctx, frame);
  paintBeach(ctx, frame);
  paintPalms(ctx, frame);
}

/** Paints the bands from deep water to the cliff. @type {(ctx: Context, frame: Frame) => void} */
function paintShore(ctx, { kit, ink, match: { rules } }) {
  /** @type {(color: string, out: number, drop?: number) => void} */
  const band = (color, out, drop) => {
    // Leaving a hole for the map keeps panning quick.
    const path = coast(rules, out, drop);
    path.rect(0, 0, rules.mapWidth - 1, rules.mapHeight - 1);
    ctx.fillStyle = color;
    ctx.fill(path, "evenodd");
  };
  for (let i = 1; i <= 4; i++) band(kit.mix(ink.deep, ink.sea, i / 4), 11 - 2 * i);
  for (let i = 1; i <= 3; i++) band(kit.mix(ink.sea, ink.shallows, i / 3.6), 2.7 - 0.42 * i);
  band(kit.alpha(ink.foam, 0.85), 1.14, 0.1);
  band(ink.wetSand, 1.04, 0.1);
  band(ink.sand, 0.88, 0.08);
  band("#0a141e28", 0.33, 0.34);
  band(ink.cliff, 0.28, 0.22);
}

/** Mottles the grass with greener hollows and sunlit rises. @type {(ctx: Context, frame: Frame) => void} */
function paintSward(ctx, { kit, ink, match: { rules } }) {
  for (let i = 0; i < Math.min((rules.mapWidth * rules.mapHeight) / 22, 300); i++) {
    const [x, y] = [3.5 + kit.noise(i, 21) * (rules.mapWidth - 7), 2 + kit.noise(i, 22) * (rules.mapHeight - 4)];
    const patch = new Path2D();
    for (let j = 0; j < 7; j++) {
      const radius = 0.5 + kit.noise(i, j, 3) * 1.1;
      patch.addPath(oval(x + kit.noise(i, j, 1) * 4.4 - 2.7, y + kit.noise(i, j, 2) * 2 - 1.5, radius, radius * 0.55));
    }
    paint(ctx, [
      patch,
      i % 2
        ? kit.alpha(ink.leaves[2], kit.theme.dark ? 0.06 : 0.16)
        : kit.alpha(ink.sand, kit.theme.dark ? 0.05 : 0.14),
    ]);
  }
}

/** Plants palms along the coast, leaning out to sea so that they hide no square. @type {(ctx: Context, frame: Frame) => void} */
function paintPalms(ctx, { kit, ink, match: { rules } }) {
  const spots = Math.ceil((rules.mapWidth + rules.mapHeight) * 0.9);
  for (let i = 0; i < spots; i++) {
    const foot = coastPoint(rules, (i + kit.noise(i, 31) * 0.8) / spots, 0.55);
    const outward = foot.x < -0.8 ? -1 : foot.x > rules.mapWidth - 0.2 ? 1 : 0;
    if (kit.noise(i, 32) < 0.45 || (foot.y > 0 && !outward)) continue;
    const [lean, tall] = [
      outward * 0.4 + (kit.noise(i, 33) - 0.5) * 0.4,
      (outward ? 0.6 : 0.4) + kit.noise(i, 34) * 0.25,
    ];
    const [x, y] = [foot.x + lean, foot.y - tall];
    paint(ctx, [oval(foot.x + lean * 0.6, foot.y + 0.05, 0.42, 0.13), "#0a141e30"]);
    paint(ctx, [line(foot.x, foot.y, foot.x + lean * 0.25, foot.y - tall * 0.55, x, y), ink.cliff, 0.12]);
    for (const [j, angle] of [0.55, 2.6, -0.1, 3.25, -0.85, -2.3].entries()) {
      const [dx, dy] = [Math.cos(angle) * 0.62, Math.sin(angle) * 0.55];
      const frond = new Path2D(
        `M${x} ${y}q${dx * 0.6} ${dy - 0.34} ${dx} ${dy + 0.08}Q${x + dx / 2} ${y + dy / 2} ${x} ${y}`,
      );
      paintOutlined(ctx, 0.015, ink.leaves[0], [[frond, kit.mix(ink.leaves[j >> 1], ink.lush, 0.15)]]);
    }
  }
}

/** Sends a few seabirds round the coast. @type {(frame: Frame) => void} */
function drawBirds({ ctx, kit, ink, scene, match: { rules } }) {
  const time = scene.number + scene.t;
  for (let i = 0; i < 4; i++) {
    const lap = (time * 0.12 + i * 0.25) / (rules.mapWidth + rules.mapHeight) + (i % 2) * 0.47 + 0.12;
    const { x, y } = coastPoint(rules, lap % 1, 1 + kit.noise(i) * 0.6);
    const beat = Math.sin(time * 4 + i) * 0.1;
    const bird = line(x - 0.28, y + beat, x - 0.13, y - 0.09, x, y, x + 0.13, y - 0.09, x + 0.28, y + beat);
    paint(ctx, [oval(x + 0.1, y + 0.45, 0.18, 0.05), "#0a141e28"]);
    paintOutlined(ctx, 0.015, ink.rock, [[bird, "#ffffff", 0.06]]);
  }
}

/** Chequers the squares in sight, and scatters grass and flowers on them. @type {(ctx: Context, frame: Frame) => void} */
function paintMeadow(ctx, { kit, ink, match: { rules }, view: { visible } }) {
  const [right, bottom] = [visible.x + visible.width + 1, visible.y + visible.height + 1];
  for (let y = Math.max(Math.floor(visible.y), 0); y < Math.min(bottom, rules.mapHeight); y++) {
    for (let x = Math.max(Math.floor(visible.x), 0); x < Math.min(right, rules.mapWidth); x++) {
      const luck = kit.noise(x, y);
      ctx.fillStyle = (x + y) % 2 ? kit.alpha("#ffffff", kit.theme.dark ? 0.025 : 0.07) : "#00301804";
      ctx.fillRect(x - 0.5, y - 0.5, 1, 1);
      const [u, v] = [x + kit.noise(x, y, 1) * 0.7 - 0.35, y + kit.noise(x, y, 2) * 0.7 - 0.3];
      if (luck < 0.22) {
        const tuft = line(u - 0.1, v - 0.1, u - 0.04, v, u, v - 0.16, u + 0.04, v, u + 0.11, v - 0.11);
        paint(ctx, [tuft, kit.alpha(ink.tuft, 0.7), 0.035]);
      } else if (luck < 0.26) {
        paint(ctx, [oval(u, v, 0.055), kit.alpha(ivory, 0.55)], [oval(u + 0.14, v + 0.07, 0.04), "#ffe27a90"]);
      }
    }
  }
}

/** Strews the shore with lava boulders and crabs. @type {(ctx: Context, frame: Frame) => void} */
function paintBeach(ctx, { kit, ink, match: { rules } }) {
  const spots = Math.ceil((rules.mapWidth + rules.mapHeight) * 0.6);
  for (let i = 0; i < spots; i++) {
    const round = (i + kit.noise(i, 1)) / spots;
    if (i % 4 === 0) {
      const { x, y } = coastPoint(rules, round, 0.76);
      for (const dy of [-0.08, 0.02, 0.1])
        paint(ctx, [line(x - 0.18, y + dy, x, y, x + 0.18, y + dy), "#b5392c", 0.03]);
      paint(ctx, [oval(x, y, 0.12, 0.085), "#e5523c"]);
      continue;
    }
    const at = coastPoint(rules, round, 1.05 + kit.noise(i, 2) * 0.8);
    for (let j = 0; j < 1 + (i % 3); j++) {
      const [x, y, r] = [
        at.x + j * (kit.noise(i, 4) - 0.5) * 0.8,
        at.y + j * 0.13,
        (0.2 + 0.2 * kit.noise(i, 3)) / (1 + j / 2),
      ];
      const [peakX, peakY] = [x - r * 0.2, y - r * 1.15];
      const flank = [x - r, y, x - r * 0.75, y - r * 0.75, peakX, peakY];
      paint(ctx, [oval(x, y, r * 1.35, r * 0.55), kit.alpha(ink.foam, 0.45)]);
      paint(ctx, [line(...flank, x + r * 0.65, y - r * 0.85, x + r, y, x, y + r * 0.3), ink.rock]);
      paint(ctx, [line(...flank, x + r * 0.15, y - r * 0.4), kit.mix(ink.rock, "#ffffff", 0.22)]);
    }
  }
}

/** Rolls breakers in towards the beach. @type {(frame: Frame) => void} */
function drawSurf({ ctx, kit, ink, scene, match: { rules } }) {
  const breakers = 22;
  for (let i = 0; i < breakers; i++) {
    const age = ((scene.number + scene.t) / 12 + kit.noise(i, 9)) % 1;
    const out = 1.25 + (1 - age) * (i % 2 ? 1.2 : 3.5);
    const points = [0, 1, 2, 3].map((j) => coastPoint(rules, (i + j * 0.08) / breakers, out));
    const crest = line(...points.flatMap(({ x, y }) => [x, y + 0.1]));
    paint(ctx, [crest, kit.alpha(ink.foam, Math.sin(age * Math.PI) * 0.45), 0.06]);
  }
}

/** @type {(frame: Frame) => void} */
function drawPaths({ ctx, kit, ink, scene }) {
  eachRecentBeat(scene, 1.8, ({ event: { type, seat, data }, start, end }, age) => {
    if (type !== "walk") return;
    const progress = kit.phase(age, 0, end - start);
    const passed = data.path.slice(0, 2 + 2 * Math.floor(progress * (data.path.length / 2 - 1)));
    const { x, y } = alongPath(kit, data.path, progress);
    const path = line(...[...passed, x, y].map((value, i) => value + (i % 2) * 0.2));
    paint(ctx, [path, kit.alpha(ink.skins[seat], 0.6 * (1 - kit.phase(age, 0.7, 1.8))), 0.13]);
  });
}

/** Shades the squares within the selected creature's speed, whatever stands in the way. @type {(frame: Frame, actor: Actor) => void} */
function drawReach({ ctx, kit, ink, match: { rules } }, { creature: { x, y, speed, owner } }) {
  ctx.fillStyle = kit.alpha(ink.skins[owner], 0.25);
  for (let row = Math.max(y - speed, 0); row <= Math.min(y + speed, rules.mapHeight - 1); row++) {
    const spare = speed - Math.abs(row - y);
    const [left, right] = [Math.max(x - spare, 0), Math.min(x + spare, rules.mapWidth - 1)];
    ctx.fillRect(left - 0.5, row - 0.5, right - left + 1, 1);
  }
}

// The board

/** @type {(frame: Frame) => void} */
function drawIsland(frame) {
  const { ctx, kit, scene, view } = frame;
  const actors = actorsOf(frame);
  const selected = actors.find(({ creature }) => scene.selected === `creature ${creature.id}`);
  kit.layer(ctx, "land", 0, (own) => paintLand(own, frame));
  ctx.save();
  ctx.transform(...view.matrix);
  drawSurf(frame);
  drawBirds(frame);
  if (selected) drawReach(frame, selected);
  if (scene.options.paths && view.scale >= finest) drawPaths(frame);
  ctx.restore();
  drawRemains(frame);

  const { x, y, width, height } = view.visible;
  const inSight = (/** @type {Point} */ at) =>
    at.x > x - 2 && at.y > y - 2 && at.x < x + width + 2 && at.y < y + height + 2;
  const [seen, plants] = [actors.filter(inSight), plantsOf(frame).filter(inSight)];
  const standing = [
    ...plants.map((plant) => ({ y: plant.y, draw: () => drawPlant(frame, plant) })),
    ...seen.map((actor) => ({ y: actor.y, draw: () => drawActor(frame, actor) })),
    ...eggsOf(frame).map((egg) => ({ y: egg.y, draw: () => drawEgg(frame, egg) })),
  ];
  for (const { draw } of standing.sort((a, b) => a.y - b.y)) draw();
  if (view.scale < finest) return;
  if (scene.options.health) for (const actor of seen) drawHealth(frame, actor);
  eachRecentBeat(scene, 1.5, (beat, age) => drawEffect(frame, beat, age));
  if (scene.options.ids) {
    for (const actor of seen) drawLabel(frame, `#${actor.creature.id}`, actor.x, actor.y - 0.6, "#ffffff");
    for (const plant of plants) drawLabel(frame, `${plant.size}`, plant.x, plant.y, "#d8ffb8");
  }
}

/** @type {(frame: Frame, plant: ReturnType<typeof plantsOf>[number]) => void} */
function drawPlant(frame, { plant, x, y, size, shake }) {
  const { ctx, kit, view } = frame;
  const tenths = Math.min(Math.ceil((10 * size) / Math.max(frame.match.rules.plantMaxSize, 1)), 10);
  const [at, variety] = [view.toStage(x + shake, y - 0.15), plant.id % 3];
  const art = (/** @type {Context} */ own) => paintPlant(own, frame, tenths, variety);
  kit.sprite(ctx, `plant ${tenths} ${variety}`, at.x, at.y, view.scale * spriteSquares, art);
}

/** @type {(frame: Frame, actor: Actor) => void} */
function drawActor(frame, { creature, x, y, facing, pose, lift, size }) {
  const { ctx, kit, view } = frame;
  const at = view.toStage(x, y + 0.33 - 0.52 * size - lift);
  if (view.scale < finest) return kit.badge(ctx, creature.owner, at.x, at.y, Math.max(view.scale * 0.5, 1.5));
  const values = stats.map((stat) => creature[stat]);
  stampCreature(frame, creature.owner, values, at, view.scale * spriteSquares * size, facing, pose);
}

/** @type {(frame: Frame, egg: ReturnType<typeof eggsOf>[number]) => void} */
function drawEgg(frame, { egg, x, y, size }) {
  const { ctx, kit, scene, view } = frame;
  const at = view.toStage(x + Math.sin(scene.t * 2 * tau) * 0.025, y);
  kit.sprite(ctx, `egg ${egg.owner}`, at.x, at.y, view.scale * 0.62 * size, (own) => paintEgg(own, frame, egg.owner));
}

/** @type {(frame: Frame, actor: Actor) => void} */
function drawHealth({ ctx, kit, view }, { creature, x, y, health, size }) {
  const share = kit.clamp(health / creature.maxHealth, 0, 1);
  const [width, height] = [view.scale * 0.62 * size, kit.clamp(view.scale * 0.07, 1, 6)];
  const at = view.toStage(x - 0.31 * size, y + 0.42);
  const rim = height / 3;
  ctx.fillStyle = "#171a2bb0";
  ctx.fillRect(at.x - rim, at.y - rim, width + 2 * rim, height + 2 * rim);
  ctx.fillStyle = share < 0.25 ? "#ff5566" : "#d9ffd0";
  ctx.fillRect(at.x, at.y, width * share, height);
}

/** @type {(frame: Frame, text: string, x: number, y: number, color: string) => void} */
function drawLabel({ ctx, kit, view }, text, x, y, color) {
  const at = view.toStage(x, y);
  const size = kit.clamp(view.scale * 0.38, 8, 26);
  kit.text(ctx, text, at.x, at.y, { size, color, bold: true, align: "center", halo: outline });
}

/** The dead leave their bones for a few turns. @type {(frame: Frame) => void} */
function drawRemains({ ctx, kit, ink, scene, view }) {
  eachRecentBeat(scene, 6, ({ event: { type, seat, data } }, age) => {
    if (type !== "death") return;
    const at = view.toStage(data.x, data.y + 0.1 - Math.sin(kit.phase(age, 0, 0.5) * Math.PI) * 0.4);
    ctx.globalAlpha = (1 - age / 6) ** 1.5;
    kit.sprite(ctx, `skull ${seat}`, at.x, at.y, view.scale * 0.72, (own) => paintSkull(own, ink.skins[seat]));
  });
  ctx.globalAlpha = 1;
}

/** Throws a few specks from a square. @type {(frame: Frame, from: Point & { id: number }, progress: number, color: string) => void} */
function drawSpecks({ ctx, kit, view }, { id, x, y }, progress, color) {
  if (progress <= 0 || progress >= 1) return;
  ctx.fillStyle = color;
  for (let i = 0; i < 5; i++) {
    const angle = (i + kit.noise(id, i)) * (tau / 5);
    const at = view.toStage(
      x + Math.cos(angle) * progress * 0.8,
      y + (Math.sin(angle) * 0.6 - 1 + progress) * progress,
    );
    const radius = view.scale * 0.11 * (1 - progress * 0.7);
    ctx.beginPath();
    ctx.ellipse(at.x, at.y, radius, radius / 2, angle + progress * 4, 0, tau);
    ctx.fill();
  }
}

/** @type {(frame: Frame, beat: Beat, age: number) => void} */
function drawEffect(frame, { event: { type, data }, start, end }, age) {
  const { ctx, kit, ink, view } = frame;
  const progress = kit.phase(age, (end - start) / 2, (end - start) / 2 + 1);
  if (progress === 0 || progress === 1) return;
  const pop = Math.min(progress * 8, 1);
  ctx.globalAlpha = 1 - kit.phase(progress, 0.7, 1);
  if (type === "graze" || type === "trample") drawSpecks(frame, data, progress, ink.leaves[2]);
  if (type === "hatch") drawSpecks(frame, data, progress, ivory);
  if (type === "breed") {
    const at = view.toStage(data.x, data.y - 0.85 - progress * 0.5);
    kit.sprite(ctx, "heart", at.x, at.y, view.scale * 0.6 * pop, paintHeart);
  }
  if (type === "bite") {
    const at = view.toStage(data.x, data.y - 0.15);
    kit.sprite(ctx, "bite", at.x, at.y, view.scale * pop * (1 - progress ** 2) * 1.05, paintBite);
    drawSpecks(frame, data, progress, "#f03a52");
    if (view.scale > 18) drawLabel(frame, `−${data.damage}`, data.x, data.y - 0.6 - progress * 0.5, "#ffd9de");
  }
  ctx.globalAlpha = 1;
}

// The tribes' panels

/** Puts the panels wherever they leave the island the most room. @type {(rules: Rules, stage: Moment) => { board: Rect, panels: Rect[] }} */
function arrange({ mapWidth, mapHeight }, { width, height }) {
  const gap = width < 700 ? 6 : 16;
  const [wide, tall] = [Math.max(width * 0.15, 170), Math.min(height - 2 * gap, width * 0.42)];
  const low = Math.min(Math.max(height * 0.25, 112), height * 0.4);
  const [across, down] = [(width - 3 * gap) / 2, (height - 3 * gap) / 2];
  const plans = [
    {
      favour: 1.06,
      board: { x: wide + gap, y: 0, width: width - 2 * (wide + gap), height },
      panels: [gap, width - gap - wide].map((x) => ({ x, y: (height - tall) / 2, width: wide, height: tall })),
    },
    {
      favour: 1,
      board: { x: 0, y: 0, width: width - wide - gap, height },
      panels: [gap, 2 * gap + down].map((y) => ({ x: width - gap - wide, y, width: wide, height: down })),
    },
    {
      favour: 1,
      board: { x: 0, y: 0, width, height: height - low - gap },
      panels: [gap, 2 * gap + across].map((x) => ({ x, y: height - gap - low, width: across, height: low })),
    },
  ];
  const merit = (/** @type {(typeof plans)[0]} */ { favour, board }) =>
    favour * Math.min(board.width / (mapWidth + 2 * shore), board.height / (mapHeight + 2 * shore));
  return plans.reduce((best, plan) => (merit(plan) > merit(best) ? plan : best));
}

/** What a seat said in the latest of its last few turns with any talk. @type {(scene: Moment, seat: number) => string[]} */
function speechOf(scene, seat) {
  for (let back = scene.t > 0 ? 0 : 1; back <= 8; back++) {
    const said = (back ? scene.earlier(back) : scene)?.events.filter((e) => e.type === "talk" && e.seat === seat);
    if (said?.length) return said.map(({ data }) => data.message);
  }
  return [];
}

/** The height of a panel's type. @type {(kit: Kit, panel: Rect) => number} */
const emOf = (kit, { width, height }) => kit.clamp(Math.min(width / 17, height / 10.5), 9, 30);

/** Whether a panel has room for a portrait. @type {(panel: Rect, em: number) => boolean} */
const isRoomy = ({ height }, em) => height > em * 19;

/** @type {(frame: Frame) => void} */
function drawPanels(frame) {
  const { ctx, kit, match, scene } = frame;
  const { panels } = arrange(match.rules, scene);
  for (const [seat, panel] of panels.entries()) {
    kit.picture(ctx, `panel ${seat}`, scene.number, panel, (own) => drawPanel({ ...frame, ctx: own }, panel, seat));
  }
  for (const [seat, panel] of panels.entries()) drawSpeech(frame, panel, seat);
}

/** Talk is the whole tribe's, so its portrait speaks, or else its panel. @type {(frame: Frame, panel: Rect, seat: number) => void} */
function drawSpeech({ ctx, kit, scene }, panel, seat) {
  const speech = speechOf(scene, seat).join(" · ").trim();
  const em = emOf(kit, panel);
  const [x, y] = isRoomy(panel, em) ? [panel.width / 2, em * 6.8] : [em * 3, 0];
  const bounds = { x: panel.x + em / 2, y: 0, width: panel.width - em, height: scene.height };
  if (speech) kit.bubble(ctx, speech, panel.x + x, panel.y + y, bounds, { seat, size: em * 0.95 });
}

/** @type {(frame: Frame, panel: Rect, seat: number) => void} */
function drawPanel(frame, panel, seat) {
  const { ctx, kit, match, scene } = frame;
  const tribe = scene.beforeMemo.tribes[seat];
  const em = emOf(kit, panel);
  const [x, width] = [panel.x + em, panel.width - 2 * em];
  const roomy = isRoomy(panel, em);
  const heading = panel.y + em * (roomy ? 2.1 : 1.4);
  kit.panel(ctx, panel, seat);
  const count = { size: em * (roomy ? 2.3 : 1.6), bold: true, color: kit.seatColor(seat) };
  const taken = kit.text(ctx, `${tribe.count}`, x + width, heading, { ...count, align: "right" });
  kit.badge(ctx, seat, x + em * 0.45, heading, em * 0.45);
  const name = { size: em * 1.05, bold: true, maxWidth: width - taken - em * 1.8 };
  kit.text(ctx, match.players[seat], x + em * 1.4, heading, name);

  let [top, bottom] = [heading + em * (roomy ? 1.6 : 1), panel.y + panel.height - em * 0.6];
  if (panel.height > em * 38) {
    bottom -= em * 3.8;
    drawTallies(frame, { x, y: bottom + em * 0.6, width, height: em * 3 }, tribe, em);
  }
  if (roomy) {
    const height = Math.min((bottom - top) * 0.42, width);
    drawPortrait(frame, { x, y: top, width, height }, seat, em);
    top += height + em * 0.6;
  }
  const height = (bottom - top) / stats.length;
  stats.forEach((_, i) => {
    drawStat(frame, { x, y: top + i * height, width, height }, seat, i, em);
  });
}

/** Shows the tribe's average creature, beside the one that it began with. @type {(frame: Frame, rect: Rect, seat: number, em: number) => void} */
function drawPortrait(frame, { x, y, width, height }, seat, em) {
  const { ctx, kit, ink, scene } = frame;
  const { count, means, history } = scene.beforeMemo.tribes[seat];
  const [horizon, size, facing] = [y + height * 0.72, Math.min(height * 0.98, width * 0.8), forward(seat)];
  const [sky, ground] = [new Path2D(), new Path2D()];
  sky.roundRect(x, y, width, height, em * 0.5);
  ground.roundRect(x, horizon, width, height * 0.28, [0, 0, em * 0.5, em * 0.5]);
  const backlight = kit.mix(kit.theme.panel, ink.skins[seat], 0.16);
  const [peak, span] = [x + width * (0.5 - 0.2 * facing), width * 0.3];
  const rim = horizon - height * 0.36;
  const volcano = line(peak - span, horizon, peak - span * 0.2, rim, peak + span * 0.2, rim, peak + span, horizon);
  paint(
    ctx,
    [sky, backlight],
    [oval(x + width * (0.5 + 0.3 * facing), y + height * 0.22, height * 0.1), kit.mix(backlight, "#ffe9a0", 0.6)],
  );
  paint(ctx, [volcano, kit.mix(backlight, ink.skins[seat], 0.18)], [ground, ink.lush]);
  const feet = y + height * 0.83;
  const founder = { x: x + width * (0.5 - 0.34 * facing), y: feet - size * 0.16 };
  const heir = { x: x + width * (0.5 + 0.1 * facing), y: feet - size * 0.3 };
  stampCreature(frame, seat, history[0].means, founder, size * 0.38, facing, "stand");
  if (count > 0) stampCreature(frame, seat, means, heir, size, facing, "stand");
  else
    kit.sprite(ctx, `skull ${seat}`, heir.x, feet - size * 0.15, size * 0.4, (own) => paintSkull(own, ink.skins[seat]));
  const style = { size: em * 0.72, align: /** @type {const} */ ("center") };
  kit.text(ctx, "at first", founder.x, y + height - em * 0.7, style);
  kit.text(ctx, count > 0 ? "average now" : "extinct", heir.x, y + height - em * 0.7, style);
}

/** Shows a stat's mean, and its course so far if there is room. @type {(frame: Frame, rect: Rect, seat: number, stat: number, em: number) => void} */
function drawStat(frame, { x, y, width, height }, seat, stat, em) {
  const { ctx, kit, scene } = frame;
  const { means, count, history } = scene.beforeMemo.tribes[seat];
  const tall = height > em * 2.6;
  const middle = y + (tall ? em * 0.8 : height / 2);
  const label = stats[stat][0].toUpperCase() + stats[stat].slice(1);
  const taken = kit.text(ctx, label, x, middle, { size: em * 0.9 });
  kit.text(ctx, count ? means[stat].toFixed(1) : "–", x + width, middle, { size: em, bold: true, align: "right" });
  if (tall) {
    const change = count ? means[stat] - history[0].means[stat] : 0;
    const trend = Math.abs(change) < 0.05 ? "" : `${change > 0 ? "+" : "−"}${Math.abs(change).toFixed(1)}`;
    const color = change > 0 ? kit.theme.good : kit.theme.muted;
    kit.text(ctx, trend, x + width - em * 2.4, middle, { size: em * 0.78, color, align: "right" });
    kit.text(ctx, statLooks[stat], x + taken + em * 0.5, middle, { size: em * 0.78, color: kit.theme.muted });
    drawCourse(frame, { x, y: y + em * 1.55, width, height: height - em * 1.85 }, seat, stat);
  } else {
    const bar = { x: x + em * 6.6, y: middle - em * 0.25, width: Math.max(width - em * 9.1, 0), height: em * 0.5 };
    kit.gauge(ctx, bar, count && means[stat] / frame.match.rules.maxStat, kit.seatColor(seat));
  }
}

/** @type {(frame: Frame, rect: Rect, seat: number, stat: number) => void} */
function drawCourse({ ctx, kit, scene, match: { rules } }, { x, y, width, height }, seat, stat) {
  const tribe = scene.beforeMemo.tribes[seat];
  const color = kit.seatColor(seat);
  /** @type {(census: Census, step: number) => number[]} */
  const place = ({ means }, step) => [
    x + width * (step / Math.max(scene.number, 1)),
    y + height * (1 - Math.min(means[stat] / rules.maxStat, 1)),
  ];
  const [nowX, nowY] = place(tribe, Math.max(scene.number, 1));
  const course = [...tribe.history.flatMap((census, i) => place(census, i * sampleGap(rules))), nowX, nowY];
  ctx.fillStyle = kit.alpha(kit.theme.muted, 0.1);
  ctx.fillRect(x, y, width, height);
  paint(ctx, [line(x, y + height, ...course, nowX, y + height), kit.alpha(color, 0.3)]);
  paint(ctx, [line(...course), color, 1.5], [oval(nowX, nowY, 3), color]);
}

/** @type {(frame: Frame, rect: Rect, tribe: Tribe, em: number) => void} */
function drawTallies({ ctx, kit }, { x, y, width }, { hatched, kills, starved }, em) {
  Object.entries({ hatched, kills, starved }).forEach(([label, count], i) => {
    const middle = x + (width * (i + 0.5)) / 3;
    kit.text(ctx, `${count}`, middle, y + em * 0.8, { size: em * 1.25, bold: true, align: "center" });
    kit.text(ctx, label, middle, y + em * 2.1, { size: em * 0.8, color: kit.theme.muted, align: "center" });
  });
}

// Pointing

/** @type {(sight: Sight) => Thing[]} */
function listThings(sight) {
  const { match, scene } = sight;
  const plants = plantsOf(sight).map(({ plant, x, y }) => {
    return { key: `plant ${plant.id}`, title: `Plant ${plant.id}`, x, y, fields: plant };
  });
  const creatures = actorsOf(sight).map(({ creature, x, y, size }) => {
    const { id, owner } = creature;
    return { key: `creature ${id}`, title: `Creature ${id}`, seat: owner, x, y, radius: 0.6 * size, fields: creature };
  });
  const eggs = eggsOf(sight).map(({ egg, x, y }) => {
    return { key: `egg ${egg.parentID}`, title: "Egg", seat: egg.owner, x, y, radius: 0.25, fields: egg };
  });
  const tribes = arrange(match.rules, scene).panels.map((rect, seat) => {
    const { count, means, hatched, kills, starved } = scene.beforeMemo.tribes[seat];
    const averages = Object.fromEntries(stats.map((stat, i) => [`mean ${stat}`, count ? means[i] : undefined]));
    const said = speechOf(scene, seat).join("\n") || undefined;
    const fields = { creatures: count, ...averages, hatched, kills, starved, said };
    return { key: `tribe ${seat}`, title: "Tribe", seat, rect, fields };
  });
  return [...plants, ...creatures, ...eggs, ...tribes];
}

/** @type {(rules: Rules, x: number, y: number) => Description} */
function describeGround({ mapWidth, mapHeight }, x, y) {
  const onMap = x >= 0 && y >= 0 && x < mapWidth && y < mapHeight;
  return { title: onMap ? "Square" : "Off the map", fields: { x, y } };
}
