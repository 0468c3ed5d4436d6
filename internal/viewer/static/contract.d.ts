// The contract between the viewer and a game's renderer.js, version 1. It grows only by optional
// members. In every type, P is the game's position, R its rules and M what `prepare` returns.

/** What a renderer.js exports. It may import, by relative path, the .js files of a renderer/ folder beside it. */
export interface RendererModule {
  contract: 1;
  create(match: Match, kit: Kit): Renderer;
  /** Adds controls for a person who plays a seat. Without them, the person gets a form for the action. */
  controls?(match: Seated, kit: Kit, renderer: Renderer): Controls;
}

/** What is fixed for a whole match. */
export interface Match<R = any> {
  rules: R;
  preset: string;
  /** The bots' names, by seat. */
  players: string[];
}

/** Draws one match. What it draws depends on the scene alone, since scenes come in any order. */
export interface Renderer<P = any, M = any> {
  /** The natural speed. */
  stepsPerSecond: number;
  /** Controls that the viewer offers and keeps in the address. Their values are in `scene.options`. */
  options?: Option[];
  /**
   * Derives what needs history, such as trails or explored tiles. It is called once for each position,
   * in order; for the opening, `earlier` and `step` are undefined. It must not change `earlier`.
   */
  prepare?(position: P, earlier: M | undefined, step: Step<P> | undefined): M;
  /** Places the board on the stage. It is called before each drawing, so it may follow the action. */
  layout(scene: Scene<P, M>): Layout;
  /** Paints behind the board, over the whole stage. */
  backdrop?(ctx: Context, scene: Scene<P, M>, view: View): void;
  /** Paints the board, clipped to the viewport. */
  draw(ctx: Context, scene: Scene<P, M>, view: View): void;
  /** Paints panels over the whole stage, after the board and the bots' drawings. */
  overlay?(ctx: Context, scene: Scene<P, M>, view: View): void;
  /** Lists what can be pointed at, where it is in this scene. Later things lie on top. */
  things?(scene: Scene<P, M>, view: View): Thing[];
  /** Describes the ground at a board point, which on a grid is a tile's centre. */
  ground?(x: number, y: number, scene: Scene<P, M>): Description | undefined;
  /** Words the moment in the game's terms, as in "Round 2 · turn 17". */
  caption?(scene: Scene<P, M>): string;
  /** Words a score, as in "$412.50". */
  formatScore?(score: number): string;
  /** Words an event so that it reads on from its seat's name, as in "sells 3 crops for $40", or for no seat, stands alone. */
  describe?(event: GameEvent, step: Step<P>): string | undefined;
  /** Lists the parts of the board that an audience should see during a step. The projector's camera follows them. */
  focus?(step: Step<P>): Rect[];
  /**
   * Reports whether the projector may hurry through a step. It never does
   * when a score changes, or at a headline or a forfeit.
   */
  quiet?(step: Step<P>): boolean;
  /** Gives the seat whose knowledge alone a scene shows, if any. The viewer then hides the others' drawings, decisions and events. */
  viewpoint?(scene: Scene<P, M>): number | undefined;
}

/** Arrives in stage pixels (CSS pixels from the top left), and is restored after each call. */
export type Context = CanvasRenderingContext2D;

/** A switch, or with `choices` a menu. */
export interface Option {
  /** Lower-case letters. The address holds it as `option.KEY`. */
  key: string;
  label: string;
  choices?: { value: string; label: string }[];
  /** A choice's value, or a switch's state. */
  initial: string | boolean;
}

/** One step: the bots saw `before` and made their `decisions`; then `events` led to `after`. */
export interface Step<P = any> {
  /** Counts from 0. */
  number: number;
  before: P;
  after: P;
  events: GameEvent[];
  /** By seat, and undefined for a seat that was not asked. */
  decisions: (Decision | undefined)[];
}

export interface GameEvent<D = any> {
  type: string;
  /** -1 for nobody. */
  seat: number;
  headline?: string;
  data: D;
}

export interface Decision<A = any> {
  seat: number;
  /** Absent for a pass. It may hold orders that were ignored, and a redacted one lacks private fields. */
  action?: A;
  errors?: string[];
  rejected?: number;
  thinkMs: number;
  timeMs: number;
  log?: string;
  draw?: unknown;
  metrics?: Record<string, number>;
  forfeit?: { status: string; reason: string; detail?: string; lastLine?: string };
}

/** A moment within a step. After the last step, `after` is `before` and there are no events or decisions. */
export interface Scene<P = any, M = any> extends Step<P> {
  /** How far the step has gone: 0 <= t < 1. A paused viewer rests at 0, which shows `before` exactly. */
  t: number;
  /** What `prepare` returned for each of the two positions. */
  beforeMemo: M;
  afterMemo: M;
  /** Returns the step that came `back` steps before this one, or for 0 this one, for effects that linger. */
  earlier(back: number): Step<P> | undefined;
  /** The stage's size. */
  width: number;
  height: number;
  options: Record<string, string | boolean>;
  /** The key of the thing that is pinned, or else pointed at. */
  selected: string | undefined;
  /**
   * True before an audience: prefer large type and few details. Decisions then have no logs, drawings, errors
   * or metrics, and in a game whose actions have private fields, no actions.
   */
  projector: boolean;
}

export interface Point {
  x: number;
  y: number;
}

export interface Rect extends Point {
  width: number;
  height: number;
}

/** Maps a board point to the stage: (a x + c y + e, b x + d y + f). It scales both axes alike. */
export type Matrix = [a: number, b: number, c: number, d: number, e: number, f: number];

export interface Layout {
  /** The part of the stage that shows the board, and in which it zooms and pans. */
  viewport: Rect;
  /** The mapping before zoom and pan. `kit.fit` makes one. */
  matrix: Matrix;
  /** True if whole numbers are tiles' centres. */
  grid?: boolean;
}

/** The layout with the user's zoom and pan. */
export interface View {
  viewport: Rect;
  matrix: Matrix;
  /** Stage pixels to one board unit. */
  scale: number;
  /** The part of the board's plane that the viewport shows. */
  visible: Rect;
  toStage(x: number, y: number): Point;
  toBoard(x: number, y: number): Point;
}

export interface Description {
  title: string;
  seat?: number;
  /** Shown as a table. Values may be any JSON. */
  fields: object;
}

/** Something to point at: either a disc on the board, or a `rect` of the stage. */
export interface Thing extends Description {
  /** The same from step to step, so that a pinned thing is followed. */
  key: string;
  x?: number;
  y?: number;
  /** In board units; 0.5 if absent. */
  radius?: number;
  rect?: Rect;
}

/** Colours are "#rrggbb". */
export interface Theme {
  dark: boolean;
  /** What the stage is filled with before each drawing. */
  stage: string;
  panel: string;
  line: string;
  text: string;
  muted: string;
  good: string;
  bad: string;
  gold: string;
}

export interface TextStyle {
  /** In pixels; 13 if absent. */
  size?: number;
  bold?: boolean;
  color?: string;
  align?: "left" | "center" | "right";
  /** An outline's colour, to stand out from a busy ground. */
  halo?: string;
  /** Longer text ends in an ellipsis. */
  maxWidth?: number;
  /** Text that is longer than `maxWidth` shrinks, as far as this size, before it is cut. It suits names. */
  minSize?: number;
}

/** Paints SVG path data, such as "M0 0L40 20z", with round ends and corners. */
export interface Pen {
  /** The sketch's own context, for all else. */
  ctx: Context;
  /** Fills a path, with an outline around it. `outlineWidth` overrides the sketch's, and 0 leaves none. */
  shape(path: string, color: string, outlineWidth?: number): void;
  stroke(path: string, color: string, width: number): void;
  /** Returns the path of an ellipse with these radii, or given one radius, of a circle. */
  oval(x: number, y: number, across: number, down?: number): string;
}

/** What the viewer lends to a renderer. Lengths are in stage pixels. */
export interface Kit {
  /** The theme in force. Read it as you draw: it changes. */
  readonly theme: Theme;
  /** A seat's colour in this theme, from a palette for colour-blind viewers. */
  seatColor(seat: number): string;
  /** Begins a path with a seat's shape: circle, diamond, triangle, square, and so on. */
  seatPath(ctx: Context, seat: number, x: number, y: number, radius: number): void;
  /** Paints that shape in that colour, with an outline. */
  badge(ctx: Context, seat: number, x: number, y: number, radius: number): void;

  /**
   * Centres a rectangle of the board in a viewport, as large as fits. `flipY` makes +y point up.
   * `transpose` sends +y to the right and +x down, for a tall board on a wide stage.
   */
  fit(board: Rect, viewport: Rect, how?: { flipY?: boolean; transpose?: boolean }): Matrix;

  /** Paints one line, centred vertically on y, and returns its width. */
  text(ctx: Context, text: string, x: number, y: number, style?: TextStyle): number;
  /** Paints a speech bubble of up to three lines that points at x, y and stays within `bounds`. */
  bubble(ctx: Context, text: string, x: number, y: number, bounds: Rect, style?: TextStyle & { seat?: number }): void;
  /** Paints a card, edged with a seat's colour if one is given. */
  panel(ctx: Context, rect: Rect, seat?: number): void;
  /** Paints a bar that is filled from the left by a fraction from 0 to 1. */
  gauge(ctx: Context, rect: Rect, fraction: number, color: string): void;
  /** Runs `paint` at an opacity, or not at all if that is 0 or less. */
  faded(ctx: Context, opacity: number, paint: () => void): void;

  /**
   * Stamps a cached square picture, `size` wide and centred on x, y. `paint` draws it from -1 to 1 on
   * both axes, and runs again only for a new key, theme or size. The key names all that it uses.
   * Unless the context is turned or scaled, it lands on whole pixels, which is quickest.
   */
  sprite(ctx: Context, key: string, x: number, y: number, size: number, paint: (ctx: Context) => void): void;
  /** Stamps a sprite that `paint` draws with a pen, from -100 to 100 on both axes. Sprites and sketches share keys. */
  sketch(
    ctx: Context,
    key: string,
    x: number,
    y: number,
    size: number,
    outline: { color: string; width: number },
    paint: (pen: Pen) => void,
  ): void;
  /**
   * Stamps a cached picture of a part of the stage, such as a panel. `paint` draws in stage pixels, and
   * runs again only when `version`, `rect` or the theme changes. One is kept for each name.
   */
  picture(ctx: Context, name: string, version: string | number, rect: Rect, paint: (ctx: Context) => void): void;
  /**
   * Stamps a cached, opaque picture of the whole stage, for terrain. `paint` draws in stage pixels over
   * the theme's `stage`, and runs again only when `version`, the view, the stage's size or the theme
   * changes. Use three names at most.
   */
  layer(ctx: Context, name: string, version: string | number, paint: (ctx: Context) => void): void;

  lerp(from: number, to: number, t: number): number;
  clamp(value: number, least: number, most: number): number;
  /** Eases 0 to 1 in and out. */
  ease(t: number): number;
  /** How far t is through the part of a step between `from` and `to`, held within 0 to 1. */
  phase(t: number, from: number, to: number): number;
  /** A number from 0 up to 1 that is fixed by up to three integers. Use it for Math.random. */
  noise(a: number, b?: number, c?: number): number;
  /** Blends two "#rrggbb" colours into a third. */
  mix(from: string, to: string, t: number): string;
  /** Gives a "#rrggbb" colour an opacity from 0 to 1. */
  alpha(color: string, opacity: number): string;
}

// Playing by hand. V is a seat's view, S the controls' plan and A the action.

/** What is fixed for a person who plays a match. `rules` holds only those that bots are shown. */
export interface Seated<R = any> extends Match<R> {
  seat: number;
}

/** Lets a person play. Every member is optional, and the form for the action is always there too. */
export interface Controls<V = any, S = any, A = any, P = any> {
  /** The first `turn.plan`. */
  plan?: S;
  /**
   * Makes something for the renderer to draw from a view, which is all that the page is sent. A game
   * with `FromView` needs none. `earlier` is the last picture, with what the seat has played since.
   */
  picture?(view: V, earlier: { position: P; action: A | undefined } | undefined, implied: P | undefined): Picture<P>;
  /** Stands in for members of the renderer while a person plays. */
  renderer?: Partial<Renderer<P>>;
  /** Values for the renderer's options. */
  options?: Record<string, string | boolean>;

  /** Runs once as each of the seat's steps begins. */
  begin?(turn: Turn<V, S, A, P>): void;
  /**
   * Carries out standing orders. After a step in which `send` was told to keep going, this returns the
   * next action, or undefined to ask the person.
   */
  standing?(turn: Turn<V, S, A, P>): A | undefined;
  /** Lists the buttons and sliders to show. It is called again after every change. */
  panel?(turn: Turn<V, S, A, P>): Group[];

  /** Returns the position as the orders drafted so far leave it, to be drawn in its place. */
  preview?(turn: Turn<V, S, A, P>): P;
  /** Paints ranges, paths and the hint over the board. */
  draw?(ctx: Context, turn: Turn<V, S, A, P>, view: View): void;
  /** Names a point to keep in sight. A small screen zooms in until `size` board units can be tapped. */
  focus?(turn: Turn<V, S, A, P>): (Point & { size: number }) | undefined;

  /** Says what a tap at `turn.pointer`, or the drag under way, would do. */
  outlook?(turn: Turn<V, S, A, P>): string | undefined;
  /** Takes a click, a touch, or Enter at the keyboard's cursor. On a grid, `at` is a tile's centre. */
  tap?(turn: Turn<V, S, A, P>, at: Point): void;
  /** Reports whether a drag from here is an order. If not, it pans the board. */
  grabs?(turn: Turn<V, S, A, P>, at: Point): boolean;
  /** Takes the end of such a drag, with the points that it passed. */
  drop?(turn: Turn<V, S, A, P>, path: Point[]): void;
  /** Words a house bot's hint, a line for each order. */
  describe?(turn: Turn<V, S, A, P>, action: A): string[];
}

export interface Picture<P = any> {
  position: P;
  /** By seat, if the view tells them. */
  scores?: number[];
  /** What the views show to have happened since the last picture. */
  events?: GameEvent[];
}

/** A step that waits for the person. */
export interface Turn<V = any, S = any, A = any, P = any> {
  view: V;
  /** The picture of that view. */
  position: P;
  /** The view at the seat's last step. */
  earlier: V | undefined;
  /** The controls' own state, to change freely. Keep it plain JSON: a reload and an undo bring it back. */
  plan: S;
  /** Where the mouse or the keyboard's cursor is. */
  pointer: Point | undefined;
  /** The points of the drag under way. */
  path: Point[] | undefined;
  /** What a house bot would play, while the person is shown it. */
  hint: A | undefined;
  /** Plays the step. With `keepGoing`, `standing` plays the steps that follow. */
  send(action: A, how?: { keepGoing?: boolean }): void;
  /** Shows a short message, such as why a tap does nothing. */
  say(message: string): void;
}

/** A part of the panel. */
export interface Group {
  title?: string;
  text?: string;
  controls?: (Button | Slider)[];
  /** How many controls share a row; 2 if absent. */
  columns?: number;
}

export interface Button {
  label: string;
  /** A second, smaller line. */
  detail?: string;
  /** Drawn as by `kit.sketch`. It must be the same whenever the label is. */
  icon?: (pen: Pen) => void;
  /** A KeyboardEvent's `key`, such as "b", " " or "ArrowUp". The viewer keeps h, z, +, - and Escape. */
  key?: string;
  primary?: boolean;
  pressed?: boolean;
  /** Why it cannot be used now. The person is told on trying. */
  refusal?: string;
  run(): void;
}

export interface Slider {
  label: string;
  least: number;
  most: number;
  value: number;
  set(value: number): void;
}
