// Pictures of seeds, plants and produce.

/** @import { Kit } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Art, Crop } from "./types.js" */
import { brightColor, daylight, discs, glow, ink, inset, leaf, sparkle } from "./brush.js";
import { growthStages, withered } from "./rules.js";

/** @type {(kernels: string, husk: string) => Art} */
const cob = (kernels, husk) => (pen) => {
  pen.shape(pen.oval(0, -12, 34, 72), kernels);
  pen.stroke("M-11-74V40M11-74V40M-24-48H24M-30-22H30M-30 4H30", "#a8620a70", 5);
  pen.shape("M0 86Q-62 66-62-14Q-14 10 0 60Q14 10 62-14Q62 66 0 86", husk);
};

/** Each kind differs in outline as well as colour. @type {Record<string, Art>} */
export const produce = {
  potato(pen) {
    pen.shape("M-74 20C-84-40-10-62 40-50C96-34 84 40 26 54C-14 66-68 66-74 20", "#d2a268");
    pen.shape(discs(pen, 7, [-36, 4, 14, -20, 40, 14, -6, 32]), "#8a5f33", 0);
  },
  corn: cob("#fbe88a", leaf),
  grape(pen) {
    pen.shape("M0-50Q6-96 58-80Q48-42 0-50", leaf);
    pen.shape(discs(pen, 25, [-44, -26, 0, -30, 44, -26, -24, 16, 24, 16, 0, 58]), "#9b59e0");
    pen.shape(discs(pen, 8, [-51, -33, -7, -37, 37, -33, -31, 9, 17, 9, -7, 51]), "#e3c6ff", 0);
  },
  joganFruit(pen) {
    pen.shape("M0-48L-30-84L0-72L30-84z", leaf);
    pen.shape(pen.oval(0, 12, 68), "#e2409a");
    pen.stroke("M-58-4l20-14l19 16l19-16l19 16l19-16l20 14M-52 38l16-12l18 16l18-16l18 16l18-16l16 12", "#ffe9f6", 10);
  },
  peanut(pen) {
    pen.shape(discs(pen, 39, [-30, 34, 30, -34]) + pen.oval(0, 0, 28), "#efd5a0");
    pen.shape(discs(pen, 5, [-42, 30, -22, 48, -20, 20, 20, -44, 42, -38, 24, -18]), "#b08a4c", 0);
  },
  quadrotriticale(pen) {
    pen.shape("M-5 90V-20H5V90z", "#c9e3a0");
    const grains = [40, 6, -28].map((y) => `M0 ${y + 20}q-52 0-54-44q50 0 54 44q4-44 54-44q-2 44-54 44`).join("");
    pen.shape(`${grains}M0-26q-30-32 0-66q30 34 0 66`, "#6fe0e8");
    pen.stroke("M0 60V-24", "#1f8794", 6);
  },
  duchamFruit(pen) {
    pen.shape("M0-46Q-50-50-48-88Q-8-88 0-60Q8-88 48-88Q50-50 0-46", "#3fae62");
    pen.shape("M0 86C-96 34-86-62-22-52Q0-46 22-52C86-62 96 34 0 86", "#ff4d3a");
    pen.shape("M0 86C96 34 86-62 22-52C60-20 50 40 0 86", "#d22b2b", 0);
    pen.shape(pen.oval(-34, -14, 11, 18), "#ffd9c9", 0);
  },
  goldenCorn(pen) {
    cob("#ffcf1f", "#ff9f1c")(pen);
    inset(pen, 48, -56, 0.44, sparkle);
    inset(pen, -54, -44, 0.26, sparkle);
  },
};
export const kinds = Object.keys(produce);

/** @type {(kind: string, stage: number) => Art} */
export const plantArt = (kind, stage) => (pen) => {
  if (stage === withered) {
    pen.ctx.filter = "grayscale(1) sepia(0.6) brightness(0.65)";
    inset(pen, 30, 22, 0.32, produce[kind]);
    pen.ctx.filter = "none";
    return pen.stroke("M-12 50Q-22-34 10-34Q32-32 30-4M-15 20Q-40 0-48 30M-14 36Q2 24 6 46", "#4a3320", 10);
  }
  const ripe = stage === growthStages;
  if (ripe) glow(pen, "#fff3a8c0", 70);
  inset(pen, 0, 48, 0.52 + 0.07 * stage, () => {
    pen.shape("M0 0Q-62 4-68-46Q-16-50 0-14Q16-50 68-46Q62 4 0 0M-6-10V-60H6V-10", ripe ? "#3f9f45" : "#86dc5a", 5);
  });
  inset(pen, 0, ripe ? -16 : 4 - 5 * stage, ripe ? 0.64 : 0.26 + 0.07 * stage, produce[kind]);
};

/** A crop on a plot of its owner's colour and shape. @type {(kit: Kit, crop: Crop, stage: number) => Art} */
export const plotArt =
  (kit, { crop, owner }, stage) =>
  (pen) => {
    const color = brightColor(kit, owner);
    pen.ctx.globalAlpha = stage === withered ? 0.2 : 1;
    pen.ctx.beginPath();
    pen.ctx.roundRect(-60, -42, 120, 120, 22);
    Object.assign(pen.ctx, { fillStyle: kit.mix("#33200f", color, 0.3), strokeStyle: color, lineWidth: 10 });
    pen.ctx.fill();
    pen.ctx.stroke();
    pen.ctx.globalAlpha = 1;
    plantArt(crop, stage)(pen);
    kit.seatPath(pen.ctx, owner, -46, 64, 15);
    Object.assign(pen.ctx, { fillStyle: color, strokeStyle: ink, lineWidth: 8 });
    pen.ctx.stroke();
    pen.ctx.fill();
  };

/** @type {(kit: Kit, seat: number) => Art} */
export const stubbleArt = (kit, seat) => (pen) => {
  kit.seatPath(pen.ctx, seat, 0, 0, seat ? 66 : 74);
  pen.ctx.fillStyle = kit.alpha(brightColor(kit, seat), 0.26);
  pen.ctx.fill();
  pen.stroke("M-30 24l-8-34M0 30V-22M30 24l8-34", daylight(kit, "#a8802e"), 13);
};

/** @type {Art} */
export const seedArt = (pen) => pen.shape("M0-60Q70 50 0 56Q-70 50 0-60", "#f1dca0", 10);
