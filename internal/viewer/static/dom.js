import { seatStyles } from "./theme.js";

/** @typedef {Node | string | false | undefined} Child */

/**
 * Makes an element from a name such as "span.chip.bad". Strings become text nodes, which is how
 * bots' words stay text.
 * @type {(name: string, ...children: Child[]) => HTMLElement}
 */
export function element(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const made = document.createElement(tag);
  if (classes.length > 0) made.className = classes.join(" ");
  return fill(made, ...children);
}

/** @type {(parent: HTMLElement, ...children: Child[]) => HTMLElement} */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
  return parent;
}

/** @type {(made: HTMLElement, attributes: Record<string, string>) => HTMLElement} */
export function withAttributes(made, attributes) {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

/** @type {(made: HTMLElement, seat: number) => HTMLElement} */
export const ofSeat = (made, seat) => withAttributes(made, { "data-seat": String(seat % seatStyles) });

/** A seat's shape in its colour. @type {(seat: number) => HTMLElement} */
export const seatMark = (seat) => ofSeat(element("span.seat-mark"), seat);

/** @type {(name: string, onClick: () => void, ...children: Child[]) => HTMLElement} */
export function button(name, onClick, ...children) {
  const made = withAttributes(element(`button.${name}`, ...children), { type: "button" });
  made.addEventListener("click", onClick);
  return made;
}

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Spares the browser a layout when nothing has changed. @type {(node: Node, text: string) => void} */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @type {(error: unknown) => string} */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

const numbers = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });

/** @type {(value: number) => string} */
export const formatNumber = (value) => numbers.format(value);

/** @type {(n: number, noun: string) => string} */
export const count = (n, noun) => `${formatNumber(n)} ${noun}${n === 1 ? "" : "s"}`;

/** @type {(ms: number) => string} */
export function formatMs(ms) {
  if (ms >= 1000) return `${formatNumber(Math.round(ms / 100) / 10)} s`;
  return `${formatNumber(ms >= 10 ? Math.round(ms) : ms)} ms`;
}

/** Turns "failedToStart" into "failed to start". @type {(id: string) => string} */
export const words = (id) => String(id).replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
