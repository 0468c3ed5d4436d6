// Draws Vinyl: ships that mine records and uranium between two turntables, in a space that wraps.

/** @import { Context, Kit, Match, Renderer, View } from "../../internal/viewer/static/contract.d.ts" */
/** @import { Frame, Moment, Position, Rules, TeamLog } from "./renderer/types.js" */
import { drawSpace } from "./renderer/board.js";
import { day, night } from "./renderer/palette.js";
import { arrange, drawPanels } from "./renderer/panels.js";
import { listThings } from "./renderer/pointing.js";
import { paintSky } from "./renderer/sky.js";
import { describe, focus, quiet } from "./renderer/story.js";
import { updateTeamLog } from "./renderer/teamlog.js";
import { clock, half, worldSize, wrap } from "./renderer/world.js";

export { controls } from "./renderer/controls.js";

export const contract = 1;

/** @type {(match: Match<Rules>, kit: Kit) => Renderer<Position, TeamLog[]>} */
export function create(match, kit) {
  const world = { x: -half, y: -half, width: worldSize, height: worldSize };
  /** @type {(ctx: Context, scene: Moment, view: View) => Frame} */
  const frameOf = (ctx, scene, view) => ({ ctx, kit, match, scene, view, ink: kit.theme.dark ? night : day });
  return {
    stepsPerSecond: 3,
    options: [
      { key: "trails", label: "Trails", initial: true },
      { key: "gauges", label: "Gauges", initial: true },
      { key: "physics", label: "True sizes", initial: false },
    ],
    prepare: (position, earlier, step) => position.teams.map((_, seat) => updateTeamLog(seat, position, earlier, step)),
    layout(scene) {
      const { viewport } = arrange(scene);
      const margin = Math.min(viewport.width, viewport.height) * 0.012;
      const inner = {
        x: viewport.x + margin,
        y: viewport.y + margin,
        width: viewport.width - 2 * margin,
        height: viewport.height - 2 * margin,
      };
      return { viewport, matrix: kit.fit(world, inner, { flipY: true }) };
    },
    backdrop: (ctx, scene, view) => kit.layer(ctx, "sky", 0, (own) => paintSky(frameOf(own, scene, view))),
    draw: (ctx, scene, view) => drawSpace(frameOf(ctx, scene, view)),
    overlay: (ctx, scene, view) => drawPanels(frameOf(ctx, scene, view)),
    things: (scene, view) => listThings({ kit, match, scene, view }),
    ground: (x, y) => ({ title: "Space", fields: { x: wrap(x), y: wrap(y) } }),
    caption: ({ before }) =>
      before.phase === "setup" ? "Set-up" : `${clock(before.turn)} of ${clock(match.rules.turns)}`,
    describe,
    focus,
    quiet,
    formatScore: (score) => `${score.toFixed(1)} t`,
  };
}
