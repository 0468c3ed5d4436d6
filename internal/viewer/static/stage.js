/** @import { Description, Layout, Point, Renderer, RendererModule, Scene, Step, Thing, View } from "./contract.d.ts" */
/** @import { Recording, Setup } from "./recording.js" */
import { Camera } from "./camera.js";
import { Director } from "./director.js";
import { paintDrawing } from "./drawings.js";
import { contains } from "./geometry.js";
import { makeKit } from "./kit.js";
import { Pictures } from "./pictures.js";
import { look } from "./theme.js";

/** The version of the contract that this viewer keeps. */
const contract = 1;
/** A thing smaller than this radius, in pixels, is hard to point at. */
const easyRadius = 9;

/** Beyond two pixels to one, the eye gains less than the frame rate loses. */
const pixelRatio = () => Math.min(devicePixelRatio, 2);

/**
 * @typedef {{ options: Scene["options"], projector: boolean, follow: boolean, hurry: boolean, side: boolean,
 *   hiddenDrawings: Set<number> }} Settings
 * @typedef {{ scene: Scene, layout: Layout, view: View, viewpoint: number | undefined }} Shown
 */

/** The canvas, and the game's renderer that paints it. */
export class Stage {
  camera = new Camera();
  pictures = new Pictures();
  /** What was painted last. @type {Shown | undefined} */
  shown;
  /** @type {Renderer} */
  renderer;
  /** True if the game's actions have private fields. */
  privateActions = false;
  /** @type {unknown[]} */
  #memos = [];
  /** @type {Thing[] | undefined} */
  #things;
  #ctx;
  #recording;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Recording} recording
   * @param {RendererModule} module
   */
  constructor(canvas, recording, module) {
    if (module.contract !== contract) throw new Error(`it is written for contract ${module.contract}, not ${contract}`);
    const { rules, preset, players } = /** @type {Setup} */ (recording.setup);
    this.renderer = module.create({ rules, preset, players }, makeKit(this.pictures));
    // An opaque canvas is quicker to put on the screen.
    this.#ctx = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
    this.#recording = recording;
    this.director = new Director(recording, this.renderer);
  }

  /** Lets the renderer derive what it wants from the positions that have arrived. */
  prepare() {
    const { positions, steps } = this.#recording;
    for (let n = this.#memos.length; n < positions.length; n++) {
      this.#memos.push(this.renderer.prepare?.(positions[n], this.#memos[n - 1], steps[n - 1]));
    }
  }

  /** Takes out of a step what only its bots' authors may see. @type {(step: Step) => Step} */
  #forAudience(step) {
    const decisions = step.decisions.map((decision) => {
      if (!decision) return undefined;
      const { seat, action, rejected, thinkMs, timeMs } = decision;
      const forfeit = decision.forfeit && { status: decision.forfeit.status, reason: decision.forfeit.status };
      return { seat, action: this.privateActions ? undefined : action, rejected, thinkMs, timeMs, forfeit };
    });
    return { ...step, decisions };
  }

  /** @type {(time: number, size: { width: number, height: number }, settings: Settings, selected: string | undefined) => void} */
  paint(time, { width, height }, { options, projector, follow, hiddenDrawings }, selected) {
    this.prepare();
    const number = Math.floor(time);
    /** @type {(n: number) => Step} */
    const stepAt = (n) => (projector ? this.#forAudience(this.#recording.stepAt(n)) : this.#recording.stepAt(n));
    const step = stepAt(number);
    /** @type {Scene} */
    const scene = {
      ...step,
      t: time - number,
      beforeMemo: this.#memos[number],
      afterMemo: this.#memos[Math.min(number + 1, this.#memos.length - 1)],
      // A step yet to come would give the match away.
      earlier: (back) => (back === 0 ? step : back > 0 && back <= number ? stepAt(number - back) : undefined),
      ...{ width, height, options, selected, projector },
    };
    const { renderer } = this;
    const layout = renderer.layout(scene);
    const viewpoint = renderer.viewpoint?.(scene);
    // The camera would point out what one seat cannot see.
    const follows = projector && follow && viewpoint === undefined;
    const view = this.camera.view(layout, follows ? this.director.shotAt(time) : undefined);
    const { viewport } = view;
    this.shown = { scene, layout, view, viewpoint };
    this.#things = undefined;

    const ctx = this.#clear(width, height, view);
    const snap = (/** @type {number} */ length) => Math.round(length * pixelRatio()) / pixelRatio();
    this.#apart(() => renderer.backdrop?.(ctx, scene, view));
    this.#apart(() => {
      ctx.beginPath();
      // A clip that splits pixels doubles the cost of all that is drawn through it.
      const [left, top] = [viewport.x, viewport.y].map(snap);
      ctx.rect(left, top, snap(viewport.x + viewport.width) - left, snap(viewport.y + viewport.height) - top);
      ctx.clip();
      this.#apart(() => renderer.draw(ctx, scene, view));
      for (const decision of viewpoint === undefined ? scene.decisions : [scene.decisions[viewpoint]]) {
        if (decision && !hiddenDrawings.has(decision.seat)) paintDrawing(ctx, view, decision.seat, decision.draw);
      }
      if (selected !== undefined) this.#ring(this.find(selected), view);
    });
    this.#apart(() => renderer.overlay?.(ctx, scene, view));
  }

  /** @type {(width: number, height: number, view: View) => CanvasRenderingContext2D} */
  #clear(width, height, view) {
    const ctx = this.#ctx;
    const ratio = pixelRatio();
    const size = { width: Math.round(width * ratio), height: Math.round(height * ratio) };
    if (ctx.canvas.width !== size.width || ctx.canvas.height !== size.height) {
      Object.assign(ctx.canvas, size);
      // Stretching by a fraction of a pixel would blur and resample every frame.
      Object.assign(ctx.canvas.style, { width: `${size.width / ratio}px`, height: `${size.height / ratio}px` });
    }
    ctx.setTransform(ratio, 0, 0, ratio, 0, 0);
    ctx.fillStyle = look.theme.stage;
    ctx.fillRect(0, 0, width + 1, height + 1);
    this.pictures.aim(width, height, ratio, `${view.matrix} ${Object.values(view.viewport)}`);
    return ctx;
  }

  /** @param {() => void} paint */
  #apart(paint) {
    this.#ctx.save();
    paint();
    this.#ctx.restore();
  }

  /** @type {(thing: Thing | undefined, view: View) => void} */
  #ring(thing, view) {
    if (!thing || thing.rect) return;
    const ctx = this.#ctx;
    const { x, y, radius } = discOf(thing, view);
    ctx.beginPath();
    ctx.arc(x, y, radius + 4, 0, 2 * Math.PI);
    ctx.lineWidth = 4.5;
    ctx.strokeStyle = "#000000a0";
    ctx.stroke();
    ctx.lineWidth = 2;
    ctx.strokeStyle = "#ffffff";
    ctx.stroke();
  }

  /** What can be pointed at in the last painting, topmost last. */
  get things() {
    this.#things ??= (this.shown && this.renderer.things?.(this.shown.scene, this.shown.view)) ?? [];
    return this.#things;
  }

  /** @param {string} key */
  find(key) {
    return this.things.find((thing) => thing.key === key);
  }

  /** Lists what is at a point of the stage, topmost first. @type {(point: Point) => Thing[]} */
  thingsAt(point) {
    const view = this.shown?.view;
    if (!view) return [];
    const onBoard = contains(view.viewport, point);
    const hit = this.things.filter((thing) => {
      if (thing.rect) return contains(thing.rect, point);
      const { x, y, radius } = discOf(thing, view);
      return onBoard && Math.hypot(x - point.x, y - point.y) <= radius;
    });
    return hit.reverse();
  }

  /** Gives the board's coordinates of a point of the stage. @type {(point: Point) => Point | undefined} */
  boardAt(point) {
    if (!this.shown || !contains(this.shown.view.viewport, point)) return undefined;
    const { x, y } = this.shown.view.toBoard(point.x, point.y);
    const fineness = this.shown.layout.grid ? 1 : 10;
    return { x: Math.round(x * fineness) / fineness + 0, y: Math.round(y * fineness) / fineness + 0 };
  }

  /** @type {(place: Point) => Description | undefined} */
  ground({ x, y }) {
    return this.shown && this.renderer.ground?.(x, y, this.shown.scene);
  }
}

/** @type {(thing: Thing, view: View) => Point & { radius: number }} */
export const discOf = ({ x = 0, y = 0, radius = 0.5 }, view) => ({
  ...view.toStage(x, y),
  radius: Math.max(radius * view.scale, easyRadius),
});
