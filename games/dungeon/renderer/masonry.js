// Paints the rock, floors, walls and fog.

/** @import { Kit, Point } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Art, Easel } from "./types.js" */
import { ink, shine, stamp } from "./art.js";
import { seen, unknown } from "./memory.js";
import { foggedTeam, shownMemo } from "./moment.js";
import { eachRun, isWall } from "./tiles.js";

const stonework = {
  dark: { floor: "#585a78", joint: "#33324a", top: "#12111f", rim: "#6462a0", face: "#262440", fog: "#06060c" },
  light: { floor: "#e2d3b3", joint: "#b7a581", top: "#4a4048", rim: "#a08c84", face: "#7d6154", fog: "#2a2530" },
};

/** @type {(kit: Kit) => typeof stonework.dark} */
const stoneOf = (kit) => stonework[kit.theme.dark ? "dark" : "light"];

/** How much of a wall's tile shows its face, where floor lies below. */
const faceHeight = 0.46;

/** Fills part of a tile, given in fractions of it, on whole pixels. @type {(easel: Easel, tile: Point, color: string | CanvasGradient, left?: number, top?: number, right?: number, bottom?: number) => void} */
export function fillTile({ ctx, view }, { x, y }, color, left = 0, top = 0, right = 1, bottom = 1) {
  const [from, to] = [view.toStage(x - 0.5 + left, y - 0.5 + top), view.toStage(x - 0.5 + right, y - 0.5 + bottom)];
  const [x0, y0] = [Math.round(from.x), Math.round(from.y)];
  ctx.fillStyle = color;
  ctx.fillRect(x0, y0, Math.round(to.x) - x0, Math.round(to.y) - y0);
}

/** @type {(easel: Easel) => Point[]} */
export function tilesInView({ scene, view: { visible } }) {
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
  (pen) => pen.stroke("M-84-30L-40-14L-24 22L16 36M-40-14L-14-44", "#00000026", 6),
  (pen) => pen.stroke("M30 84L22 44L54 14L50-20", "#00000026", 6),
  (pen) => pen.shape(pen.oval(-56, 60, 30, 20) + pen.oval(-24, 72, 22, 12) + pen.oval(-70, 30, 14), "#5c9a4a38", 0),
  (pen) => pen.shape(pen.oval(40, 40, 12, 8) + pen.oval(14, 56, 7, 5) + pen.oval(-44, -30, 8, 6), "#00000022", 0),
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
export const hasTorch = ({ kit, scene: { before } }, { x, y }) =>
  (x + 2 * y) % 5 === 0 && isWall(before.map, x, y) && before.map[y + 1]?.[x] === "." && kit.noise(x, y, 2) < 0.75;

/** Paints what never changes, torchlight included. @param {Easel} easel */
export function paintMasonry(easel) {
  const { kit, scene, view } = easel;
  const tiles = tilesInView(easel);
  for (const tile of tiles) (isWall(scene.before.map, tile.x, tile.y) ? paintWall : paintFloor)(easel, tile);
  for (const { x, y } of tiles.filter((tile) => hasTorch(easel, tile))) {
    shine(easel, kit.theme.dark ? "#ffa04078" : "#ffb54870", view.toStage(x, y + 0.6), 4.6);
    stamp(easel, "sconce", view.toStage(x, y + 0.24), view.scale * 0.4, (pen) => {
      pen.shape("M-40-40H40L14 10V80H-14V10z", "#3a2a22", 8);
    });
  }
}

/** Sinks the dungeon in rock, behind the map and the cards. @param {Easel} easel */
export function paintBedrock({ ctx, kit, scene: { width, height } }) {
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

/** Dims what a team saw earlier in the round, and all but hides the rest. @param {Easel} easel */
export function paintFog(easel) {
  const { kit, scene } = easel;
  const known = shownMemo(scene).teams[foggedTeam(scene) ?? -1];
  if (!known) return;
  eachRun(known.tiles, scene.before.map[0].length, (state, x, y, length) => {
    if (state === seen) return;
    fillTile(easel, { x, y }, kit.alpha(stoneOf(kit).fog, state === unknown ? 0.92 : 0.6), 0, 0, length);
  });
}
