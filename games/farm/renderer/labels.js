// Gives each farmer one tag, with its name and its news.

/** @import { GameEvent, Rect } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Easel, Note } from "./types.js" */
import { farmerSize, figureOf } from "./action.js";
import { brightColor, cream, gold, ink } from "./brush.js";
import { inView } from "./lens.js";
import { placeOf, recentEvents } from "./moment.js";
import { worth } from "./rules.js";
import { dollars, titleOf } from "./words.js";

/** News stays for this many steps, and a tag holds this many items of it. */
const newsSteps = 5;
const maxNews = 2;
const gap = 4;

/**
 * @typedef {{ words: string, color: string, size: number, opacity: number }} Line
 * @typedef {Rect & { seat: number, lines: Line[] }} Tag
 */

/** @type {(event: GameEvent) => { words: string, color: string } | undefined} */
function newsOf({ type, data }) {
  /** @type {Note[]} */
  const notes = data.crops ?? [];
  const stolen = notes.filter((note) => note.stolen);
  if (type === "sell") return { words: `+${dollars(data.total)}`, color: gold };
  if (type === "buy") return { words: `−${dollars(data.cost)}`, color: cream };
  if (type === "item") return { words: `${titleOf(data.item)}!`, color: "#bfeaff" };
  if (type === "wither") return { words: `${notes.length} withered`, color: "#ffb38a" };
  if (stolen.length) return { words: `Stole ${dollars(worth(stolen))}!`, color: "#ff9d94" };
  if (notes.some((note) => note.doubled)) return { words: "Lucky!", color: "#c9f26b" };
  return undefined;
}

/** Makes a farmer's tag, over its head or, with no room there, under its feet. @type {(easel: Easel, seat: number, size: number, bounds: Rect) => Tag[]} */
function tagOf(easel, seat, size, bounds) {
  const { ctx, kit, scene, lens, players } = easel;
  const news = recentEvents(scene, newsSteps).flatMap((event) => {
    const item = event.seat === seat && newsOf(event);
    return item ? { ...item, size: size * 1.3, opacity: Math.min((newsSteps - event.age) / 1.5, 1) } : [];
  });
  if (!inView(lens, placeOf(kit, scene, seat), 0) || (lens.scale < 12 && news.length === 0)) return [];
  const name = { words: players[seat], color: "#ffffff", size, opacity: 1 };
  const lines = [...news.slice(-maxNews), name];
  ctx.save();
  ctx.globalAlpha = 0;
  const widths = lines.map((line) => kit.text(ctx, line.words, 0, 0, { size: line.size, bold: true }));
  ctx.restore();
  const width = Math.min(Math.max(...widths) + size * 1.9, bounds.width / 2 - gap);
  const height = lines.reduce((sum, line) => sum + line.size * 1.15, size * 0.3);
  const [{ x, y }, reach] = [figureOf(easel, seat), farmerSize(lens) * 0.5 + gap];
  const top = y - reach - height >= bounds.y ? y - reach - height : y + reach;
  return [
    { seat, lines, width, height, x: kit.clamp(x - width / 2, bounds.x, bounds.x + bounds.width - width), y: top },
  ];
}

/** Moves two tags that would touch apart, each to its own farmer's side. @type {(easel: Easel, tags: Tag[], bounds: Rect) => void} */
function separate(easel, tags, bounds) {
  const [left, right] = tags.toSorted((a, b) => figureOf(easel, a.seat).x - figureOf(easel, b.seat).x);
  if (!right || left.y > right.y + right.height + gap || right.y > left.y + left.height + gap) return;
  const overlap = left.x + left.width + gap - right.x;
  if (overlap <= 0) return;
  const furthest = bounds.x + bounds.width - left.width - gap - right.width;
  left.x = easel.kit.clamp(left.x - overlap / 2, bounds.x, furthest);
  right.x = left.x + left.width + gap;
}

/** @type {(easel: Easel, tag: Tag, size: number) => void} */
function paintTag({ ctx, kit }, { seat, lines, x, y, width, height }, size) {
  ctx.beginPath();
  ctx.roundRect(x, y, width, height, size * 0.5);
  Object.assign(ctx, { fillStyle: kit.alpha(ink, 0.78), strokeStyle: brightColor(kit, seat), lineWidth: size * 0.13 });
  ctx.fill();
  ctx.stroke();
  let top = y + size * 0.2;
  for (const { words, color, size: tall, opacity } of lines) {
    const [middle, style] = [top + tall * 0.575, { size: tall, bold: true, color, maxWidth: width - size * 1.8 }];
    kit.faded(ctx, opacity, () => kit.text(ctx, words, x + size * 1.4, middle, style));
    top += tall * 1.15;
  }
  kit.badge(ctx, seat, x + size * 0.75, top - size * 0.6, size * 0.36);
}

/** @type {(easel: Easel, bounds: Rect) => void} */
export function paintLabels(easel, bounds) {
  const { kit, scene, lens } = easel;
  const size = Math.round(kit.clamp(lens.scale * 0.55, 10, scene.projector ? 24 : 16));
  const tags = [0, 1].flatMap((seat) => tagOf(easel, seat, size, bounds));
  separate(easel, tags, bounds);
  for (const tag of tags) paintTag(easel, tag, size);
}
