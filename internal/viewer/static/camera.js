/** @import { Layout, Point, Rect, View } from "./contract.d.ts" */
import { clamp, makeView } from "./geometry.js";

const maxZoom = 16;
/** Closer than this, an audience loses its bearings. */
const maxFollowZoom = 2.6;

/** @typedef {Point & { zoom: number }} Aim A zoom, and the point of the unzoomed stage that it centres. */

/** @type {(rect: Rect) => Point} */
const middleOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

/** Moves an aim as little as keeps its picture within the unzoomed one. @type {(aim: Aim, viewport: Rect) => Aim} */
function confined({ zoom, x, y }, viewport) {
  const [across, down] = [viewport.width / zoom / 2, viewport.height / zoom / 2];
  return {
    zoom,
    x: clamp(x, viewport.x + across, viewport.x + viewport.width - across),
    y: clamp(y, viewport.y + down, viewport.y + viewport.height - down),
  };
}

/** Aims at a rectangle of the board, as closely as shows it all. @type {(rect: Rect, whole: View) => Aim} */
function framing(rect, { viewport, toStage }) {
  const [a, b] = [toStage(rect.x, rect.y), toStage(rect.x + rect.width, rect.y + rect.height)];
  const fits = Math.min(viewport.width / Math.abs(b.x - a.x), viewport.height / Math.abs(b.y - a.y));
  return confined({ zoom: clamp(fits, 1, maxFollowZoom), x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 }, viewport);
}

/** Zoom and pan. It looks at a point of the board, so it shows the same place however the board is laid out. */
export class Camera {
  zoom = 1;
  /** In board coordinates; without one, it looks at the viewport's middle. @type {Point | undefined} */
  centre;
  /** The last layout, unzoomed. @type {View | undefined} */
  #whole;

  /** @type {(zoom: number, centre?: Point) => void} */
  set(zoom, centre) {
    this.zoom = clamp(zoom, 1, maxZoom);
    this.centre = this.zoom > 1 ? centre : undefined;
  }

  /** Zooms about a point of the stage, which stays where it is. @type {(factor: number, about: Point) => void} */
  zoomBy(factor, about) {
    if (!this.#whole) return;
    const zoom = clamp(this.zoom * factor, 1, maxZoom);
    const [shift, middle] = [1 / this.zoom - 1 / zoom, middleOf(this.#whole.viewport)];
    this.#move(this.#whole, zoom, (about.x - middle.x) * shift, (about.y - middle.y) * shift);
  }

  /** Drags the board by some pixels. @type {(dx: number, dy: number) => void} */
  panBy(dx, dy) {
    if (this.#whole) this.#move(this.#whole, this.zoom, -dx / this.zoom, -dy / this.zoom);
  }

  /** @type {(whole: View, zoom: number, dx: number, dy: number) => void} */
  #move(whole, zoom, dx, dy) {
    const from = this.#aim(whole);
    const { x, y } = confined({ zoom, x: from.x + dx, y: from.y + dy }, whole.viewport);
    this.set(zoom, whole.toBoard(x, y));
  }

  /** A link's centre is kept even near an edge, where a drag could not put it. @type {(whole: View) => Aim} */
  #aim({ viewport, toStage }) {
    const { x, y } = this.centre ? toStage(this.centre.x, this.centre.y) : middleOf(viewport);
    return { ...confined({ zoom: Infinity, x, y }, viewport), zoom: this.zoom };
  }

  /**
   * Applies the user's zoom, or if there is none, frames a shot of the action.
   * @type {(layout: Layout, shot?: Rect) => View}
   */
  view({ viewport, matrix }, shot) {
    this.#whole = makeView(viewport, matrix);
    const { zoom, x, y } = shot && this.zoom === 1 ? framing(shot, this.#whole) : this.#aim(this.#whole);
    const [a, b, c, d, e, f] = matrix;
    const middle = middleOf(viewport);
    const [left, top] = [middle.x + (e - x) * zoom, middle.y + (f - y) * zoom];
    return makeView(viewport, [a * zoom, b * zoom, c * zoom, d * zoom, left, top]);
  }
}
