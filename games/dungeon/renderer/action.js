// Paints the furniture and the adventurers, with their tags and orders.

/** @import { Point, Rect } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Figure } from "./moment.js" */
/** @import { Art, Easel, Entity, Moment } from "./types.js" */
import {
  adventurerArt,
  brightColor,
  chestArt,
  coinArt,
  doorArt,
  gold,
  healArt,
  ink,
  magic,
  pileArt,
  portalArt,
  shadowArt,
  shine,
  spawnerArt,
  spikesArt,
  stamp,
  swirlFrames,
  vaseArt,
  weapons,
} from "./art.js";
import { paintEvents, paintRoundChange } from "./events.js";
import { firesOf, paintEmbers, paintFlames, paintTorches } from "./fire.js";
import { paintFog } from "./masonry.js";
import { figuresOf, foggedTeam, impact, shownPosition, ticks } from "./moment.js";
import { moveOf } from "./outcomes.js";
import { fullHp } from "./rules.js";
import { directions, sameTile, shifted, tileOf } from "./tiles.js";

/** @param {Easel} easel */
export function paintAction(easel) {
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

/** @type {(easel: Easel, entity: Entity) => [key: string, art: Art]} */
export function artOf({ kit, rules, scene }, { type, hp, team, gold: amount }) {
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
  stamp(easel, `stand ${team}`, { x: 0, y: side * 0.03 }, side, (pen) => {
    shadowArt(pen);
    pen.stroke(pen.oval(0, 66, 62, 20), brightColor(kit, team), 8);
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
export function paintHealth({ ctx }, { x, y, width, height }, hp, full, color) {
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
export const healthColor = (hp, full) => (hp / full > 0.4 ? "#6fe39a" : "#ff5c66");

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
  stamp(easel, `arrow ${team} ${direction}`, at, easel.view.scale * 0.5, (pen) => {
    pen.ctx.rotate(Math.atan2(way.y, way.x));
    pen.shape("M-40-66L56 0L-40 66L-16 0z", brightColor(easel.kit, team), 12);
  });
}
