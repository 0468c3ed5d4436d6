/** @import { Context, Kit } from "./contract.d.ts" */

const largestSprite = 1024;
const mostSpritePixels = 24e6;

/** @type {(canvas: HTMLCanvasElement) => Context} */
export const contextOf = (canvas) => /** @type {Context} */ (canvas.getContext("2d"));

/** The caches behind the kit's sprites and layers. */
export class Pictures {
  /** @type {Map<number, Map<string, HTMLCanvasElement>>} */
  #sprites = new Map();
  #spritePixels = 0;
  /** @type {Map<string, { canvas: HTMLCanvasElement, stamp: string }>} */
  #layers = new Map();
  #stage = { width: 1, height: 1, ratio: 1, view: "" };

  /** Says what the next drawing is of. @type {(width: number, height: number, ratio: number, view: string) => void} */
  aim(width, height, ratio, view) {
    this.#stage = { width, height, ratio, view };
  }

  clear() {
    this.#sprites.clear();
    this.#spritePixels = 0;
    this.#layers.clear();
  }

  /** @type {Kit["sprite"]} */
  sprite = (ctx, key, x, y, size, paint) => {
    if (!(size > 0)) return;
    // Sizes go up by quarter octaves, so that zooming and growing repaint seldom.
    const octaves = Math.ceil(4 * Math.log2(Math.max(size * this.#stage.ratio, 8))) / 4;
    const pixels = Math.min(Math.ceil(2 ** octaves), largestSprite);
    const canvas = this.#sprites.get(pixels)?.get(key) ?? this.#paintSprite(key, pixels, paint);
    ctx.drawImage(canvas, x - size / 2, y - size / 2, size, size);
  };

  /** @type {(key: string, pixels: number, paint: (ctx: Context) => void) => HTMLCanvasElement} */
  #paintSprite(key, pixels, paint) {
    if (this.#spritePixels > mostSpritePixels) {
      this.#sprites.clear();
      this.#spritePixels = 0;
    }
    const canvas = Object.assign(document.createElement("canvas"), { width: pixels, height: pixels });
    const ctx = contextOf(canvas);
    ctx.setTransform(pixels / 2, 0, 0, pixels / 2, pixels / 2, pixels / 2);
    paint(ctx);
    this.#spritePixels += pixels * pixels;
    this.#sprites.set(pixels, (this.#sprites.get(pixels) ?? new Map()).set(key, canvas));
    return canvas;
  }

  /** @type {Kit["layer"]} */
  layer = (ctx, name, version, paint) => {
    const { width, height, ratio, view } = this.#stage;
    const layer = this.#layers.get(name) ?? { canvas: document.createElement("canvas"), stamp: "" };
    const stamp = `${width} ${height} ${ratio} ${view} ${version}`;
    if (layer.stamp !== stamp) {
      layer.canvas.width = Math.round(width * ratio);
      layer.canvas.height = Math.round(height * ratio);
      const own = contextOf(layer.canvas);
      own.scale(ratio, ratio);
      paint(own);
      layer.stamp = stamp;
      this.#layers.set(name, layer);
    }
    ctx.drawImage(layer.canvas, 0, 0, layer.canvas.width / ratio, layer.canvas.height / ratio);
  };
}
