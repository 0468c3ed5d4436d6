// Charts the numbers that bots report about themselves.

/** @import { Viewer } from "./viewer.js" */
import { dashes } from "./chart.js";
import { element, fill, seatMark, withAttributes } from "./dom.js";
import { brief } from "./fields.js";
import { text } from "./kit.js";
import { contextOf } from "./pictures.js";
import { look, seatColor } from "./theme.js";

/** One metric's steps and values, by seat. @typedef {[step: number, value: number][][]} Series */

const height = 72;
const pad = 4;

/** Keeps three figures of a value too small for three decimals. @type {(value: number) => string} */
const formatValue = (value) => (Math.abs(value) < 1 ? String(Number(value.toPrecision(3))) : brief(value));

/** @type {(canvas: HTMLCanvasElement, series: Series, span: number, width: number) => void} */
function paintSeries(canvas, series, span, width) {
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  const ctx = contextOf(canvas);
  ctx.scale(devicePixelRatio, devicePixelRatio);
  let [low, high] = [Infinity, -Infinity];
  for (const [, value] of series.flat()) [low, high] = [Math.min(low, value), Math.max(high, value)];
  const shareOf = (/** @type {number} */ value) => (high > low ? (value - low) / (high - low) : 0.5);
  Object.assign(ctx, { lineJoin: "round", lineCap: "round", lineWidth: 1.5 });
  series.forEach((points, seat) => {
    ctx.beginPath();
    for (const [step, value] of points)
      ctx.lineTo((step / span) * width, pad + (1 - shareOf(value)) * (height - 2 * pad));
    // A lone value needs a dot to show.
    if (points.length === 1)
      ctx.arc((points[0][0] / span) * width, pad + (1 - shareOf(points[0][1])) * (height - 2 * pad), 2, 0, 7);
    ctx.strokeStyle = seatColor(seat);
    ctx.setLineDash(dashes[seat % dashes.length]);
    ctx.stroke();
  });
  const style = { size: 10, color: look.theme.muted, halo: look.theme.panel };
  text(ctx, formatValue(high), 3, 8, style);
  if (high > low) text(ctx, formatValue(low), 3, height - 8, style);
}

/** A chart that seeks, under each seat's value at the step shown. @type {(viewer: Viewer, name: string, series: Series) => { section: HTMLElement, update: () => void }} */
function metricChart({ recording, playback }, name, series) {
  const [values, cursor] = [element("p"), element("span")];
  const canvas = /** @type {HTMLCanvasElement} */ (
    withAttributes(element("canvas"), { role: "img", "aria-label": `${name}, by step` })
  );
  const plot = element("div.plot", canvas, cursor);
  const span = () => Math.max(recording.length, 1);
  plot.addEventListener("click", ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    playback.stopAt(Math.round(((clientX - left) / width) * span()));
  });
  let painted = "";
  const update = () => {
    const stamp = `${recording.steps.length} ${span()} ${plot.clientWidth} ${look.theme.dark}`;
    if (stamp !== painted) paintSeries(canvas, series, span(), plot.clientWidth);
    painted = stamp;
    cursor.style.left = `${(100 * playback.step) / span()}%`;
    const latest = series.flatMap((points, seat) => {
      const [, value] = points.findLast(([step]) => step <= playback.step) ?? [];
      return value === undefined ? [] : element("span", seatMark(seat), " ", formatValue(value));
    });
    fill(values, ...latest);
  };
  return { section: element("section.metric", element("header", element("h2.name", name), values), plot), update };
}

/** A chart for each name, with a line for each seat that reports it. @type {(viewer: Viewer) => import("./side.js").Tab} */
export function metricsTab(viewer) {
  const { metrics } = viewer.recording;
  const content = element("div");
  /** @type {(() => void)[]} */
  const charts = [];
  const update = () => {
    for (const [name, series] of [...metrics].slice(charts.length)) {
      const chart = metricChart(viewer, name, series);
      content.append(chart.section);
      charts.push(chart.update);
    }
    for (const updateChart of charts) updateChart();
  };
  return { title: "Metrics", content, update, grows: true, empty: () => metrics.size === 0 };
}
