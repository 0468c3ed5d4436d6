// Draws a match of dungeon: the map, the action in it, and a card for each team.

/** @import { Context, Kit, Match, Renderer, View } from "../../internal/viewer/static/contract.d.ts" */
/** @import { Easel, Memo, Moment, Position, Rules } from "./renderer/types.js" */
import { paintAction } from "./renderer/action.js";
import { arrange, paintCard, paintClock } from "./renderer/cards.js";
import { paintBedrock, paintMasonry } from "./renderer/masonry.js";
import { memory } from "./renderer/memory.js";
import { foggedTeam, paceOf, unfogged } from "./renderer/moment.js";
import { describeTile, thingsIn } from "./renderer/pointing.js";
import { describe, focus, quiet } from "./renderer/story.js";

export { controls } from "./renderer/controls.js";

export const contract = 1;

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
        const version = `${scene.number} ${scene.decisions.length} ${scene.projector} ${foggedTeam(scene)}`;
        kit.picture(ctx, `card ${team}`, version, card, (own) => paintCard({ ...resting, ctx: own }, team, card));
      }
    },
    things: (scene) => thingsIn(rules, kit, scene),
    ground: describeTile,
    viewpoint: foggedTeam,
    describe,
    focus,
    quiet,
    caption: ({ before: { round, turn } }) => `Round ${round} of ${rules.nbRounds} · turn ${turn}`,
    formatScore: (score) => `${score} gold`,
  };
}
