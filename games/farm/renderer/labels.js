// Writes the farmers' names and news over the field.

/** @import { GameEvent, Point, Rect } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Easel, Note } from "./types.js" */
import { farmerSize, figureOf } from "./action.js";
import { brightColor, cream, gold, ink } from "./brush.js";
import { inView, shifted } from "./lens.js";
import { placeOf, recentEvents } from "./moment.js";
import { worth } from "./rules.js";
import { dollars, titleOf } from "./words.js";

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

/** Names the farmers, and floats their news, without one label covering another. @type {(easel: Easel, bounds: Rect) => void} */
export function paintLabels(easel, bounds) {
  const { ctx, kit, scene, lens, players } = easel;
  const size = kit.clamp(lens.scale * (scene.projector ? 0.7 : 0.6), 10, 22);
  /** @type {Point[]} */
  const taken = [];
  /** @type {(wanted: Point, height: number) => Point} */
  const claim = (wanted, height) => {
    const x = kit.clamp(wanted.x, bounds.x + size * 4, bounds.x + bounds.width - size * 4);
    const spot = { x, y: Math.max(wanted.y, bounds.y + height / 2) };
    const onward = wanted.y < bounds.y + size * 7 ? 2 : -2;
    while (taken.some((other) => Math.abs(other.x - x) < size * 7 && Math.abs(other.y - spot.y) < height))
      spot.y += onward;
    taken.push(spot);
    return spot;
  };
  players.forEach((name, seat) => {
    if (lens.scale < 12 || !inView(lens, placeOf(kit, scene, seat), 0)) return;
    const at = claim(shifted(figureOf(easel, seat), 0, -farmerSize(lens) * 0.5 - size * 0.6), size * 1.2);
    const color = kit.mix(brightColor(kit, seat), "#ffffff", 0.55);
    const style = /** @type {const} */ ({ size, bold: true, align: "center", color, halo: ink, maxWidth: size * 9 });
    const width = kit.text(ctx, name, at.x + size * 0.4, at.y, style);
    kit.badge(ctx, seat, at.x - width / 2 - size * 0.3, at.y, size * 0.36);
  });
  const steps = 5;
  for (const event of recentEvents(scene, steps)) {
    const news = newsOf(event);
    const where = event.type === "wither" ? event.data.crops[0] : event.after.farmers[event.seat];
    if (!news || !inView(lens, where, 0)) continue;
    const rise = farmerSize(lens) * 0.8 + size * (2.2 + event.age * 0.4);
    const at = claim(shifted(lens.toStage(where.x, where.y), 0, -rise), size * 1.6);
    kit.faded(ctx, Math.min(event.age * 2, (steps - event.age) / 1.5), () => {
      kit.text(ctx, news.words, at.x, at.y, { size: size * 1.35, bold: true, align: "center", halo: ink, ...news });
    });
  }
}
