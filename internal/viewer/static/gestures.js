/** @import { Point } from "./contract.d.ts" */
/** @import { Viewer } from "./viewer.js" */

/** A press that moves further than this, in pixels, is a drag. */
const maxTapPixels = 6;

/** Zooms about a point of the stage, or about the board's middle. @type {(viewer: Viewer, factor: number, about?: Point) => void} */
export function zoomBy(viewer, factor, about) {
  const viewport = viewer.stage?.shown?.view.viewport;
  if (!viewport) return;
  const middle = { x: viewport.x + viewport.width / 2, y: viewport.y + viewport.height / 2 };
  viewer.stage?.camera.zoomBy(factor, about ?? middle);
  viewer.invalidate();
}

/** @type {(viewer: Viewer, dx: number, dy: number) => void} */
export function panBy(viewer, dx, dy) {
  viewer.stage?.camera.panBy(dx, dy);
  viewer.invalidate();
}

/**
 * Makes the wheel and a pinch zoom and a drag pan, and reports the rest.
 * @type {(canvas: HTMLElement, viewer: Viewer, on: { hover(point: Point | undefined): void, tap(point: Point): void }) => void}
 */
export function watchGestures(canvas, viewer, on) {
  /** @type {Map<number, Point>} */
  const pressed = new Map();
  let travelled = 0;
  /** @type {(event: MouseEvent) => Point} */
  const pointOf = (event) => ({ x: event.offsetX, y: event.offsetY });

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    travelled = pressed.size === 0 ? 0 : Infinity;
    pressed.set(event.pointerId, pointOf(event));
  });
  canvas.addEventListener("pointermove", (event) => {
    const [from, to] = [pressed.get(event.pointerId), pointOf(event)];
    if (!from) return on.hover(to);
    const other = [...pressed.values()].find((point) => point !== from);
    pressed.set(event.pointerId, to);
    travelled += Math.hypot(to.x - from.x, to.y - from.y);
    if (travelled <= maxTapPixels) return;
    on.hover(undefined);
    panBy(viewer, (to.x - from.x) / pressed.size, (to.y - from.y) / pressed.size);
    if (!other) return;
    const span = (/** @type {Point} */ point) => Math.max(Math.hypot(point.x - other.x, point.y - other.y), 1);
    zoomBy(viewer, span(to) / span(from), { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 });
  });
  canvas.addEventListener("pointerup", (event) => {
    if (pressed.delete(event.pointerId) && travelled <= maxTapPixels) on.tap(pointOf(event));
  });
  canvas.addEventListener("pointercancel", (event) => pressed.delete(event.pointerId));
  canvas.addEventListener("pointerleave", () => on.hover(undefined));
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      // A pinch on a touchpad arrives as a fine wheel with the Control key.
      zoomBy(viewer, Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), pointOf(event));
    },
    { passive: false },
  );
}
