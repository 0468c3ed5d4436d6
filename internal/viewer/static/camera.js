/** @import { Layout, Point, Rect, View } from "./contract.d.ts" */
import { clamp, makeView } from "./geometry.js";

const maxZoom = 16;

/** Zoom and pan. It looks at a point of the unzoomed viewport, in fractions, so it survives a resize. */
export class Camera {
  zoom = 1;
  x = 0.5;
  y = 0.5;

  /** @type {(zoom: number, x: number, y: number) => void} */
  set(zoom, x, y) {
    this.zoom = clamp(zoom, 1, maxZoom);
    const half = 0.5 / this.zoom;
    this.x = clamp(x, half, 1 - half);
    this.y = clamp(y, half, 1 - half);
  }

  /** Zooms about a point of the stage, which stays where it is. @type {(factor: number, about: Point, viewport: Rect) => void} */
  zoomBy(factor, about, viewport) {
    const zoom = clamp(this.zoom * factor, 1, maxZoom);
    const shift = 1 / this.zoom - 1 / zoom;
    const x = this.x + ((about.x - viewport.x) / viewport.width - 0.5) * shift;
    this.set(zoom, x, this.y + ((about.y - viewport.y) / viewport.height - 0.5) * shift);
  }

  /** Drags the board by some pixels. @type {(dx: number, dy: number, viewport: Rect) => void} */
  panBy(dx, dy, { width, height }) {
    this.set(this.zoom, this.x - dx / width / this.zoom, this.y - dy / height / this.zoom);
  }

  /** @type {(layout: Layout) => View} */
  view({ viewport, matrix: [a, b, c, d, e, f] }) {
    const { x, y, width, height } = viewport;
    const { zoom } = this;
    const left = x + width / 2 + (e - x - this.x * width) * zoom;
    const top = y + height / 2 + (f - y - this.y * height) * zoom;
    return makeView(viewport, [a * zoom, b * zoom, c * zoom, d * zoom, left, top]);
  }
}
