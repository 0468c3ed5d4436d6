// Lets a person play: click to walk, and drag to plant or harvest. The farmer does the walking.

import { kinds } from "./crop-art.js";
/** @import { Context, Controls, Kit, Point, Seated, Turn, View as Lens } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Action, AllRules, Errand, View } from "./errands.js" */
import { alarm, arrival, cropAt, distance, nextOf, onField, plantingFault, ripeValue, seedCount } from "./errands.js";
import { worth } from "./rules.js";
import { bestBuy, loadoutPanel, seasonPanel } from "./shop.js";
import { dollars, some, titleOf } from "./words.js";

/**
 * @typedef {{ loadout: Action, errand: Errand, crop: string, count?: number, chosen?: boolean, planting: boolean }} Plan
 *   Until a seed has been `chosen`, `crop` is the best buy.
 * @typedef {Turn<View, Plan, Action>} FarmTurn
 * @typedef {(turn: FarmTurn, errand: Errand) => void} Start
 */

/** @type {(tiles: Point[]) => Point[]} */
const distinct = (tiles) => [...new Map(tiles.map((tile) => [`${tile.x} ${tile.y}`, tile])).values()];

/** Fills the tiles from one to another. @type {(ctx: Context, lens: Lens, color: string, from: Point, to?: Point) => void} */
function shade(ctx, lens, color, from, to = from) {
  const [a, b] = [lens.toStage(from.x - 0.46, from.y - 0.46), lens.toStage(to.x + 0.46, to.y + 0.46)];
  ctx.fillStyle = color;
  ctx.fillRect(a.x, a.y, b.x - a.x, b.y - a.y);
}

/** @type {(ctx: Context, lens: Lens, color: string, from: Point, to: Point) => void} */
function trail(ctx, lens, color, from, to) {
  ctx.beginPath();
  for (const { x, y } of [from, to].map((end) => lens.toStage(end.x, end.y))) ctx.lineTo(x, y);
  ctx.setLineDash([2, 7]);
  Object.assign(ctx, { strokeStyle: color, lineWidth: 3, lineCap: "round" }).stroke();
  ctx.setLineDash([]);
}

/** @type {(match: Seated<AllRules>, kit: Kit) => Controls<View, Plan, Action>} */
export function controls({ rules, seat }, kit) {
  /** @type {Start} */
  function start(turn, errand) {
    turn.plan.errand = errand;
    const next = nextOf(rules, turn.view, turn.plan);
    if (typeof next !== "string") turn.send(next, { keepGoing: true });
    else if (next) turn.say(next);
  }

  /** @type {(turn: FarmTurn, tile: Point) => number} */
  const valueAt = ({ view, plan }, tile) =>
    ripeValue(rules, plan.crop, tile.y, arrival(view, tile, view.farmers[seat].plantRadius));

  /** The errand that pointing at some tiles means, or why there is none. @type {(turn: FarmTurn, path: Point[]) => Errand | string} */
  function errandOf({ view, plan }, path) {
    const tiles = distinct(path);
    if (view.phase === "loadout") return "Choose your loadout first, and start the season.";
    if (cropAt(view, tiles[0])) return { kind: "harvest", tiles: tiles.filter((tile) => cropAt(view, tile)) };
    if (plan.planting) {
      const good = tiles.filter((tile) => !plantingFault(rules, view, tile));
      if (good.length > 0)
        return { kind: "plant", crop: plan.crop, tiles: good.slice(0, view.farmers[seat].seeds[plan.crop]) };
      if (tiles[0].y >= rules.grassRows) return plantingFault(rules, view, tiles[0]) ?? "";
    }
    const to = { x: kit.clamp(tiles[0].x, 0, rules.width - 1), y: Math.max(tiles[0].y, 0) };
    return onField(rules, to) ? { kind: "walk", to } : "That is off the field.";
  }

  /** @type {(turn: FarmTurn, path: Point[]) => void} */
  function order(turn, path) {
    const errand = errandOf(turn, path);
    if (typeof errand === "string") turn.say(errand);
    else start(turn, errand);
  }

  /** @type {(turn: FarmTurn) => Errand | string | undefined} */
  const pointedAt = (turn) => turn.pointer && errandOf(turn, turn.path ?? [turn.pointer]);

  return {
    plan: { loadout: { upgrade: "longerLegs" }, errand: { kind: "done" }, crop: kinds[0], planting: false },
    // The panel says what the farmers' cards would, so the field gets the whole stage.
    renderer: {
      layout({ width, height }) {
        const viewport = { x: 0, y: 0, width, height };
        const field = { x: -2, y: -5.5, width: rules.width + 3, height: rules.height + 7 };
        return { viewport, matrix: kit.fit(field, viewport, { transpose: width > height }), grid: true };
      },
      overlay: undefined,
    },
    begin({ view, earlier, plan }) {
      const me = view.farmers[seat];
      if (!plan.chosen && seedCount(me) === 0 && plan.errand.kind !== "buy") plan.crop = bestBuy(rules, view);
      if (earlier && seedCount(me) > seedCount(earlier.farmers[seat])) plan.planting = true;
      if (plan.planting && me.seeds[plan.crop] === 0) {
        const other = kinds.find((crop) => me.seeds[crop] > 0);
        Object.assign(plan, { crop: other ?? plan.crop, planting: other !== undefined });
      }
    },
    standing({ view, earlier, plan, say }) {
      const next = (earlier && alarm(rules, earlier, view, plan.errand)) || nextOf(rules, view, plan);
      if (typeof next !== "string") return next;
      if (next) say(next);
      return undefined;
    },
    panel: (turn) => (turn.view.phase === "loadout" ? loadoutPanel(rules, turn) : seasonPanel(rules, turn, start)),
    focus: ({ view }) => ({ x: view.farmers[seat].x, y: view.farmers[seat].y, size: 1 }),
    tap: (turn, at) => order(turn, [at]),
    grabs: ({ view, plan }, at) => cropAt(view, at) !== undefined || (plan.planting && !plantingFault(rules, view, at)),
    drop: order,
    outlook(turn) {
      const [{ view }, errand] = [turn, pointedAt(turn)];
      if (typeof errand !== "object") return errand;
      if (errand.kind === "walk")
        return `Walk here: ${some(Math.ceil(distance(view.farmers[seat], errand.to) / view.farmers[seat].speed), "turn")}`;
      if (errand.kind === "plant") {
        const value = errand.tiles.reduce((sum, tile) => sum + valueAt(turn, tile), 0);
        const cost = rules.crops[errand.crop].price * errand.tiles.length;
        return `Plant ${errand.tiles.length} × ${titleOf(errand.crop)}: about ${dollars(value)} when ripe, from ${dollars(cost)} of seed`;
      }
      const crops = errand.kind === "harvest" ? errand.tiles.flatMap((tile) => cropAt(view, tile) ?? []) : [];
      const wait = Math.max(...crops.map(({ turnsLeft }) => turnsLeft));
      return `Harvest ${some(crops.length, "crop")}: ${dollars(worth(crops))}${wait > 0 ? ` so far, ripe in ${some(wait, "turn")}` : ""}`;
    },
    draw(ctx, turn, lens) {
      const [{ view, plan, hint }, errand] = [turn, pointedAt(turn)];
      const me = view.farmers[seat];
      if (plan.planting) {
        const values = Array.from({ length: rules.height }, (_, y) => valueAt(turn, { x: me.x, y }));
        const [best, { price }] = [Math.max(...values), rules.crops[plan.crop]];
        for (const [y, value] of values.entries()) {
          if (value <= price || (best - value) * 2 > best - price) continue;
          shade(ctx, lens, kit.alpha("#35e07a", value === best ? 0.42 : 0.18), { x: 0, y }, { x: rules.width - 1, y });
        }
      }
      if (typeof errand === "object" && errand.kind === "walk") trail(ctx, lens, "#ffffff", me, errand.to);
      for (const tile of typeof errand === "object" && "tiles" in errand ? errand.tiles : [])
        shade(ctx, lens, "#ffffff90", tile);
      if (hint?.move) trail(ctx, lens, "#ffd23f", me, hint.move);
      for (const tile of hint?.move ? [hint.move] : (hint?.plant ?? hint?.harvest ?? []))
        shade(ctx, lens, "#ffd23fb0", tile);
    },
    describe: (_, { item, upgrade, move, buy, plant, harvest, useItem }) => [
      ...[item, upgrade].flatMap((name) => (name ? `Take: ${titleOf(name)}.` : [])),
      ...(move ? [`Move to ${move.x}, ${move.y}.`] : []),
      ...(buy ?? []).map(({ crop, count }) => `Buy ${count} × ${titleOf(crop)}.`),
      ...(plant?.length ? [`Plant ${plant.length} × ${titleOf(plant[0].crop)} on the marked tiles.`] : []),
      ...(harvest?.length ? [`Harvest ${some(harvest.length, "marked crop")}.`] : []),
      ...(useItem ? ["Use the item here."] : []),
    ],
  };
}
