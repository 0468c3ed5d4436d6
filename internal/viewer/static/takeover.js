/** @import { Viewer } from "./viewer.js" */
import { button, byId, element, messageOf, withAttributes } from "./dom.js";

/** The seat to offer first: a person's, or else that of a bot which is not the house's. @param {string[]} players */
function likeliestSeat(players) {
  const seats = [/^human(#\d+)?$/, /^(?!house:)/, /^/].map((name) => players.findIndex((player) => name.test(player)));
  return seats.find((seat) => seat >= 0) ?? 0;
}

/** Offers to go on from the step shown, with the user in a seat. @type {(viewer: Viewer) => () => void} */
export function mountTakeOver(viewer) {
  const { config, recording, playback, settings } = viewer;
  if (!config.takeOver || config.projector) return () => {};
  const options = recording.players.map((name, seat) => new Option(`as ${name}`, String(seat)));
  const menu = /** @type {HTMLSelectElement} */ (element("select", ...options));
  menu.ariaLabel = "The seat to take";
  menu.selectedIndex = likeliestSeat(recording.players);

  async function takeOver() {
    const { step } = playback;
    playback.stopAt(step);
    try {
      const replay = await fetch("?download");
      if (!replay.ok) throw new Error(await replay.text());
      const answer = await fetch(`/_seat/?step=${step}&seat=${menu.value}`, {
        method: "POST",
        body: await replay.blob(),
      });
      if (!answer.ok) throw new Error(await answer.text());
      location.assign(await answer.json());
    } catch (error) {
      viewer.say("Cannot take over: ", messageOf(error));
    }
  }
  const start = /** @type {HTMLButtonElement} */ (button("plain", takeOver, "Take over from here"));
  const group = withAttributes(element("span", start, " ", menu), { id: "takeover" });
  byId("resume").after(group);
  return () => {
    group.hidden = settings.projector || !recording.header;
    start.disabled = playback.step >= (recording.header?.steps ?? 0);
  };
}
