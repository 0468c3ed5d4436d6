// Draws a ceremony's scenes. Whatever a team has named is a text node.
/** @import { Award, Box, Column, Entrant, Game, View } from "./ceremony-link.js" */
/** @import { Child } from "./dom.js" */
import { config } from "./ceremony-link.js";
import { count, element, formatNumber, withAttributes } from "./dom.js";

/** More teams than this, with a bye or an award, are counted and not named. */
const maxNames = 8;

/** @type {(name: string, flags: Record<string, boolean | undefined>) => string} */
const classed = (name, flags) => [name, ...Object.keys(flags).filter((flag) => flags[flag])].join(".");

/** A part of a scene that is scaled to its room. @type {(name: string, ...children: Child[]) => HTMLElement} */
const panel = (name, ...children) => element(`section.panel.${name}`, element("div", ...children));

/** @type {(team: Entrant) => HTMLElement} */
function nameOf({ label, bye, disqualified }) {
  if (!label) return element("span.name.vacant", bye ? "bye" : "…");
  return element(classed("bdi.name", { disqualified }), label);
}

/** @type {(teams: Entrant[]) => string} */
const listOf = (teams) => new Intl.ListFormat("en-GB").format(teams.map(({ label }) => `\u2068${label}\u2069`));

/** @type {(team: Entrant) => Child} */
const membersOf = ({ members }) => members && element("ul.members", ...members.map((name) => element("li", name)));

/** @type {(pairing: Box) => HTMLElement} */
export function box({ sides, told, fresh, onSeeding }) {
  const decided = told && sides.some(({ through }) => through);
  const lines = sides.map((side) =>
    element(
      classed("div.side", { through: side.through, out: decided && !side.through }),
      element("small", side.seed ? String(side.seed) : ""),
      nameOf(side),
      told && element("strong", `${side.points}${onSeeding && side.through ? "*" : ""}`),
    ),
  );
  return element(classed("div.box", { fresh, empty: sides.every(({ bye }) => bye) }), ...lines);
}

/** @type {(boxes: Box[]) => Child} */
const seedingNote = (boxes) =>
  boxes.some(({ onSeeding }) => onSeeding) &&
  element("p.note", "* Level after the tie-breaks: the better seed goes on");

/** @type {(columns: Column[]) => HTMLElement} */
function bracket(columns) {
  const winners = columns.flatMap(({ boxes }) => boxes.filter(({ fresh }) => fresh)).flatMap(({ sides }) => sides);
  const current = columns.findIndex((column) => column.current);
  const drawn = columns.map(({ name, boxes }, i) => {
    const next = columns[i + 1]?.boxes.length;
    const lines = { merge: next < boxes.length, straight: next === boxes.length, current: i === current };
    const places = boxes.map((pairing) => {
      const made = box(pairing);
      pairing.sides.forEach((side, n) => {
        const arrives = i > current && winners.some((winner) => winner.through && winner.name === side.name);
        made.children[n].classList.toggle("arrives", arrives);
      });
      return element("li", made);
    });
    return element(classed("div.column", lines), element("h3", name), element("ol", ...places));
  });
  return panel("bracket", element("div.columns", ...drawn), seedingNote(columns.flatMap(({ boxes }) => boxes)));
}

/** @type {(boxes: Box[], byes?: Entrant[]) => HTMLElement} */
function grid(boxes, byes = []) {
  const resting = byes.length > maxNames ? count(byes.length, "team") : listOf(byes);
  const advance = new Set(boxes.map((pairing) => pairing.advance ?? 0));
  const [cut] = advance;
  const list = element("div.boxes", ...boxes.map(box));
  const lines = boxes.length * boxes[0].sides.length;
  list.style.setProperty("--across", String(Math.min(Math.ceil(Math.sqrt(lines / 4)), boxes.length, 5)));
  return panel(
    "grid",
    list,
    advance.size === 1 && cut > 1 && !boxes[0].told && element("p.note", `The best ${cut} of each heat go on`),
    byes.length > 0 && element("p.note", `${resting} ${byes.length === 1 ? "has" : "have"} a bye`),
    seedingNote(boxes),
  );
}

/** @type {(rows: Entrant[], marked: Entrant[]) => HTMLElement} */
function table(rows, marked) {
  const lines = rows.map((row, i) => {
    const climb = (row.was ?? i + 1) - (i + 1);
    const line = element(
      classed("li", { marked: marked.some(({ name }) => name === row.name), leader: row.rank === 1 }),
      element("span.rank", row.rank ? String(row.rank) : "–"),
      nameOf(row),
      element(climb > 0 ? "small.good" : "small.bad", climb === 0 ? "" : `${climb > 0 ? "▲" : "▼"} ${Math.abs(climb)}`),
      element("strong", row.points),
    );
    line.style.setProperty("--climb", String(climb));
    return line;
  });
  return panel("table", element("ol", ...lines));
}

/** The teams of a pairing, large. @type {(pairing: Box) => HTMLElement} */
function lineUp({ sides, told, advance }) {
  const decided = told && sides.some(({ through }) => through);
  const cards = sides.map((side) =>
    element(
      classed("div.team", { through: side.through, out: decided && !side.through }),
      element("small", `Seed ${side.seed}`),
      nameOf(side),
      told ? element("strong", side.points) : membersOf(side),
    ),
  );
  const versus = sides.length === 2 && !told ? [cards[0], element("span.versus", "v"), cards[1]] : cards;
  const note = !told && (advance ?? 0) > 1 && element("p.note", `The best ${advance} go on`);
  return element("div", element(classed("div.line-up", { told, many: sides.length > 2 }), ...versus), note);
}

/** @type {(pairing: Box) => string} */
function verdict({ sides, onSeeding }) {
  const through = sides.filter((side) => side.through);
  if (through.length === 0) return sides.length === 2 ? "A draw" : "Level at the top";
  return `${listOf(through)} ${through.length > 1 ? "go on" : "wins"}${onSeeding ? ", on seeding" : ""}`;
}

/** A match's scores, with the winner's marked. @type {(game: Game) => HTMLElement} */
export function scoresOf({ scores = [], ranks = [] }) {
  const alone = ranks.filter((rank) => rank === 1).length === 1;
  const parts = scores.map((score, i) => element(alone && ranks[i] === 1 ? "b" : "span", formatNumber(score)));
  return element("span.scores", ...parts);
}

/** @type {(game: Game) => HTMLElement} */
function played(game) {
  const parts = [element("small", `Match ${game.number}`), scoresOf(game)];
  if (config.mode !== "follow" || !game.replay) return element("li", element("span", ...parts));
  return element("li", withAttributes(element("a", ...parts, "▶"), { href: game.replay }));
}

/** @type {(view: View) => Child[]} */
function play({ pairing, games = [] }) {
  const [{ replay, number, map }] = games;
  if (!replay) {
    const note = element("p.note", "The result and the replay come here once the hall has seen them");
    return [panel("feature", element("h1", "Now on the big screen"), pairing && lineUp(pairing), note)];
  }
  const src = `${replay}#projector=1&bare=1&play=1&theme=dark`;
  // The keys stay with this page, which passes some on.
  return [withAttributes(element("iframe"), { src, inert: "", title: `Match ${number}${map ? ` on ${map}` : ""}` })];
}

/** @type {(view: View) => Child[]} */
function opening({ title, teams = [] }) {
  const follow = config.spectators && new URL(config.spectators, location.href);
  return [
    panel(
      "feature.opening",
      element("h1", title),
      element("p.lead", teams.length > 0 ? count(teams.length, "team") : "The ceremony has not begun"),
      element("ul.field", ...teams.map((team) => element("li", nameOf(team)))),
      follow && element("p.follow", "Follow on your phone at ", element("b", follow.href.replace(/^http:\/\//, ""))),
      config.mode === "follow" && element("p.note", "This page moves on when the hall does"),
      config.mode === "watch" && element("p.note", "The revealed rounds, each match before its result. Press Next."),
    ),
  ];
}

/** @type {(view: View) => Child[]} */
function podium({ teams = [] }) {
  const steps = [1, 2, 3].map((rank) => {
    const here = teams.filter((team) => team.rank === rank);
    const names = here.map((team) => element("div.holder", nameOf(team), here.length <= 2 && membersOf(team)));
    return here.length > 0 && element(`li.step-${rank}`, element("div.holders", ...names), element("b", String(rank)));
  });
  return [panel("feature", element("ol.podium", ...steps))];
}

/** @type {(award: Award) => HTMLElement} */
function prize({ title, description, honours }) {
  const cards = honours.map(({ reason, teams }) =>
    element(
      "div.team",
      element("small", reason),
      ...teams.slice(0, maxNames).map(nameOf),
      teams.length > maxNames && element("p.note", `and ${teams.length - maxNames} more`),
      teams.length === 1 && membersOf(teams[0]),
    ),
  );
  const about = description && element("p.lead", description);
  return panel("feature.award", element("p.medal", "★"), element("h1", title), about, element("div.line-up", ...cards));
}

/** Returns the panels of a scene. @type {(view: View) => Child[]} */
export function draw(view) {
  const { kind, pairing, pairings, round } = view;
  if (kind === "opening") return opening(view);
  if (kind === "play") return play(view);
  if (kind === "podium") return podium(view);
  if (view.award) return [prize(view.award)];
  const games = view.games && element("ol.games", ...view.games.map(played));
  return [
    !pairing && element("h1.heading", round, kind === "results" && element("span", " · results")),
    pairing && panel("feature", element("h1", pairing.told ? verdict(pairing) : round), lineUp(pairing), games),
    pairings && grid(pairings, view.teams),
    view.bracket && bracket(view.bracket),
    view.table && table(view.table, pairing?.sides ?? []),
  ];
}
