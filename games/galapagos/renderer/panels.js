// Shares out the stage, and paints each tribe's panel.

/** @import { Kit, Rect } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Census, Frame, Moment, Rules, Tribe } from "./types.js" */
import { paintSkull, stampCreature } from "./art.js";
import { forward, sampleGap, stats } from "./history.js";
import { shore } from "./island.js";
import { line, oval, paint } from "./shapes.js";

const statLooks = ["bulk", "jaws", "neck", "legs", "armour"];

/** Puts the panels wherever they leave the island the most room. @type {(rules: Rules, stage: Moment) => { board: Rect, panels: Rect[] }} */
export function arrange({ mapWidth, mapHeight }, { width, height }) {
  const gap = width < 700 ? 6 : 16;
  const [wide, tall] = [Math.max(width * 0.15, 170), Math.min(height - 2 * gap, width * 0.42)];
  const low = Math.min(Math.max(height * 0.25, 112), height * 0.4);
  const [across, down] = [(width - 3 * gap) / 2, (height - 3 * gap) / 2];
  const plans = [
    {
      favour: 1.06,
      board: { x: wide + gap, y: 0, width: width - 2 * (wide + gap), height },
      panels: [gap, width - gap - wide].map((x) => ({ x, y: (height - tall) / 2, width: wide, height: tall })),
    },
    {
      favour: 1,
      board: { x: 0, y: 0, width: width - wide - gap, height },
      panels: [gap, 2 * gap + down].map((y) => ({ x: width - gap - wide, y, width: wide, height: down })),
    },
    {
      favour: 1,
      board: { x: 0, y: 0, width, height: height - low - gap },
      panels: [gap, 2 * gap + across].map((x) => ({ x, y: height - gap - low, width: across, height: low })),
    },
  ];
  const merit = (/** @type {(typeof plans)[0]} */ { favour, board }) =>
    favour * Math.min(board.width / (mapWidth + 2 * shore), board.height / (mapHeight + 2 * shore));
  return plans.reduce((best, plan) => (merit(plan) > merit(best) ? plan : best));
}

/** What a seat said in the latest of its last few turns with any talk. @type {(scene: Moment, seat: number) => string[]} */
export function speechOf(scene, seat) {
  for (let back = scene.t > 0 ? 0 : 1; back <= 8; back++) {
    const said = scene.earlier(back)?.events.filter((e) => e.type === "talk" && e.seat === seat);
    if (said?.length) return said.map(({ data }) => data.message);
  }
  return [];
}

/** The height of a panel's type. @type {(kit: Kit, panel: Rect) => number} */
const emOf = (kit, { width, height }) => kit.clamp(Math.min(width / 17, height / 10.5), 9, 30);

/** Whether a panel has room for a portrait. @type {(panel: Rect, em: number) => boolean} */
const isRoomy = ({ height }, em) => height > em * 19;

/** @type {(frame: Frame) => void} */
export function drawPanels(frame) {
  const { ctx, kit, match, scene } = frame;
  const { panels } = arrange(match.rules, scene);
  for (const [seat, panel] of panels.entries()) {
    kit.picture(ctx, `panel ${seat}`, scene.number, panel, (own) => drawPanel({ ...frame, ctx: own }, panel, seat));
  }
  for (const [seat, panel] of panels.entries()) drawSpeech(frame, panel, seat);
}

/** Talk is the whole tribe's, so its portrait speaks, or else its panel. @type {(frame: Frame, panel: Rect, seat: number) => void} */
function drawSpeech({ ctx, kit, scene }, panel, seat) {
  const speech = speechOf(scene, seat).join(" · ").trim();
  const em = emOf(kit, panel);
  const [x, y] = isRoomy(panel, em) ? [panel.width / 2, em * 6.8] : [em * 3, 0];
  const bounds = { x: panel.x + em / 2, y: 0, width: panel.width - em, height: scene.height };
  if (speech) kit.bubble(ctx, speech, panel.x + x, panel.y + y, bounds, { seat, size: em * 0.95 });
}

/** @type {(frame: Frame, panel: Rect, seat: number) => void} */
function drawPanel(frame, panel, seat) {
  const { ctx, kit, match, scene } = frame;
  const tribe = scene.beforeMemo.tribes[seat];
  const em = emOf(kit, panel);
  const [x, width] = [panel.x + em, panel.width - 2 * em];
  const roomy = isRoomy(panel, em);
  const heading = panel.y + em * (roomy ? 2.1 : 1.4);
  kit.panel(ctx, panel, seat);
  const count = { size: em * (roomy ? 2.3 : 1.6), bold: true, color: kit.seatColor(seat) };
  const taken = kit.text(ctx, `${tribe.count}`, x + width, heading, { ...count, align: "right" });
  kit.badge(ctx, seat, x + em * 0.45, heading, em * 0.45);
  const name = { size: em * 1.05, minSize: 9, bold: true, maxWidth: width - taken - em * 1.8 };
  kit.text(ctx, match.players[seat], x + em * 1.4, heading, name);

  let [top, bottom] = [heading + em * (roomy ? 1.6 : 1), panel.y + panel.height - em * 0.6];
  if (panel.height > em * 38) {
    bottom -= em * 3.8;
    drawTallies(frame, { x, y: bottom + em * 0.6, width, height: em * 3 }, tribe, em);
  }
  if (roomy) {
    const height = Math.min((bottom - top) * 0.42, width);
    drawPortrait(frame, { x, y: top, width, height }, seat, em);
    top += height + em * 0.6;
  }
  const height = (bottom - top) / stats.length;
  stats.forEach((_, i) => {
    drawStat(frame, { x, y: top + i * height, width, height }, seat, i, em);
  });
}

/** Shows the tribe's average creature, beside the one that it began with. @type {(frame: Frame, rect: Rect, seat: number, em: number) => void} */
function drawPortrait(frame, { x, y, width, height }, seat, em) {
  const { ctx, kit, ink, scene } = frame;
  const { count, means, history } = scene.beforeMemo.tribes[seat];
  const [horizon, size, facing] = [y + height * 0.72, Math.min(height * 0.98, width * 0.8), forward(seat)];
  const [sky, ground] = [new Path2D(), new Path2D()];
  sky.roundRect(x, y, width, height, em * 0.5);
  ground.roundRect(x, horizon, width, height * 0.28, [0, 0, em * 0.5, em * 0.5]);
  const backlight = kit.mix(kit.theme.panel, ink.skins[seat], 0.16);
  const [peak, span] = [x + width * (0.5 - 0.2 * facing), width * 0.3];
  const rim = horizon - height * 0.36;
  const volcano = line(peak - span, horizon, peak - span * 0.2, rim, peak + span * 0.2, rim, peak + span, horizon);
  paint(
    ctx,
    [sky, backlight],
    [oval(x + width * (0.5 + 0.3 * facing), y + height * 0.22, height * 0.1), kit.mix(backlight, "#ffe9a0", 0.6)],
  );
  paint(ctx, [volcano, kit.mix(backlight, ink.skins[seat], 0.18)], [ground, ink.lush]);
  const feet = y + height * 0.83;
  const founder = { x: x + width * (0.5 - 0.34 * facing), y: feet - size * 0.16 };
  const heir = { x: x + width * (0.5 + 0.1 * facing), y: feet - size * 0.3 };
  stampCreature(frame, seat, history[0].means, founder, size * 0.38, facing, "stand");
  if (count > 0) stampCreature(frame, seat, means, heir, size, facing, "stand");
  else
    kit.sprite(ctx, `skull ${seat}`, heir.x, feet - size * 0.15, size * 0.4, (own) => paintSkull(own, ink.skins[seat]));
  const style = { size: em * 0.72, align: /** @type {const} */ ("center") };
  kit.text(ctx, "at first", founder.x, y + height - em * 0.7, style);
  kit.text(ctx, count > 0 ? "average now" : "extinct", heir.x, y + height - em * 0.7, style);
}

/** Shows a stat's mean, and its course so far if there is room. @type {(frame: Frame, rect: Rect, seat: number, stat: number, em: number) => void} */
function drawStat(frame, { x, y, width, height }, seat, stat, em) {
  const { ctx, kit, scene } = frame;
  const { means, count, history } = scene.beforeMemo.tribes[seat];
  const tall = height > em * 2.6;
  const middle = y + (tall ? em * 0.8 : height / 2);
  const label = stats[stat][0].toUpperCase() + stats[stat].slice(1);
  const taken = kit.text(ctx, label, x, middle, { size: em * 0.9 });
  kit.text(ctx, count ? means[stat].toFixed(1) : "–", x + width, middle, { size: em, bold: true, align: "right" });
  if (tall) {
    const change = count ? means[stat] - history[0].means[stat] : 0;
    const trend = Math.abs(change) < 0.05 ? "" : `${change > 0 ? "+" : "−"}${Math.abs(change).toFixed(1)}`;
    const color = change > 0 ? kit.theme.good : kit.theme.muted;
    kit.text(ctx, trend, x + width - em * 2.4, middle, { size: em * 0.78, color, align: "right" });
    kit.text(ctx, statLooks[stat], x + taken + em * 0.5, middle, { size: em * 0.78, color: kit.theme.muted });
    drawCourse(frame, { x, y: y + em * 1.55, width, height: height - em * 1.85 }, seat, stat);
  } else {
    const bar = { x: x + em * 6.6, y: middle - em * 0.25, width: Math.max(width - em * 9.1, 0), height: em * 0.5 };
    kit.gauge(ctx, bar, count && means[stat] / frame.match.rules.maxStat, kit.seatColor(seat));
  }
}

/** @type {(frame: Frame, rect: Rect, seat: number, stat: number) => void} */
function drawCourse({ ctx, kit, scene, match: { rules } }, { x, y, width, height }, seat, stat) {
  const tribe = scene.beforeMemo.tribes[seat];
  const color = kit.seatColor(seat);
  /** @type {(census: Census, step: number) => number[]} */
  const place = ({ means }, step) => [
    x + width * (step / Math.max(scene.number, 1)),
    y + height * (1 - Math.min(means[stat] / rules.maxStat, 1)),
  ];
  const [nowX, nowY] = place(tribe, Math.max(scene.number, 1));
  const course = [...tribe.history.flatMap((census, i) => place(census, i * sampleGap(rules))), nowX, nowY];
  ctx.fillStyle = kit.alpha(kit.theme.muted, 0.1);
  ctx.fillRect(x, y, width, height);
  paint(ctx, [line(x, y + height, ...course, nowX, y + height), kit.alpha(color, 0.3)]);
  paint(ctx, [line(...course), color, 1.5], [oval(nowX, nowY, 3), color]);
}

/** @type {(frame: Frame, rect: Rect, tribe: Tribe, em: number) => void} */
function drawTallies({ ctx, kit }, { x, y, width }, { hatched, kills, starved }, em) {
  Object.entries({ hatched, kills, starved }).forEach(([label, count], i) => {
    const middle = x + (width * (i + 0.5)) / 3;
    kit.text(ctx, `${count}`, middle, y + em * 0.8, { size: em * 1.25, bold: true, align: "center" });
    kit.text(ctx, label, middle, y + em * 2.1, { size: em * 0.8, color: kit.theme.muted, align: "center" });
  });
}
