// Draws a match in the viewer. A scene is a moment t, from 0 to 1, on the way from one position to the next.

/** @import { Context, Controls, Kit, Match, Renderer, Scene, Seated } from "../../../../../viewer/static/contract.d.ts" */
/** @typedef {{ width: number, height: number, turns: number, splash: number }} Rules */
/** @typedef {{ x: number, y: number }} Tile */
/**
 * @typedef {object} Position
 * @property {number} turn
 * @property {number[][]} floor
 * @property {(Tile & { soaked: number })[]} painters
 * @property {number[]} carrying
 * @property {Tile[]} crates
 * @property {(Tile & { seat: number, fuse: number })[]} balloons
 */

export const contract = 1;

/** @type {(match: Match<Rules>, kit: Kit) => Renderer<Position>} */
export function create({ rules, players }, kit) {
  const board = { x: -1, y: -1, width: rules.width + 1, height: rules.height + 1 };
  const tiles = Array.from({ length: rules.width * rules.height }, (_, n) => ({
    x: n % rules.width,
    y: Math.floor(n / rules.width),
  }));

  /** @param {Scene<Position>} scene */
  const painters = ({ before, after, t }) =>
    before.painters.map(({ x, y, soaked }, seat) => {
      const [to, far] = [after.painters[seat], kit.ease(t)];
      return { x: kit.lerp(x, to.x, far), y: kit.lerp(y, to.y, far), soaked, seat, carrying: before.carrying[seat] };
    });

  /** @type {(ctx: Context, color: string, x: number, y: number, size: number, round?: number) => void} */
  function blob(ctx, color, x, y, size, round = 0.5) {
    ctx.fillStyle = color;
    ctx.beginPath();
    ctx.roundRect(x - size / 2, y - size / 2, size, size, size * round);
    ctx.fill();
  }

  /**
   * Each tile bears its seat's shape too, for those who cannot tell the colours apart.
   * @type {(ctx: Context, seat: number, x: number, y: number, size: number) => void}
   */
  function paint(ctx, seat, x, y, size) {
    const color = kit.mix(kit.seatColor(seat), kit.theme.panel, 0.35 + 0.1 * kit.noise(x, y));
    blob(ctx, color, x, y, 0.94 * size, kit.lerp(0.5, 0.18, size));
    kit.seatPath(ctx, seat, x, y, 0.1 * size);
    ctx.fillStyle = kit.alpha(kit.theme.panel, 0.3);
    ctx.fill();
  }

  /** @type {(ctx: Context, floor: number[][]) => void} */
  function drawFloor(ctx, floor) {
    ctx.fillStyle = kit.theme.panel;
    ctx.beginPath();
    ctx.roundRect(-0.7, -0.7, rules.width + 0.4, rules.height + 0.4, 0.35);
    ctx.fill();
    for (const { x, y } of tiles) {
      if (floor[y][x] < 0) blob(ctx, kit.alpha(kit.theme.line, 0.45), x, y, 0.94, 0.18);
      else paint(ctx, floor[y][x], x, y, 1);
    }
  }

  /**
   * Drops fly out of a burst, from the middle of its step to the end of the next.
   * @type {(ctx: Context, scene: Scene<Position>) => void}
   */
  function drawBursts(ctx, scene) {
    for (const [back, step] of [scene, scene.earlier(1)].entries()) {
      const age = kit.phase(scene.t + back, 0.4, 2);
      for (const { type, seat, data } of step?.events ?? []) {
        if (type !== "burst" || age === 0) continue;
        for (let drop = 0; drop < 28; drop++) {
          const [angle, luck] = [drop * 2.4, kit.noise(data.x, data.y, drop)];
          const far = (rules.splash + 0.8) * Math.sqrt(age * luck);
          const [x, y] = [data.x + far * Math.cos(angle), data.y + far * Math.sin(angle)];
          blob(ctx, kit.mix(kit.seatColor(seat), "#ffffff", 0.4 * luck), x, y, (1 - age) * (0.9 - 0.5 * luck));
        }
      }
    }
  }

  /** @type {(ctx: Context, balloon: Position["balloons"][0], t: number) => void} */
  function drawBalloon(ctx, { x, y, seat, fuse }, t) {
    const swell = 0.4 / (fuse + 1 - t);
    for (const tile of tiles) {
      const reached = Math.abs(tile.x - x) + Math.abs(tile.y - y) <= rules.splash;
      if (reached) blob(ctx, kit.seatColor(seat), tile.x, tile.y, 0.15 + swell);
    }
    blob(ctx, kit.theme.text, x, y, 0.58 + swell);
    blob(ctx, kit.seatColor(seat), x, y, 0.5 + swell);
  }

  return {
    stepsPerSecond: 5,
    caption: ({ before }) => `Turn ${before.turn} of ${rules.turns}`,
    // A sentence that reads on from the name of the event's player.
    describe: ({ type, data }) => (type === "burst" ? `bursts a balloon at (${data.x}, ${data.y})` : "is soaked"),
    // Painting changes the scores, which a projector never hurries through; nor should it a lit fuse.
    quiet: ({ before, events }) => before.balloons.length + events.length === 0,
    layout({ width, height }) {
      const viewport = { x: 0, y: 0, width, height };
      return { viewport, matrix: kit.fit(board, viewport), grid: true };
    },
    draw(ctx, scene, view) {
      const { before, after, t } = scene;
      // A layer is painted once for each step, and only copied for each frame.
      kit.layer(ctx, "floor", scene.number, (layer) => {
        layer.transform(...view.matrix);
        drawFloor(layer, before.floor);
      });
      // Shapes are drawn in tiles, and then text and badges in pixels.
      ctx.save();
      ctx.transform(...view.matrix);
      for (const { x, y } of tiles.filter(({ x, y }) => after.floor[y][x] !== before.floor[y][x])) {
        paint(ctx, after.floor[y][x], x, y, kit.ease(kit.phase(t, 0.4, 1)));
      }
      for (const { x, y } of before.crates) {
        blob(ctx, kit.theme.stage, x, y, 0.68, 0.2);
        blob(ctx, kit.theme.gold, x, y, 0.58, 0.16);
        blob(ctx, kit.alpha(kit.theme.stage, 0.6), x, y, 0.28);
      }
      for (const balloon of before.balloons) drawBalloon(ctx, balloon, t);
      drawBursts(ctx, scene);
      ctx.restore();

      /** @type {(text: string, x: number, y: number) => void} */
      const label = (text, x, y) => {
        const at = view.toStage(x, y);
        const style = { size: Math.max(9, view.scale * 0.27), bold: true, halo: kit.theme.stage };
        kit.text(ctx, text, at.x, at.y, { ...style, align: "center", maxWidth: view.scale * 3 });
      };
      for (const { x, y, fuse } of before.balloons) label(String(fuse), x, y);
      for (const { x, y, seat, soaked } of painters(scene)) {
        const at = view.toStage(x + (soaked && 0.06 * Math.sin(t * 4 * Math.PI)), y);
        blob(ctx, soaked ? kit.theme.muted : "#ffffff", at.x, at.y, view.scale * 0.92);
        kit.badge(ctx, seat, at.x, at.y, view.scale * 0.26);
        label(soaked ? "soaked!" : players[seat], x, y - 0.68);
      }
    },
    things: (scene) => [
      ...scene.before.crates.map((at) => ({ ...at, key: `crate ${at.x},${at.y}`, title: "Crate", fields: at })),
      ...scene.before.balloons.map((b) => ({ ...b, key: `balloon ${b.x},${b.y}`, title: "Balloon", fields: b })),
      ...painters(scene).map(({ x, y, seat, ...fields }) => ({ x, y, seat, key: `${seat}`, title: "Painter", fields })),
    ],
    ground(x, y, { before }) {
      const seat = before.floor[y]?.[x];
      return seat === undefined ? undefined : { title: "Tile", fields: { x, y, paint: players[seat] ?? "none" } };
    },
  };
}

/** @typedef {Omit<Position, "carrying"> & { carrying: number }} View */
/** @typedef {{ move?: string, drop?: boolean }} Action */
/** @typedef {{ goal?: Tile, drop?: boolean }} Plan */

/**
 * Optional: controls for a person in a seat. Without them, the person gets a form for the action.
 * @type {(match: Seated<Rules>, kit: Kit) => Controls<View, Plan, Action, Position>}
 */
export function controls({ seat }, kit) {
  /** @type {(view: View, to: Tile) => string | undefined} */
  function wayTo({ painters }, to) {
    const { x, y } = painters[seat];
    if (to.x !== x) return to.x > x ? "east" : "west";
    return to.y === y ? undefined : to.y > y ? "south" : "north";
  }
  const keys = { west: "ArrowLeft", north: "ArrowUp", south: "ArrowDown", east: "ArrowRight" };
  return {
    // The page is sent only views, so it is told how to draw one.
    picture: (view) => ({
      position: { ...view, carrying: view.painters.map((_, each) => (each === seat ? view.carrying : 0)) },
      scores: view.painters.map((_, each) => view.floor.flat().filter((paint) => paint === each).length),
    }),
    begin({ plan }) {
      plan.drop = false;
    },
    panel: ({ view, plan, send }) => [
      {
        text: "Click a tile to walk there, or use the arrow keys.",
        controls: [
          ...Object.entries(keys).map(([move, key]) => ({
            label: move,
            key,
            run: () => send({ move, drop: plan.drop }),
          })),
          { label: "Stay", key: " ", run: () => send({ drop: plan.drop }) },
          {
            label: `Drop a balloon (${view.carrying})`,
            key: "b",
            pressed: plan.drop,
            refusal: view.carrying === 0 ? "Walk over a crate to get one." : undefined,
            run: () => Object.assign(plan, { drop: !plan.drop }),
          },
        ],
      },
    ],
    tap({ view, plan, send, say }, at) {
      if (view.floor[at.y]?.[at.x] === undefined) return say("That is off the floor.");
      plan.goal = at;
      send({ move: wayTo(view, at), drop: plan.drop }, { keepGoing: true });
    },
    standing({ view, plan }) {
      const move = plan.goal && wayTo(view, plan.goal);
      return move ? { move } : undefined;
    },
    draw(ctx, { view: { painters } }, view) {
      const at = view.toStage(painters[seat].x, painters[seat].y + 0.72);
      kit.text(ctx, "you", at.x, at.y, { bold: true, align: "center", halo: kit.theme.stage });
    },
  };
}
