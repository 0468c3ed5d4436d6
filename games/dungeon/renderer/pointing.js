// Describes what can be pointed at.

/** @import { Description, Kit, Thing } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Moment, Rules } from "./types.js" */
import { arrange } from "./cards.js";
import { seen } from "./memory.js";
import { figuresOf, isOpen, shownMemo, shownPosition, unfogged } from "./moment.js";
import { moveOf } from "./outcomes.js";
import { adventurersOf } from "./rules.js";
import { indexOf, isWall, sameTile, tileOf } from "./tiles.js";

/** @type {(type: string) => string} */
const titleOf = (type) => type[0].toUpperCase() + type.slice(1);

/** @type {(rules: Rules, kit: Kit, scene: Moment) => Thing[]} */
export function thingsIn(rules, kit, scene) {
  const position = shownPosition(scene);
  const shows = unfogged(scene);
  const furniture = position.entities.filter((entity) => entity.type !== "adventurer" && shows(entity));
  const figures = figuresOf(kit, scene).filter(({ tile }) => shows(tile));
  return [
    ...furniture.map((entity) => {
      const { type, x, y, team, hp } = entity;
      const title = type === "portal" && hp === 0 ? "Open portal" : titleOf(type);
      return { key: `${type} ${x} ${y}`, title, seat: team ?? undefined, x, y, fields: entity };
    }),
    ...figures.map((figure) => {
      const { id, team, hp, gold, x, y, tile } = figure;
      const move = isOpen(scene, team) && !scene.projector ? (moveOf(scene, figure) ?? null) : undefined;
      const fields = { id, x: tile.x, y: tile.y, team, hp, gold, move };
      return { key: `adventurer ${id}`, title: `Adventurer ${id}`, seat: team, x, y, radius: 0.6, fields };
    }),
    ...arrange(kit, scene).cards.map((rect, team) => {
      const adventurers = adventurersOf(position, team).length;
      const [gold, spawnCost] = [position.teamsGold[team], rules.adventurerBaseCost ** adventurers];
      const fields = {
        gold,
        ...(isOpen(scene, team) && { adventurers, spawnCost }),
        placeInOrder: position.order.indexOf(team) + 1,
      };
      return { key: `team ${team}`, title: "Team", seat: team, rect, fields };
    }),
  ];
}

/** @type {(x: number, y: number, scene: Moment) => Description | undefined} */
export function describeTile(x, y, scene) {
  const { map, corruption } = shownPosition(scene);
  if (map[y]?.[x] === undefined) return undefined;
  if (!unfogged(scene)({ x, y })) return { title: "Out of sight", fields: { x, y } };
  const seenBy = shownMemo(scene).teams.flatMap(({ tiles }, team) =>
    tiles[indexOf(map, { x, y })] === seen && isOpen(scene, team) ? team : [],
  );
  const burning = corruption.some((pair) => sameTile(tileOf(pair), { x, y }));
  return { title: isWall(map, x, y) ? "Wall" : burning ? "Fire" : "Floor", fields: { x, y, seenBy } };
}
