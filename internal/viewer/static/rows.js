// Lists in the side panel whose rows lead to steps.

/** @import { Viewer } from "./viewer.js" */
import { button, count, element, withAttributes } from "./dom.js";

/** A list shows this many rows from each of its ends, and as many more for each click. */
const rowsAtOnce = 150;

/** @type {(viewer: Viewer, step: number, content: HTMLElement) => HTMLElement} */
function stepRow({ playback }, step, content) {
  const to = Math.max(step, 0);
  const row = button("quiet.row", () => playback.stopAt(to), element("span.muted.number", String(to)), content);
  return withAttributes(row, { "data-step": String(to) });
}

/** Leaves alone the children that stay, so that a growing list loses no click or focus. @type {(list: HTMLElement, rows: HTMLElement[]) => void} */
function setChildren(list, rows) {
  const wanted = new Set(/** @type {Element[]} */ (rows));
  for (const child of [...list.children]) if (!wanted.has(child)) child.remove();
  rows.forEach((row, i) => {
    if (list.children[i] !== row) list.insertBefore(row, list.children[i] ?? null);
  });
}

/**
 * Makes a list that marks the rows of the step shown. A long one folds its middle away, since a
 * match's first trouble and its last matter most.
 * @template {{ step: number }} Item
 * @param {Viewer} viewer
 * @param {(item: Item) => HTMLElement} contentOf
 */
export function stepList(viewer, contentOf) {
  const list = element("div.list");
  const remark = element("p.muted.remark");
  /** @type {WeakMap<Item, HTMLElement>} */
  const made = new WeakMap();
  /** @type {Item[]} */
  let items = [];
  let head = rowsAtOnce;
  const more = button("quiet.more", () => {
    head += rowsAtOnce;
    draw();
  });

  /** @param {Item} item */
  function rowOf(item) {
    const row = made.get(item) ?? stepRow(viewer, item.step, contentOf(item));
    made.set(item, row);
    row.classList.toggle("now", Math.max(item.step, 0) === viewer.playback.step);
    return row;
  }
  function draw() {
    const folded = items.length - head - rowsAtOnce;
    more.textContent = `Show more of the ${count(folded, "row")} between`;
    if (folded > 0)
      setChildren(list, [...items.slice(0, head).map(rowOf), more, ...items.slice(-rowsAtOnce).map(rowOf)]);
    else setChildren(list, items.length > 0 ? items.map(rowOf) : [remark]);
  }
  /** @type {(shown: Item[], ifNone: string) => void} */
  const show = (shown, ifNone) => {
    items = shown;
    remark.textContent = ifNone;
    draw();
  };
  return { list, show };
}
