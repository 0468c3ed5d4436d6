// What every game has beside its own controls: whose step it is, notices, hints, a house bot's play and undo.

/** @import { Button, Group } from "./contract.d.ts" */
/** @import { SeatConfig } from "./hand.js" */
/** @import { Seat } from "./hand-seat.js" */
import { byId, element, fill, formatNumber, setText, withAttributes } from "./dom.js";
import { brief } from "./fields.js";
import { mountGroups } from "./hand-panel.js";

/** @type {(seat: Seat, config: SeatConfig) => string} */
function stateOf({ status, kept, due, number }, { players }) {
  if (status?.result || status?.failure) return "The match is over";
  if (status?.house || kept.auto === "house") return `house:${status?.house ?? kept.house} plays for you`;
  if (kept.auto) return "Carrying out your orders";
  const others = status?.waiting.filter((seat) => seat !== number) ?? [];
  if (due) return "Your move";
  return others.length > 0 ? `Waiting for ${others.map((seat) => players[seat]).join(", ")}` : "Playing";
}

/** @type {(seat: Seat, config: SeatConfig, dismissed: { notes: boolean }) => Group[]} */
function noticesOf(seat, { players, notes }, dismissed) {
  const { status, refused, turn, errors } = seat;
  /** @type {Group[]} */
  const groups = [];
  /** @type {(title: string, lines: string[], ...controls: Button[]) => void} */
  const add = (title, lines, ...controls) => void groups.push({ title, text: lines.join("\n"), controls });
  if (!status || status.failure) return groups;
  if (status.result) {
    const watch = { label: "Watch it all", primary: true, run: () => location.assign("replay") };
    const download = { label: "Download", run: () => location.assign("replay?download") };
    add("The replay", ["It shows all that your seat could not see."], watch, download);
    return groups;
  }
  if (notes && !dismissed.notes) {
    add("Stand-ins", notes, { label: "OK", run: () => Object.assign(dismissed, { notes: true }) });
  }
  if (status.houseFailure) add("The house bot gave up", [status.houseFailure]);
  if (status.wantUndo.includes(seat.number)) {
    add("Undo", ["The others have yet to agree. Playing the step drops the request."]);
  } else if (status.wantUndo.length > 0) {
    const agree = { label: "Agree", primary: true, run: () => seat.undo() };
    add("Undo?", [`${players[status.wantUndo[0]]} asks to take back an order. To refuse, play on.`], agree);
  }
  if (refused) {
    const force = { label: "Send it anyway", run: () => seat.send(refused.action, { force: true }) };
    add("Not sent: the game would ignore this", refused.ignored, force);
  } else if (errors.length > 0) add("Ignored in your last order", errors);
  if (turn?.hint !== undefined && seat.due) {
    const { hint } = turn;
    const lines = seat.call(() => seat.controls.describe?.(turn, hint)) ?? [brief(hint)];
    const play = { label: "Play it", primary: true, run: () => seat.send(hint, { force: true }) };
    const close = { label: "No thanks", run: () => Object.assign(turn, { hint: undefined }) };
    add(`house:${seat.kept.house} would`, lines.length > 0 && lines[0] !== "{}" ? lines : ["Pass."], play, close);
  }
  return groups;
}

/** @type {(seat: Seat, config: SeatConfig) => Button[]} */
function helpersOf(seat, { house }) {
  const { status, kept } = seat;
  if (!status || status.result || status.failure) return [];
  const undo = {
    label: "Undo",
    key: "z",
    run: () => seat.undo(),
    refusal: status.canUndo ? "" : "You have given no order yet.",
  };
  if (kept.auto || status.house) return [{ label: "Stop", key: "Escape", primary: true, run: () => seat.stop() }, undo];
  if (house.length === 0) return [undo];
  const finish = () =>
    confirm(`Let house:${kept.house} play the rest of the match at full speed?`) && seat.letHouseFinish();
  return [
    undo,
    { label: "Hint", key: "h", run: () => seat.askHint() },
    { label: "Auto", run: () => seat.letHousePlay() },
    { label: "Finish", run: finish },
  ];
}

/** @type {(seat: Seat, config: SeatConfig) => () => void} */
export function mountHelpers(seat, config) {
  const { viewer } = seat;
  const dismissed = { notes: false };
  /** @type {(parent: HTMLElement, groups: () => Group[]) => () => void} */
  const mount = (parent, groups) =>
    mountGroups(
      parent,
      groups,
      (run) => [run(), seat.save()],
      (message) => viewer.say(message),
    );
  const choices = config.house.map(({ name, summary }) => withAttributes(element("option", name), { title: summary }));
  const menu = /** @type {HTMLSelectElement} */ (element("select", ...choices));
  menu.value = seat.kept.house;
  menu.addEventListener("change", () => {
    seat.kept.house = menu.value;
    if (seat.turn) seat.turn.hint = undefined;
    seat.save();
  });
  const adviser = element("label.adviser.muted", "Hint, Auto and Finish by ", menu);
  byId("by-form").before(adviser);
  const updateNotices = mount(byId("notices"), () => noticesOf(seat, config, dismissed));
  const updateButtons = mount(fill(byId("helpers")), () => {
    const controls = helpersOf(seat, config);
    return [{ controls, columns: controls.length }];
  });
  let noticed = "";

  return () => {
    const [{ stage }, { status }] = [viewer, seat];
    const caption = viewer.guard(() => stage?.shown && stage.renderer.caption?.(stage.shown.scene));
    setText(byId("state"), stateOf(seat, config));
    setText(byId("moment"), caption || `Step ${formatNumber(status?.step ?? 0)}`);
    byId("state").dataset.due = String(seat.due && !seat.kept.auto);
    adviser.hidden = choices.length === 0 || Boolean(status?.result);
    updateNotices();
    updateButtons();
    const notices = byId("notices").textContent ?? "";
    if (notices && notices !== noticed) byId("choices").scrollTo(0, 0);
    noticed = notices;
  };
}
