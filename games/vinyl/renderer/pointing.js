// Describes what can be pointed at.

/** @import { Point, Thing } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Sight } from "./types.js" */
import { asteroidZoom, lookOf, shipLook } from "./board.js";
import { fleetOf, rocksOf } from "./motion.js";
import { arrange, divide } from "./panels.js";
import { shipName } from "./story.js";
import { eachImage, radiusOf } from "./world.js";

/** @type {(sight: Sight) => Thing[]} */
export function listThings(sight) {
  const { scene, view, match } = sight;
  const { rules } = match;
  /** @type {Thing[]} */
  const things = [];
  /** Lists the thing itself first, so that it is the one to be ringed. @type {(at: Point, radius: number, thing: Thing) => void} */
  const add = ({ x, y }, radius, thing) => {
    things.push({ ...thing, x, y, radius });
    eachImage(
      view,
      { x, y },
      radius,
      (_, dx, dy) => (dx || dy) && things.push({ ...thing, x: x + dx, y: y + dy, radius }),
    );
  };
  for (const [seat, { station }] of scene.before.teams.entries()) {
    add(station, rules.stationRadius * 1.3, { key: `station ${seat}`, title: "Station", seat, fields: station });
  }
  for (const rock of rocksOf(sight)) {
    const { id, material, mass } = rock.asteroid;
    const [radius, title] = [radiusOf(rules, mass), `${material === "vinyl" ? "Vinyl" : "Uranium"} asteroid ${id}`];
    add(rock, lookOf(sight, radius, asteroidZoom), {
      key: `asteroid ${id}`,
      title,
      fields: { ...rock.asteroid, radius },
    });
  }
  for (const [seat, panel] of arrange(scene).panels.entries()) {
    const { rows, radio } = divide(panel);
    for (const craft of fleetOf(sight, seat)) {
      const { ship } = craft;
      const name = shipName(seat, ship);
      const fields = { ...ship, name, speed: Math.hypot(ship.vx, ship.vy) };
      const thing = { key: `ship ${seat} ${ship.number}`, title: `${name}, ship ${ship.number}`, seat, fields };
      add(craft, shipLook(sight, craft) * 1.2, thing);
      things.push({ ...thing, rect: rows[ship.number] });
    }
    const latest = scene.beforeMemo[seat].messages.find(({ spoken }) => spoken);
    if (latest)
      things.push({
        key: `message ${seat}`,
        title: "Latest message",
        seat,
        rect: radio,
        fields: { turn: latest.turn, text: latest.text },
      });
  }
  return things;
}
