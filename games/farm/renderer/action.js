// Paints what moves on the field: crops, farmers, their areas and their trade.

/** @import { Point } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Art, Easel, Lens, Note } from "./types.js" */
import { brightColor, stamp } from "./brush.js";
import { plantArt, plotArt, produce, seedArt, stubbleArt } from "./crop-art.js";
import { basketArt, coinArt, farmerArt, gear, motes } from "./farmer-art.js";
import { paintBand } from "./field.js";
import { inView, shifted, tilesRect } from "./lens.js";
import { between, placeOf, shownPosition } from "./moment.js";
import { areaOf, limitsOf, shopOf, stageOf, works } from "./rules.js";

/** Paints all that moves. @param {Easel} easel */
export function paintAction(easel) {
  paintBand(easel);
  paintStubble(easel);
  paintTrails(easel);
  paintCrops(easel);
  paintAreas(easel);
  paintItems(easel);
  for (const seat of figureOf(easel, 0).y <= figureOf(easel, 1).y ? [0, 1] : [1, 0]) paintFarmer(easel, seat);
  paintCropsUnderfoot(easel);
  paintExchanges(easel);
}

/** Begins a path around the tiles within a Manhattan distance. @type {(easel: Easel, centre: Point, reach: number) => void} */
function diamondPath({ ctx, rules, lens }, centre, reach) {
  const radius = Math.min(reach, rules.width + rules.height);
  ctx.beginPath();
  for (const side of [1, -1]) {
    for (let row = -radius; row <= radius; row++) {
      for (const edge of [-0.5, 0.5]) {
        const at = lens.toStage(centre.x + side * (radius - Math.abs(row) + 0.5), centre.y + side * (row + edge));
        ctx.lineTo(at.x, at.y);
      }
    }
  }
  ctx.closePath();
}

/** Tints and outlines the current path. @type {(easel: Easel, color: string, tint: number, dash?: number) => void} */
function markArea({ ctx, kit, lens }, color, tint, dash = 0) {
  ctx.fillStyle = kit.alpha(color, tint);
  if (tint) ctx.fill();
  ctx.setLineDash(dash ? [lens.scale * dash, lens.scale * dash] : []);
  Object.assign(ctx, { strokeStyle: color, lineJoin: "round", lineWidth: kit.clamp(lens.scale * 0.075, 1, 3) });
  ctx.stroke();
  ctx.setLineDash([]);
}

/** @type {Record<string, string>} */
const areaColors = { rainTotem: "#8fdcff", fertilityIdol: "#ffe36b", pesticide: "#d99bff" };

/** Marks what each farmer guards and reaches, and its item's square. @param {Easel} easel */
function paintAreas(easel) {
  const { ctx, kit, rules, scene, lens } = easel;
  const { farmers, turn } = shownPosition(scene);
  ctx.save();
  ctx.beginPath();
  ctx.rect(...tilesRect(lens, 0, 0, rules.width - 1, rules.height - 1));
  ctx.clip();
  farmers.forEach((farmer, seat) => {
    const [at, color, limits] = [placeOf(kit, scene, seat), brightColor(kit, seat), limitsOf(rules, farmer, turn)];
    const area = areaOf(rules, farmer, turn);
    if (area) {
      const { x, y, radius } = area;
      ctx.beginPath();
      ctx.rect(...tilesRect(lens, x - radius, y - radius, x + radius, y + radius));
      markArea(easel, areaColors[area.item] ?? color, 0.18);
    }
    if (scene.selected === `farmer ${seat}` || scene.options.speed) {
      diamondPath(easel, at, limits.speed);
      markArea(easel, color, 0.1, 0.3);
    }
    const widest = Math.max(limits.protectionRadius, limits.plantRadius, limits.harvestRadius);
    if (!scene.options.radii || !inView(lens, at, widest + 1)) return;
    diamondPath(easel, at, limits.protectionRadius);
    markArea(easel, color, 0.16);
    for (const reach of new Set([limits.plantRadius, limits.harvestRadius])) {
      diamondPath(easel, at, reach);
      markArea(easel, "#fffbe8b0", 0, 0.14);
    }
  });
  ctx.restore();
}

/** Dots the way that each farmer has come. @param {Easel} easel */
function paintTrails({ ctx, kit, scene, lens }) {
  const steps = 8;
  ctx.save();
  ctx.setLineDash([0, lens.scale * 0.5]);
  Object.assign(ctx, { lineCap: "round", lineWidth: lens.scale * 0.2 });
  for (let back = 0; back < steps; back++) {
    const step = scene.earlier(back);
    step?.before.farmers.forEach((from, seat) => {
      const to = back ? step.after.farmers[seat] : placeOf(kit, scene, seat);
      if (from.x === to.x && from.y === to.y) return;
      const [start, end] = [lens.toStage(from.x, from.y), lens.toStage(to.x, to.y)];
      ctx.strokeStyle = kit.alpha(brightColor(kit, seat), 1 - (back + scene.t) / steps);
      ctx.beginPath();
      ctx.moveTo(start.x, start.y);
      ctx.lineTo(end.x, end.y);
      ctx.stroke();
    });
  }
  ctx.restore();
}

/** Leaves stubble in the harvester's colour, so that the field tells where the season was won. @param {Easel} easel */
function paintStubble(easel) {
  const { kit, rules, scene, lens } = easel;
  const [marked, most] = [new Set(), 300];
  let harvest = shownPosition(scene) === scene.before ? scene.beforeMemo : scene.afterMemo;
  for (; harvest && marked.size < most; harvest = harvest.earlier) {
    const { seat, crops } = harvest;
    for (const { x, y } of crops) {
      if (marked.has(y * rules.width + x)) continue;
      marked.add(y * rules.width + x);
      if (inView(lens, { x, y }, 1))
        stamp(easel, `stubble ${seat}`, lens.toStage(x, y), lens.scale, stubbleArt(kit, seat));
    }
  }
}

/** @param {Easel} easel */
function paintCrops(easel) {
  const { kit, rules, scene, lens } = easel;
  const { crops, turn } = shownPosition(scene);
  const tilesOf = (/** @type {string} */ type) =>
    new Set(scene.events.flatMap((e) => (e.type === type ? e.data.crops : [])).map(({ x, y }) => y * rules.width + x));
  const changing = tilesOf(scene.t < 0.5 ? "harvest" : "plant");
  const size = scene.t < 0.5 ? 1 - kit.phase(scene.t, 0, 0.3) : kit.ease(kit.phase(scene.t, 0.5, 0.95));
  for (const crop of crops) {
    if (!inView(lens, crop, 1)) continue;
    const stage = stageOf(rules, crop, turn);
    const side = lens.scale * 1.45 * (changing.has(crop.y * rules.width + crop.x) ? size : 1);
    const at = shifted(lens.toStage(crop.x, crop.y), 0, -side * 0.09);
    stamp(easel, `${crop.crop} ${stage} ${crop.owner}`, at, side, plotArt(kit, crop, stage));
  }
}

/** Shows again, in front of a farmer's legs, the crop that it stands on. @param {Easel} easel */
function paintCropsUnderfoot(easel) {
  const { kit, rules, scene, lens } = easel;
  const { crops, turn } = shownPosition(scene);
  for (const seat of [0, 1]) {
    const { x, y } = placeOf(kit, scene, seat);
    const crop = crops.find((one) => one.x === x && one.y === y);
    if (!crop) continue;
    const stage = stageOf(rules, crop, turn);
    const at = shifted(lens.toStage(x, y), 0, lens.scale * 0.2);
    stamp(easel, `${crop.crop} ${stage}`, at, lens.scale * 0.95, plantArt(crop.crop, stage));
  }
}

/** Stands each used item on its tile, under its rain, sparks or fumes. @param {Easel} easel */
function paintItems(easel) {
  const { ctx, kit, rules, scene, lens } = easel;
  const { farmers, turn } = shownPosition(scene);
  farmers.forEach((farmer, seat) => {
    const area = areaOf(rules, farmer, turn);
    if (!area) return;
    const at = lens.toStage(area.x, area.y);
    stamp(easel, area.item, shifted(at, 0, -lens.scale * 0.5), lens.scale * 1.9, gear[area.item]);
    kit.badge(ctx, seat, at.x, at.y - lens.scale * 0.35, lens.scale * 0.16);
    if (area.item === "scarecrow") return;
    const side = lens.scale * (2 * Math.min(area.radius, 8) + 1);
    for (let i = 0; i < 30; i++) {
      const life = (scene.number + scene.t + kit.noise(i, 3)) % 1;
      const spot = shifted(at, (kit.noise(i, 4) - 0.5) * side, (kit.noise(i, 5) - 0.5) * side);
      const drift = lens.scale * (area.item === "rainTotem" ? life - 1 : -life * 0.5);
      kit.faded(ctx, Math.sin(life * Math.PI), () => {
        stamp(easel, `${area.item} mote`, shifted(spot, 0, drift), lens.scale * 0.8, motes[area.item]);
      });
    }
  });
}

/** Farmers stay visible when tiles are tiny. @type {(lens: Lens) => number} */
export const farmerSize = (lens) => Math.max(lens.scale * 1.55, Math.min(lens.scale * 2.4, 80), 26);

/** Where a farmer's picture is centred: two on one tile stand side by side. @type {(easel: Easel, seat: number) => Point} */
export function figureOf({ kit, scene, lens }, seat) {
  const [own, other] = [placeOf(kit, scene, seat), placeOf(kit, scene, 1 - seat)];
  const crowding = Math.max(1 - Math.hypot(own.x - other.x, own.y - other.y), 0);
  const size = farmerSize(lens);
  return shifted(lens.toStage(own.x, own.y), crowding * size * (seat ? 0.2 : -0.2), -size * 0.3);
}

/** @type {(easel: Easel, seat: number) => void} */
function paintFarmer(easel, seat) {
  const { ctx, kit, rules, scene, lens } = easel;
  if (!inView(lens, placeOf(kit, scene, seat), 4)) return;
  const { farmers, turn } = shownPosition(scene);
  const [farmer, size, at] = [farmers[seat], farmerSize(lens), figureOf(easel, seat)];
  const last =
    scene.before.phase === "move" && scene.t > 0
      ? scene
      : (scene.earlier(1 + Number(scene.before.phase === "move")) ?? scene);
  const [from, to] = [last.before, last.after].map(({ farmers }) => lens.toStage(farmers[seat].x, farmers[seat].y));
  const walking = last === scene && (from.x !== to.x || from.y !== to.y);
  const stride = walking ? Math.round(2 * Math.sin(scene.t * 3 * Math.PI)) / 2 : 0;
  const busy = walking || scene.events.some((event) => event.seat === seat && event.type !== "wither");
  const hop = busy ? Math.abs(Math.sin(scene.t * Math.PI * (walking ? 3 : 1))) * size * 0.06 : 0;
  stamp(easel, "shadow", shifted(at, 0, size * 0.42), size * 0.6, (pen) => {
    pen.shape(pen.oval(0, 0, 90, 32), "#00000050", 0);
  });
  ctx.save();
  ctx.translate(at.x, at.y - hop);
  ctx.scale(to.x < from.x ? -1 : 1, 1);
  farmer.harvested.slice(-3).forEach(({ crop }, i) => {
    stamp(easel, crop, { x: size * (-0.34 + 0.06 * i), y: size * (0.02 - 0.05 * (i % 2)) }, size * 0.26, produce[crop]);
  });
  if (farmer.harvested.length) stamp(easel, "basket", { x: -size * 0.27, y: size * 0.16 }, size * 0.34, basketArt);
  stamp(easel, `farmer ${seat} ${stride}`, { x: 0, y: 0 }, size, farmerArt(kit, seat, stride));
  const held = works(rules, farmer, "coffeeThermos", turn) ? "coffeeThermos" : farmer.upgrade;
  if (held) stamp(easel, held, { x: size * 0.25, y: size * 0.16 }, size * 0.3, gear[held]);
  if (works(rules, farmer, "deliveryDrone", turn)) {
    const hover = { x: size * 0.55, y: size * (-0.4 + 0.04 * Math.sin((scene.number + scene.t) * 2)) };
    stamp(easel, "deliveryDrone", hover, size * 0.5, gear.deliveryDrone);
  }
  ctx.restore();
}

/** Tosses something in an arc, the nth of a volley. @type {(easel: Easel, key: string, art: Art, from: Point, to: Point, n: number) => void} */
function toss(easel, key, art, from, to, n) {
  const { kit, scene, lens } = easel;
  const delay = kit.noise(n, 7) * 0.3;
  const flight = kit.phase(scene.t, delay, delay + 0.68);
  if (flight <= 0 || flight >= 1) return;
  const lift = Math.sin(flight * Math.PI) * lens.scale;
  const at = shifted(between(kit, from, to, flight), lift * (kit.noise(n, 8) - 0.5), -lift * (0.8 + delay * 2));
  stamp(easel, key, at, lens.scale * (key in produce ? 0.9 : 0.55), art);
}

/** Shows seeds, crops and coins changing hands in this step. @param {Easel} easel */
function paintExchanges(easel) {
  const { rules, scene, lens } = easel;
  const shop = shifted(lens.toStage(shopOf(rules).x, shopOf(rules).y), 0, lens.scale);
  for (const { type, seat, data } of scene.events) {
    const farmer = figureOf(easel, seat);
    /** @type {Note[]} */
    const notes = data.crops?.slice(0, 80) ?? [];
    notes.forEach(({ x, y, crop }, n) => {
      if (type === "plant") toss(easel, "seed", seedArt, farmer, lens.toStage(x, y), n);
      if (type === "harvest") toss(easel, crop, produce[crop], lens.toStage(x, y), farmer, n);
    });
    for (let n = 0; n < 8; n++) {
      if (type === "sell") toss(easel, "coin", coinArt, shop, farmer, n);
      if (type === "buy") toss(easel, "seed", seedArt, shop, farmer, n);
    }
  }
}
