// The page at which a person plays one seat.

/** @import { Controls, Kit, Renderer, RendererModule } from "./contract.d.ts" */
/** @import { Schema } from "./hand-form.js" */
/** @import { Snapshot, Status } from "./hand-link.js" */
/** @import { Config } from "./viewer.js" */
import { byId, messageOf, setText } from "./dom.js";
import { mountBoard, withControls } from "./hand-board.js";
import { mountForm } from "./hand-form.js";
import { mountHelpers } from "./hand-helpers.js";
import { Link } from "./hand-link.js";
import { mountPanel } from "./hand-panel.js";
import { Seat } from "./hand-seat.js";
import { Recording } from "./recording.js";
import { mountClosing, mountNews, mountScoreboard } from "./scoreboard.js";
import { Stage } from "./stage.js";
import { Viewer } from "./viewer.js";

/**
 * @typedef {Config & { game: string, preset: string, rules: unknown, players: string[], seat: number,
 *   house: { name: string, summary: string }[], action: Schema, notes?: string[] }} SeatConfig
 */

/** Standing orders play at this many times the game's natural speed. */
const hurry = 3;
/** With more steps than this to show, the board jumps to the latest. */
const maxBacklog = 12;

/** @type {SeatConfig} */
const config = JSON.parse(byId("config").textContent ?? "");
const viewer = new Viewer(config);
const { recording, playback } = viewer;
const { game, preset, rules, players } = config;
// The seed would give away what the game hides, so the page is not told it.
const setup = { game, preset, rules, players, gameVersion: 0, seed: 0, clock: {} };
recording.setup = setup;

/** @type {Controls} */
let controls = {};
/** @type {RendererModule | undefined} */
let module;
/** @type {Seat} */
let seat;

/** Makes a stage that has seen no position, with the game's controls on it. */
function newStage() {
  const source = module;
  if (!source) return;
  /** @type {(_: unknown, kit: Kit) => Renderer} */
  const create = (_, kit) => {
    const renderer = source.create({ rules, preset, players }, kit);
    controls = source.controls?.({ rules, preset, players, seat: config.seat }, kit, renderer) ?? {};
    return withControls({ ...renderer, ...controls.renderer }, () => seat);
  };
  const stage = new Stage(/** @type {HTMLCanvasElement} */ (byId("board")), recording, { ...source, create });
  if (viewer.stage) stage.camera = viewer.stage.camera;
  viewer.stage = stage;
  playback.stepsPerSecond = stage.renderer.stepsPerSecond || playback.stepsPerSecond;
  for (const { key, initial } of stage.renderer.options ?? []) viewer.settings.options[key] = initial;
  Object.assign(viewer.settings.options, controls.options);
  if (seat) seat.controls = controls;
}

/** Adds a snapshot to the recording, as a position if one can be made of it. @param {Snapshot} snapshot */
function record({ view, action, position: implied, scores, events }) {
  const earlier = recording.positions.at(-1);
  const made = viewer.guard(() => {
    const last = earlier === undefined ? undefined : { position: earlier, action };
    return viewer.stage && controls.picture?.(view, last, implied);
  });
  if (!made && !implied) viewer.stage = undefined;
  document.body.classList.toggle("no-scores", !(made?.scores ?? scores));
  recording.add({
    type: earlier === undefined ? "start" : "step",
    setup,
    seats: action === undefined ? [] : [{ seat: config.seat, action, thinkMs: 0, timeMs: 0 }],
    state: viewer.stage ? (made?.position ?? implied) : view,
    scores: made?.scores ?? scores,
    events: made?.events ?? events,
  });
}

/** @type {unknown} */
let latestView;

/** @param {Status} status */
function receive(status) {
  if (status.reset && recording.positions.length > 0) {
    Object.assign(recording, new Recording(), { setup });
    if (viewer.stage) viewer.guard(newStage);
  }
  for (const snapshot of status.snapshots) record(snapshot);
  latestView = status.snapshots.at(-1)?.view ?? latestView;
  recording.forfeits = status.forfeits.map((forfeit) => (forfeit ? -1 : undefined));
  if (status.result) {
    recording.add(status.result);
    recording.complete = true;
    recording.scores[recording.steps.length] = status.result.players.map(({ score }) => score);
    document.body.classList.remove("no-scores");
  }
  if (status.failure) viewer.warn(`The match has stopped: ${status.failure}`);
  const last = recording.steps.length;
  const still = status.reset || !viewer.stage || matchMedia("(prefers-reduced-motion)").matches;
  if (still || last - playback.time > maxBacklog) playback.seek(last);
  playback.playing = true;
  seat.update(status, { view: latestView, position: recording.positions[last] });
  if (viewer.parts.length === 0) start();
  viewer.invalidate();
}

/** Standing orders wait for the board, so that the person sees what they do and can stop them. */
function pace() {
  const behind = recording.steps.length - playback.time;
  playback.speed = Math.max(seat.kept.auto ? hurry : 1, behind);
  if (behind < 1) seat.playOn();
}

function start() {
  const shared = [mountScoreboard, mountNews, mountClosing].map((mount) => mount(viewer));
  const own = [mountBoard, mountPanel, mountHelpers, mountForm].map((mount) => mount(seat, config));
  viewer.parts = [pace, ...shared, ...own];
  setText(byId("setup"), `${preset} · you are ${players[config.seat]}`);
  viewer.start();
}

const link = new Link((up) => {
  setText(
    byId("offline"),
    "The connection to bout is lost. While bout runs it keeps the match, and this page will rejoin it.",
  );
  byId("offline").hidden = up;
});
try {
  const address = viewer.game?.renderer;
  module = address ? await import(address) : undefined;
  newStage();
} catch (error) {
  console.error(error);
  viewer.warn(`The game's renderer failed, so this is the bare view: ${messageOf(error)}`);
}
seat = new Seat(viewer, link, config.seat, controls, config.house.at(-1)?.name ?? "");
// For the browser's console, and for tests.
Object.assign(window, { viewer, seat });
link.follow(receive).catch((error) => {
  console.error(error);
  viewer.warn(messageOf(error));
});
