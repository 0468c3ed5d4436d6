// Describes what can be pointed at.

/** @import { Description, Thing } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Rules, Sight } from "./types.js" */
import { actorsOf, eggsOf, plantsOf } from "./actors.js";
import { stats } from "./history.js";
import { arrange, speechOf } from "./panels.js";

/** @type {(sight: Sight) => Thing[]} */
export function listThings(sight) {
  const { match, scene } = sight;
  const plants = plantsOf(sight).map(({ plant, x, y }) => {
    return { key: `plant ${plant.id}`, title: `Plant ${plant.id}`, x, y, fields: plant };
  });
  const creatures = actorsOf(sight).map(({ creature, x, y, size }) => {
    const { id, owner } = creature;
    return { key: `creature ${id}`, title: `Creature ${id}`, seat: owner, x, y, radius: 0.6 * size, fields: creature };
  });
  const eggs = eggsOf(sight).map(({ egg, x, y }) => {
    return { key: `egg ${egg.parentID}`, title: "Egg", seat: egg.owner, x, y, radius: 0.25, fields: egg };
  });
  const tribes = arrange(match.rules, scene).panels.map((rect, seat) => {
    const { count, means, hatched, kills, starved } = scene.beforeMemo.tribes[seat];
    const averages = Object.fromEntries(stats.map((stat, i) => [`mean ${stat}`, count ? means[i] : undefined]));
    const said = speechOf(scene, seat).join("\n") || undefined;
    const fields = { creatures: count, ...averages, hatched, kills, starved, said };
    return { key: `tribe ${seat}`, title: "Tribe", seat, rect, fields };
  });
  return [...plants, ...creatures, ...eggs, ...tribes];
}

/** @type {(rules: Rules, x: number, y: number) => Description} */
export function describeGround({ mapWidth, mapHeight }, x, y) {
  const onMap = x >= 0 && y >= 0 && x < mapWidth && y < mapHeight;
  return { title: onMap ? "Square" : "Off the map", fields: { x, y } };
}
