/** @import { Theme } from "./contract.d.ts" */

/** The stylesheet has a colour and a shape for this many seats; further seats repeat them. */
export const seatStyles = 8;

/** The stylesheet's colours, for canvases. `refresh` reads them again. */
export const look = {
  /** @type {Theme} */
  theme: /** @type {Theme} */ ({}),
  /** @type {string[]} */
  seats: [],
  font: "",
  refresh() {
    const root = getComputedStyle(document.documentElement);
    const token = (/** @type {string} */ name) => root.getPropertyValue(`--${name}`).trim();
    const dark = token("scheme") === "dark";
    const color = (/** @type {string} */ name) => token(name).match(/#[0-9a-f]{6}/g)?.[dark ? 1 : 0] ?? "#888888";
    this.theme = {
      dark,
      stage: color("stage"),
      panel: color("panel"),
      line: color("line"),
      text: color("text"),
      muted: color("muted"),
      good: color("good"),
      bad: color("bad"),
      gold: color("gold"),
    };
    this.seats = Array.from({ length: seatStyles }, (_, seat) => color(`seat-${seat}`));
    this.font = token("font");
  },
};

/** @type {(seat: number) => string} */
export const seatColor = (seat) => look.seats[seat % seatStyles] ?? look.theme.muted;

const themeKey = "bout-theme";

/** Applies the theme that was last chosen, if any. */
export function recallTheme() {
  try {
    const theme = localStorage.getItem(themeKey);
    if (theme) document.documentElement.dataset.theme = theme;
  } catch {
    // A browser may forbid storage, which leaves the system's theme.
  }
}

/** @param {string} theme */
export function rememberTheme(theme) {
  try {
    localStorage.setItem(themeKey, theme);
  } catch {
    // The choice then lasts as long as the page.
  }
}
