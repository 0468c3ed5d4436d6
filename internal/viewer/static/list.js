/** @import { Child } from "./dom.js" */
import { button, byId, count, element, fill, formatNumber, seatMark, withAttributes, words } from "./dom.js";
import { recallTheme } from "./theme.js";

/**
 * @typedef {{ name: string, score: number, rank: number, status: string }} Player
 * @typedef {{ path: string, saved: number, error?: string, game: string, preset: string, seed: number, steps: number, players?: Player[],
 *   watched?: boolean, sealed?: boolean }} Entry
 * @typedef {{ replays: Entry[], reports: string[], cut: boolean, projector: boolean, round: number }} Listing
 * @typedef {{ title: string, style: string, key: (entry: Entry) => string | number, cell: (entry: Entry) => Child[] }} Column
 */

const rowsAtOnce = 100;

/** @type {Listing} */
const { replays, reports, cut, projector, round } = JSON.parse(byId("config").textContent ?? "");
const [search, outcome, secret] = ["search", "outcome", "secret"].map(
  (id) => /** @type {HTMLInputElement} */ (byId(id)),
);
const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const naturally = new Intl.Collator("en", { numeric: true }).compare;

/** @type {(path: string) => string} */
const addressOf = (path) => `./${path.split("/").map(encodeURIComponent).join("/")}`;

/** @type {(entry: Entry) => Player[]} */
const winners = ({ players = [] }) => players.filter(({ rank }) => rank === 1);

/** @type {(entry: Entry) => number} */
const forfeits = ({ players = [] }) => players.filter(({ status }) => status !== "ok").length;

/** How far the best score is ahead of the next. @param {Entry} entry */
function margin({ players = [] }) {
  const [best = 0, next = 0] = players.map(({ score }) => score).sort((a, b) => b - a);
  return best - next;
}

/** @type {(entry: Entry) => string} */
const winnerOf = (entry) => (winners(entry).length === 1 ? winners(entry)[0].name : "Draw");

/** @type {(entry: Entry) => Child[]} */
function playerLines({ players = [], watched }) {
  const told = watched || !secret.checked;
  return players.map(({ name, score, rank, status }, seat) =>
    element(
      rank === 1 || !told ? "div.player.winner" : "div.player",
      seatMark(seat),
      element("span.name", name),
      told && status !== "ok" && element("span.chip.bad", words(status)),
      told && element("span.score", formatNumber(score)),
    ),
  );
}

/** @type {(entry: Entry) => Child[]} */
const link = ({ path }) => [
  withAttributes(element("a", path), { href: addressOf(path) + (secret.checked ? "#projector=1" : "") }),
];

/** @type {Column[]} */
const columns = [
  { title: "Replay", style: ".file", key: (entry) => entry.path, cell: link },
  {
    title: "Bots",
    style: ".players",
    key: ({ players = [] }) => players.map(({ name }) => name).join(" "),
    cell: playerLines,
  },
  { title: "Winner", style: ".result", key: winnerOf, cell: (entry) => [winnerOf(entry)] },
  { title: "Margin", style: ".number.result", key: margin, cell: (entry) => [formatNumber(margin(entry))] },
  { title: "Forfeits", style: ".number.result", key: forfeits, cell: (entry) => [String(forfeits(entry) || "")] },
  {
    title: "Steps",
    style: ".number.result",
    key: (entry) => entry.steps,
    cell: (entry) => [formatNumber(entry.steps)],
  },
  {
    title: "Game",
    style: "",
    key: (entry) => `${entry.game} ${entry.preset}`,
    cell: ({ game, preset }) => [game, preset !== "standard" && element("span.muted", ` ${preset}`)],
  },
  { title: "Seed", style: ".number.muted", key: (entry) => entry.seed, cell: (entry) => [String(entry.seed)] },
  { title: "Saved", style: ".muted", key: (entry) => entry.saved, cell: (entry) => [dates.format(entry.saved)] },
];

/** The filter's words, and the bots that it names: exactly if any bot of the folder has that name. */
function readFilter() {
  const terms = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const names = [...new Set(replays.flatMap(({ players = [] }) => players.map(({ name }) => name)))];
  /** @type {((name: string, term: string) => boolean)[]} */
  const tests = [
    (name) => search.value.split(/\s+/).includes(name),
    (name, term) => name.toLowerCase() === term,
    (name, term) => name.toLowerCase().includes(term),
  ];
  const candidates = tests.flatMap((test) =>
    terms.map((term) => names.filter((name) => name.toLowerCase().includes(term) && test(name, term))),
  );
  return { terms, bots: terms.length > 0 ? (candidates.find((found) => found.length > 0) ?? []) : names };
}

/** @type {Record<string, (entry: Entry, bots: string[]) => boolean>} */
const outcomes = {
  forfeit: (entry) => forfeits(entry) > 0,
  draw: (entry) => winners(entry).length > 1,
  won: (entry, bots) => winners(entry).length === 1 && bots.includes(winners(entry)[0].name),
  lost: ({ players = [] }, bots) => players.some(({ name, rank }) => rank > 1 && bots.includes(name)),
  damaged: (entry) => entry.error !== undefined,
};

/** The columns that may be shown, and sorted by. */
const shownColumns = () => columns.filter(({ style }) => !secret.checked || !style.includes(".result"));

const remembered = new URLSearchParams(location.hash.slice(1));
let sorted = columns.find(({ title }) => title === remembered.get("sort")) ?? columns[0];
let descending = remembered.has("down");
/** @type {Entry[]} */
let matching = [];

/** @param {Entry} entry */
function row(entry) {
  if (entry.error === undefined)
    return element("tr", ...shownColumns().map(({ style, cell }) => element(`td${style}`, ...cell(entry))));
  const problem = withAttributes(element("td.bad", entry.error), { colspan: String(shownColumns().length - 1) });
  return element("tr", element("td.file.muted", entry.path), problem);
}

function showMore() {
  const rows = byId("rows");
  rows.append(...matching.slice(rows.children.length, rows.children.length + rowsAtOnce).map(row));
  byId("more").hidden = rows.children.length >= matching.length;
}

function show() {
  const { terms, bots } = readFilter();
  if (!shownColumns().includes(sorted)) [sorted, descending] = [columns[0], false];
  const offered = replays.filter((entry) => !secret.checked || !entry.sealed);
  const wanted = offered.filter((entry) => {
    const text = [entry.path, entry.game, entry.preset, entry.seed, ...(entry.players ?? []).map(({ name }) => name)]
      .join(" ")
      .toLowerCase();
    return (
      terms.every((term) => text.includes(term)) && (secret.checked || (outcomes[outcome.value]?.(entry, bots) ?? true))
    );
  });
  const keyed = wanted.map((entry) => ({ entry, key: sorted.key(entry) }));
  keyed.sort(
    ({ key: a }, { key: b }) =>
      (descending ? -1 : 1) * (typeof a === "number" ? a - Number(b) : naturally(a, String(b))),
  );
  matching = keyed.map(({ entry }) => entry);

  outcome.hidden = byId("reports").hidden = secret.checked;
  byId("sealed").hidden = !secret.checked || round === 0;
  fill(byId("columns"), ...shownColumns().map((column) => headings[columns.indexOf(column)]));
  for (const [i, heading] of headings.entries()) {
    heading.ariaSort = columns[i] === sorted ? (descending ? "descending" : "ascending") : null;
  }
  fill(
    byId("count"),
    matching.length < offered.length && `${formatNumber(matching.length)} of `,
    count(offered.length, "replay"),
  );
  const empty =
    replays.length === 0
      ? `There is no .bout file here yet. Save one with ${document.documentElement.dataset.program} play --replay FILE.`
      : "No replay matches.";
  fill(
    byId("note"),
    matching.length === 0 && empty,
    cut && " The folder holds more than can be listed: view a part of it.",
  );
  fill(byId("rows"));
  showMore();
}

/** Shows the list, and keeps its state in the address for the way back. */
function change() {
  const state = {
    filter: search.value,
    outcome: outcome.value,
    sort: sorted.title,
    down: descending && "1",
    hide: secret.checked && "1",
  };
  const given = Object.entries(state).flatMap(([key, value]) => (value ? [[key, value]] : []));
  history.replaceState(null, "", `#${new URLSearchParams(given)}`);
  show();
}

const headings = columns.map((column) => {
  const sort = () => {
    descending = sorted === column && !descending;
    sorted = column;
    change();
  };
  return element(`th${column.style}`, button("quiet", sort, column.title));
});

recallTheme();
search.value = remembered.get("filter") ?? "";
outcome.value = remembered.get("outcome") ?? "";
secret.checked = projector || remembered.has("hide");
secret.parentElement?.toggleAttribute("hidden", projector);
fill(byId("skip"), `Skip round ${round}, and show its results`).addEventListener("click", async () => {
  await fetch(`./?skip=${round}`, { method: "POST" });
  location.reload();
});
// A page that the browser kept for its Back button knows nothing of what was watched since.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
fill(byId("reports"), ...reports.map((path) => withAttributes(element("a.button", path), { href: addressOf(path) })));
for (const control of [search, outcome, secret]) control.addEventListener("input", change);
byId("more").addEventListener("click", showMore);
new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && showMore(), { rootMargin: "600px" }).observe(
  byId("more"),
);
show();
