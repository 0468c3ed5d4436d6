// Shares out the stage, and paints each farmer's card.

/** @import { Context, Kit, Layout, Rect } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Easel, Farmer, Lens, Moment, Rules } from "./types.js" */
import { paintAction } from "./action.js";
import { cream, ink, stamp } from "./brush.js";
import { kinds, produce, seedArt } from "./crop-art.js";
import { gear } from "./farmer-art.js";
import { paintLand } from "./field.js";
import { shifted } from "./lens.js";
import { placeOf, shownPosition } from "./moment.js";
import { bandRow, limitsOf, worth } from "./rules.js";
import { dollars, titleOf } from "./words.js";

const gap = 10;

/**
 * Shares out the stage. The cards go beside the field where they cost it little, and otherwise below.
 * @type {(rules: Rules, kit: Kit, scene: Moment) => Layout & { cards: Rect[], transpose: boolean }}
 */
export function arrange(rules, kit, { width, height, options }) {
  const board = { x: -2.1, y: -5.3, width: rules.width + 3.5, height: rules.height + 6.6 };
  const plan = (/** @type {Rect} */ viewport, /** @type {Rect[]} */ cards) => {
    const upright = Math.min(viewport.width / board.width, viewport.height / board.height);
    const turned = Math.min(viewport.width / board.height, viewport.height / board.width);
    const transpose = !options.upright && turned > upright;
    const matrix = kit.fit(board, viewport, { transpose });
    return { viewport, cards, transpose, matrix, grid: true, scale: transpose ? turned : upright };
  };
  const tall = (height - 3 * gap) / 2;
  // On a phone on its side the cards are in their short form, which needs less room.
  const column = kit.clamp(width - (height * board.height) / board.width, 270, tall < 200 ? 270 : 400);
  const [wide, strip] = [(width - 1.5 * gap) / 2, 78];
  const beside = plan(
    { x: 0, y: 0, width: Math.floor(width - column), height: Math.ceil(height) },
    [0, 1].map((n) => ({ x: width - column + gap, y: gap + n * (tall + gap), width: column - 2 * gap, height: tall })),
  );
  const below = plan(
    { x: 0, y: 0, width, height: Math.max(height - strip - gap, 1) },
    [0, 1].map((n) => ({ x: gap / 2 + n * (wide + gap / 2), y: height - strip - gap / 2, width: wide, height: strip })),
  );
  return width > 600 && tall >= strip && beside.scale > below.scale * 0.8 ? beside : below;
}

/** Follows a farmer at a larger scale. @type {(easel: Easel, seat: number, frame: Rect, transpose: boolean) => void} */
export function paintCloseUp(easel, seat, frame, transpose) {
  const { ctx, kit, rules, scene } = easel;
  const scale = Math.min(frame.width / 4.6, frame.height / 3.8);
  const centre = placeOf(kit, scene, seat);
  const [across, down] = transpose ? [frame.height, frame.width] : [frame.width, frame.height];
  const middle = shifted(frame, frame.width / 2, frame.height / 2 + scale * 0.2);
  /** @type {Lens} */
  const lens = {
    scale,
    visible: {
      ...shifted(centre, -across / scale / 2, -down / scale / 2),
      width: across / scale,
      height: down / scale,
    },
    toStage(x, y) {
      const [dx, dy] = [(x - centre.x) * scale, (y - centre.y) * scale];
      return transpose ? shifted(middle, dy, dx) : shifted(middle, dx, dy);
    },
  };
  ctx.save();
  ctx.beginPath();
  ctx.rect(Math.round(frame.x), Math.round(frame.y), Math.round(frame.width), Math.round(frame.height));
  ctx.clip();
  const { turn } = scene.before;
  const land = (/** @type {Context} */ own) => paintLand({ ...easel, ctx: own, lens }, frame, turn);
  const standing = Number.isInteger(centre.x) && Number.isInteger(centre.y);
  const version = `${centre.x} ${centre.y} ${bandRow(rules, turn)} ${transpose}`;
  if (standing) kit.picture(ctx, `close-up ${seat}`, version, frame, land);
  else land(ctx);
  paintAction({ ...easel, lens });
  const { item, upgrade } = shownPosition(scene).farmers[seat];
  const loadout = [item, upgrade].flatMap((name) => (name ? titleOf(name) : [])).join(" · ");
  const style = { size: 13, bold: true, color: cream, halo: ink, maxWidth: frame.width - 14 };
  kit.text(ctx, loadout, frame.x + 7, frame.y + frame.height - 13, style);
  ctx.restore();
}

/** @type {(farmer: Farmer) => { seeds: number[], crops: number[] }} */
const stockOf = ({ seeds, harvested }) => ({
  seeds: kinds.map((kind) => seeds[kind]),
  crops: kinds.map((kind) => harvested.filter(({ crop }) => crop === kind).length),
});

/** A table of seeds and harvested crops, by kind. @type {(easel: Easel, farmer: Farmer, box: Rect) => void} */
function paintStock(easel, farmer, { x, y, width, height }) {
  const { ctx, kit } = easel;
  const { seeds, crops } = stockOf(farmer);
  const [size, heading] = [height / 5.4, height * 0.66];
  const cell = (width - heading) / kinds.length;
  const rows = [y + height * 0.56, y + height * 0.85];
  kit.text(ctx, "Seeds", x, rows[0], { size: size * 0.92, color: kit.theme.muted });
  kit.text(ctx, "Basket", x, rows[1], { size: size * 0.92, color: kit.theme.muted });
  kinds.forEach((kind, i) => {
    const middle = x + heading + (i + 0.5) * cell;
    kit.faded(ctx, seeds[i] || crops[i] ? 1 : 0.45, () => {
      stamp(easel, kind, { x: middle, y: y + height * 0.2 }, Math.min(cell, height * 0.4), produce[kind]);
    });
    [seeds[i], crops[i]].forEach((count, row) => {
      const color = count ? kit.theme.text : kit.theme.muted;
      kit.text(ctx, String(count || "·"), middle, rows[row], { size: size * 1.1, bold: true, align: "center", color });
    });
  });
}

/** The same in one line, where room is short: a seed marks the seeds. @type {(easel: Easel, farmer: Farmer, box: Rect) => void} */
function paintStockLine(easel, farmer, { x, y, width, height }) {
  const { ctx, kit } = easel;
  const middle = y + height / 2;
  const held = Object.entries(stockOf(farmer))
    .flatMap(([form, counts]) => counts.map((count, i) => ({ form, count, kind: kinds[i] })))
    .filter(({ count }) => count > 0);
  if (!held.length) kit.text(ctx, "Carries nothing", x, middle, { size: 11, color: kit.theme.muted });
  const room = Math.floor(width / 38);
  held.slice(0, held.length > room ? room - 1 : room).forEach(({ form, count, kind }, i) => {
    const at = { x: x + 9 + i * 38, y: middle };
    stamp(easel, kind, at, 19, produce[kind]);
    if (form === "seeds") stamp(easel, "seed", shifted(at, -5, 5), 13, seedArt);
    kit.text(ctx, String(count), at.x + 10, middle, { size: 12, bold: true });
  });
  if (held.length > room) kit.text(ctx, `+${held.length - room + 1} more`, x + (room - 1) * 38, middle, { size: 11 });
}

/** @type {(easel: Easel, farmer: Farmer, seat: number, box: Rect) => void} */
function paintHeading(easel, farmer, seat, { x, y, width, height }) {
  const { ctx, kit, players } = easel;
  const [middle, loadout] = [y + height / 2, [farmer.item, farmer.upgrade].filter((name) => name !== null)];
  kit.badge(ctx, seat, x + height * 0.25, middle, height * 0.24);
  const maxWidth = width - height * (0.8 + loadout.length);
  kit.text(ctx, players[seat], x + height * 0.7, middle, { size: height * 0.6, minSize: 9, bold: true, maxWidth });
  loadout.forEach((name, i) => {
    kit.faded(ctx, name === farmer.item && farmer.itemUse ? 0.35 : 1, () => {
      stamp(easel, name, { x: x + width - height * (i + 0.45), y: middle }, height, gear[name]);
    });
  });
}

/** Gives a card's unit of type, and the frame that is left for its close-up. @type {(card: Rect) => { unit: number, frame: Rect }} */
export function measureCard({ x, y, width, height }) {
  const unit = Math.min((width - 2 * gap) / 17.5, height / (height > 330 ? 25 : 15));
  return { unit, frame: { x: x + gap, y: y + unit * 2.9, width: width - 2 * gap, height: height - gap - unit * 13.2 } };
}

/** @type {(easel: Easel, seat: number, card: Rect) => void} */
export function paintCard(easel, seat, card) {
  const { ctx, kit, rules, scene } = easel;
  const { farmers, crops, turn } = shownPosition(scene);
  const farmer = farmers[seat];
  const { capacity } = limitsOf(rules, farmer, turn);
  const seeds = rules.weightlessSeeds ? 0 : Object.values(farmer.seeds).reduce((sum, count) => sum + count, 0);
  const load = seeds + farmer.harvested.length;
  const [x, width, bottom] = [card.x + gap, card.width - 2 * gap, card.y + card.height - gap];
  kit.panel(ctx, card, seat);
  if (card.height < 200) {
    paintHeading(easel, farmer, seat, { x, y: card.y + 6, width, height: 22 });
    paintStockLine(easel, farmer, { x, y: card.y + 32, width, height: 24 });
    return kit.gauge(ctx, { x, y: bottom - 6, width, height: 6 }, load / capacity, kit.seatColor(seat));
  }
  const { unit } = measureCard(card);
  paintHeading(easel, farmer, seat, { x, y: card.y + unit * 0.5, width, height: unit * 2 });

  const figures = {
    "In the field": worth(crops.filter(({ owner }) => owner === seat)),
    "In the basket": worth(farmer.harvested),
  };
  Object.entries(figures).forEach(([label, amount], i) => {
    const left = x + (i * width) / 2;
    kit.text(ctx, label, left, bottom - unit * 9.2, { size: unit * 0.85, color: kit.theme.muted });
    kit.text(ctx, dollars(amount), left, bottom - unit * 7.7, { size: unit * 1.5, bold: true, maxWidth: width / 2 });
  });
  paintStock(easel, farmer, { x, y: bottom - unit * 6.4, width, height: unit * 5 });
  const gauge = { x, y: bottom - unit * 0.75, width: width - unit * 4.4, height: unit * 0.5 };
  kit.gauge(ctx, gauge, load / capacity, kit.seatColor(seat));
  const style = /** @type {const} */ ({ size: unit * 0.9, align: "right", color: kit.theme.muted });
  kit.text(ctx, `${load} / ${capacity}`, x + width, bottom - unit * 0.5, style);
}
