/** @import { Context, Kit, Rect } from "./contract.d.ts" */
import { look } from "./theme.js";

const maxSpriteSize = 1024;
const maxSpritePixels = 24e6;
const maxSizes = 4000;

/** @type {(canvas: HTMLCanvasElement) => Context} */
export const contextOf = (canvas) => /** @type {Context} */ (canvas.getContext("2d"));

/**
 * The caches behind the kit's sprites, pictures and layers. Without a graphics card, copying a picture
 * pixel for pixel is several times quicker than scaling or shifting it by a fraction.
 */
export class Pictures {
  /** By their width in pixels, then by key. @type {Map<number, Map<string, HTMLCanvasElement>>} */
  #sprites = new Map();
  #spritePixels = 0;
  /** The drawing in which each size of sprite was first asked for. @type {Map<number, number>} */
  #sizes = new Map();
  #drawing = 0;
  /** @type {Map<string, { canvas: HTMLCanvasElement, edition: string }>} */
  #pictures = new Map();
  #stage = { width: 1, height: 1, ratio: 1, view: "" };

  /** Says what the next drawing is of. @type {(width: number, height: number, ratio: number, view: string) => void} */
  aim(width, height, ratio, view) {
    this.#stage = { width, height, ratio, view };
    this.#drawing++;
    if (this.#sizes.size > maxSizes) this.#sizes.clear();
  }

  clear() {
    this.#sprites.clear();
    this.#spritePixels = 0;
    this.#pictures.clear();
  }

  /** @type {Kit["sprite"]} */
  sprite = (ctx, key, x, y, size, paint) => {
    if (!(size > 0)) return;
    const { ratio } = this.#stage;
    const exact = Math.max(Math.round(size * ratio), 1);
    const { a, b, c, d, e, f } = ctx.getTransform();
    const upright = b === 0 && c === 0 && Math.abs(Math.abs(a) - ratio) + Math.abs(d - ratio) < 1e-6;
    // A size that keeps changing goes up by quarter octaves, so that zooming and growing repaint seldom.
    const rough = Math.ceil(2 ** (Math.ceil(4 * Math.log2(Math.max(size * ratio, 8))) / 4));
    const pixels = Math.min(upright && this.#lasts(size) ? exact : rough, maxSpriteSize);
    const canvas = this.#sprites.get(pixels)?.get(key) ?? this.#paintSprite(key, pixels, paint);
    if (!upright) return ctx.drawImage(canvas, x - size / 2, y - size / 2, size, size);
    const side = exact / ratio;
    const left = (Math.round(a * (x - side / 2) + e) - e) / a;
    const top = (Math.round(d * (y - side / 2) + f) - f) / d;
    ctx.drawImage(canvas, left, top, side, side);
  };

  /** Tells whether a size has outlasted a drawing. The opening's are taken on trust. @param {number} size */
  #lasts(size) {
    if (!this.#sizes.has(size)) this.#sizes.set(size, this.#drawing);
    return this.#sizes.get(size) !== this.#drawing || this.#drawing === 1;
  }

  /** @type {(key: string, pixels: number, paint: (ctx: Context) => void) => HTMLCanvasElement} */
  #paintSprite(key, pixels, paint) {
    if (this.#spritePixels > maxSpritePixels) {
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

  /** @type {Kit["picture"]} */
  picture = (ctx, name, version, rect, paint) => this.#stamp(ctx, `picture ${name}`, version, rect, paint, true);

  /** @type {Kit["layer"]} */
  layer = (ctx, name, version, paint) => {
    const { width, height, view } = this.#stage;
    const grounded = (/** @type {Context} */ own) => {
      own.fillStyle = look.theme.stage;
      own.fillRect(0, 0, width + 1, height + 1);
      paint(own);
    };
    // An opaque picture is copied, where any other has to be blended.
    this.#stamp(ctx, `layer ${name}`, `${view} ${version}`, { x: 0, y: 0, width, height }, grounded, false);
  };

  /** @type {(ctx: Context, name: string, version: string | number, rect: Rect, paint: (ctx: Context) => void, alpha: boolean) => void} */
  #stamp(ctx, name, version, rect, paint, alpha) {
    const { ratio } = this.#stage;
    const [left, top] = [Math.floor(rect.x * ratio), Math.floor(rect.y * ratio)];
    const width = Math.ceil((rect.x + rect.width) * ratio) - left;
    const height = Math.ceil((rect.y + rect.height) * ratio) - top;
    if (!(width > 0 && height > 0)) return;
    const picture = this.#pictures.get(name) ?? { canvas: document.createElement("canvas"), edition: "" };
    const edition = `${left} ${top} ${width} ${height} ${ratio} ${version}`;
    if (picture.edition !== edition) {
      const { canvas } = picture;
      const own = /** @type {Context} */ (canvas.getContext("2d", { alpha }));
      if (canvas.width === width && canvas.height === height) own.reset();
      else Object.assign(canvas, { width, height });
      own.setTransform(ratio, 0, 0, ratio, -left, -top);
      paint(own);
      this.#pictures.set(name, { canvas, edition });
    }
    ctx.drawImage(picture.canvas, left / ratio, top / ratio, width / ratio, height / ratio);
  }
}
