// Draws a match of farm: the field, the action on it, and a card for each farmer.

/** @import { Context, Kit, Match, Renderer } from "../../internal/viewer/static/contract.d.ts" */
/** @import { Easel, Harvest, Lens, Moment, Position, Rules } from "./renderer/types.js" */
import { paintAction } from "./renderer/action.js";
import { arrange, measureCard, paintCard, paintCloseUp } from "./renderer/cards.js";
import { paintFertility, paintGround, paintPollen } from "./renderer/field.js";
import { paintLabels } from "./renderer/labels.js";
import { shownPosition } from "./renderer/moment.js";
import { describeTile, thingsIn } from "./renderer/pointing.js";
import { describe, focus, quiet } from "./renderer/story.js";
import { cents } from "./renderer/words.js";

export { controls } from "./renderer/controls.js";

export const contract = 1;

/** @type {(match: Match<Rules>, kit: Kit) => Renderer<Position, Harvest | undefined>} */
export function create({ rules, players }, kit) {
  /** @type {(ctx: Context, scene: Moment, lens: Lens) => Easel} */
  const easelOf = (ctx, scene, lens) => ({ ctx, kit, rules, players, scene, lens });
  return {
    stepsPerSecond: 4,
    options: [
      { key: "radii", label: "Guard and reach", initial: true },
      { key: "speed", label: "Move range", initial: false },
      { key: "upright", label: "Upright", initial: false },
    ],
    prepare: (_, earlier, step) =>
      (step?.events ?? []).reduce(
        (chain, { type, seat, data }) => (type === "harvest" ? { seat, crops: data.crops, earlier: chain } : chain),
        earlier,
      ),
    layout: (scene) => arrange(rules, kit, scene),
    draw(ctx, scene, view) {
      const easel = easelOf(ctx, scene, view);
      paintGround(easel, view.viewport);
      paintFertility(easel);
      paintAction(easel);
      paintPollen(easel);
      paintLabels(easel, view.viewport);
    },
    overlay(ctx, scene, view) {
      const { cards, transpose } = arrange(rules, kit, scene);
      for (const [seat, card] of cards.entries()) {
        // But for its close-up, a card changes only between steps.
        kit.picture(ctx, `card ${seat}`, scene.number, card, (own) => {
          paintCard(easelOf(own, { ...scene, t: 0 }, view), seat, card);
        });
        const { frame } = measureCard(card);
        if (frame.height > 80) paintCloseUp(easelOf(ctx, scene, view), seat, frame, transpose);
      }
    },
    things: (scene) => thingsIn(rules, kit, scene),
    ground: (x, y, scene) => describeTile(rules, x, y, shownPosition(scene).turn),
    caption({ before: { turn, phase } }) {
      if (phase === "loadout") return "Loadout";
      return phase === "over" ? "The season is over" : `Turn ${turn} of ${rules.turns} · ${phase}`;
    },
    describe,
    focus,
    quiet,
    formatScore: (score) => cents.format(score),
  };
}
