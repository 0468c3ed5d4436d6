// The organiser's list of a ceremony's matches, to pick those that the hall sees.
/** @import { Box, Game } from "./ceremony-link.js" */
import { address, ask, mountLinks, report } from "./ceremony-link.js";
import { box, scoresOf } from "./ceremony-scenes.js";
import { byId, count, element, fill, setText, withAttributes } from "./dom.js";

/**
 * @typedef {Game & { key: string, picked?: boolean, suggested?: boolean, forfeit?: boolean }} Choice
 * @typedef {{ cue: string, stage: string, name: string, current?: boolean, omitted?: number,
 *   pairings: (Box & { choices: Choice[] })[] }} Round
 * @typedef {{ scenes: number, shown: number, over: boolean, rounds: Round[] }} Programme
 */

const label = "Find a team's pairings";
const search = /** @type {HTMLInputElement} */ (
  withAttributes(element("input"), { type: "search", placeholder: label, "aria-label": label })
);
const [summary, rounds] = [element("p.muted"), element("div")];

/** @type {(text: string, href: string) => HTMLElement} */
const link = (text, href) => withAttributes(element("a", text), { href, target: "_blank" });

/** @type {(choice: Choice) => HTMLElement} */
function choiceLine(choice) {
  const { key, number, map, replay, picked, suggested, forfeit } = choice;
  const tick = /** @type {HTMLInputElement} */ (withAttributes(element("input"), { type: "checkbox", id: key }));
  Object.assign(tick, { checked: Boolean(picked), disabled: !replay });
  tick.addEventListener("change", async () => {
    await ask({}, { picks: { [key]: tick.checked } }).then(() => report(), report);
    await load();
    document.getElementById(key)?.focus();
  });
  return element(
    "li",
    element("label", tick, `Match ${number}`, scoresOf(choice)),
    map && element("span.muted", map),
    suggested && element("span.chip.gold", "suggested"),
    forfeit && element("span.chip.bad", "forfeit"),
    replay ? link("watch", replay) : element("span.muted", "no replay"),
  );
}

/** @type {(round: Round) => HTMLElement} */
function roundList({ cue, stage, name, current, pairings, omitted }) {
  const cards = pairings.map((p) => element("div.choice", box(p), element("ul", ...p.choices.map(choiceLine))));
  return element(
    "article",
    element(
      "h2",
      stage ? `${stage} · ${name}` : name,
      current && element("span.chip.good", "the hall is here"),
      link("Rehearse from here", `${address({ rehearse: "" })}#${cue}`),
    ),
    element("div.choices", ...cards),
    omitted !== undefined && element("p.muted", `And ${count(omitted, "pairing")} less close. Find them by team.`),
  );
}

async function load() {
  const text = search.value;
  try {
    const programme = /** @type {Programme} */ (await ask({ choices: text }));
    if (text !== search.value) return;
    const size = `${programme.shown} picked, in ${count(programme.scenes, "scene")}`;
    const rest = programme.over ? "" : " More rounds appear once they are played.";
    setText(summary, `Tick the matches that the hall should see: ${size}. The closest pairings come first.${rest}`);
    fill(rounds, ...programme.rounds.map(roundList));
  } catch (error) {
    report(error);
  }
}

mountLinks();
const warning = element("p.notice", "This page gives every result away. Keep it off the projector.");
fill(byId("scene"), element("h1", "Programme"), warning, summary, search, rounds);
search.addEventListener("input", load);
load();
