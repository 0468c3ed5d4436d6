// The command that plays on from the step shown.

/** @import { Child } from "./dom.js" */
/** @import { Viewer } from "./viewer.js" */
import { element, withAttributes } from "./dom.js";

/** @type {(viewer: Viewer, label: string) => HTMLElement} */
export const downloadLink = ({ config }, label) =>
  withAttributes(element("a", label), { href: config.download ?? "", download: config.name ?? "" });

/** Gives each seat's argument, and the names of the bots that a house bot stands in for. @param {Viewer} viewer */
function seating({ recording, config, game }) {
  const known = recording.players.map((name, seat) => config.bots?.[seat] || /^(house:[\w-]+)(#\d+)?$/.exec(name)?.[1]);
  return {
    bots: known.map((argument) => argument ?? game?.standIn),
    missing: recording.players.filter((_, seat) => !known[seat]),
  };
}

/** Says why no command could play on, if so. @type {(viewer: Viewer) => string | undefined} */
function obstacle(viewer) {
  if (!viewer.game) return "This program lacks the game, so it cannot play on: add --game, or use the contest's own";
  if (viewer.recording.failure) return "Playing on needs a whole replay";
  return seating(viewer).bots.includes(undefined)
    ? "No bot of this match was found, and the game has no house bot"
    : undefined;
}

/** Copies a command that works as it is pasted. @param {Viewer} viewer */
export async function copyCommand(viewer) {
  const { recording, config, playback, settings } = viewer;
  if (settings.projector) return;
  const refusal = obstacle(viewer);
  if (refusal) return viewer.say(refusal);
  const { bots, missing } = seating(viewer);
  const step = Math.min(playback.step, recording.header?.steps ?? Infinity);
  const { program } = document.documentElement.dataset;
  const game = recording.setup?.game ?? "";
  const command = `${program} play ${config.folders?.[game] ?? game} ${bots.join(" ")} --from ${config.file} --at ${step}`;
  // Only a secure page in focus has a clipboard.
  const copied = await Promise.resolve()
    .then(() => navigator.clipboard.writeText(command))
    .then(
      () => "Copied ",
      () => "Copy this: ",
    );
  /** @type {Child[]} */
  const notes = [
    missing.length > 0 &&
      element("span", `${viewer.game?.standIn} stands in for ${missing.join(" and ")}: put your bot in its place.`),
    config.remote && element("span", "Run it where you ", downloadLink(viewer, "download the replay"), "."),
    config.live && !recording.complete && element("span", "It will work once this match has ended."),
  ];
  viewer.say(copied, element("code", command), ...notes);
  if (!config.save) return;
  const failure = await fetch(config.save, { method: "POST" }).then(
    (response) => response.text(),
    () => "is bout still running?",
  );
  if (failure) viewer.say(`The match was not saved to play on from: ${failure}`);
}
