import { mountAddress, readAddress } from "./address.js";
import { byId, element, fill } from "./dom.js";
import { mountInspector } from "./inspector.js";
import { Viewer } from "./viewer.js";

const viewer = new Viewer(JSON.parse(byId("config").textContent ?? ""));
const { recording } = viewer;
// For the browser's console, and for tests.
Object.assign(window, { viewer });

/** @type {Promise<void>} */
const opened = new Promise((resolve) => {
  recording.load(viewer.config.frames, () => {
    if (recording.setup || recording.complete) resolve();
    viewer.guard(() => viewer.stage?.prepare());
    viewer.invalidate();
  });
});
await opened;

if (recording.setup) {
  await viewer.loadRenderer();
  viewer.parts = [mountInspector, mountAddress].map((mount) => mount(viewer));
  readAddress(viewer);
  viewer.start();
} else {
  fill(byId("stage"), element("p.notice", recording.failure));
}
