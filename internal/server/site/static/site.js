// The site works without this script, which adds live updates, local times and a few conveniences.
import { recallTheme, rememberTheme } from "../../../viewer/static/theme.js";

/** @type {Intl.DateTimeFormatOptions} */
const timeParts = { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" };
const shortTime = new Intl.DateTimeFormat(undefined, timeParts);
// A deadline must leave no doubt of its zone.
const fullTime = new Intl.DateTimeFormat(undefined, { ...timeParts, weekday: "short", timeZoneName: "short" });
// An archive is read years later.
const timeWithYear = new Intl.DateTimeFormat(undefined, { ...timeParts, year: "numeric", timeZoneName: "short" });

/** Shows times in the reader's zone. @param {ParentNode} root */
function localise(root) {
  for (const time of root.querySelectorAll("time")) {
    time.title = time.textContent ?? "";
    const at = new Date(time.dateTime);
    const usual = time.closest("table, figure") ? shortTime : fullTime;
    time.textContent = (at.getFullYear() === new Date().getFullYear() ? usual : timeWithYear).format(at);
  }
}

/** @param {HTMLElement} button */
function offerThemes(button) {
  button.hidden = false;
  button.addEventListener("click", () => {
    const root = document.documentElement;
    root.dataset.theme = getComputedStyle(root).colorScheme === "dark" ? "light" : "dark";
    rememberTheme(root.dataset.theme);
  });
}

/** @param {Element} block */
function offerCopy(block) {
  const text = block.querySelector("pre");
  if (!text) return;
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: "Copy" });
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text.textContent ?? "");
      button.textContent = "Copied";
    } catch {
      // Over plain HTTP there is no clipboard, so the reader is left one key to press.
      getSelection()?.selectAllChildren(text);
      button.textContent = "Selected";
    }
    setTimeout(() => button.replaceChildren("Copy"), 2000);
  });
  block.append(button);
}

/** Refuses a file that is too large before any of it is sent. @param {HTMLInputElement} input */
function limitUpload(input) {
  input.addEventListener("change", () => {
    const tooLarge = (input.files?.[0]?.size ?? 0) > Number(input.dataset.most);
    input.setCustomValidity(tooLarge ? `This file is larger than the limit of ${input.dataset.limit}.` : "");
    input.reportValidity();
  });
}

/** @param {number} seconds */
function timeLeft(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  if (hours >= 48) return `${Math.floor(hours / 24)} days ${hours % 24} h`;
  return hours > 0 ? `${hours} h ${minutes} min` : `${minutes} min ${seconds % 60} s`;
}

/** @param {HTMLElement} label */
function countDown(label) {
  const until = Date.now() + Number(label.dataset.left);
  const tick = () => {
    const seconds = Math.ceil((until - Date.now()) / 1000);
    if (seconds > 0) {
      label.textContent = `in ${timeLeft(seconds)}`;
      setTimeout(tick, 1000);
    } else if ("opening" in label.dataset) {
      label.textContent = "now";
      // A whole hall should not ask in the same instant.
      setTimeout(() => location.reload(), Math.random() * 2000);
    } else {
      label.textContent = "has passed";
    }
  };
  tick();
}

/** Plays a match inside the link to it, which takes every click and leaves the page to scroll. @param {HTMLElement} link */
function feature(link) {
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const src = `${link.getAttribute("href")}#projector=1&bare=1${still ? "" : "&play=1"}`;
  const frame = document.createElement("iframe");
  link.prepend(Object.assign(frame, { loading: "lazy", src, title: "A featured match", inert: true }));
}

/** Gives a region new content, as scrolled and unfolded as it was. @param {Element} region @param {Element} fresh */
function replace(region, fresh) {
  const scrollers = ".card, .bracket";
  const scrolled = Array.from(region.querySelectorAll(scrollers), (old) => old.scrollLeft);
  const folds = fresh.querySelectorAll("details");
  for (const [i, old] of region.querySelectorAll("details").entries()) {
    if (old.open && folds[i]) folds[i].open = true;
  }
  region.replaceChildren(...fresh.childNodes);
  for (const [i, scroller] of region.querySelectorAll(scrollers).entries()) {
    if (scrolled[i]) scroller.scrollLeft = scrolled[i];
  }
}

/** Says whether new content would take the reader's place away. @param {Element} region */
function inUse(region) {
  const selection = getSelection();
  const selected = selection !== null && !selection.isCollapsed && region.contains(selection.anchorNode);
  return selected || region.querySelector(":focus-visible, :active") !== null;
}

/** The organiser may move this, or open at once. @param {Document} page */
const openingTime = (page) => page.getElementById("countdown")?.dataset.opening;

/** Fetches the page again and again, for as long as it asks, and shows its live regions. @param {HTMLElement} button */
async function keepLive(button) {
  const regions = [...document.querySelectorAll("[data-live]")];
  const shown = new Map(regions.map((region) => [region, region.innerHTML]));
  let seconds = Number(document.body.dataset.refresh);
  let paused = false;
  let tag = "";
  /** @param {string} state */
  const say = (state) => {
    button.textContent = state;
    button.classList.toggle("still", state !== "Live");
  };
  button.addEventListener("click", () => {
    paused = !paused;
    say(paused ? "Paused" : "Live");
  });
  const update = async () => {
    const answer = await fetch(location.href, { headers: tag ? { "If-None-Match": tag } : {} });
    if (answer.status === 304) return;
    if (!answer.ok) throw new Error(answer.statusText);
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    if (paused || regions.some(inUse)) return;
    localise(page);
    // A queued match's own address turns into the viewer's once it is played.
    if (!page.body.dataset.refresh || openingTime(page) !== openingTime(document)) location.reload();
    tag = answer.headers.get("ETag") ?? "";
    seconds = Number(page.body.dataset.refresh);
    for (const region of regions) {
      const fresh = page.getElementById(region.id);
      if (!fresh || fresh.innerHTML === shown.get(region)) continue;
      shown.set(region, fresh.innerHTML);
      replace(region, fresh);
    }
  };
  while (seconds > 0) {
    button.hidden = false;
    await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
    if (paused || document.hidden) continue;
    const state = await update().then(
      () => "Live",
      () => "Reconnecting",
    );
    if (!paused) say(state);
  }
  button.hidden = true;
}

/** @param {string} id @param {(element: HTMLElement) => unknown} use */
function ifPresent(id, use) {
  const element = document.getElementById(id);
  if (element) use(element);
}

recallTheme();
localise(document);
for (const block of document.querySelectorAll(".copy")) offerCopy(block);
ifPresent("theme", offerThemes);
ifPresent("countdown", countDown);
ifPresent("featured", feature);
ifPresent("pause", keepLive);
ifPresent("bot", (input) => input instanceof HTMLInputElement && limitUpload(input));
