// Gives the game's controls the board: to draw on, and to be pointed at by mouse, touch and keys.

/** @import { Context, Point, Renderer, Scene, View } from "./contract.d.ts" */
/** @import { Seat } from "./hand-seat.js" */
import { button, byId, fill, setText, withAttributes } from "./dom.js";
import { panBy, watchGestures, zoomBy } from "./gestures.js";
import { isTyping } from "./hand-panel.js";

/** A press that moves further than this, in pixels, is a drag. */
const maxTapPixels = 6;
/** The least size of a target, in pixels, for a finger and for a mouse. */
const [fingerPixels, mousePixels] = [28, 14];
/** Off a grid, a key moves the cursor by this many pixels. */
const cursorPixels = 14;
/** The board moves when its focus comes within this share of an edge. */
const margin = 0.2;
const zoomFactor = 1.4;

/** @type {Record<string, Point>} */
const arrows = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** The step to draw controls for: none while the board is still on its way there. @param {Seat} seat */
const restingTurn = ({ turn, due, viewer: { playback, recording } }) =>
  due && playback.time === recording.steps.length ? turn : undefined;

/** Adds the controls' preview and drawing to a renderer. @type {(renderer: Renderer, seatOf: () => Seat) => Renderer} */
export function withControls(renderer, seatOf) {
  /** @type {(ctx: Context, scene: Scene, view: View) => void} */
  function draw(ctx, scene, view) {
    const seat = seatOf();
    const turn = restingTurn(seat);
    const drafted = turn && seat.call(() => seat.controls.preview?.(turn));
    ctx.save();
    renderer.draw(ctx, drafted ? { ...scene, before: drafted, after: drafted } : scene, view);
    ctx.restore();
    if (!turn) return;
    seat.call(() => seat.controls.draw?.(ctx, turn, view));
    if (turn.pointer && seat.controls.tap) paintCursor(ctx, view, turn.pointer, seat.viewer.stage?.shown?.layout.grid);
  }
  return { ...renderer, draw };
}

/** @type {(ctx: Context, view: View, at: Point, grid: boolean | undefined) => void} */
function paintCursor(ctx, view, at, grid) {
  const [{ x, y }, size] = [view.toStage(at.x, at.y), grid ? view.scale : 12];
  ctx.beginPath();
  ctx.roundRect(x - size / 2, y - size / 2, size, size, grid ? 3 : size);
  Object.assign(ctx, { strokeStyle: "#000000a0", lineWidth: 3.5 }).stroke();
  Object.assign(ctx, { strokeStyle: "#ffffff", lineWidth: 1.5 }).stroke();
}

/** Makes one finger's drag an order where the controls want it, and leaves the rest to zoom and pan. @param {Seat} seat */
function watchPointer(seat) {
  const { viewer } = seat;
  /** @type {{ id: number, from: Point, last: Point, path: Point[], moved: boolean } | undefined} */
  let drag;
  let dropped = false;
  /** @type {(point: Point) => Point | undefined} */
  const boardAt = (point) => viewer.stage?.boardAt(point);
  /** @type {(type: "pointerdown" | "pointermove" | "pointerup" | "pointercancel", on: (event: PointerEvent, point: Point) => void) => void} */
  const before = (type, on) =>
    byId("stage").addEventListener(
      type,
      (event) => event.target === byId("board") && on(event, { x: event.offsetX, y: event.offsetY }),
      { capture: true },
    );
  const cancel = () => {
    drag = undefined;
    seat.point(undefined);
  };

  before("pointerdown", (event, point) => {
    const [at, { turn }] = [boardAt(point), seat];
    dropped = false;
    if (!event.isPrimary || event.button !== 0) return cancel();
    // A finger cannot hover, so it is told what lifting it would do.
    seat.point(at);
    if (at && turn && seat.call(() => seat.controls.grabs?.(turn, at)))
      drag = { id: event.pointerId, from: point, last: point, path: [at], moved: false };
  });
  before("pointermove", (event, point) => {
    if (drag?.id !== event.pointerId) return;
    event.stopPropagation();
    drag.moved ||= Math.hypot(point.x - drag.from.x, point.y - drag.from.y) > maxTapPixels;
    if (!drag.moved) return;
    // A quick hand skips tiles, so the way from its last place is filled in.
    const { last, path } = drag;
    const parts = Math.ceil(Math.hypot(point.x - last.x, point.y - last.y) / 3);
    for (let i = 1; i <= parts; i++) {
      const at = boardAt({
        x: last.x + ((point.x - last.x) * i) / parts,
        y: last.y + ((point.y - last.y) * i) / parts,
      });
      if (at && (at.x !== path.at(-1)?.x || at.y !== path.at(-1)?.y)) path.push(at);
    }
    drag.last = point;
    seat.point(path.at(-1), path);
  });
  before("pointerup", () => {
    const path = drag?.moved ? drag.path : undefined;
    drag = undefined;
    if (!path) return;
    dropped = true;
    cancel();
    seat.act((turn) => seat.controls.drop?.(turn, path));
  });
  before("pointercancel", cancel);
  watchGestures(byId("board"), viewer, {
    hover: (point) => drag || seat.point(point && boardAt(point)),
    tap(point) {
      const at = boardAt(point);
      if (at && !dropped) seat.act((turn) => seat.controls.tap?.(turn, at));
    },
  });
}

/** Pans so that a point of the board is not near an edge. @type {(seat: Seat, at: Point) => void} */
function reveal({ viewer }, at) {
  const { stage } = viewer;
  if (!stage?.shown || stage.camera.zoom === 1) return;
  const view = stage.camera.view(stage.shown.layout);
  const { x, y, width, height } = view.viewport;
  const spot = view.toStage(at.x, at.y);
  const [dx, dy] = [x + width / 2 - spot.x, y + height / 2 - spot.y];
  if (Math.max(Math.abs(dx) / width, Math.abs(dy) / height) > 0.5 - margin) panBy(viewer, dx, dy);
}

/** The arrows move a cursor and Enter taps there, unless a button of the panel has taken the key. @param {Seat} seat */
function watchKeys(seat) {
  const { viewer } = seat;
  addEventListener("keydown", (event) => {
    const [{ turn }, shown] = [seat, viewer.stage?.shown];
    if (event.defaultPrevented || isTyping(event) || !turn || !shown) return;
    const { key } = event;
    const { view, layout } = shown;
    if (key === "+" || key === "=" || key === "-") return zoomBy(viewer, key === "-" ? 1 / zoomFactor : zoomFactor);
    const { pointer } = turn;
    if (key === "Enter" && pointer) return seat.act((now) => seat.controls.tap?.(now, pointer));
    if (!Object.hasOwn(arrows, key)) return;
    event.preventDefault();
    byId("board").focus({ preventScroll: true });
    const middle = { x: view.visible.x + view.visible.width / 2, y: view.visible.y + view.visible.height / 2 };
    const from = pointer ?? seat.call(() => seat.controls.focus?.(turn)) ?? middle;
    const [spot, far] = [
      view.toStage(from.x, from.y),
      (layout.grid ? view.scale : cursorPixels) * (event.shiftKey ? 4 : 1),
    ];
    const to = viewer.stage?.boardAt({ x: spot.x + arrows[key].x * far, y: spot.y + arrows[key].y * far });
    seat.point(to ?? pointer);
    if (to) reveal(seat, to);
  });
}

/** @type {(seat: Seat) => () => void} */
export function mountBoard(seat) {
  const { viewer } = seat;
  watchPointer(seat);
  watchKeys(seat);
  /** @type {(sign: string, name: string, factor: number) => HTMLElement} */
  const zoomButton = (sign, name, factor) =>
    withAttributes(
      button("plain", () => zoomBy(viewer, factor), sign),
      { "aria-label": name },
    );
  fill(byId("zoom"), zoomButton("+", "Zoom in", zoomFactor), zoomButton("−", "Zoom out", 1 / zoomFactor));
  let followed = "";

  return () => {
    const [{ turn }, view] = [seat, viewer.stage?.shown?.view];
    byId("zoom").hidden = !view;
    byId("zoom").style.translate = `${view?.viewport.x ?? 0}px`;
    const resting = restingTurn(seat);
    const outlook = resting?.pointer && seat.call(() => seat.controls.outlook?.(resting));
    setText(byId("outlook"), outlook || "");
    const focus = turn && view && seat.call(() => seat.controls.focus?.(turn));
    if (!focus || followed === `${focus.x} ${focus.y}`) return;
    if (followed === "") {
      const wanted = matchMedia("(pointer: coarse)").matches ? fingerPixels : mousePixels;
      zoomBy(viewer, Math.max(wanted / (focus.size * view.scale), 1));
    }
    followed = `${focus.x} ${focus.y}`;
    reveal(seat, focus);
  };
}
