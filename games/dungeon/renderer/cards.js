// Shares out the stage, and paints the fire's clock and each team's card.

/** @import { Kit, Layout, Point, Rect } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Easel, Entity, Moment } from "./types.js" */
import { artOf, healthColor, paintHealth } from "./action.js";
import { adventurerArt, coinArt, flame, stamp } from "./art.js";
import { seen } from "./memory.js";
import { isOpen, shownMemo, shownPosition } from "./moment.js";
import { moveOf } from "./outcomes.js";
import { adventurersOf, turnsToFire } from "./rules.js";
import { eachRun, indexOf, tileOf } from "./tiles.js";

const gap = 10;
const clockHeight = 34;

/**
 * Shares out the stage: the fire's clock goes above the map, and the teams' cards either side or below.
 * @type {(kit: Kit, scene: Moment) => Layout & { cards: Rect[], clock: Rect }}
 */
export function arrange(kit, { width, height, before: { map, teamsGold: teams } }) {
  const board = { x: -0.6, y: -0.6, width: map[0].length + 0.2, height: map.length + 0.2 };
  const rows = Math.ceil(teams.length / 2);
  const roomy = width > 760 && height / rows > 190;
  // A low stage, as on a phone on its side, has one-line cards beside the map.
  const beside = width > height * (roomy ? 1.2 : 2);
  const spare = (width - ((height - clockHeight) * board.width) / board.height) / 2;
  const column = beside ? Math.round(kit.clamp(spare, Math.min(width * 0.17, 280), roomy ? 440 : width * 0.28)) : 0;
  const line = 34;
  const down = Math.max(Math.floor(height) - clockHeight - (beside ? gap / 2 : rows * line + gap / 2), 1);
  const viewport = { x: column, y: clockHeight, width: Math.floor(width) - 2 * column, height: down };
  const cards = teams.map((_, team) => {
    const [side, row] = [team % 2, team >> 1];
    if (!beside)
      return { x: 4 + side * (width / 2 - 2), y: height - (rows - row) * line, width: width / 2 - 6, height: line - 4 };
    const tall = roomy ? Math.min((height - gap) / rows - gap, column * 1.8) : line;
    const top = (height - rows * (tall + gap) + gap) / 2;
    return { x: gap + side * (width - column), y: top + row * (tall + gap), width: column - 2 * gap, height: tall };
  });
  const clock = { x: column + gap, y: 0, width: viewport.width - 2 * gap, height: clockHeight };
  return { viewport, matrix: kit.fit(board, viewport), grid: true, cards, clock };
}

/** Counts down to the fire's start, and then to each spread. @type {(easel: Easel, box: Rect) => void} */
export function paintClock(easel, { x, y, width, height }) {
  const { ctx, kit, rules, scene } = easel;
  const { turn, active } = shownPosition(scene);
  if (active === null) return;
  const [left, burning, middle] = [turnsToFire(rules, turn), turn >= rules.corruptionStartAt, y + height / 2 + 2];
  const words = `Fire ${burning ? "spreads" : "starts"} in ${left} turn${left === 1 ? "" : "s"}`;
  const size = width > 600 ? 16 : 13;
  stamp(easel, "torch 0", { x: x + 9, y: middle - 2 }, 28, (pen) => flame(pen, 0, 70, 130, 0));
  const color = burning ? kit.theme.bad : kit.theme.text;
  kit.text(ctx, words, x + 26, middle, { size, bold: true, color, maxWidth: size * 13.5 });
  const [start, wait] = [size * 14 + 26, burning ? rules.corruptionSpreadSpeed : rules.corruptionStartAt - 1];
  const bar = { x: x + start, y: middle - 3, width: Math.max(width - start, 0), height: 6 };
  kit.gauge(ctx, bar, 1 - (left - 1) / wait, burning ? "#f0502a" : "#f09a2a");
}

/** Maps what a team sees now, and what it has seen in this round. @type {(easel: Easel, team: number, box: Rect) => void} */
function paintChart(easel, team, box) {
  const { ctx, kit, scene } = easel;
  const { map, entities, corruption } = shownPosition(scene);
  const { tiles } = shownMemo(scene).teams[team];
  const [width, height] = [map[0].length, map.length];
  const cell = Math.floor(Math.min(box.width / width, box.height / height));
  if (cell < 2) return;
  const [left, top] = [
    Math.round(box.x + (box.width - width * cell) / 2),
    Math.round(box.y + (box.height - height * cell) / 2),
  ];
  /** @type {(color: string, x: number, y: number, across?: number, down?: number) => void} */
  const fill = (color, x, y, across = 1, down = 1) => {
    ctx.fillStyle = color;
    ctx.fillRect(left + x * cell, top + y * cell, across * cell, down * cell);
  };
  const { panel, text, muted } = kit.theme;
  const color = kit.seatColor(team);
  const floors = [kit.mix(panel, muted, 0.07), kit.mix(panel, color, 0.22), kit.mix(panel, color, 0.6)];
  const walls = [kit.mix(panel, muted, 0.2), kit.mix(panel, muted, 0.5), kit.mix(panel, text, 0.72)];
  const shades = [...floors, ...walls];
  const plan = map.join("");
  const shadeOf = (/** @type {number} */ state, /** @type {number} */ i) =>
    state + (plan[i] === "#" ? floors.length : 0);
  eachRun(tiles.map(shadeOf), width, (shade, x, y, length) => fill(shades[shade], x, y, length));
  const visible = (/** @type {Point} */ tile) => tiles[indexOf(map, tile)] === seen;
  for (const { x, y } of corruption.map(tileOf).filter(visible)) fill("#f0502a", x, y);
  for (const entity of entities.filter(visible)) {
    const at = { x: left + (entity.x + 0.5) * cell, y: top + (entity.y + 0.5) * cell };
    if (entity.type === "adventurer") kit.badge(ctx, entity.team, at.x, at.y, cell * 0.62);
    else stamp(easel, artOf(easel, entity)[0], at, cell * 1.6, artOf(easel, entity)[1]);
  }
}

/** One adventurer's line: its id, hit points, gold and latest reason. @type {(easel: Easel, one: Entity, box: Rect) => void} */
function paintMember(easel, one, { x, y, width, height }) {
  const { ctx, kit, rules, scene } = easel;
  const reason = scene.projector ? undefined : moveOf(scene, one)?.reason;
  const [size, left, upper] = [height * 0.34, x + height * 1.05, y + height * (reason ? 0.3 : 0.5)];
  const portrait = { x: x + height / 2, y: y + height / 2 };
  stamp(easel, `adventurer ${one.team} 0`, portrait, height, adventurerArt(kit, one.team, 0));
  kit.text(ctx, `#${one.id}`, left, upper, { size, bold: true, maxWidth: size * 2.8 });
  const bar = {
    x: left + size * 2.8,
    y: upper - size * 0.3,
    width: width - height * 1.05 - size * 7,
    height: size * 0.6,
  };
  paintHealth(easel, bar, one.hp, rules.adventurerHp, healthColor(one.hp, rules.adventurerHp));
  stamp(easel, "coin", { x: x + width - size * 3, y: upper }, size * 1.1, coinArt);
  kit.text(ctx, String(one.gold), x + width - size * 2.2, upper, { size, bold: true, maxWidth: size * 2.6 });
  if (reason)
    kit.text(ctx, reason, left, y + height * 0.72, {
      size: size * 0.9,
      color: kit.theme.muted,
      maxWidth: x + width - left,
    });
}

/** @type {(easel: Easel, team: number, card: Rect) => void} */
export function paintCard(easel, team, card) {
  const { ctx, kit, scene, players } = easel;
  const position = shownPosition(scene);
  const party = adventurersOf(position, team).sort((a, b) => a.id - b.id);
  // A team is told its rivals' banked gold, and nothing else of them.
  const open = isOpen(scene, team);
  const carried = open ? party.reduce((sum, one) => sum + one.gold, 0) : "?";
  const [x, width, { muted }] = [card.x + gap, card.width - 2 * gap, kit.theme];
  kit.panel(ctx, card, team);
  if (card.height < 60) {
    const middle = card.y + card.height / 2;
    kit.badge(ctx, team, x + 4, middle, 5);
    stamp(easel, "coin", { x: x + width - 4, y: middle }, 14, coinArt);
    const used = 14 + kit.text(ctx, `+${carried}`, x + width - 14, middle, { size: 12, bold: true, align: "right" });
    kit.text(ctx, players[team], x + 15, middle, { size: 12, minSize: 9, color: muted, maxWidth: width - used - 20 });
    return;
  }
  const unit = Math.min(width / 17, card.height / 22, 20);
  const row = (/** @type {number} */ units) => card.y + units * unit;
  kit.badge(ctx, team, x + unit * 0.6, row(1.5), unit * 0.5);
  kit.text(ctx, players[team], x + unit * 1.6, row(1.5), {
    size: unit * 1.2,
    minSize: 9,
    bold: true,
    maxWidth: width - unit * 1.6,
  });
  Object.entries({ Banked: position.teamsGold[team], Carried: carried }).forEach(([label, amount], i) => {
    const [left, color] = [x + (i * width) / 2, i ? kit.theme.text : kit.theme.gold];
    const used = kit.text(ctx, String(amount), left, row(3.7), {
      size: unit * 2,
      bold: true,
      color,
      maxWidth: width / 3,
    });
    kit.text(ctx, label.toLowerCase(), left + used + unit * 0.4, row(4), { size: unit * 0.9, color: muted });
  });
  const note = { size: unit * 0.85, color: muted };
  if (!open) return void kit.text(ctx, "Hidden by the fog", x, row(6.6), note);
  const chart = Math.min(width, card.height - unit * 12.6);
  const [line, bottom] = [unit * 2.7, card.y + card.height - gap];
  const room = Math.max(Math.round((bottom - chart - row(7.4)) / line), 1);
  party.slice(0, room).forEach((one, i) => {
    paintMember(easel, one, { x, y: row(5.3) + i * line, width, height: line });
  });
  if (!party.length) kit.text(ctx, "Nobody in the dungeon", x, row(6.6), note);
  const more = party.length > room ? `and ${party.length - room} more` : "";
  kit.text(ctx, more, x + width, bottom - chart - unit * 0.8, { ...note, align: "right" });
  kit.text(ctx, "What it sees", x, bottom - chart - unit * 0.8, note);
  paintChart(easel, team, { x, y: bottom - chart, width, height: chart });
}
