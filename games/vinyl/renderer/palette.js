// The colours, by day and by night.

export const day = {
  space: "#e9edf9",
  clouds: ["#6fc3ea", "#93a6f5", "#c59cec", "#f59fc4", "#ffb876"],
  star: "#4b568f",
  vinyl: "#cf2a8a",
  uranium: "#4d9400",
  shield: "#5f58d6",
  fire: "#f2541b",
  hot: "#ffd23e",
  rim: "#20223a",
};

/** @typedef {typeof day} Ink */

/** @type {Ink} */
export const night = {
  space: "#070818",
  clouds: ["#0f6c96", "#2540a8", "#5a2ca0", "#8f2678", "#a8502e"],
  star: "#dfe6ff",
  vinyl: "#ff6cc4",
  uranium: "#b4f53c",
  shield: "#b9c8ff",
  fire: "#ff6a2b",
  hot: "#fff0a8",
  rim: "#c9c2ee",
};

export const outline = "#10122a";
/** The outside and the inside of each seat's flames. */
export const flames = [
  ["#1f7dff", "#7fe6ff"],
  ["#ff5a1f", "#ffd84e"],
];
