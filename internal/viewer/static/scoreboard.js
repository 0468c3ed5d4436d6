/** @import { Moment, PlayerResult, Setup } from "./recording.js" */
/** @import { Viewer } from "./viewer.js" */
import { button, byId, count, element, fill, ofSeat, seatMark, setText, withAttributes, words } from "./dom.js";

/** The match's name, and each bot's score in the position shown. @type {(viewer: Viewer) => () => void} */
export function mountScoreboard(viewer) {
  const { recording, playback } = viewer;
  const { game, preset, seed, players } = /** @type {Setup} */ (recording.setup);
  document.title = `${players.join(" v ")} · ${game} · bout`;
  setText(byId("game"), game);
  setText(byId("setup"), `${preset} · seed ${seed}`);
  const entries = players.map((name, seat) => {
    const [score, forfeit] = [element("strong.score"), element("span.chip.bad", "forfeit")];
    const label = withAttributes(element("span.name", name), { title: name });
    byId("scoreboard").append(ofSeat(element("li", seatMark(seat), label, forfeit, score), seat));
    return { score, forfeit, longest: 0 };
  });
  byId("scoreboard").dataset.seats = String(players.length);
  const back = document.querySelector("a.brand");
  const usual = back?.getAttribute("href") ?? "";
  return () => {
    // The usual way back, to a report or a list, would give results away.
    const address = viewer.settings.projector ? viewer.config.list : usual;
    if (address) back?.setAttribute("href", address);
    else back?.removeAttribute("href");
    entries.forEach((entry, seat) => {
      const { score, forfeit } = entry;
      const text = viewer.formatScore(recording.scores[playback.step][seat] ?? 0);
      setText(score, text);
      // A score's room never shrinks, or the rows would wrap back and forth.
      if (text.length > entry.longest) {
        entry.longest = text.length;
        score.style.minWidth = `${score.offsetWidth / Number.parseFloat(getComputedStyle(score).fontSize)}em`;
      }
      forfeit.hidden = (recording.forfeits[seat] ?? Infinity) >= playback.step;
    });
  };
}

/** Words a moment, after its seat's shape and name. @type {(viewer: Viewer, moment: Moment) => HTMLElement} */
export function momentLine({ recording, settings }, { seat, text, forfeit }) {
  const name = recording.players[seat];
  const who = name === undefined ? [] : [seatMark(seat), " ", element("strong", name), " "];
  // A forfeit's reason may quote the bot's log, which is not for an audience.
  const reason = settings.projector ? "forfeits" : `forfeits: ${text}`;
  return element("span.moment", ...who, forfeit ? element("span.bad", reason) : text);
}

const newsSeconds = 4;
const maxNews = 3;

/** Announces notable moments over the board, once they have happened. @type {(viewer: Viewer) => () => void} */
export function mountNews(viewer) {
  const { recording, playback } = viewer;
  /** @type {Map<Moment, HTMLElement>} */
  const shown = new Map();
  return () => {
    const since = playback.step - Math.max(newsSeconds * playback.stepsPerSecond * playback.speed, 1);
    const wanted = (playback.playing || viewer.settings.projector) && !playback.atEnd;
    const news = wanted
      ? recording.moments
          .filter(({ step }) => step < playback.step && step >= since)
          .filter(({ seat, forfeit }) => seat < 0 || forfeit || viewer.discloses(seat))
          .slice(-maxNews)
      : [];
    for (const [moment, line] of shown) {
      if (news.includes(moment)) continue;
      line.remove();
      shown.delete(moment);
    }
    for (const moment of news.filter((item) => !shown.has(item))) {
      shown.set(moment, byId("news").appendChild(element("p.card", momentLine(viewer, moment))));
    }
  };
}

/** @type {(players: PlayerResult[]) => import("./dom.js").Child[]} */
function verdict(players) {
  const winners = players.filter(({ rank }) => rank === 1);
  if (winners.length !== 1) return [element("h2", winners.length === players.length ? "A draw" : "A tie for first")];
  const seat = players.indexOf(winners[0]);
  return [
    element("div.laurel", seatMark(seat)),
    element("h2", ofSeat(element("span.winner", winners[0].name), seat), " wins"),
  ];
}

/** @type {(viewer: Viewer, player: PlayerResult, seat: number) => HTMLElement} */
function standing(viewer, { rank, name, score, status, reason, achievements }, seat) {
  const titles = viewer.game?.achievements ?? {};
  const earned = (achievements ?? []).map((id) =>
    element("span.chip.gold", `★ ${Object.hasOwn(titles, id) ? titles[id] : words(id)}`),
  );
  const why = reason && !viewer.settings.projector ? reason : words(status);
  return element(
    "li",
    element("span.rank.muted", String(rank)),
    seatMark(seat),
    element("span.name", name),
    element("strong", viewer.formatScore(score)),
    status !== "ok" && element("p.bad", `Forfeit: ${why}`),
    earned.length > 0 && element("p", ...earned),
  );
}

/**
 * Tells whoever waits for it that the end has been shown: the page around this one, and before an
 * audience, the folder's list.
 * @param {Viewer} viewer
 */
function announceEnd({ config, settings }) {
  parent.postMessage({ type: "bout:watched" }, "/");
  // A server that has gone keeps no list.
  if (settings.projector && config.watched) fetch(config.watched, { method: "POST", keepalive: true }).catch(() => {});
}

/** The card with the result, shown at the end alone. @type {(viewer: Viewer) => () => void} */
export function mountClosing(viewer) {
  const { recording, playback } = viewer;
  const card = byId("closing");
  const dismiss = () => {
    viewer.resultDismissed = true;
    viewer.invalidate();
  };
  const again = () => playback.play();
  let builtForProjector = false;
  return () => {
    const { header } = recording;
    if (!playback.atEnd) viewer.resultDismissed = false;
    const wanted = header !== undefined && playback.atEnd && !recording.failure && !viewer.resultDismissed;
    const current = !card.hidden && builtForProjector === viewer.settings.projector;
    card.hidden = !wanted;
    if (!wanted || current) return;
    builtForProjector = viewer.settings.projector;
    announceEnd(viewer);
    const next =
      viewer.settings.projector &&
      viewer.config.list &&
      withAttributes(element("a.button", "Other matches"), { href: viewer.config.list });
    const seats = [...header.players.keys()].sort((a, b) => header.players[a].rank - header.players[b].rank);
    fill(
      ofSeat(card, seats[0]),
      ...verdict(header.players),
      element("p.muted", `after ${count(header.steps, "step")}`),
      header.why && element("p.why", header.why),
      element("ol", ...seats.map((seat) => standing(viewer, header.players[seat], seat))),
      element("footer", button("primary", again, "Watch again"), button("plain", dismiss, "See the board"), next),
    );
  };
}
