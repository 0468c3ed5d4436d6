// Shares out the stage, and paints each team's panel.

/** @import { Point, Rect } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Craft } from "./motion.js" */
/** @import { Frame, Moment, TeamLog } from "./types.js" */
import { drawFlames, stampShip, stampTurntable } from "./art.js";
import { fleetOf, scoreOf } from "./motion.js";
import { disc, segment, turnedAbout } from "./shapes.js";
import { shipName } from "./story.js";
import { clock, shipsPerSeat, strengthOf, tau } from "./world.js";

/** Puts the panels beside the world on a wide stage, and below it on a tall one. @type {(stage: Moment) => { viewport: Rect, panels: Rect[] }} */
export function arrange({ width, height }) {
  const gap = width < 700 ? 6 : 16;
  if (width > height * 1.55) {
    const wide = Math.min((width - height) / 2 - gap, height * 0.52);
    const panels = [gap, width - gap - wide].map((x) => ({ x, y: gap, width: wide, height: height - 2 * gap }));
    return { viewport: { x: wide + gap, y: 0, width: width - 2 * (wide + gap), height }, panels };
  }
  if (width > height * 1.1) {
    const [wide, tall] = [Math.max(width - height - gap, width * 0.27), (height - 3 * gap) / 2];
    const panels = [gap, 2 * gap + tall].map((y) => ({ x: width - gap - wide, y, width: wide, height: tall }));
    return { viewport: { x: 0, y: 0, width: width - wide - gap, height }, panels };
  }
  const [wide, tall] = [(width - 3 * gap) / 2, Math.min(Math.max(height - width - gap, height * 0.23), width * 0.6)];
  const panels = [gap, 2 * gap + wide].map((x) => ({ x, y: height - gap - tall, width: wide, height: tall }));
  return { viewport: { x: 0, y: 0, width, height: height - tall - gap }, panels };
}

/** Divides a panel, whose type is `em` high. @type {(panel: Rect) => { em: number, head: Rect, rows: Rect[], radio: Rect }} */
export function divide(panel) {
  const em = Math.max(Math.min(panel.width / 18.5, panel.height / 10, 12 + panel.height / 130), 8);
  const roomy = panel.height > em * 36;
  const [x, width] = [panel.x + em * 0.9, panel.width - em * 1.8];
  const head = { x, y: panel.y + em * 0.4, width, height: em * (roomy ? 7.5 : panel.height > em * 18 ? 3 : 1.9) };
  const [top, bottom] = [head.y + head.height, panel.y + panel.height - em * 0.3];
  const height = Math.min((bottom - top - em * (roomy ? 6 : 1.6)) / shipsPerSeat, em * 7.2);
  const rows = Array.from({ length: shipsPerSeat }, (_, i) => ({ x, y: top + i * height, width, height }));
  const end = top + shipsPerSeat * height;
  return { em, head, rows, radio: { x, y: end, width, height: bottom - end } };
}

/** Where a heading's turntable goes, if it has room for one. @type {(head: Rect, em: number) => Point | undefined} */
const hubOf = ({ x, y, height }, em) => (height < em * 5 ? undefined : { x: x + em * 2.6, y: y + height / 2 });

/** Text is slow to draw, so each panel is painted once a step. @type {(frame: Frame) => void} */
export function drawPanels(frame) {
  const { ctx, kit, scene } = frame;
  for (const [seat, panel] of arrange(scene).panels.entries()) {
    kit.picture(ctx, `panel ${seat}`, scene.number, panel, (own) => {
      paintPanel({ ...frame, ctx: own, scene: { ...scene, t: 0 } }, panel, seat);
    });
    const { em, head } = divide(panel);
    const hub = hubOf(head, em);
    if (hub) stampTurntable(frame, seat, hub, em * 2.6);
  }
}

/** @type {(frame: Frame, panel: Rect, seat: number) => void} */
function paintPanel(frame, panel, seat) {
  const { em, head, rows, radio } = divide(panel);
  const fleet = fleetOf(frame, seat);
  frame.kit.panel(frame.ctx, panel, seat);
  drawHeading(frame, head, seat, em);
  for (const [number, row] of rows.entries()) {
    const craft = fleet.find(({ ship }) => ship.number === number);
    (row.height > em * 4.6 ? drawShipCard : drawShipLine)(frame, row, seat, number, craft, em);
  }
  drawRadio(frame, radio, seat, em);
}

/** @type {(frame: Frame, rect: Rect, seat: number, em: number) => void} */
function drawHeading(frame, { x, y, width, height }, seat, em) {
  const { ctx, kit, scene, match } = frame;
  const [score, color, middle] = [`${scoreOf(frame, seat).toFixed(1)} t`, kit.seatColor(seat), y + height / 2];
  const hub = hubOf({ x, y, width, height }, em);
  if (!hub) {
    const taken = kit.text(ctx, score, x + width, middle, { size: height * 0.6, bold: true, color, align: "right" });
    kit.badge(ctx, seat, x + em * 0.45, middle, em * 0.45);
    kit.text(ctx, match.players[seat], x + em * 1.4, middle, {
      size: em,
      minSize: 9,
      bold: true,
      maxWidth: width - taken - em * 2,
    });
    return;
  }
  const [left, maxWidth] = [x + em * 6.7, width - em * 6.7];
  disc(ctx, color, hub.x, hub.y, em * 2.68);
  const { name, ships } = scene.before.teams[seat];
  const aboard = ships.reduce((sum, { cargo }) => sum + cargo, 0);
  // A team that chose no name has the rules' stand-in, which tells an audience nothing.
  const title = name && name !== `Team#${seat}` ? name : match.players[seat];
  kit.text(ctx, title, left, middle - em * 2, { size: em * 0.95, minSize: 9, bold: true, maxWidth });
  kit.text(ctx, score, left, middle, { size: em * 2.3, bold: true, color, maxWidth });
  const { burnt } = scene.beforeMemo[seat];
  kit.text(
    ctx,
    `${aboard.toFixed(1)} t aboard${burnt > 0 ? `, ${burnt.toFixed(1)} t burnt` : ""}`,
    left,
    middle + em * 2,
    {
      size: em * 0.82,
      color: kit.theme.muted,
      maxWidth,
    },
  );
}

/** @type {(frame: Frame, craft: Craft) => { label: string, value: number, share: number, color: string }[]} */
const dialsOf = ({ ink, match }, { fuel, fuelCapacity, cargo, cargoCapacity, shield }) => [
  { label: "Fuel", value: fuel, share: fuel / fuelCapacity, color: ink.uranium },
  { label: "Vinyl", value: cargo, share: cargo / cargoCapacity, color: ink.vinyl },
  { label: "Shield", value: shield, share: strengthOf(match.rules, shield), color: ink.shield },
];

/** @type {(scene: Moment, seat: number, number: number) => TeamLog["losses"][number] | undefined} */
const lossOf = (scene, seat, number) => scene.afterMemo[seat].losses[number];

/** @type {(scene: Moment, seat: number, number: number) => string} */
function epitaph(scene, seat, number) {
  const loss = lossOf(scene, seat, number);
  return loss ? `Lost to a ${loss.cause} at ${clock(loss.turn)}` : "Lost";
}

/** @type {(frame: Frame, seat: number, craft: Craft | undefined, at: Point, radius: number) => void} */
function drawIcon(frame, seat, craft, at, radius) {
  const { ctx, kit } = frame;
  turnedAbout(ctx, at, tau / 4, () => {
    ctx.globalAlpha = craft ? 1 : 0.18;
    if (craft && radius > 16) drawFlames(frame, { ...craft, thrust: craft.thrust / 12, turn: 0 }, radius);
    stampShip(frame, seat, radius);
  });
  for (const side of craft ? [] : [-radius / 2, radius / 2]) {
    segment(
      ctx,
      kit.theme.bad,
      radius / 7,
      { x: at.x - side, y: at.y - radius / 2 },
      { x: at.x + side, y: at.y + radius / 2 },
    );
  }
}

/** @typedef {(frame: Frame, row: Rect, seat: number, number: number, craft: Craft | undefined, em: number) => void} DrawRow */

/** @type {DrawRow} */
function drawShipCard(frame, { x, y, width, height }, seat, number, craft, em) {
  const { ctx, kit, scene } = frame;
  const { muted, line, text, bad } = kit.theme;
  const [left, pitch, small] = [x + em * 4.2, height / 4.9, em * 0.8];
  ctx.fillStyle = line;
  ctx.fillRect(x, y, width, 1);
  drawIcon(frame, seat, craft, { x: x + em * 1.7, y: y + height * 0.46 }, em * 1.6);
  const status = craft?.ship.docked ? "docked" : craft && craft.fuel < 0.01 ? "adrift" : "";
  const taken = kit.text(ctx, status, x + width, y + pitch, {
    size: small,
    color: status === "adrift" ? bad : muted,
    align: "right",
  });
  const name = `${number} · ${craft ? shipName(seat, craft.ship) : (lossOf(scene, seat, number)?.name ?? "")}`;
  const maxWidth = x + width - left;
  kit.text(ctx, name, left, y + pitch, {
    size: em * 0.92,
    bold: true,
    color: craft ? text : muted,
    maxWidth: maxWidth - taken - 4,
  });
  if (!craft)
    kit.text(ctx, epitaph(scene, seat, number), left, y + pitch * 2.2, { size: small, color: muted, maxWidth });
  for (const [i, { label, value, share, color }] of craft ? dialsOf(frame, craft).entries() : []) {
    const middle = y + pitch * (2.1 + i * 0.95);
    kit.text(ctx, label, left, middle, { size: small, color: muted });
    kit.gauge(
      ctx,
      { x: left + em * 3, y: middle - em * 0.24, width: Math.max(maxWidth - em * 5.4, 0), height: em * 0.48 },
      share,
      color,
    );
    kit.text(ctx, value.toFixed(value < 100 ? 1 : 0), x + width, middle, { size: small, align: "right" });
  }
}

/** @type {DrawRow} */
function drawShipLine(frame, { x, y, width, height }, seat, number, craft, em) {
  const { ctx, kit, scene } = frame;
  const [middle, radius, color] = [y + height / 2, Math.max(Math.min(height * 0.45, em), 0), kit.theme.muted];
  const left = x + em + radius * 2.4;
  const column = (x + width - left) / 3;
  kit.text(ctx, `${number}`, x, middle, { size: em * 0.85, bold: true, color });
  drawIcon(frame, seat, craft, { x: x + em * 0.8 + radius, y: middle }, radius);
  if (!craft)
    kit.text(ctx, epitaph(scene, seat, number), left, middle, { size: em * 0.85, color, maxWidth: column * 3 });
  for (const [i, dial] of craft ? dialsOf(frame, craft).entries() : []) {
    const [start, size] = [left + i * column, em * 0.78];
    const tall = height > em * 2;
    const [indent, drop] = tall ? [0, em * 0.3] : [em * 0.65, em * -0.22];
    const label = tall ? `${dial.label} ${Math.round(dial.value)}` : dial.label[0];
    kit.text(ctx, label, start, middle - (tall ? em * 0.35 : 0), { size, color, maxWidth: column });
    const bar = { x: start + indent, y: middle + drop, width: column - indent - em * 0.4, height: em * 0.44 };
    kit.gauge(ctx, bar, dial.share, dial.color);
  }
}

/** Breaks text at spaces, into lines of some letters at most. @type {(text: string, letters: number) => string[]} */
const linesOf = (text, letters) => text.match(new RegExp(`\\S.{0,${letters}}(?=\\s|$)|\\S{1,${letters}}`, "gu")) ?? [];

/** Shows a team's log, the newest first, with the bot's own words in quotes. @type {(frame: Frame, rect: Rect, seat: number, em: number) => void} */
function drawRadio({ ctx, kit, scene }, { x, y, width, height }, seat, em) {
  const [size, pitch, indent] = [em * 0.82, em * 1.3, em * 2.5];
  const count = Math.max(Math.floor((height - em * 0.5) / pitch), 1);
  // An average letter is a little over half as wide as it is high.
  const letters = Math.max(Math.floor((width - indent) / (size * 0.56)), 1);
  const lines = scene.beforeMemo[seat].messages.slice(0, count).flatMap(({ text, turn, spoken }) => {
    const words = spoken ? `“${text.slice(0, count * letters * 2)}”` : text;
    return (count > 1 ? linesOf(words, letters) : [words]).map((part, i) => ({ part, turn, spoken, first: i === 0 }));
  });
  ctx.fillStyle = kit.theme.line;
  if (count > 1) ctx.fillRect(x, y, width, 1);
  for (const [i, { part, turn, spoken, first }] of lines.slice(0, count).entries()) {
    const middle = y + Math.min(em * 0.5 + pitch / 2, height / 2) + i * pitch;
    const color = spoken ? kit.theme.text : kit.theme.muted;
    if (first) kit.text(ctx, clock(turn), x, middle, { size, bold: true, color: kit.seatColor(seat) });
    kit.text(ctx, part, x + indent, middle, { size, color, maxWidth: width - indent });
  }
}
