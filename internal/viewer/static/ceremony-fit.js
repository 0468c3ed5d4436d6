// Nobody scrolls a projector, so each panel is made to fit its room, or else scrolls by itself.

/** Multiples of the page's type size. The last can still be read from the back. */
const scales = [1.7, 1.5, 1.3, 1.15, 1, 0.9, 0.8, 0.7];
const restSeconds = 4;
const linesPerSecond = 2;

/** @type {(panel: HTMLElement) => boolean} */
const overflows = (panel) => {
  const content = /** @type {HTMLElement} */ (panel.firstElementChild);
  return content.offsetHeight > panel.clientHeight || content.offsetWidth > panel.clientWidth;
};

/** Below this scale, a long name is cut short instead. */
const smallestForNames = 0.9;

/** @type {(panel: HTMLElement) => boolean} */
const cutsNames = (panel) => [...panel.querySelectorAll(".name")].some((name) => name.scrollWidth > name.clientWidth);

/** @param {HTMLElement} panel */
function fitPanel(panel) {
  const content = /** @type {HTMLElement} */ (panel.firstElementChild);
  for (const animation of content.getAnimations()) animation.cancel();
  panel.style.removeProperty("--scale");
  const style = getComputedStyle(panel);
  // A phone's page scrolls as any other.
  if (style.overflowY === "visible") return;
  for (const scale of scales.filter((scale) => scale <= Number(style.getPropertyValue("--largest")))) {
    panel.style.setProperty("--scale", String(scale));
    if (!overflows(panel) && (scale <= smallestForNames || !cutsNames(panel))) return;
  }
  // What has to scroll anyway may as well be easy to read.
  panel.style.removeProperty("--scale");
  const distance = content.offsetHeight - panel.clientHeight;
  const seconds = distance / Number.parseFloat(style.fontSize) / 1.5 / linesPerSecond + 2 * restSeconds;
  const [top, bottom] = [{ translate: "0 0" }, { translate: `0 ${-distance}px` }];
  const rest = restSeconds / seconds;
  const frames = [top, { ...top, offset: rest }, { ...bottom, offset: 1 - rest }, bottom];
  content.animate(frames, { duration: seconds * 1000, iterations: Infinity });
}

/** @param {HTMLElement} scene */
export function fit(scene) {
  for (const panel of scene.querySelectorAll("section")) fitPanel(panel);
}
