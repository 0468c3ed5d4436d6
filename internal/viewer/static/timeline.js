/** @import { Viewer } from "./viewer.js" */
import { inset, paintChart } from "./chart.js";
import { byId, count, element, fill, seatMark } from "./dom.js";
import { clamp } from "./geometry.js";
import { contextOf } from "./pictures.js";
import { momentLine } from "./scoreboard.js";
import { look } from "./theme.js";

/** A mark catches the pointer from this many pixels, in the top part of the timeline. */
const reach = 7;
const markLane = 22;

/** The steps on the axis. Where the end is unknown or secret, it grows by stages that say nothing of it. @param {Viewer} viewer */
function spanOf({ recording, playback, settings, config, known }) {
  const open = settings.projector ? !playback.atEnd : config.live && !recording.complete;
  if (!open) return Math.max(recording.length, 1);
  let span = 100;
  while (span < known * 1.1) span *= 1.5;
  return span;
}

/** The chart of scores, which is also the scrubber. @type {(viewer: Viewer) => () => void} */
export function mountTimeline(viewer) {
  const { recording, playback, settings } = viewer;
  const [timeline, peek, playhead, future] = ["timeline", "peek", "playhead", "future"].map(byId);
  const ctx = contextOf(/** @type {HTMLCanvasElement} */ (byId("chart")));
  const scrubber = /** @type {HTMLInputElement} */ (byId("scrubber"));
  let size = { width: 0, height: 0 };
  let painted = "";
  let dragging = false;
  /** The axis holds still under a drag. */
  let span = 1;

  const pixelsPerStep = () => (size.width - 2 * inset) / span;
  /** @param {PointerEvent} event */
  const pointed = ({ clientX, clientY }) => {
    const { left, top } = timeline.getBoundingClientRect();
    const exact = (clientX - left - inset) / pixelsPerStep();
    const distance = (/** @type {{ step: number }} */ { step }) =>
      Math.abs(Math.max(step, 0) - exact) * pixelsPerStep();
    const near = viewer.moments.filter((moment) => distance(moment) <= reach).sort((a, b) => distance(a) - distance(b));
    const step = clientY - top < markLane && near.length > 0 ? near[0].step : Math.round(exact);
    return { step: clamp(step, 0, Math.floor(span)), near, x: clientX - left };
  };

  /** @param {PointerEvent} event */
  function showPeek(event) {
    const { step, near, x } = pointed(event);
    const scores = step <= viewer.known ? (recording.scores[step] ?? []) : [];
    const rejected = settings.projector ? 0 : (recording.rejections.find((item) => item.step === step)?.count ?? 0);
    fill(
      peek,
      element(
        "p",
        element("strong", `Step ${step}`),
        ...scores.map((score, seat) => element("span", seatMark(seat), " ", viewer.formatScore(score))),
      ),
      rejected > 0 && element("p.bad", `${count(rejected, "order")} ignored`),
      ...near.slice(0, 4).map((moment) => element("p", momentLine(viewer, moment))),
    ).hidden = false;
    peek.style.translate = `${Math.round(clamp(x - peek.offsetWidth / 2, 0, size.width - peek.offsetWidth))}px`;
  }

  timeline.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    timeline.setPointerCapture(event.pointerId);
    dragging = true;
    playback.stopAt(pointed(event).step);
  });
  timeline.addEventListener("pointermove", (event) => {
    if (dragging) playback.stopAt(pointed(event).step);
    showPeek(event);
  });
  timeline.addEventListener("lostpointercapture", () => {
    dragging = false;
    viewer.invalidate();
  });
  timeline.addEventListener("pointerleave", () => {
    peek.hidden = true;
  });
  scrubber.addEventListener("input", () => playback.stopAt(scrubber.valueAsNumber));
  new ResizeObserver(([{ contentRect }]) => {
    size = { width: contentRect.width, height: contentRect.height };
    viewer.invalidate();
  }).observe(timeline);

  return () => {
    if (!dragging) span = spanOf(viewer);
    const stamp = `${size.width} ${size.height} ${devicePixelRatio} ${look.theme.dark} ${span} ${viewer.known} ${settings.projector}`;
    if (stamp !== painted && size.width > 0) {
      painted = stamp;
      Object.assign(ctx.canvas, { width: size.width * devicePixelRatio, height: size.height * devicePixelRatio });
      ctx.scale(devicePixelRatio, devicePixelRatio);
      paintChart(ctx, viewer, size, span);
      scrubber.max = String(Math.floor(span));
    }
    if (scrubber.valueAsNumber !== playback.step) scrubber.valueAsNumber = playback.step;
    playhead.style.translate = `${inset + playback.time * pixelsPerStep()}px`;
    future.style.translate = playhead.style.translate;
  };
}
