// Draws a match of farm. In order: types, rules, art, the field, the action, the cards, pointing.

/** @import { Context, Description, GameEvent, Kit, Layout, Match, Point, Rect, Renderer, Scene, Thing, View } from "../../internal/web/viewer/static/contract.d.ts" */

export const contract = 1;

// ── Types ──

/**
 * @typedef {Point & { crop: string, owner: number, turnsLeft: number, value: number }} Crop
 * @typedef {Point & { crop: string, value: number, stolen?: boolean, doubled?: boolean }} Note
 * @typedef {Point & { money: number, item: string | null, upgrade: string | null,
 *   itemUse: Point & { turn: number } | null, seeds: Record<string, number>,
 *   harvested: { crop: string, value: number }[] }} Farmer
 * @typedef {{ turn: number, phase: string, farmers: Farmer[], crops: Crop[] }} Position
 * @typedef {Record<"width" | "height" | "grassRows" | "grocerWidth" | "turns" | "bandStart" | "bandPeriod"
 *   | "maxMovement" | "plantRadius" | "harvestRadius" | "protectionRadius" | "carryingCapacity" | "rainRadius"
 *   | "idolRadius" | "pesticideRadius" | "scarecrowRadius" | "coffeeMultiplier" | "backpackCapacity"
 *   | "scytheRadius" | "longerLegsMovement" | "seedAPultRadius" | "spyglassRadius", number>
 *   & Record<"growBeforeActions" | "permanentItems" | "weightlessSeeds", boolean>
 *   & { band: number[], crops: Record<string, { growthTime: number }> }} Rules
 * @typedef {{ seat: number, crops: Note[], earlier: Harvest | undefined }} Harvest The latest of a chain.
 * @typedef {Scene<Position, Harvest | undefined>} Moment
 * @typedef {Pick<View, "scale" | "visible" | "toStage">} Lens The main view, or a card's close-up.
 * @typedef {{ ctx: Context, kit: Kit, rules: Rules, players: string[], scene: Moment, lens: Lens }} Easel
 * @typedef {(ctx: Context) => void} Art Paints from -100 to 100 on both axes.
 */

// ── Rules ──

/** @type {(rules: Rules, turn: number) => number} */
const bandRow = (rules, turn) => rules.bandStart + Math.floor((turn - 1) / rules.bandPeriod);

/** @type {(rules: Rules, y: number, turn: number) => { name: string, fertility: number }} */
function soilOf(rules, y, turn) {
  const depth = bandRow(rules, turn) - y;
  if (y < rules.grassRows) return { name: "grass", fertility: 0 };
  if (depth < 0) return { name: "plain", fertility: 0 };
  if (depth >= rules.band.length) return { name: "infertile", fertility: 0 };
  return { name: "band", fertility: rules.band[depth] };
}

/** @type {(rules: Rules) => { first: number, middle: number, last: number }} */
function grocerOf({ width, grocerWidth }) {
  const [middle, reach] = [width >> 1, grocerWidth >> 1];
  return { first: Math.max(middle - reach, 0), middle, last: Math.min(middle + reach, width - 1) };
}

/** Tells whether a farmer's thermos or drone works. @type {(rules: Rules, farmer: Farmer, item: string, turn: number) => boolean} */
const works = (rules, { item: held, itemUse }, item, turn) =>
  held === item && itemUse !== null && (turn === itemUse.turn + 1 || (rules.permanentItems && turn > itemUse.turn));

/** @param {Rules} rules @param {Farmer} farmer @param {number} turn */
function limitsOf(rules, farmer, turn) {
  const { upgrade } = farmer;
  const pace = upgrade === "longerLegs" ? rules.longerLegsMovement : rules.maxMovement;
  return {
    speed: pace * (works(rules, farmer, "coffeeThermos", turn) ? rules.coffeeMultiplier : 1),
    plantRadius: upgrade === "seedAPult" ? rules.seedAPultRadius : rules.plantRadius,
    harvestRadius: upgrade === "scythe" ? rules.scytheRadius : rules.harvestRadius,
    protectionRadius: upgrade === "spyglass" ? rules.spyglassRadius : rules.protectionRadius,
    capacity: upgrade === "backpack" ? rules.backpackCapacity : rules.carryingCapacity,
  };
}

/**
 * Gives the square of a used item, for as long as it counts: a scarecrow's for good, and another's until
 * the turn after it worked, so that a paused viewer still shows it.
 * @type {(rules: Rules, farmer: Farmer, turn: number) => (Point & { item: string, radius: number }) | undefined}
 */
function areaOf(rules, { item, itemUse }, turn) {
  /** @type {Record<string, number>} */
  const radii = {
    rainTotem: rules.rainRadius,
    fertilityIdol: rules.idolRadius,
    pesticide: rules.pesticideRadius,
    scarecrow: rules.scarecrowRadius,
  };
  if (!item || !itemUse || !(item in radii)) return undefined;
  const last = itemUse.turn + (rules.growBeforeActions && item !== "pesticide" ? 2 : 1);
  return item === "scarecrow" || turn <= last ? { ...itemUse, item, radius: radii[item] } : undefined;
}

const growthStages = 4;
const withered = -1;

/** Gives `withered`, or 0 for a seedling up to `growthStages` when ripe. @type {(rules: Rules, crop: Crop, turn: number) => number} */
function stageOf(rules, { crop, y, turnsLeft }, turn) {
  if (turnsLeft === 0) return soilOf(rules, y, turn).name === "infertile" ? withered : growthStages;
  return Math.max(Math.floor(growthStages * (1 - turnsLeft / rules.crops[crop].growthTime)), 0);
}

/** @type {(list: { value: number }[]) => number} */
const worth = (list) => list.reduce((sum, { value }) => sum + value, 0);

const wholeDollars = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD", maximumFractionDigits: 0 });
const cents = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" });
/** @type {(amount: number) => string} */
const dollars = (amount) => (amount >= 100 || Number.isInteger(amount) ? wholeDollars : cents).format(amount);

/** @type {Record<string, string>} */
const oddTitles = { seedAPult: "Seed-a-pult", rabbitsFoot: "Rabbit’s foot" };
/** @type {(name: string) => string} */
const titleOf = (name) =>
  oddTitles[name] ?? name[0].toUpperCase() + name.slice(1).replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

// ── Art ──

const ink = "#2b1d14";
const cream = "#fff6dc";
const gold = "#ffd23f";
const leaf = "#5fbf4a";
const timber = "#9a6435";
const skins = ["#f4c79b", "#b97a4e"];

/** Fills an SVG path, and outlines it unless `line` is 0. @type {(ctx: Context, path: string, fill: string, line?: number) => void} */
function shape(ctx, path, fill, line = 6) {
  const outline = new Path2D(path);
  if (line) stroke(ctx, path, ink, line * 2);
  ctx.fillStyle = fill;
  ctx.fill(outline);
}

/** @type {(ctx: Context, path: string, color: string, width: number) => void} */
function stroke(ctx, path, color, width) {
  Object.assign(ctx, { strokeStyle: color, lineWidth: width, lineCap: "round", lineJoin: "round" });
  ctx.stroke(new Path2D(path));
}

/** @type {(x: number, y: number, across: number, down?: number) => string} */
const oval = (x, y, across, down = across) =>
  `M${x - across} ${y}a${across} ${down} 0 1 0 ${2 * across} 0a${across} ${down} 0 1 0 ${-2 * across} 0z`;

/** Joins equal discs, given as x, y, x, y... @type {(radius: number, centres: number[]) => string} */
const discs = (radius, centres) => centres.map((x, i) => (i % 2 ? "" : oval(x, centres[i + 1], radius))).join("");

/** @type {(ctx: Context, x: number, y: number, scale: number, art: Art) => void} */
function inset(ctx, x, y, scale, art) {
  ctx.save();
  ctx.transform(scale, 0, 0, scale, x, y);
  art(ctx);
  ctx.restore();
}

/** @type {(ctx: Context, color: string, radius?: number) => void} */
function glow(ctx, color, radius = 100) {
  const light = ctx.createRadialGradient(0, 0, 0, 0, 0, radius);
  light.addColorStop(0.2, color);
  light.addColorStop(1, `${color.slice(0, 7)}00`);
  ctx.fillStyle = light;
  ctx.fillRect(-radius, -radius, 2 * radius, 2 * radius);
}

/** @type {Art} */
const sparkle = (ctx) => shape(ctx, "M0-95Q12-12 95 0Q12 12 0 95Q-12 12-95 0Q-12-12 0-95", "#fffbe0", 0);

/** @type {(kernels: string, husk: string) => Art} */
const cob = (kernels, husk) => (ctx) => {
  shape(ctx, oval(0, -12, 34, 72), kernels);
  stroke(ctx, "M-11-74V40M11-74V40M-24-48H24M-30-22H30M-30 4H30", "#a8620a70", 5);
  shape(ctx, "M0 86Q-62 66-62-14Q-14 10 0 60Q14 10 62-14Q62 66 0 86", husk);
};

/** Each kind differs in outline as well as colour. @type {Record<string, Art>} */
const produce = {
  potato(ctx) {
    shape(ctx, "M-74 20C-84-40-10-62 40-50C96-34 84 40 26 54C-14 66-68 66-74 20", "#d2a268");
    shape(ctx, discs(7, [-36, 4, 14, -20, 40, 14, -6, 32]), "#8a5f33", 0);
  },
  corn: cob("#fbe88a", leaf),
  grape(ctx) {
    shape(ctx, "M0-50Q6-96 58-80Q48-42 0-50", leaf);
    shape(ctx, discs(25, [-44, -26, 0, -30, 44, -26, -24, 16, 24, 16, 0, 58]), "#9b59e0");
    shape(ctx, discs(8, [-51, -33, -7, -37, 37, -33, -31, 9, 17, 9, -7, 51]), "#e3c6ff", 0);
  },
  joganFruit(ctx) {
    shape(ctx, "M0-48L-30-84L0-72L30-84z", leaf);
    shape(ctx, oval(0, 12, 68), "#e2409a");
    stroke(ctx, "M-58-4l20-14l19 16l19-16l19 16l19-16l20 14M-52 38l16-12l18 16l18-16l18 16l18-16l16 12", "#ffe9f6", 10);
  },
  peanut(ctx) {
    shape(ctx, discs(39, [-30, 34, 30, -34]) + oval(0, 0, 28), "#efd5a0");
    shape(ctx, discs(5, [-42, 30, -22, 48, -20, 20, 20, -44, 42, -38, 24, -18]), "#b08a4c", 0);
  },
  quadrotriticale(ctx) {
    shape(ctx, "M-5 90V-20H5V90z", "#c9e3a0");
    const grains = [40, 6, -28].map((y) => `M0 ${y + 20}q-52 0-54-44q50 0 54 44q4-44 54-44q-2 44-54 44`).join("");
    shape(ctx, `${grains}M0-26q-30-32 0-66q30 34 0 66`, "#6fe0e8");
    stroke(ctx, "M0 60V-24", "#1f8794", 6);
  },
  duchamFruit(ctx) {
    shape(ctx, "M0-46Q-50-50-48-88Q-8-88 0-60Q8-88 48-88Q50-50 0-46", "#3fae62");
    shape(ctx, "M0 86C-96 34-86-62-22-52Q0-46 22-52C86-62 96 34 0 86", "#ff4d3a");
    shape(ctx, "M0 86C96 34 86-62 22-52C60-20 50 40 0 86", "#d22b2b", 0);
    shape(ctx, oval(-34, -14, 11, 18), "#ffd9c9", 0);
  },
  goldenCorn(ctx) {
    cob("#ffcf1f", "#ff9f1c")(ctx);
    inset(ctx, 48, -56, 0.44, sparkle);
    inset(ctx, -54, -44, 0.26, sparkle);
  },
};
const kinds = Object.keys(produce);

/** @type {(kind: string, stage: number) => Art} */
const plantArt = (kind, stage) => (ctx) => {
  if (stage === withered) {
    ctx.filter = "grayscale(1) sepia(0.6) brightness(0.65)";
    inset(ctx, 30, 22, 0.32, produce[kind]);
    ctx.filter = "none";
    return stroke(ctx, "M-12 50Q-22-34 10-34Q32-32 30-4M-15 20Q-40 0-48 30M-14 36Q2 24 6 46", "#4a3320", 10);
  }
  const ripe = stage === growthStages;
  if (ripe) glow(ctx, "#fff3a8c0", 70);
  inset(ctx, 0, 48, 0.52 + 0.07 * stage, () => {
    shape(ctx, "M0 0Q-62 4-68-46Q-16-50 0-14Q16-50 68-46Q62 4 0 0M-6-10V-60H6V-10", ripe ? "#3f9f45" : "#86dc5a", 5);
  });
  inset(ctx, 0, ripe ? -16 : 4 - 5 * stage, ripe ? 0.64 : 0.26 + 0.07 * stage, produce[kind]);
};

/** Items and upgrades. @type {Record<string, Art>} */
const gear = {
  rainTotem(ctx) {
    shape(ctx, "M-26-30L-84-50L-70-10L-26 4H26L70-10L84-50L26-30z", "#7fd4ff");
    shape(ctx, "M-30 86V-64Q0-96 30-64V86z", "#3b86c4");
    shape(ctx, `${discs(9, [-13, -44, 13, -44])}M0 4Q34 56 0 60Q-34 56 0 4`, "#e6f8ff", 0);
  },
  fertilityIdol(ctx) {
    shape(ctx, "M0-56Q-44-56-46-90Q-6-90 0-66Q6-90 46-90Q44-56 0-56", leaf);
    shape(ctx, oval(0, 38, 54, 48) + oval(0, -30, 32), "#e8b04a");
    stroke(ctx, "M-18-32h8M10-32h8M0 40q12-4 6-14q-24-10-28 14q4 26 30 20q22-8 18-30", "#7a4a12", 7);
  },
  pesticide(ctx) {
    shape(ctx, "M-16-40V-76H22V-60H10V-40z", "#d5dae4");
    shape(ctx, "M-42 84V-20Q-2-64 38-20V84z", "#a55bd6");
    shape(ctx, discs(9, [48, -70, 74, -84, 74, -54]), "#c9f26b", 0);
    stroke(ctx, "M-20 10L16 54M16 10L-20 54", cream, 12);
  },
  scarecrow(ctx) {
    shape(ctx, "M-5 90V0H5V90zM-88-18l20 6H68l20-6l-6 14l6 14l-20-6H-68l-20 6l6-14z", "#edc95e", 4);
    shape(ctx, "M-62-18H62V10H26L32 54L14 44L0 56L-14 44L-32 54L-26 10H-62z", "#c5523f", 4);
    shape(ctx, oval(0, -40, 24), "#ecd9a8", 4);
    shape(ctx, "M-46-50L-20-62L4-92L22-62L46-50z", "#6b4a2c", 4);
    stroke(ctx, "M-10-40v2M10-40v2M-10-28q10 6 20 0", ink, 6);
  },
  deliveryDrone(ctx) {
    shape(ctx, "M-26 26H26V72H-26z", "#d9a866");
    shape(ctx, `M-62-40h8v20H54v-20h8v32H-62z${oval(0, -8, 36, 24)}`, "#e8edf5");
    shape(ctx, oval(-58, -48, 34, 6) + oval(58, -48, 34, 6) + oval(0, -6, 9), "#6fd0ff", 3);
  },
  coffeeThermos(ctx) {
    shape(ctx, "M-34 84V-30H34V84z", "#d8483c");
    shape(ctx, "M-28-30V-56H28V-30zM-34 14H34V40H-34z", "#e8edf5", 4);
    stroke(ctx, "M-12-70q-10-10 0-22M14-70q-10-10 0-22", "#b9b2a6", 8);
  },
  backpack(ctx) {
    shape(ctx, "M-60 78V-24Q-60-72 0-72Q60-72 60-24V78z", "#b5793c");
    shape(ctx, "M-36 22H36V64H-36zM-60-24Q-60-72 0-72Q60-72 60-24Q0 14-60-24", "#dca360", 4);
  },
  scythe(ctx) {
    shape(ctx, "M-66 84L-52-76H-38L-52 84z", timber);
    shape(ctx, "M-46-78Q60-92 86-4Q36-54-48-44z", "#e3ebf3");
  },
  loyaltyCard(ctx) {
    shape(ctx, "M-80-50H80V50H-80z", "#3fae7c");
    shape(ctx, `M-80-32H80V-12H-80z${discs(11, [-48, 22, -16, 22, 16, 22])}`, gold, 0);
  },
  longerLegs(ctx) {
    shape(ctx, "M-34-80H22V14Q80 24 80 72H-34z", "#b5653c");
    shape(ctx, "M-10-20Q-60-20-90-66Q-84 20-10 14z", cream);
  },
  rabbitsFoot(ctx) {
    shape(ctx, `M-24-50H24L40 44H-40z${discs(20, [-30, 54, 0, 66, 30, 54])}`, "#fff3ee");
    shape(ctx, "M-26-50Q0-110 26-50z", gold);
  },
  seedAPult(ctx) {
    shape(ctx, "M-10 86V14L-62-66L-44-76L0-8L44-76L62-66L10 14V86z", timber);
    stroke(ctx, "M-52-62Q0-30 52-62", "#e0533f", 10);
    shape(ctx, oval(0, -56, 15), leaf, 4);
  },
  spyglass(ctx) {
    shape(ctx, "M-84 40L44-72L84-18L-68 64z", "#e0ad45");
    shape(ctx, "M-26-10L14-46L48 2L2 26z", "#7a4326", 0);
    stroke(ctx, "M48-66L78-24", "#bfeaff", 12);
  },
};

/** Faces right, and stands at y = 88. `stride` is from -1 to 1. @type {(kit: Kit, seat: number, stride: number) => Art} */
const farmerArt = (kit, seat, stride) => (ctx) => {
  const [color, skin] = [brightColor(kit, seat), skins[seat]];
  for (const side of [-1, 1]) {
    const foot = side * (11 + 15 * stride);
    shape(ctx, `M${side * 10 - 8} 46h16L${foot + 8} 78h-16z`, kit.mix(color, ink, 0.3), 4);
    shape(ctx, `M${foot - 9} 76h16q10 3 10 11h-26z`, "#5d3b22", 4);
  }
  const hands = [-32 + 6 * stride, 40, 32 - 6 * stride, 40];
  shape(ctx, "M-20 0H20L38 30L26 36H-26L-38 30z", cream, 4);
  shape(ctx, discs(8, hands), skin, 4);
  shape(ctx, "M-17 0h8v10H9V0h8v14l7 14V56H-24V28l7-14z", color, 3);
  kit.seatPath(ctx, seat, 0, 32, 9);
  ctx.fillStyle = "#ffffff";
  ctx.fill();
  if (seat === 1) shape(ctx, discs(10, [-31, -16, -35, -2, -37, 11]), "#3a2418", 3);
  shape(ctx, oval(2, -26, 30, 28), skin, 4);
  if (seat === 0) shape(ctx, "M-27-22Q-12-10 10-14Q24-12 31-22Q34 12 6 14Q-26 10-27-22", "#c9702e", 0);
  shape(ctx, oval(1, -27, 4, 6) + oval(20, -27, 4, 6), ink, 0);
  stroke(ctx, "M4-9q7 6 14 0", seat === 0 ? cream : ink, 4);
  shape(ctx, `${oval(0, -50, 56, 13)}M-28-52Q-30-86 0-86Q30-86 28-52z`, seat === 0 ? "#f2cf6b" : "#fbeec6", 4);
  shape(ctx, "M-28-66Q0-58 28-66V-53Q0-44-28-53z", color, 0);
};

/** @type {(lit: boolean) => Art} */
const shopArt = (lit) => (ctx) => {
  shape(ctx, oval(4, 76, 92, 16), "#00000038", 0);
  shape(ctx, "M-70 76V-22L-48-62L0-86L48-62L70-22V76z", "#c4453a", 2);
  stroke(ctx, "M-50-58V20M-30-68V20M-10-76V20M10-76V20M30-68V20M50-58V20", "#9d3129", 1.5);
  shape(ctx, "M-82-16L-54-68L0-95L54-68L82-16L71-12L46-59L0-82L-46-59L-71-12z", "#f5ead2", 2);
  shape(ctx, oval(0, -54, 12), lit ? "#ffe08a" : "#bfe6f5", 2);
  stroke(ctx, "M-12-54H12M0-66V-42", cream, 2.5);
  shape(ctx, "M-58 10H58V60H-58z", lit ? "#ffcf73" : "#57301f", 2);
  shape(ctx, "M-11 58V48Q0 40 11 48V58z", "#3fae7c", 1.5);
  shape(ctx, oval(0, 36, 9), skins[0], 1.5);
  shape(ctx, discs(1.4, [-3, 35, 4, 35]), ink, 0);
  for (let i = 0; i < 8; i++) {
    shape(ctx, `M${-64 + i * 16} -4h16L${-57 + i * 19} 16q-9.5 14-19 0z`, i % 2 ? cream : "#2f9e6b", 1);
  }
  ["corn", "grape", "joganFruit", "duchamFruit"].forEach((kind, i) => {
    inset(ctx, [-48, -26, 26, 48][i], 49, 0.13, produce[kind]);
  });
  shape(ctx, "M-66 57H66V78H-66z", "#c9955a", 2);
  stroke(ctx, "M-66 67H66M-22 57V78M22 57V78", timber, 1.5);
  shape(ctx, "M-50-34H50V-11H-50z", cream, 2);
  Object.assign(ctx, {
    font: "800 19px sans-serif",
    textAlign: "center",
    textBaseline: "middle",
    fillStyle: "#7c261f",
  });
  ctx.fillText("GROCER", 0, -21, 90);
};

/** @type {(tint: (color: string) => string, variety: number) => Art} */
const treeArt = (tint, variety) => (ctx) => {
  const greens = [
    ["#2f7d3d", "#48a047", "#74c25a"],
    ["#286b4a", "#3a8c57", "#5cb06a"],
    ["#5c8a2e", "#86b23c", "#b3d35c"],
  ][variety % 3].map(tint);
  shape(ctx, oval(10, 74, 64, 18), "#00000030", 0);
  shape(ctx, "M-13 78L-8 10H8L13 78z", tint("#74492a"), 0);
  shape(ctx, discs(40, [-38, 4, 38, 4, -24, -42, 24, -42, 0, 10]), greens[0], 0);
  shape(ctx, discs(31, [-40, -8, 24, -12, -24, -48, 18, -50, -8, -8]), greens[1], 0);
  shape(ctx, discs(15, [-30, -56, -6, -62, -48, -18]), greens[2], 0);
  if (variety === 3) shape(ctx, discs(6, [-30, -10, 10, -36, 40, 2, 4, 14, 36, -48]), tint("#f0503c"), 0);
};

/** What stands among the trees. @type {((tint: (color: string) => string) => Art)[]} */
const livestock = [
  (tint) => (ctx) => {
    shape(ctx, oval(0, 40, 30, 7), "#00000030", 0);
    stroke(ctx, "M-12 26v12M12 26v12", ink, 5);
    shape(ctx, discs(12, [-14, 16, 0, 10, 12, 16, 0, 20]), tint("#fffaf0"), 1.5);
    shape(ctx, oval(25, 12, 8, 10), "#3d3230", 0);
  },
  (tint) => (ctx) => {
    shape(ctx, oval(2, 40, 32, 8), "#00000030", 0);
    shape(ctx, "M-26 40Q-28-8 0-10Q28-8 26 40z", tint("#edc95e"), 1.5);
    stroke(ctx, "M-12 6l-4 12M4 2v12M14 18l2 12M-4 22v12", tint("#b88f2c"), 2.5);
  },
];

/** What lies on a tile of each soil, in four varieties. @type {Record<string, (variety: number) => Art>} */
const litter = {
  grass: (variety) => (ctx) => {
    stroke(ctx, "M-40 10l-10-26M-28 10v-34M-16 10l10-24M34 60l-8-22M46 60l8-24", "#14501c40", 8);
    if (variety > 1) return;
    shape(ctx, discs(9, [30, -44, 50, -44, 40, -54, 40, -34]), variety ? "#fffdf2d0" : "#ffc2dcd0", 0);
    shape(ctx, oval(40, -44, 6), gold, 0);
  },
  plain: (variety) => (ctx) => {
    ctx.rotate(variety * 1.7);
    shape(ctx, discs(9, [-40, 30, 44, -20, 26, -8]), "#3a200c38", 0);
    if (variety === 0) shape(ctx, oval(-6, -4, 17, 11), "#e8d9c440", 0);
    shape(ctx, discs(5, [10, 52, -20, -48]), "#ffffff22", 0);
  },
  band: (variety) => (ctx) => {
    ctx.translate(variety * 22 - 33, (variety % 2) * 50 - 20);
    stroke(ctx, "M-14 10l-12-24M0 10v-34M14 10l12-24", "#d9ff9a50", 10);
    if (variety === 1) shape(ctx, discs(9, [0, -30, -28, -18]), "#fff6c890", 0);
  },
  infertile: (variety) => (ctx) => {
    ctx.rotate(variety * 1.9);
    stroke(ctx, "M-90-20L-40-4L-6-30L40-14L84-40M-40-4L-30 44L-58 78M40-14L34 34L70 60M-6-30L-12-80", "#4a382244", 6);
    if (variety === 0) shape(ctx, oval(8, 30, 18, 12), "#5a4c3c50", 0);
  },
};

/** @type {Art} */
function coinArt(ctx) {
  shape(ctx, oval(0, 0, 80), "#e9a312", 8);
  shape(ctx, oval(-4, -6, 62), gold, 0);
  stroke(ctx, "M-4-34V24", "#c9820a", 20);
}

/** A seat's colour, light enough to show on soil. @type {(kit: Kit, seat: number) => string} */
const brightColor = (kit, seat) => kit.mix(kit.seatColor(seat), "#ffffff", kit.theme.dark ? 0 : 0.16);

/** The dark theme is the farm at dusk. @type {(kit: Kit, color: string) => string} */
const daylight = (kit, color) => (kit.theme.dark ? kit.mix(color, "#160f2a", 0.52) : color);

/** @type {(easel: Easel, key: string, at: Point, size: number, art: Art) => void} */
function stamp({ ctx, kit }, key, { x, y }, size, art) {
  kit.sprite(ctx, key, x, y, size, (own) => inset(own, 0, 0, 0.01, art));
}

/** @type {(at: Point, across: number, down: number) => Point} */
const shifted = ({ x, y }, across, down) => ({ x: x + across, y: y + down });

// ── The field ──

/** Below this many pixels to a tile, detail is only noise. */
const finestTile = 7;

/** The stage's rectangle for the tiles from one corner to another. @type {(lens: Lens, x0: number, y0: number, x1: number, y1: number) => [number, number, number, number]} */
function tilesRect(lens, x0, y0, x1, y1) {
  const [from, to] = [lens.toStage(x0 - 0.5, y0 - 0.5), lens.toStage(x1 + 0.5, y1 + 0.5)];
  const [left, top] = [Math.round(from.x), Math.round(from.y)];
  return [left, top, Math.round(to.x) - left, Math.round(to.y) - top];
}

/** The field's tiles that are in view. @param {Easel} easel */
function tilesInView({ rules, lens: { visible } }) {
  return {
    left: Math.max(Math.floor(visible.x), 0),
    right: Math.min(Math.ceil(visible.x + visible.width), rules.width - 1),
    top: Math.max(Math.floor(visible.y), 0),
    bottom: Math.min(Math.ceil(visible.y + visible.height), rules.height - 1),
  };
}

/** @type {(lens: Lens, at: Point, margin: number) => boolean} */
const inView = ({ visible }, { x, y }, margin) =>
  x > visible.x - margin &&
  y > visible.y - margin &&
  x < visible.x + visible.width + margin &&
  y < visible.y + visible.height + margin;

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

/** @type {(rules: Rules) => Point} */
const shopOf = (rules) => ({ x: grocerOf(rules).middle, y: -2.75 });

/** Paints the field as it is in a turn, and all that lies around it. @type {(easel: Easel, area: Rect, turn: number) => void} */
function paintLand(easel, area, turn) {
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
    stamp(easel, "lamplight", shop, lens.scale * 10, (own) => glow(own, "#ffc45c58"));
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
function paintGround(easel, viewport) {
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
function paintBand(easel) {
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
function paintPollen(easel) {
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
function paintFertility(easel) {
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

// ── The action ──

/** What cannot be blended changes half-way through a step. @type {(scene: Moment) => Position} */
const shownPosition = ({ before, after, t }) => (t < 0.5 ? before : after);

/** @type {(kit: Kit, from: Point, to: Point, t: number) => Point} */
const between = (kit, from, to, t) => ({ x: kit.lerp(from.x, to.x, t), y: kit.lerp(from.y, to.y, t) });

/** @type {(kit: Kit, scene: Moment, seat: number) => Point} */
const placeOf = (kit, { before, after, t }, seat) =>
  between(kit, before.farmers[seat], after.farmers[seat], kit.ease(t));

/** Lists the events that have begun in the last few steps, with their age in steps. @type {(scene: Moment, steps: number) => (GameEvent & { age: number, after: Position })[]} */
function recentEvents(scene, steps) {
  const recent = [];
  for (let back = steps - 1; back >= (scene.t > 0 ? 0 : 1); back--) {
    const step = back ? scene.earlier(back) : scene;
    if (step) recent.push(...step.events.map((event) => ({ ...event, age: back + scene.t, after: step.after })));
  }
  return recent;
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
    const step = back ? scene.earlier(back) : scene;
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

/** A crop on a plot of its owner's colour and shape. @type {(kit: Kit, crop: Crop, stage: number) => Art} */
const plotArt =
  (kit, { crop, owner }, stage) =>
  (ctx) => {
    const color = brightColor(kit, owner);
    ctx.globalAlpha = stage === withered ? 0.2 : 1;
    ctx.beginPath();
    ctx.roundRect(-60, -42, 120, 120, 22);
    Object.assign(ctx, { fillStyle: kit.mix("#33200f", color, 0.3), strokeStyle: color, lineWidth: 10 });
    ctx.fill();
    ctx.stroke();
    ctx.globalAlpha = 1;
    plantArt(crop, stage)(ctx);
    kit.seatPath(ctx, owner, -46, 64, 15);
    Object.assign(ctx, { fillStyle: color, strokeStyle: ink, lineWidth: 8 });
    ctx.stroke();
    ctx.fill();
  };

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

/** @type {(kit: Kit, seat: number) => Art} */
const stubbleArt = (kit, seat) => (ctx) => {
  kit.seatPath(ctx, seat, 0, 0, seat ? 66 : 74);
  ctx.fillStyle = kit.alpha(brightColor(kit, seat), 0.26);
  ctx.fill();
  stroke(ctx, "M-30 24l-8-34M0 30V-22M30 24l8-34", daylight(kit, "#a8802e"), 13);
};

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

/** @type {Record<string, Art>} */
const motes = {
  rainTotem: (ctx) => stroke(ctx, "M10-60L-10 60", "#d6f3ff", 16),
  fertilityIdol: (ctx) => inset(ctx, 0, 0, 0.7, sparkle),
  pesticide: (ctx) => glow(ctx, "#d08cffc0"),
};

/** Farmers stay visible when tiles are tiny. @type {(lens: Lens) => number} */
const farmerSize = (lens) => Math.max(lens.scale * 1.55, Math.min(lens.scale * 2.4, 62), 26);

/** Where a farmer's picture is centred: two on one tile stand side by side. @type {(easel: Easel, seat: number) => Point} */
function figureOf({ kit, scene, lens }, seat) {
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
  stamp(easel, "shadow", shifted(at, 0, size * 0.42), size * 0.6, (own) => {
    shape(own, oval(0, 0, 90, 32), "#00000050", 0);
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

/** @type {Art} */
function basketArt(ctx) {
  shape(ctx, "M-80-50H80L58 70H-58z", "#d9a45a", 9);
  stroke(ctx, "M-70-10H70M-62 30H62M-26-50L-20 70M26-50L20 70", timber, 9);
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

/** @type {Art} */
const seedArt = (ctx) => shape(ctx, "M0-60Q70 50 0 56Q-70 50 0-60", "#f1dca0", 10);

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
function paintLabels(easel, bounds) {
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

/** Paints all that moves. @param {Easel} easel */
function paintAction(easel) {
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

// ── The cards ──

const gap = 10;

/**
 * Shares out the stage. The cards go beside the field where they cost it little, and otherwise below.
 * @type {(rules: Rules, kit: Kit, scene: Moment) => Layout & { cards: Rect[], transpose: boolean }}
 */
function arrange(rules, kit, { width, height, options }) {
  const board = { x: -2.1, y: -5.3, width: rules.width + 3.5, height: rules.height + 6.6 };
  const plan = (/** @type {Rect} */ viewport, /** @type {Rect[]} */ cards) => {
    const upright = Math.min(viewport.width / board.width, viewport.height / board.height);
    const turned = Math.min(viewport.width / board.height, viewport.height / board.width);
    const transpose = !options.upright && turned > upright;
    const matrix = kit.fit(board, viewport, { transpose });
    return { viewport, cards, transpose, matrix, grid: true, scale: transpose ? turned : upright };
  };
  const column = kit.clamp(width - (height * board.height) / board.width, 270, 400);
  const [tall, wide, strip] = [(height - 3 * gap) / 2, (width - 1.5 * gap) / 2, 78];
  const beside = plan(
    { x: 0, y: 0, width: Math.floor(width - column), height: Math.ceil(height) },
    [0, 1].map((n) => ({ x: width - column + gap, y: gap + n * (tall + gap), width: column - 2 * gap, height: tall })),
  );
  const below = plan(
    { x: 0, y: 0, width, height: Math.max(height - strip - gap, 1) },
    [0, 1].map((n) => ({ x: gap / 2 + n * (wide + gap / 2), y: height - strip - gap / 2, width: wide, height: strip })),
  );
  return width > 700 && tall > 210 && beside.scale > below.scale * 0.8 ? beside : below;
}

/** Follows a farmer at a larger scale. @type {(easel: Easel, seat: number, frame: Rect, transpose: boolean) => void} */
function paintCloseUp(easel, seat, frame, transpose) {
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
  kit.text(ctx, players[seat], x + height * 0.7, middle, { size: height * 0.6, bold: true, maxWidth });
  loadout.forEach((name, i) => {
    kit.faded(ctx, name === farmer.item && farmer.itemUse ? 0.35 : 1, () => {
      stamp(easel, name, { x: x + width - height * (i + 0.45), y: middle }, height, gear[name]);
    });
  });
}

/** Gives a card's unit of type, and the frame that is left for its close-up. @type {(card: Rect) => { unit: number, frame: Rect }} */
function measureCard({ x, y, width, height }) {
  const unit = Math.min((width - 2 * gap) / 17.5, height / (height > 330 ? 25 : 15));
  return { unit, frame: { x: x + gap, y: y + unit * 2.9, width: width - 2 * gap, height: height - gap - unit * 13.2 } };
}

/** @type {(easel: Easel, seat: number, card: Rect) => void} */
function paintCard(easel, seat, card) {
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

// ── Pointing ──

/** @type {(rules: Rules, kit: Kit, scene: Moment) => Thing[]} */
function thingsIn(rules, kit, scene) {
  const { farmers, crops, turn } = shownPosition(scene);
  const { cards } = arrange(rules, kit, scene);
  /** @type {Thing[]} */
  const things = crops.map((crop) => {
    const state = { [withered]: "withered", [growthStages]: "ripe" }[stageOf(rules, crop, turn)] ?? "growing";
    const { x, y, owner } = crop;
    return { key: `crop ${x} ${y}`, title: `${titleOf(crop.crop)}, ${state}`, seat: owner, x, y, fields: crop };
  });
  things.push({ key: "grocer", title: "Grocer", ...shopOf(rules), radius: 2.1, fields: rules.crops });
  farmers.forEach((farmer, seat) => {
    const area = areaOf(rules, farmer, turn);
    if (area) things.push({ key: `item ${seat}`, title: titleOf(area.item), seat, x: area.x, y: area.y, fields: area });
    const { seeds, harvested, ...rest } = farmer;
    const fields = { ...rest, ...limitsOf(rules, farmer, turn) };
    things.push(
      { key: `farmer ${seat}`, title: "Farmer", seat, ...placeOf(kit, scene, seat), radius: 0.7, fields },
      { key: `stock ${seat}`, title: "Inventory", seat, rect: cards[seat], fields: { seeds, harvested } },
    );
  });
  return things;
}

/** @type {(rules: Rules, x: number, y: number, turn: number) => Description | undefined} */
function describeTile(rules, x, y, turn) {
  if (x < 0 || y < 0 || x >= rules.width || y >= rules.height) return undefined;
  const { first, last } = grocerOf(rules);
  const { name, fertility } = soilOf(rules, y, turn);
  if (name === "grass") return { title: y === 0 && x >= first && x <= last ? "Grocer" : "Grass", fields: { x, y } };
  const turnOf = (/** @type {number} */ row) => Math.max((row - rules.bandStart) * rules.bandPeriod + 1, 1);
  return {
    title: name === "band" ? "Fertile band" : `${titleOf(name)} soil`,
    fields: { x, y, fertility, fertileFromTurn: turnOf(y), infertileFromTurn: turnOf(y + rules.band.length) },
  };
}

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
    formatScore: (score) => cents.format(score),
  };
}
