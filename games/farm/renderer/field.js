// Paints the land and the fertile band.

/** @import { Rect } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Easel } from "./types.js" */
import { cream, daylight, glow, gold, sparkle, stamp } from "./brush.js";
import { coinArt } from "./farmer-art.js";
import { litter, livestock, shopArt, treeArt } from "./land-art.js";
import { finestTile, inView, shifted, tilesInView, tilesRect } from "./lens.js";
import { shownPosition } from "./moment.js";
import { bandRow, grocerOf, shopOf, soilOf } from "./rules.js";

/** The band darkens as it gets richer, so that its grades differ without hue. @type {(easel: Easel, soil: ReturnType<typeof soilOf>) => string} */
function soilColor({ kit }, { name, fertility }) {
  const soils = kit.theme.dark
    ? { grass: "#3c6238", plain: "#4d2f26", infertile: "#6e5a48" }
    : { grass: "#8cc657", plain: "#ad7646", infertile: "#e6d0a0" };
  if (name === "grass" || name === "plain" || name === "infertile") return soils[name];
  const richness = kit.clamp((fertility - 0.8) / 0.7, 0, 1);
  return kit.theme.dark ? kit.mix("#4c7d30", "#0f5233", richness) : kit.mix("#7fae42", "#1f6b38", richness);
}

/** @type {(easel: Easel, y: number, turn: number) => void} */
function paintRow(easel, y, turn) {
  const { ctx, kit, rules, lens } = easel;
  const { left, right } = tilesInView(easel);
  const soil = soilOf(rules, y, turn);
  ctx.fillStyle = soilColor(easel, soil);
  ctx.fillRect(...tilesRect(lens, left, y, right, y));
  if (lens.scale < finestTile) return;
  if (soil.name === "plain" || soil.name === "band") {
    ctx.fillStyle = kit.theme.dark ? "#ffffff08" : "#ffffff10";
    ctx.fillRect(...tilesRect(lens, left, y + 0.14, right, y - 0.5));
    ctx.fillStyle = "#1d0f041e";
    ctx.fillRect(...tilesRect(lens, left, y + 0.86, right, y));
  }
  ctx.fillStyle = "#1d0f040d";
  for (let x = left; x <= right; x++) {
    if (kit.noise(x, y, 6) < 0.45) ctx.fillRect(...tilesRect(lens, x, y, x, y));
    const variety = Math.floor(kit.noise(x, y) * 7);
    if (variety < 4) stamp(easel, soil.name + variety, lens.toStage(x, y), lens.scale, litter[soil.name](variety));
  }
}

/** @param {Easel} easel */
function paintGrocerTiles(easel) {
  const { ctx, kit, rules, lens } = easel;
  const { first, last } = grocerOf(rules);
  if (lens.visible.y > 1) return;
  for (let x = first; x <= last; x++) {
    ctx.fillStyle = daylight(kit, x % 2 ? "#f3dfae" : "#e6c98c");
    ctx.fillRect(...tilesRect(lens, x, 0, x, 0));
    kit.faded(ctx, 0.8, () => stamp(easel, "coin", lens.toStage(x, 0), lens.scale * 0.5, coinArt));
  }
  Object.assign(ctx, { strokeStyle: daylight(kit, "#74492a"), lineWidth: Math.max(lens.scale * 0.07, 1) });
  ctx.strokeRect(...tilesRect(lens, first, 0, last, 0));
}

/** @param {Easel} easel */
function paintFence(easel) {
  const { ctx, kit, rules, lens } = easel;
  const { first, last } = grocerOf(rules);
  const [near, right, bottom] = [-0.75, rules.width - 0.25, rules.height - 0.25];
  const { x: left, y: top, width, height } = lens.visible;
  if (left > 0 && top > 0 && left + width < right - 1 && top + height < bottom - 1) return;
  const corners = [first - 0.7, near, near, near, near, bottom, right, bottom, right, near, last + 0.7, near];
  const [posts, rail] = [new Path2D(), new Path2D()];
  for (let i = 0; i + 2 < corners.length; i += 2) {
    const [x0, y0, x1, y1] = corners.slice(i);
    const count = Math.max(Math.round(Math.hypot(x1 - x0, y1 - y0) / 1.5), 1);
    for (let n = 0; n <= count; n++) {
      const post = { x: kit.lerp(x0, x1, n / count), y: kit.lerp(y0, y1, n / count) };
      const { x, y } = lens.toStage(post.x, post.y);
      if (n === 0 || n === count) rail.lineTo(x, y - lens.scale * 0.12);
      if (inView(lens, post, 1))
        posts.rect(x - lens.scale * 0.1, y - lens.scale * 0.36, lens.scale * 0.2, lens.scale * 0.52);
    }
  }
  Object.assign(ctx, { strokeStyle: daylight(kit, "#e9dcc0"), lineWidth: lens.scale * 0.11 });
  ctx.stroke(rail);
  Object.assign(ctx, { strokeStyle: "#00000048", lineWidth: lens.scale * 0.08, fillStyle: daylight(kit, "#fffaf0") });
  ctx.stroke(posts);
  ctx.fill(posts);
}

/** Scatters trees and flowers outside the fence. @param {Easel} easel */
function paintCountryside(easel) {
  const { kit, rules, lens } = easel;
  if (lens.scale < finestTile / 2) return;
  const { visible } = lens;
  const trees = [];
  for (let y = Math.floor(visible.y) - 2; y < visible.y + visible.height + 2; y++) {
    for (let x = Math.floor(visible.x) - 2; x < visible.x + visible.width + 2; x++) {
      const away = Math.max(-x, -y, x - rules.width + 1, y - rules.height + 1);
      const [luck, variety] = [kit.noise(x, y, 1), Math.floor(kit.noise(x, y, 2) * 4)];
      const byShop = y < 0 && Math.abs(x - grocerOf(rules).middle) < 5;
      if (away < 2 || x === -2) continue;
      if (away > 3 && !byShop && luck < 0.3) trees.push({ ...lens.toStage(x + luck, y - luck), variety });
      else if (away === 3 && !byShop && luck < 0.12) trees.push({ ...lens.toStage(x, y), variety: 4 + (variety % 2) });
      else if (luck > 0.7) stamp(easel, `grass${variety}`, lens.toStage(x, y), lens.scale, litter.grass(variety));
    }
  }
  const tint = (/** @type {string} */ color) => daylight(kit, color);
  for (const tree of trees.sort((a, b) => a.y - b.y)) {
    const art = livestock[tree.variety - 4]?.(tint) ?? treeArt(tint, tree.variety);
    stamp(easel, `tree${tree.variety}`, tree, lens.scale * 2.9, art);
  }
}

/** Paints the field as it is in a turn, and all that lies around it. @type {(easel: Easel, area: Rect, turn: number) => void} */
export function paintLand(easel, area, turn) {
  const { ctx, kit, rules, lens } = easel;
  ctx.fillStyle = daylight(kit, "#6fb04c");
  ctx.fillRect(area.x, area.y, area.width, area.height);
  const { top, bottom } = tilesInView(easel);
  for (let y = top; y <= bottom; y++) paintRow(easel, y, turn);
  paintGrocerTiles(easel);
  paintFence(easel);
  paintCountryside(easel);
  const shop = lens.toStage(shopOf(rules).x, shopOf(rules).y);
  if (kit.theme.dark && inView(lens, shopOf(rules), 5))
    stamp(easel, "lamplight", shop, lens.scale * 10, (pen) => glow(pen, "#ffc45c58"));
  if (inView(lens, shopOf(rules), 3)) stamp(easel, "shop", shop, lens.scale * 5.2, shopArt(kit.theme.dark));
}

/** Lights the field, and lets the corners fall into shade. @type {(easel: Easel, area: Rect) => void} */
function paintSunlight({ ctx, kit, rules, lens }, { x, y, width, height }) {
  const sun = lens.toStage(rules.width / 2, rules.height / 2);
  const light = ctx.createRadialGradient(
    sun.x,
    sun.y,
    0,
    sun.x,
    sun.y,
    lens.scale * (rules.width + rules.height) * 0.5,
  );
  light.addColorStop(0, "#fff2b018");
  light.addColorStop(0.35, "#fff2b000");
  light.addColorStop(0.36, "#140a2800");
  light.addColorStop(1, kit.theme.dark ? "#0a061e70" : "#2a124038");
  ctx.fillStyle = light;
  ctx.fillRect(x, y, width, height);
}

/** Lays some rows, as they are in a turn, over the land. @type {(easel: Easel, name: string, first: number, last: number, turn: number) => void} */
function coverRows(easel, name, first, last, turn) {
  const { ctx, kit, rules, lens } = easel;
  const { top, bottom } = tilesInView(easel);
  const [from, to] = [Math.max(first, top, rules.grassRows), Math.min(last, bottom)];
  if (from > to) return;
  ctx.save();
  ctx.beginPath();
  ctx.rect(...tilesRect(lens, 0, from, rules.width - 1, to));
  ctx.clip();
  kit.layer(ctx, name, bandRow(rules, turn), (own) => {
    // Spent soil never changes, so it is painted once for every row.
    const end = turn === Infinity ? bottom : to;
    const [x, y, width, height] = tilesRect(lens, 0, from, rules.width - 1, end);
    for (let row = from; row <= end; row++) paintRow({ ...easel, ctx: own }, row, turn);
    paintSunlight({ ...easel, ctx: own }, { x, y, width, height });
  });
  ctx.restore();
}

/** Paints the ground from layers, of which only the band's is painted again as it moves. @type {(easel: Easel, viewport: Rect) => void} */
export function paintGround(easel, viewport) {
  const { ctx, kit, rules, scene } = easel;
  kit.layer(ctx, "land", 0, (own) => {
    paintLand({ ...easel, ctx: own }, viewport, -Infinity);
    paintSunlight({ ...easel, ctx: own }, viewport);
    paintRulers({ ...easel, ctx: own });
  });
  const front = bandRow(rules, scene.before.turn);
  coverRows(easel, "spent", 0, front - rules.band.length, Infinity);
  coverRows(easel, "band", front - rules.band.length + 1, front, scene.before.turn);
}

/** Fades in the rows that this step changes, and lights the band's two edges. @param {Easel} easel */
export function paintBand(easel) {
  const { ctx, kit, rules, scene, lens } = easel;
  const [from, to] = [bandRow(rules, scene.before.turn), bandRow(rules, scene.after.turn)];
  const { top, bottom } = tilesInView(easel);
  kit.faded(ctx, from === to ? 0 : kit.ease(scene.t), () => {
    for (let y = Math.max(top, to - rules.band.length, rules.grassRows); y <= Math.min(bottom, to); y++) {
      if (rules.band[to - y] !== rules.band[from - y]) paintRow(easel, y, scene.after.turn);
    }
  });
  const front = kit.lerp(from, to, kit.ease(scene.t));
  for (const [y, color] of /** @type {const} */ ([
    [front, "#e4ff8a"],
    [front - rules.band.length, "#ff9a5c"],
  ])) {
    if (y < rules.grassRows - 1 || y > rules.height - 1) continue;
    ctx.fillStyle = kit.alpha(color, 0.2);
    ctx.fillRect(...tilesRect(lens, 0, y + 0.8, rules.width - 1, y + 0.2));
    ctx.fillStyle = kit.alpha(color, 0.85);
    ctx.fillRect(...tilesRect(lens, 0, y + 0.955, rules.width - 1, y + 0.045));
  }
}

/** Lets pollen drift over the band. @param {Easel} easel */
export function paintPollen(easel) {
  const { ctx, kit, rules, scene, lens } = easel;
  const front = kit.lerp(bandRow(rules, scene.before.turn), bandRow(rules, scene.after.turn), scene.t);
  for (let i = 0; i < 40; i++) {
    const time = (scene.number + scene.t) / 14 + kit.noise(i);
    const [cycle, life] = [Math.floor(time), time % 1];
    const y = front - kit.noise(i, cycle, 1) * (rules.band.length - 1);
    if (y < rules.grassRows || y > rules.height - 1) continue;
    const at = shifted(lens.toStage(kit.noise(i, cycle, 2) * (rules.width - 1), y), 0, -life * lens.scale * 0.6);
    kit.faded(ctx, Math.sin(life * Math.PI) * 0.6, () => stamp(easel, "sparkle", at, lens.scale * 0.36, sparkle));
  }
}

/** Numbers the rows and columns, since the field may lie on its side. @param {Easel} easel */
function paintRulers({ ctx, kit, rules, lens }) {
  if (lens.scale < 14) return;
  const size = Math.min(lens.scale * 0.46, 15);
  const style = /** @type {const} */ ({ size, bold: true, align: "center", color: cream, halo: "#1d3a18c0" });
  for (let y = 0; y < rules.height; y += 5) {
    const at = lens.toStage(rules.width + 0.3, y);
    kit.text(ctx, y ? String(y) : "y 0", at.x, at.y, style);
  }
  for (let x = 0; x < rules.width; x += 5) {
    const at = lens.toStage(x, rules.height + 0.45);
    kit.text(ctx, x ? String(x) : "x 0", at.x, at.y, style);
  }
}

/** Writes each row's fertility at the band's end. @param {Easel} easel */
export function paintFertility(easel) {
  const { ctx, kit, rules, scene, lens } = easel;
  if (lens.scale < 17) return;
  const { top, bottom } = tilesInView(easel);
  for (let y = top; y <= bottom; y++) {
    const { name, fertility } = soilOf(rules, y, shownPosition(scene).turn);
    if (name !== "band") continue;
    const [at, size] = [lens.toStage(-1.5, y), Math.min(lens.scale * 0.48, 18)];
    const color = fertility > 1 ? gold : cream;
    kit.text(ctx, String(fertility), at.x, at.y, { size, bold: true, align: "center", color, halo: "#1d3a18" });
  }
}
