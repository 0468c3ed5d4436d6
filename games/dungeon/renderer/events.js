// Paints what has just happened: blows, loot, escapes and the change of round.

/** @import { GameEvent, Point } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Art, Easel } from "./types.js" */
import { coinArt, gold, ink, shine, skullArt, sparkArt, stamp, timber } from "./art.js";
import { changesRound, foggedTeam, impact, shownPosition } from "./moment.js";
import { ownEvents } from "./outcomes.js";
import { endings } from "./story.js";
import { shifted, tileOf } from "./tiles.js";

/** Throws pieces outward, from `life` 0 to 1. @type {(easel: Easel, at: Point, life: number, count: number, key: string, art: Art, tiles?: number) => void} */
function burst(easel, at, life, count, key, art, tiles = 1) {
  const { ctx, kit, view } = easel;
  for (let i = 0; i < count && life < 1; i++) {
    const angle = ((i + kit.noise(i, count)) / count) * 2 * Math.PI;
    const far = view.scale * tiles * (0.2 + Math.sqrt(life) * (0.5 + 0.5 * kit.noise(i, 9)));
    const spot = shifted(at, Math.cos(angle) * far, Math.sin(angle) * far * 0.8);
    kit.faded(ctx, 2 * (1 - life), () => stamp(easel, key, spot, view.scale * 0.36, art));
  }
}

/** @type {(event: GameEvent) => { words: string, color: string } | undefined} */
function newsOf({ type, data }) {
  if (data.victim === "portal" && data.hp === 0) return { words: "Open!", color: "#d9c4ff" };
  if (data.victim === "adventurer" && data.damage) return { words: `−${data.damage}`, color: "#ff7a82" };
  if (type === "escape") return { words: data.gold ? `+${data.gold} banked` : "Escaped", color: gold };
  if (type === "pickUp") return { words: `+${data.gold}`, color: gold };
  if (type === "heal") return { words: "Healed", color: "#7ff0d8" };
  return type === "spawn" && data.gold ? { words: `−${data.gold} gold`, color: "#ffffff" } : undefined;
}

/** Shows an event, from `life` 0 to 1. @type {(easel: Easel, event: GameEvent, life: number) => void} */
function paintEvent(easel, event, life) {
  const { ctx, kit, view } = easel;
  const { type, data } = event;
  const [from, to] = [data.at, data.to ?? data.at].map(([x, y]) => view.toStage(x, y));
  if (type === "hit" || type === "bump") burst(easel, to, life * 3, 6, "spark", sparkArt, 0.7);
  if (type === "spawn" || type === "heal") burst(easel, from, life * 1.5, 9, "spark", sparkArt);
  if (type === "escape") {
    kit.faded(ctx, 1 - life, () => shine(easel, "#c9a8ff", to, 5));
    burst(easel, to, life, 12, "spark", sparkArt, 1.9);
  }
  if (type === "give" && data.gold && life < 0.4) {
    const at = { x: kit.lerp(from.x, to.x, life / 0.4), y: kit.lerp(from.y, to.y, life / 0.4) };
    stamp(easel, "coin", shifted(at, 0, -Math.sin((life / 0.4) * Math.PI) * view.scale), view.scale * 0.5, coinArt);
  }
  if (data.hp === 0 && data.victim === "adventurer") {
    const at = shifted(to, 0, -life * view.scale * 0.5);
    kit.faded(ctx, 2 * (1 - life), () => stamp(easel, "skull", at, view.scale * 0.9, skullArt));
  } else if (data.hp === 0 && data.victim !== "portal") {
    const color = data.victim === "vase" ? "#e7dcc3" : timber;
    burst(easel, to, life * 1.6, 8, `shard ${color}`, (pen) => pen.shape("M-70 30L10-70L66 50z", color, 10));
  }
  if (data.gold && (data.hp === 0 || type === "escape")) burst(easel, to, life * 1.3, 7, "coin", coinArt, 1.2);
  const news = newsOf(event);
  if (!news) return;
  const size = kit.clamp(view.scale * (type === "escape" ? 0.62 : 0.5), 11, 34);
  const at = shifted(to, type === "escape" ? 0 : view.scale * 0.7, -view.scale * (0.3 + life * 1.3));
  const { x, y, width } = view.viewport;
  const margin = size * news.words.length * 0.32;
  kit.faded(ctx, 3 * (1 - life), () => {
    const style = /** @type {const} */ ({ size, bold: true, align: "center", halo: ink, color: news.color });
    kit.text(ctx, news.words, kit.clamp(at.x, x + margin, x + width - margin), Math.max(at.y, y + size), style);
  });
}

/** Lets events linger for about a turn and a half. @param {Easel} easel */
export function paintEvents(easel) {
  const { scene, shows } = easel;
  const { round, order } = shownPosition(scene);
  const steps = order.length * 1.5 + 1;
  for (let back = Math.ceil(steps); back >= 0; back--) {
    const [step, life] = [scene.earlier(back), (back + scene.t - impact) / steps];
    if (!step || step.before.round !== round || life < 0 || life >= 1) continue;
    for (const event of ownEvents(step)) {
      const tile = event.data?.at && tileOf(event.data.at);
      if (tile && (shows(tile) || event.seat === foggedTeam(scene))) paintEvent(easel, event, life);
    }
  }
}

/** Dips to black between rounds, then announces the new one. @param {Easel} easel */
export function paintRoundChange({ ctx, kit, rules, scene, view }) {
  const { x, y, width, height } = view.viewport;
  if (changesRound(scene)) {
    ctx.fillStyle = kit.alpha(kit.theme.stage, kit.phase(scene.t, impact, 0.85) - kit.phase(scene.t, 0.85, 1));
    ctx.fillRect(x, y, width, height);
  }
  const { began, round } = scene.beforeMemo;
  const age = (scene.number + scene.t - began) / scene.before.order.length;
  const ending = age < 2 && scene.earlier(scene.number - began + 1)?.events.find(({ type }) => type === "roundEnd");
  if (!ending) return;
  const size = kit.clamp(width / 24, 16, 38);
  const card = { x: x + width / 2 - size * 5.5, y: y + height / 2 - size * 1.4, width: size * 11, height: size * 2.8 };
  kit.faded(ctx, 2 - age, () => {
    kit.panel(ctx, card);
    const [middle, cause] = [x + width / 2, `Round ${round - 1} ended: ${endings[ending.data.cause]}`];
    kit.text(ctx, `Round ${round} of ${rules.nbRounds}`, middle, card.y + size, { size, bold: true, align: "center" });
    kit.text(ctx, cause, middle, card.y + size * 2.1, { size: size * 0.55, align: "center", color: kit.theme.muted });
  });
}
