// The colours, by day and by night.

export const day = {
  deep: "#2388b8",
  sea: "#3db4d0",
  shallows: "#a5f0e2",
  foam: "#ffffff",
  sand: "#f7e6b4",
  wetSand: "#dfc48c",
  cliff: "#a9794c",
  dry: "#d5db8e",
  lush: "#a5cf74",
  tuft: "#7fae58",
  rock: "#5d5a68",
  leaves: ["#1c6440", "#2c8a48", "#5cb853"],
  skins: ["#3d9bf0", "#ff8b2b"],
};

/** @typedef {typeof day} Ink */

/** @type {Ink} */
export const night = {
  deep: "#06122a",
  sea: "#0b3152",
  shallows: "#238a96",
  foam: "#a9e6ee",
  sand: "#b8a97f",
  wetSand: "#807c66",
  cliff: "#5c4534",
  dry: "#456b48",
  lush: "#265a48",
  tuft: "#648a58",
  rock: "#343748",
  leaves: ["#1f7546", "#3aa455", "#80d466"],
  skins: ["#56b4f5", "#ff9d42"],
};

export const outline = "#171a2b";
export const ivory = "#fff8e6";
