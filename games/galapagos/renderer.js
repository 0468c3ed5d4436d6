// Draws Galapagos: an island, seen from above, whose creatures stand side-on and wear their stats.

/** @import { Kit, Match, Renderer } from "../../internal/viewer/static/contract.d.ts" */
/** @import { Frame, Memo, Position, Rules } from "./renderer/types.js" */
import { drawIsland } from "./renderer/board.js";
import { remember } from "./renderer/history.js";
import { shore } from "./renderer/island.js";
import { day, night } from "./renderer/palette.js";
import { arrange, drawPanels } from "./renderer/panels.js";
import { describeGround, listThings } from "./renderer/pointing.js";
import { describe, focus, quiet } from "./renderer/story.js";

export { controls } from "./renderer/controls.js";

export const contract = 1;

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
    describe,
    focus,
    quiet,
    caption: ({ before, after }) => (after === before ? "" : `${match.players[before.turn % 2]} to play`),
  };
}
