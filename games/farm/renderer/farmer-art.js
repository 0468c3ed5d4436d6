// Pictures of the farmers and all that they carry.

/** @import { Kit } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Art } from "./types.js" */
import { brightColor, cream, discs, glow, gold, ink, inset, leaf, skins, sparkle, timber } from "./brush.js";

/** Items and upgrades. @type {Record<string, Art>} */
export const gear = {
  rainTotem(pen) {
    pen.shape("M-26-30L-84-50L-70-10L-26 4H26L70-10L84-50L26-30z", "#7fd4ff");
    pen.shape("M-30 86V-64Q0-96 30-64V86z", "#3b86c4");
    pen.shape(`${discs(pen, 9, [-13, -44, 13, -44])}M0 4Q34 56 0 60Q-34 56 0 4`, "#e6f8ff", 0);
  },
  fertilityIdol(pen) {
    pen.shape("M0-56Q-44-56-46-90Q-6-90 0-66Q6-90 46-90Q44-56 0-56", leaf);
    pen.shape(pen.oval(0, 38, 54, 48) + pen.oval(0, -30, 32), "#e8b04a");
    pen.stroke("M-18-32h8M10-32h8M0 40q12-4 6-14q-24-10-28 14q4 26 30 20q22-8 18-30", "#7a4a12", 7);
  },
  pesticide(pen) {
    pen.shape("M-16-40V-76H22V-60H10V-40z", "#d5dae4");
    pen.shape("M-42 84V-20Q-2-64 38-20V84z", "#a55bd6");
    pen.shape(discs(pen, 9, [48, -70, 74, -84, 74, -54]), "#c9f26b", 0);
    pen.stroke("M-20 10L16 54M16 10L-20 54", cream, 12);
  },
  scarecrow(pen) {
    pen.shape("M-5 90V0H5V90zM-88-18l20 6H68l20-6l-6 14l6 14l-20-6H-68l-20 6l6-14z", "#edc95e", 4);
    pen.shape("M-62-18H62V10H26L32 54L14 44L0 56L-14 44L-32 54L-26 10H-62z", "#c5523f", 4);
    pen.shape(pen.oval(0, -40, 24), "#ecd9a8", 4);
    pen.shape("M-46-50L-20-62L4-92L22-62L46-50z", "#6b4a2c", 4);
    pen.stroke("M-10-40v2M10-40v2M-10-28q10 6 20 0", ink, 6);
  },
  deliveryDrone(pen) {
    pen.shape("M-26 26H26V72H-26z", "#d9a866");
    pen.shape(`M-62-40h8v20H54v-20h8v32H-62z${pen.oval(0, -8, 36, 24)}`, "#e8edf5");
    pen.shape(pen.oval(-58, -48, 34, 6) + pen.oval(58, -48, 34, 6) + pen.oval(0, -6, 9), "#6fd0ff", 3);
  },
  coffeeThermos(pen) {
    pen.shape("M-34 84V-30H34V84z", "#d8483c");
    pen.shape("M-28-30V-56H28V-30zM-34 14H34V40H-34z", "#e8edf5", 4);
    pen.stroke("M-12-70q-10-10 0-22M14-70q-10-10 0-22", "#b9b2a6", 8);
  },
  backpack(pen) {
    pen.shape("M-60 78V-24Q-60-72 0-72Q60-72 60-24V78z", "#b5793c");
    pen.shape("M-36 22H36V64H-36zM-60-24Q-60-72 0-72Q60-72 60-24Q0 14-60-24", "#dca360", 4);
  },
  scythe(pen) {
    pen.shape("M-66 84L-52-76H-38L-52 84z", timber);
    pen.shape("M-46-78Q60-92 86-4Q36-54-48-44z", "#e3ebf3");
  },
  loyaltyCard(pen) {
    pen.shape("M-80-50H80V50H-80z", "#3fae7c");
    pen.shape(`M-80-32H80V-12H-80z${discs(pen, 11, [-48, 22, -16, 22, 16, 22])}`, gold, 0);
  },
  longerLegs(pen) {
    pen.shape("M-34-80H22V14Q80 24 80 72H-34z", "#b5653c");
    pen.shape("M-10-20Q-60-20-90-66Q-84 20-10 14z", cream);
  },
  rabbitsFoot(pen) {
    pen.shape(`M-24-50H24L40 44H-40z${discs(pen, 20, [-30, 54, 0, 66, 30, 54])}`, "#fff3ee");
    pen.shape("M-26-50Q0-110 26-50z", gold);
  },
  seedAPult(pen) {
    pen.shape("M-10 86V14L-62-66L-44-76L0-8L44-76L62-66L10 14V86z", timber);
    pen.stroke("M-52-62Q0-30 52-62", "#e0533f", 10);
    pen.shape(pen.oval(0, -56, 15), leaf, 4);
  },
  spyglass(pen) {
    pen.shape("M-84 40L44-72L84-18L-68 64z", "#e0ad45");
    pen.shape("M-26-10L14-46L48 2L2 26z", "#7a4326", 0);
    pen.stroke("M48-66L78-24", "#bfeaff", 12);
  },
};

/** Faces right, and stands at y = 88. `stride` is from -1 to 1. @type {(kit: Kit, seat: number, stride: number) => Art} */
export const farmerArt = (kit, seat, stride) => (pen) => {
  const [color, skin] = [brightColor(kit, seat), skins[seat]];
  for (const side of [-1, 1]) {
    const foot = side * (11 + 15 * stride);
    pen.shape(`M${side * 10 - 8} 46h16L${foot + 8} 78h-16z`, kit.mix(color, ink, 0.3), 4);
    pen.shape(`M${foot - 9} 76h16q10 3 10 11h-26z`, "#5d3b22", 4);
  }
  const hands = [-32 + 6 * stride, 40, 32 - 6 * stride, 40];
  pen.shape("M-20 0H20L38 30L26 36H-26L-38 30z", cream, 4);
  pen.shape(discs(pen, 8, hands), skin, 4);
  pen.shape("M-17 0h8v10H9V0h8v14l7 14V56H-24V28l7-14z", color, 3);
  kit.seatPath(pen.ctx, seat, 0, 32, 9);
  pen.ctx.fillStyle = "#ffffff";
  pen.ctx.fill();
  if (seat === 1) pen.shape(discs(pen, 10, [-31, -16, -35, -2, -37, 11]), "#3a2418", 3);
  pen.shape(pen.oval(2, -26, 30, 28), skin, 4);
  if (seat === 0) pen.shape("M-27-22Q-12-10 10-14Q24-12 31-22Q34 12 6 14Q-26 10-27-22", "#c9702e", 0);
  pen.shape(pen.oval(1, -27, 4, 6) + pen.oval(20, -27, 4, 6), ink, 0);
  pen.stroke("M4-9q7 6 14 0", seat === 0 ? cream : ink, 4);
  pen.shape(`${pen.oval(0, -50, 56, 13)}M-28-52Q-30-86 0-86Q30-86 28-52z`, seat === 0 ? "#f2cf6b" : "#fbeec6", 4);
  pen.shape("M-28-66Q0-58 28-66V-53Q0-44-28-53z", color, 0);
};

/** @type {Record<string, Art>} */
export const motes = {
  rainTotem: (pen) => pen.stroke("M10-60L-10 60", "#d6f3ff", 16),
  fertilityIdol: (pen) => inset(pen, 0, 0, 0.7, sparkle),
  pesticide: (pen) => glow(pen, "#d08cffc0"),
};

/** @type {Art} */
export function basketArt(pen) {
  pen.shape("M-80-50H80L58 70H-58z", "#d9a45a", 9);
  pen.stroke("M-70-10H70M-62 30H62M-26-50L-20 70M26-50L20 70", timber, 9);
}

/** @type {Art} */
export function coinArt(pen) {
  pen.shape(pen.oval(0, 0, 80), "#e9a312", 8);
  pen.shape(pen.oval(-4, -6, 62), gold, 0);
  pen.stroke("M-4-34V24", "#c9820a", 20);
}
