// Describes what can be pointed at.

/** @import { Description, Kit, Thing } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Moment, Rules } from "./types.js" */
import { arrange } from "./cards.js";
import { placeOf, shownPosition } from "./moment.js";
import { areaOf, grocerOf, growthStages, limitsOf, shopOf, soilOf, stageOf, withered } from "./rules.js";
import { titleOf } from "./words.js";

/** @type {(rules: Rules, kit: Kit, scene: Moment) => Thing[]} */
export function thingsIn(rules, kit, scene) {
  const { farmers, crops, turn } = shownPosition(scene);
  const { cards } = arrange(rules, kit, scene);
  /** @type {Thing[]} */
  const things = crops.map((crop) => {
    const state = { [withered]: "withered", [growthStages]: "ripe" }[stageOf(rules, crop, turn)] ?? "growing";
    const { x, y, owner } = crop;
    return { key: `crop ${x} ${y}`, title: `${titleOf(crop.crop)}, ${state}`, seat: owner, x, y, fields: crop };
  });
  things.push({ key: "grocer", title: "Grocer", ...shopOf(rules), radius: 2.1, fields: rules.crops });
  farmers.forEach((farmer, seat) => {
    const area = areaOf(rules, farmer, turn);
    if (area) things.push({ key: `item ${seat}`, title: titleOf(area.item), seat, x: area.x, y: area.y, fields: area });
    const { seeds, harvested, ...rest } = farmer;
    const fields = { ...rest, ...limitsOf(rules, farmer, turn) };
    things.push(
      { key: `farmer ${seat}`, title: "Farmer", seat, ...placeOf(kit, scene, seat), radius: 0.7, fields },
      { key: `stock ${seat}`, title: "Inventory", seat, rect: cards[seat], fields: { seeds, harvested } },
    );
  });
  return things;
}

/** @type {(rules: Rules, x: number, y: number, turn: number) => Description | undefined} */
export function describeTile(rules, x, y, turn) {
  if (x < 0 || y < 0 || x >= rules.width || y >= rules.height) return undefined;
  const { first, last } = grocerOf(rules);
  const { name, fertility } = soilOf(rules, y, turn);
  if (name === "grass") return { title: y === 0 && x >= first && x <= last ? "Grocer" : "Grass", fields: { x, y } };
  const turnOf = (/** @type {number} */ row) => Math.max((row - rules.bandStart) * rules.bandPeriod + 1, 1);
  return {
    title: name === "band" ? "Fertile band" : `${titleOf(name)} soil`,
    fields: { x, y, fertility, fertileFromTurn: turnOf(y), infertileFromTurn: turnOf(y + rules.band.length) },
  };
}
