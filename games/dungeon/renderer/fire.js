// Paints the torches and the spreading fire.

/** @import { Point } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Easel } from "./types.js" */
import { fireArt, flame, flameFrames, shine, stamp } from "./art.js";
import { fillTile, hasTorch, tilesInView } from "./masonry.js";
import { changesRound, shownPosition, ticks } from "./moment.js";
import { turnsToFire } from "./rules.js";
import { indexOf, isWall, shifted, tileOf, ways } from "./tiles.js";

/** @param {Easel} easel */
export function paintTorches(easel) {
  const { scene, view, shows } = easel;
  for (const tile of tilesInView(easel)) {
    if (!hasTorch(easel, tile) || !shows(tile)) continue;
    const frame = Math.floor(ticks(scene) + tile.x * 3) % flameFrames;
    stamp(easel, `torch ${frame}`, view.toStage(tile.x, tile.y), view.scale * 0.5, (pen) => {
      flame(pen, 0, 70, 130, (frame / flameFrames) * 2 * Math.PI);
    });
  }
}

/** The burning tiles, each with how far it has caught. @type {(easel: Easel) => (Point & { size: number })[]} */
export function firesOf({ kit, scene, shows }) {
  const { before, after } = scene;
  const spreads = !changesRound(scene) && scene.t > 0 && after.corruption.length > before.corruption.length;
  const old = spreads ? new Set(before.corruption.map((pair) => indexOf(before.map, tileOf(pair)))) : undefined;
  return (spreads ? after : shownPosition(scene)).corruption
    .map(([x, y]) => ({ x, y, size: !old || old.has(indexOf(before.map, { x, y })) ? 1 : kit.ease(scene.t) }))
    .filter(shows);
}

/** Scorches the burning floor, and marks with embers the tiles that catch next turn. @type {(easel: Easel, fires: ReturnType<typeof firesOf>) => void} */
export function paintEmbers(easel, fires) {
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
      stamp(easel, "embers", view.toStage(x, y), view.scale, (pen) => {
        pen.stroke("M-76-20L-34-4L-4-40L40-22L74-52M-34-4L-22 44L-52 72M40-22L30 30L68 58", "#ff7a26", 9);
      });
    });
  }
}

/** @type {(easel: Easel, fires: ReturnType<typeof firesOf>) => void} */
export function paintFlames(easel, fires) {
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
