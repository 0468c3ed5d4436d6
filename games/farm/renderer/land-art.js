// Pictures of the shop, the countryside and what lies on the soil.

/** @import { Art } from "./types.js" */
import { cream, discs, gold, ink, inset, skins, timber } from "./brush.js";
import { produce } from "./crop-art.js";

/** @type {(lit: boolean) => Art} */
export const shopArt = (lit) => (pen) => {
  pen.shape(pen.oval(4, 76, 92, 16), "#00000038", 0);
  pen.shape("M-70 76V-22L-48-62L0-86L48-62L70-22V76z", "#c4453a", 2);
  pen.stroke("M-50-58V20M-30-68V20M-10-76V20M10-76V20M30-68V20M50-58V20", "#9d3129", 1.5);
  pen.shape("M-82-16L-54-68L0-95L54-68L82-16L71-12L46-59L0-82L-46-59L-71-12z", "#f5ead2", 2);
  pen.shape(pen.oval(0, -54, 12), lit ? "#ffe08a" : "#bfe6f5", 2);
  pen.stroke("M-12-54H12M0-66V-42", cream, 2.5);
  pen.shape("M-58 10H58V60H-58z", lit ? "#ffcf73" : "#57301f", 2);
  pen.shape("M-11 58V48Q0 40 11 48V58z", "#3fae7c", 1.5);
  pen.shape(pen.oval(0, 36, 9), skins[0], 1.5);
  pen.shape(discs(pen, 1.4, [-3, 35, 4, 35]), ink, 0);
  for (let i = 0; i < 8; i++) {
    pen.shape(`M${-64 + i * 16} -4h16L${-57 + i * 19} 16q-9.5 14-19 0z`, i % 2 ? cream : "#2f9e6b", 1);
  }
  ["corn", "grape", "joganFruit", "duchamFruit"].forEach((kind, i) => {
    inset(pen, [-48, -26, 26, 48][i], 49, 0.13, produce[kind]);
  });
  pen.shape("M-66 57H66V78H-66z", "#c9955a", 2);
  pen.stroke("M-66 67H66M-22 57V78M22 57V78", timber, 1.5);
  pen.shape("M-50-34H50V-11H-50z", cream, 2);
  Object.assign(pen.ctx, {
    font: "800 19px sans-serif",
    textAlign: "center",
    textBaseline: "middle",
    fillStyle: "#7c261f",
  });
  pen.ctx.fillText("GROCER", 0, -21, 90);
};

/** @type {(tint: (color: string) => string, variety: number) => Art} */
export const treeArt = (tint, variety) => (pen) => {
  const greens = [
    ["#2f7d3d", "#48a047", "#74c25a"],
    ["#286b4a", "#3a8c57", "#5cb06a"],
    ["#5c8a2e", "#86b23c", "#b3d35c"],
  ][variety % 3].map(tint);
  pen.shape(pen.oval(10, 74, 64, 18), "#00000030", 0);
  pen.shape("M-13 78L-8 10H8L13 78z", tint("#74492a"), 0);
  pen.shape(discs(pen, 40, [-38, 4, 38, 4, -24, -42, 24, -42, 0, 10]), greens[0], 0);
  pen.shape(discs(pen, 31, [-40, -8, 24, -12, -24, -48, 18, -50, -8, -8]), greens[1], 0);
  pen.shape(discs(pen, 15, [-30, -56, -6, -62, -48, -18]), greens[2], 0);
  if (variety === 3) pen.shape(discs(pen, 6, [-30, -10, 10, -36, 40, 2, 4, 14, 36, -48]), tint("#f0503c"), 0);
};

/** What stands among the trees. @type {((tint: (color: string) => string) => Art)[]} */
export const livestock = [
  (tint) => (pen) => {
    pen.shape(pen.oval(0, 40, 30, 7), "#00000030", 0);
    pen.stroke("M-12 26v12M12 26v12", ink, 5);
    pen.shape(discs(pen, 12, [-14, 16, 0, 10, 12, 16, 0, 20]), tint("#fffaf0"), 1.5);
    pen.shape(pen.oval(25, 12, 8, 10), "#3d3230", 0);
  },
  (tint) => (pen) => {
    pen.shape(pen.oval(2, 40, 32, 8), "#00000030", 0);
    pen.shape("M-26 40Q-28-8 0-10Q28-8 26 40z", tint("#edc95e"), 1.5);
    pen.stroke("M-12 6l-4 12M4 2v12M14 18l2 12M-4 22v12", tint("#b88f2c"), 2.5);
  },
];

/** What lies on a tile of each soil, in four varieties. @type {Record<string, (variety: number) => Art>} */
export const litter = {
  grass: (variety) => (pen) => {
    pen.stroke("M-40 10l-10-26M-28 10v-34M-16 10l10-24M34 60l-8-22M46 60l8-24", "#14501c40", 8);
    if (variety > 1) return;
    pen.shape(discs(pen, 9, [30, -44, 50, -44, 40, -54, 40, -34]), variety ? "#fffdf2d0" : "#ffc2dcd0", 0);
    pen.shape(pen.oval(40, -44, 6), gold, 0);
  },
  plain: (variety) => (pen) => {
    pen.ctx.rotate(variety * 1.7);
    pen.shape(discs(pen, 9, [-40, 30, 44, -20, 26, -8]), "#3a200c38", 0);
    if (variety === 0) pen.shape(pen.oval(-6, -4, 17, 11), "#e8d9c440", 0);
    pen.shape(discs(pen, 5, [10, 52, -20, -48]), "#ffffff22", 0);
  },
  band: (variety) => (pen) => {
    pen.ctx.translate(variety * 22 - 33, (variety % 2) * 50 - 20);
    pen.stroke("M-14 10l-12-24M0 10v-34M14 10l12-24", "#d9ff9a50", 10);
    if (variety === 1) pen.shape(discs(pen, 9, [0, -30, -28, -18]), "#fff6c890", 0);
  },
  infertile: (variety) => (pen) => {
    pen.ctx.rotate(variety * 1.9);
    pen.stroke("M-90-20L-40-4L-6-30L40-14L84-40M-40-4L-30 44L-58 78M40-14L34 34L70 60M-6-30L-12-80", "#4a382244", 6);
    if (variety === 0) pen.shape(pen.oval(8, 30, 18, 12), "#5a4c3c50", 0);
  },
};
