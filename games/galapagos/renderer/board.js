// Paints what lives on the island, and what it does.

/** @import { Context, Point } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Actor } from "./actors.js" */
/** @import { Beat } from "./script.js" */
/** @import { Frame } from "./types.js" */
import { actorsOf, alongPath, eggsOf, plantsOf } from "./actors.js";
import { paintBite, paintEgg, paintHeart, paintPlant, paintSkull, stampCreature } from "./art.js";
import { stats } from "./history.js";
import { drawBirds, drawSurf, finest, paintLand } from "./island.js";
import { ivory, outline } from "./palette.js";
import { eachRecentBeat } from "./script.js";
import { line, paint, tau } from "./shapes.js";

/** The squares that a creature's or a plant's picture spans. */
const spriteSquares = 1.72;

/** @type {(frame: Frame) => void} */
export function drawIsland(frame) {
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
