/** @import { Description, Point, Rect, Thing } from "./contract.d.ts" */
/** @import { Stage } from "./stage.js" */
/** @import { Viewer } from "./viewer.js" */
import { button, byId, element, fill, seatMark, withAttributes } from "./dom.js";
import { fieldsOf } from "./fields.js";
import { clamp } from "./geometry.js";
import { watchGestures } from "./gestures.js";
import { discOf } from "./stage.js";

const valuesInCard = 160;
const gap = 18;
const margin = 12;

/** @type {(stage: Stage, place: Point) => Description} */
const describeGround = (stage, place) => stage.ground(place) ?? { title: "Position", fields: place };

/**
 * Shows the fields of what is under the pointer, and of what a click has pinned.
 * @type {(viewer: Viewer) => () => void}
 */
export function mountInspector(viewer) {
  /** @type {Point | undefined} */
  let pointer;
  /** @type {Description | undefined} */
  let lastSeen;
  let placedFor = "";
  const unpin = () => {
    viewer.pinned = undefined;
    viewer.invalidate();
  };
  const close = withAttributes(button("quiet.close", unpin, "×"), { "aria-label": "Unpin" });
  const showTip = cardIn(byId("tip"), viewer);
  const showPin = cardIn(byId("pin"), viewer, close);

  watchGestures(byId("board"), viewer, {
    hover(point) {
      pointer = point;
      viewer.invalidate();
    },
    tap(point) {
      // Each further click on a pile picks the next thing down, and then nothing.
      const keys = viewer.guard(() => viewer.stage?.thingsAt(point).map(({ key }) => key)) ?? [];
      const next = keys[keys.indexOf(String(viewer.pinned)) + 1];
      viewer.pinned = next ?? (viewer.pinned === undefined ? viewer.stage?.boardAt(point) : undefined);
      viewer.invalidate();
    },
  });

  /** @param {Stage} stage */
  function updatePin(stage) {
    const { pinned } = viewer;
    if (typeof pinned !== "string") return showPin(pinned && describeGround(stage, pinned));
    const thing = stage.find(pinned);
    lastSeen = thing ?? lastSeen;
    showPin(thing ?? (lastSeen && { ...lastSeen, fields: { status: "not in this position" } }));
  }

  /** Places the pinned card once for each pin, so that it holds still to be read. @param {Stage} stage */
  function placePin(stage) {
    const { pinned, size } = viewer;
    const occasion = JSON.stringify([pinned, size]);
    if (occasion === placedFor) return;
    placedFor = occasion;
    if (pinned !== undefined) placeClear(byId("pin"), stage, pinned, size);
  }

  /** @param {Stage} stage */
  function updateTip(stage) {
    const point = viewer.settings.projector ? undefined : pointer;
    const [thing] = point ? stage.thingsAt(point) : [];
    if (thing?.key !== viewer.hovered) {
      viewer.hovered = thing?.key;
      viewer.invalidate();
    }
    const place = point && stage.boardAt(point);
    const pinned = thing !== undefined && thing.key === viewer.pinned;
    showTip(pinned ? undefined : (thing ?? (place && describeGround(stage, place))));
    byId("board").classList.toggle("pointing", thing !== undefined);
    if (point) placeBeside(byId("tip"), point, viewer.size);
  }

  return () => {
    const { stage } = viewer;
    if (stage) viewer.guard(() => [updatePin(stage), placePin(stage), updateTip(stage)]);
    else for (const show of [showTip, showPin]) show(undefined);
  };
}

/** @type {(card: HTMLElement, viewer: Viewer, close?: HTMLElement) => (what: Description | undefined) => void} */
function cardIn(card, { recording }, close) {
  const [heading, body] = [element("h2"), element("div.body")];
  fill(card, element("header", heading, close), body);
  let shown = "";
  return (what) => {
    card.hidden = !what;
    const content = what && JSON.stringify([what.title, what.seat, what.fields]);
    if (!what || !content || content === shown) return;
    shown = content;
    const owner = recording.players[what.seat ?? -1];
    const owned = owner !== undefined;
    fill(heading, owned && seatMark(what.seat ?? 0), String(what.title), owned && element("small.muted", owner));
    fill(body, fieldsOf(what.fields, valuesInCard));
  };
}

/** @type {(card: HTMLElement, point: Point, stage: { width: number, height: number }) => void} */
function placeBeside(card, point, stage) {
  const { offsetWidth: width, offsetHeight: height } = card;
  const x = point.x + gap + width <= stage.width ? point.x + gap : Math.max(point.x - gap - width, 0);
  const y = clamp(point.y + gap, 0, Math.max(stage.height - height - 8, 0));
  card.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
}

/** @type {(a: Rect, b: Rect) => number} */
const overlap = (a, b) =>
  Math.max(Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x), 0) *
  Math.max(Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y), 0);

/**
 * Puts a card in the corner where it hides least: not what is pinned, then not the game's panels, then few things.
 * @type {(card: HTMLElement, stage: Stage, pinned: string | Point, size: { width: number, height: number }) => void}
 */
function placeClear(card, stage, pinned, size) {
  const view = stage.shown?.view;
  if (!view) return;
  card.style.left = "0";
  const { offsetWidth: width, offsetHeight: height } = card;
  /** @type {Thing[]} */
  const ground = typeof pinned === "string" ? [] : [{ key: "", title: "", fields: {}, ...pinned }];
  const obstacles = [...stage.things, ...ground].map((thing) => {
    const { x, y, radius } = discOf(thing, view);
    const rect = thing.rect ?? { x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius };
    return { rect, weight: thing.key === pinned || ground.includes(thing) ? 1e4 : thing.rect ? 10 : 1 };
  });
  const edges = [{ x: size.width, width: -size.width }, ...stage.things.flatMap((thing) => thing.rect ?? [])];
  const spots = edges
    .flatMap((edge) => [edge.x + edge.width + margin, edge.x - width - margin])
    .map((x) => clamp(x, margin, size.width - width - margin))
    .flatMap((x) => [margin, Math.max(size.height - height - margin, margin)].map((y) => ({ x, y, width, height })));
  const hidden = spots.map((spot) =>
    obstacles.reduce((sum, { rect, weight }) => sum + weight * overlap(spot, rect), 0),
  );
  const { x, y } = spots[hidden.indexOf(Math.min(...hidden))];
  // Its fields change from step to step, so it grows away from the edge that it is on.
  const [top, bottom] = y === margin ? [`${margin}px`, "auto"] : ["auto", `${margin}px`];
  Object.assign(card.style, { left: `${Math.round(x)}px`, top, bottom });
}
