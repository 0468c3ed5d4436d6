// The colours, and pictures of all that is in the dungeon.

/** @import { Kit, Pen, Point } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Art, Easel } from "./types.js" */

export const ink = "#17111f";
const outline = { color: ink, width: 5 };
export const gold = "#ffd23f";
const steel = "#d3dbe8";
export const timber = "#9a5f2e";
export const magic = "#b48cff";

/** @type {(pen: Pen, color: string) => void} */
function glow(pen, color) {
  const light = pen.ctx.createRadialGradient(0, 0, 0, 0, 0, 100);
  const strength = Number.parseInt(color.slice(7) || "ff", 16);
  for (const far of [0, 0.25, 0.5, 0.75, 1]) {
    light.addColorStop(far, color.slice(0, 7) + (256 + Math.round(strength * (1 - far) ** 1.7)).toString(16).slice(1));
  }
  pen.ctx.fillStyle = light;
  pen.ctx.fillRect(-100, -100, 200, 200);
}

/** @type {Art} */
export const shadowArt = (pen) => pen.shape(pen.oval(0, 66, 62, 18), "#00000055", 0);

/** @type {Art} */
export const sparkArt = (pen) => pen.shape("M0-95Q12-12 95 0Q12 12 0 95Q-12 12-95 0Q-12-12 0-95", "#fffbe0", 0);

/** @type {Art} */
export function coinArt(pen) {
  pen.shape(pen.oval(0, 0, 80), "#e9a312", 8);
  pen.shape(pen.oval(-4, -6, 62), gold, 0);
  pen.stroke("M-4-34V24", "#c9820a", 20);
}

/** @type {(cracked: boolean) => Art} */
export const chestArt = (cracked) => (pen) => {
  shadowArt(pen);
  pen.shape("M-64 66V-18Q-64-54-30-54H30Q64-54 64-18V66z", "#8a4a24");
  pen.shape("M-64 0V-18Q-64-54-30-54H30Q64-54 64-18V0z", "#bd7238", 0);
  pen.stroke("M-60-26H60M-60 34H60", "#5c2f1670", 4);
  pen.shape("M-48-50h15V66h-15zM33-50h15V66H33zM-64-6H64V8H-64z", "#f2b632", 2);
  pen.shape("M-14-12H14V18Q0 34-14 18z", "#ffe27a", 3);
  pen.stroke("M0 2V14", ink, 7);
  if (cracked) pen.stroke("M-8-54L-22-36L-8-26L-20-8M22 66L10 50L26 40L18 24", "#fff0a8", 6);
};

/** @type {(cracked: boolean) => Art} */
export const vaseArt = (cracked) => (pen) => {
  pen.shape(pen.oval(0, 64, 42, 14), "#00000055", 0);
  pen.shape("M-20 66C-66 20-48-14-16-26V-42L-28-52H28L16-42V-26C48-14 66 20 20 66z", "#e7dcc3");
  pen.shape("M20 66C66 20 48-14 16-26C34 0 34 34 4 66z", "#b7a88c", 0);
  pen.shape("M-44 2Q0 14 44 2L43 26Q0 38-43 26z", "#2e8b96", 0);
  pen.stroke("M-36 18l12-5l12 12l12-10l12 10l12-12l12 5", "#f6eed9", 4);
  pen.shape(pen.oval(0, -52, 26, 7), "#3b2f2a", 2);
  if (cracked) pen.stroke("M-6-26L6-6L-10 12L8 34L0 52", ink, 5);
};

/** @type {(cracked: boolean) => Art} */
export const doorArt = (cracked) => (pen) => {
  pen.shape("M-72 76V-30Q-72-86 0-86Q72-86 72-30V76z", "#77738a", 4);
  pen.shape("M-54 76V-26Q-54-68 0-68Q54-68 54-26V76z", timber, 3);
  pen.stroke("M-27-60V74M0-66V74M27-60V74", "#5c3418", 4);
  pen.shape("M-54-26H54V-12H-54zM-54 38H54V52H-54z", "#4a4c5c", 0);
  pen.stroke(pen.oval(30, 14, 9), gold, 5);
  if (cracked) pen.shape("M-10-56L-30-20L-12-6L-28 34L8 4L-6-16L12-34z", ink, 0);
};

export const swirlFrames = 8;

/** Shut, it is a barred arch whose gem and gap brighten with each blow. @type {(progress: number, frame: number) => Art} */
export const portalArt = (progress, frame) => (pen) => {
  const opening = "M-42 72V-18Q-42-62 0-62Q42-62 42-18V72z";
  pen.shape("M-66 74V-20Q-66-86 0-86Q66-86 66-20V74z", progress < 1 ? "#8b80b8" : "#cdbcff", 4);
  pen.stroke("M-66 30h24M42 30h24M-66-16h24M42-16h24M-50-62l18 16M50-62l-18 16", "#3a3158", 4);
  pen.shape(opening, progress < 1 ? "#2b1560" : "#7a3df0", 3);
  pen.ctx.save();
  pen.ctx.clip(new Path2D(opening));
  pen.ctx.globalAlpha = 0.3 + 0.7 * progress;
  pen.ctx.rotate((frame / swirlFrames) * ((2 * Math.PI) / 3));
  for (let arm = 0; arm < 3; arm++) {
    pen.ctx.rotate((2 * Math.PI) / 3);
    pen.stroke("M0 0Q24-4 22 20Q14 56-50 50", progress < 1 ? magic : "#9ff3ff", 11);
  }
  if (progress === 1) glow(pen, "#ffffff");
  pen.ctx.restore();
  if (progress < 1) pen.shape("M-25-56h7V72h-7zM-3-62h7V72h-7zM18-56h7V72h-7zM-42 8H42v7H-42z", "#a9a6c0", 1.5);
  pen.shape("M0-96L15-76L0-56L-15-76z", progress < 1 ? "#d05cff" : "#b8f7ff", 3);
};

/** @type {Art} */
export function healArt(pen) {
  shadowArt(pen);
  pen.shape("M-36 68L-20 44H20L36 68zM-62 8H62Q58 50 0 52Q-58 50-62 8", "#aeb6c9");
  pen.shape(pen.oval(0, 8, 62, 20), "#e3e8f2", 3);
  pen.shape(pen.oval(0, 8, 49, 13), "#3fd9c0", 0);
  pen.shape("M0-2C-66-42-34-94 0-62C34-94 66-42 0-2", "#ff5c78");
  pen.stroke("M0-50V-24M-13-37H13", "#ffffff", 8);
}

/** @type {Art} */
export function spikesArt(pen) {
  pen.shape("M-62-44H62V70H-62z", "#00000048", 0);
  for (const [x, y] of [-36, 0, 36].flatMap((x) => [-10, 54].map((y) => [x, y - (x ? 0 : 16)]))) {
    pen.shape(`M${x - 14} ${y}l14-48l14 48q-14 8-28 0`, steel, 3);
    pen.shape(`M${x} ${y + 4}v-52l14 48z`, "#8490a8", 0);
    pen.shape(`M${x - 5} ${y - 31}l5-17l5 17z`, "#e0404a", 0);
  }
}

/** @type {(large: boolean) => Art} */
export const pileArt = (large) => (pen) => {
  const stacks = large ? [-4, 8, 5, -36, 34, 3, 34, 30, 4, 0, 54, 2] : [-20, 30, 3, 22, 44, 1];
  for (let i = 0; i < stacks.length; i += 3) {
    for (let coin = 0; coin < stacks[i + 2]; coin++) {
      pen.shape(pen.oval(stacks[i], stacks[i + 1] - coin * 11 + 6, 23, 12), "#d98e0b", 2);
      pen.shape(pen.oval(stacks[i], stacks[i + 1] - coin * 11, 23, 11), gold, 0);
    }
  }
};

/** @type {(kit: Kit, team: number | null) => Art} */
export const spawnerArt = (kit, team) => (pen) => {
  pen.shape(`${pen.oval(0, 56, 64, 20)}M-64 38H64V56H-64z`, "#5d5a72", 4);
  pen.shape(pen.oval(0, 38, 64, 22), "#9a96b0", 2);
  pen.stroke(pen.oval(0, 38, 46, 14), team === null ? "#5d5a72" : brightColor(kit, team), 6);
  if (team === null) return;
  pen.shape("M-4 38V-90H4V38zM-44-84H44v7H-44z", "#caa25a", 3);
  pen.shape("M-36-78H36V16L0-2L-36 16z", brightColor(kit, team), 4);
  emblem(pen, kit, team, 0, -42, 17);
};

/** @type {(pen: Pen, kit: Kit, team: number, x: number, y: number, radius: number) => void} */
function emblem(pen, kit, team, x, y, radius) {
  kit.seatPath(pen.ctx, team, x, y, radius);
  pen.ctx.fillStyle = "#ffffff";
  pen.ctx.fill();
}

/** Each team has its own calling: knight, raider, wizard and ranger. @type {((pen: Pen, color: string) => void)[]} */
const headgear = [
  (pen, color) => {
    pen.shape("M2-62Q-10-100-52-78Q-30-74-22-52z", color, 4);
    pen.shape("M-36-4V-30Q-36-66 2-66Q38-66 38-30V-4Q0 10-36-4", steel, 4);
    pen.shape("M-14-36H38V-23H18V0H8V-23H-14z", ink, 0);
    pen.stroke("M-24-42Q-20-54-6-56", "#ffffff", 6);
  },
  (pen, color) => {
    pen.shape("M-30-16Q4-4 36-16Q36 22 6 26Q-28 18-30-16", "#b8481f", 3);
    pen.shape("M-28-40Q-64-46-54-88Q-44-62-22-60zM30-40Q66-46 56-88Q46-62 24-60z", "#fff3d6", 4);
    pen.shape("M-35-38Q-32-70 1-70Q34-70 37-38z", color, 4);
  },
  (pen, color) => {
    pen.shape("M-22-12Q6-4 32-12Q26 20 6 32Q-16 18-22-12", "#f4f1fa", 3);
    pen.shape(`${pen.oval(0, -44, 52, 11)}M-28-46L-14-82L-38-90Q14-104 28-46z`, color, 4);
    pen.stroke("M-24-52Q0-46 24-52", gold, 6);
  },
  (pen, color) => {
    pen.shape("M-38 2Q-50-40-30-60L-48-80Q34-86 42-34Q20-50-10-42Q-24-20-14 4z", color, 4);
    pen.shape("M-14-14H35Q30 8 4 8Q-14 6-14-14", "#2f3a44", 2);
  },
];

/** These point up, and are gripped at the centre. @type {Art[]} */
export const weapons = [
  (pen) => {
    pen.shape("M-9-12V-76L0-92L9-76V-12z", steel, 4);
    pen.shape("M-20-16H20V-7H5V16H-5V-7H-20z", gold, 3);
  },
  (pen) => {
    pen.shape("M-4 18V-80H4V18z", timber, 4);
    pen.shape("M4-66L30-84Q46-58 30-32L4-48z", steel, 4);
  },
  (pen) => {
    pen.shape("M-4 34V-66H4V34z", timber, 4);
    pen.shape(pen.oval(0, -74, 15), "#9ff3ff", 4);
  },
  (pen) => {
    pen.shape("M-4 34V-58H4V34z", timber, 4);
    pen.shape("M0-94L13-62L0-50L-13-62z", steel, 4);
  },
];

/** Faces right. `stride` is -1, 0 or 1. @type {(kit: Kit, team: number, stride: number) => Art} */
export const adventurerArt = (kit, team, stride) => (pen) => {
  const color = brightColor(kit, team);
  pen.shape("M-18 0Q-52 30-50 68L0 58z", kit.mix(color, ink, 0.4), 4);
  for (const side of [-1, 1]) pen.shape(`M${side * (13 + 10 * stride) - 9} 54h17v14q9 2 9 10h-26z`, "#4d3626", 4);
  pen.shape("M-22 0H24L31 58H-29z", color, 4);
  pen.shape("M-27 38H29V47H-28z", "#4d3626", 0);
  pen.shape(pen.oval(2, -26, 34, 32), ["#f4c79b", "#f4c79b", "#c98d5e", "#9c6644"][team], 4);
  pen.shape(pen.oval(4, -26, 4.5, 6.5) + pen.oval(24, -26, 4.5, 6.5), ink, 0);
  headgear[team](pen, color);
  pen.shape("M-44 12H2V36Q2 56-21 64Q-44 56-44 36z", kit.mix(color, ink, 0.2), 4);
  emblem(pen, kit, team, -21, 35, 12);
};

/** @type {Art} */
export function skullArt(pen) {
  pen.shape(`${pen.oval(0, -14, 62, 56)}M-34 20H34V66H-34z`, "#f1ecdf", 7);
  pen.shape(`${pen.oval(-25, -8, 17) + pen.oval(25, -8, 17)}M0 12L10 32H-10z`, ink, 0);
  pen.stroke("M-12 48V66M12 48V66", ink, 7);
}

export const flameFrames = 8;

/** @type {(pen: Pen, x: number, y: number, height: number, phase: number) => void} */
export function flame(pen, x, y, height, phase) {
  ["#e8391c", "#ff9420", "#ffe783"].forEach((color, core) => {
    const tall = height * (1 - core * 0.28) * (1 + 0.16 * Math.sin(phase));
    const [wide, lean] = [height * (0.4 - core * 0.11), height * 0.16 * Math.cos(phase + core)];
    const tongue = `M${x} ${y}c${-wide * 1.7} 0 ${-wide * 0.7} ${-tall * 0.55} ${lean} ${-tall}`;
    pen.shape(`${tongue}C${x + wide * 0.3} ${y - tall * 0.6} ${x + wide * 1.7} ${y} ${x} ${y}`, color, 0);
  });
}

/** @type {(frame: number, variety: number) => Art} */
export const fireArt = (frame, variety) => (pen) => {
  const phase = (frame / flameFrames) * 2 * Math.PI;
  glow(pen, "#ff8a1ed0");
  pen.ctx.scale(variety % 2 ? -1 : 1, 1);
  const tall = variety < 2 ? 112 : 84;
  flame(pen, -16, 36, tall, phase);
  flame(pen, 30, 52, 172 - tall, phase + 2);
  flame(pen, -32, 66, 52, phase + 4);
  pen.shape(pen.oval(34, -30 - frame * 8, 5 - frame / 2), "#ffd56b", 0);
};

/** A seat's colour, light enough to show on stone. @type {(kit: Kit, team: number) => string} */
export const brightColor = (kit, team) => kit.mix(kit.seatColor(team), "#ffffff", kit.theme.dark ? 0 : 0.14);

/** @type {(easel: Easel, key: string, at: Point, size: number, art: Art) => void} */
export const stamp = ({ ctx, kit }, key, { x, y }, size, art) => kit.sketch(ctx, key, x, y, size, outline, art);

/** @type {(easel: Easel, color: string, at: Point, tiles: number) => void} */
export function shine(easel, color, at, tiles) {
  // A glow has no edge to smooth, and smoothing is most of its cost without a GPU.
  easel.ctx.imageSmoothingEnabled = false;
  stamp(easel, color, at, tiles * easel.view.scale, (pen) => glow(pen, color));
  easel.ctx.imageSmoothingEnabled = true;
}
