import { mountAddress, readAddress } from "./address.js";
import { mountCommands } from "./commands.js";
import { mountControls } from "./controls.js";
import { byId, count, element, fill } from "./dom.js";
import { mountInspector } from "./inspector.js";
import { mountClosing, mountNews, mountScoreboard } from "./scoreboard.js";
import { mountSide } from "./side.js";
import { mountTakeOver } from "./takeover.js";
import { mountTimeline } from "./timeline.js";
import { Viewer } from "./viewer.js";

const viewer = new Viewer(JSON.parse(byId("config").textContent ?? ""));
const { recording } = viewer;
// For the browser's console, and for tests.
Object.assign(window, { viewer });

/** @type {Promise<void>} */
let loaded = Promise.resolve();
await new Promise((opened) => {
  loaded = recording.load(viewer.config.frames, () => {
    if (recording.setup || recording.complete) opened(undefined);
    viewer.guard(() => viewer.stage?.prepare());
    viewer.invalidate();
  });
});

if (recording.setup) {
  await viewer.loadRenderer();
  const parts = [mountScoreboard, mountControls, mountTimeline, mountSide, mountNews, mountClosing, mountInspector];
  viewer.parts = [...parts, mountTakeOver, mountAddress].map((mount) => mount(viewer));
  mountCommands(viewer);
  readAddress(viewer);
  document.body.classList.remove("loading");
  viewer.start();
  await loaded;
  if (recording.failure)
    viewer.warn(`Only ${count(recording.steps.length, "step")} can be shown: ${recording.failure}`);
} else {
  document.body.classList.add("failed");
  const message = element(
    "div.card.failure",
    element("h2", "This match cannot be shown"),
    element("p", recording.failure),
  );
  fill(byId("stage"), message).setAttribute("role", "alert");
}
