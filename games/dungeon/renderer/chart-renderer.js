// Draws a team's chart for the person who plays it: only what has been explored, as large as fits.

/** @import { Kit, Rect, Renderer, Scene, Seated, View } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { AllRules, Chart } from "./chart.js" */
/** @import { Easel, Memo } from "./types.js" */
import { artOf } from "./action.js";
import { stamp } from "./art.js";
import { side } from "./chart.js";
import { fillTile, paintMasonry } from "./masonry.js";
import { seen, unknown } from "./memory.js";
import { eachRun, tileOf } from "./tiles.js";

/** The least that is shown, in tiles, so that a first glimpse is not huge. */
const leastSpan = 13;
const dark = "#0b0a12";

/** @type {(chart: Chart) => Rect} */
function explored({ tiles }) {
  let [left, top, right, bottom] = [side, side, 0, 0];
  eachRun(tiles, side, (state, x, y, length) => {
    if (state === unknown) return;
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + length - 1), y];
  });
  const [width, height] = [right - left, bottom - top].map((span) => Math.max(span + 3, leastSpan));
  return { x: (left + right - width) / 2, y: (top + bottom - height) / 2, width, height };
}

/** @type {(match: Seated<AllRules>, kit: Kit, renderer: Renderer) => Partial<Renderer<Chart, Memo & { bounds: Rect }>>} */
export function chartRenderer({ rules, players }, kit, renderer) {
  /** @type {(ctx: CanvasRenderingContext2D, scene: Scene, view: View) => Easel} */
  const easelOf = (ctx, scene, view) => ({ ctx, kit, rules, players, scene, view, shows: () => true });
  return {
    stepsPerSecond: 4,
    prepare: (chart, earlier, step) => ({
      ...renderer.prepare?.(chart, earlier, step),
      // The backdrop is dark wherever nothing is known, so that needs no fog.
      teams: Array(players.length).fill({
        posts: "",
        tiles: chart.tiles.map((state) => (state === unknown ? seen : state)),
      }),
      bounds: explored(chart),
    }),
    layout({ width, height, t, beforeMemo, afterMemo }) {
      /** @type {(key: keyof Rect) => number} */
      const part = (key) => kit.lerp(beforeMemo.bounds[key], afterMemo.bounds[key], kit.ease(t));
      const [viewport, board] = [
        { x: 0, y: 0, width, height },
        { x: part("x"), y: part("y"), width: part("width"), height: part("height") },
      ];
      return { viewport, matrix: kit.fit(board, viewport), grid: true };
    },
    backdrop(ctx, scene, view) {
      // What a step reveals is there from its start.
      kit.layer(ctx, "masonry", scene.after.tiles.filter((state) => state !== unknown).length, (own) => {
        own.fillStyle = dark;
        own.fillRect(0, 0, scene.width, scene.height);
        paintMasonry(easelOf(own, { ...scene, before: scene.after }, view));
        // One path leaves no seams.
        own.beginPath();
        eachRun(scene.after.tiles, side, (state, x, y, length) => {
          const corner = view.toStage(x - 0.5, y - 0.5);
          if (state === unknown) own.rect(corner.x, corner.y, length * view.scale, view.scale);
        });
        // A ring hides the masonry's own edge.
        const [{ x, y }, tile, ring] = [view.toStage(-1.5, -1.5), view.scale, (side + 2) * view.scale];
        for (const offset of [0, ring - tile]) {
          own.rect(x + offset, y, tile, ring);
          own.rect(x, y + offset, ring, tile);
        }
        Object.assign(own, { fillStyle: dark }).fill();
      });
    },
    draw(ctx, scene, view) {
      const [easel, chart] = [easelOf(ctx, scene, view), scene.t < 0.5 ? scene.before : scene.after];
      renderer.draw(ctx, scene, view);
      kit.faded(ctx, 0.6, () => {
        for (const tile of chart.corruption.map(tileOf)) fillTile(easel, tile, "#f0502a50");
        for (const entity of chart.recalled) {
          const [key, art] = artOf(easel, entity);
          stamp(easel, key, view.toStage(entity.x, entity.y - 0.07), view.scale * 1.28, art);
        }
      });
    },
    overlay: undefined,
    things: undefined,
  };
}
