// Tells the match: its events in words, where to look, and when nothing happens.

/** @import { GameEvent, Rect, Step } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Position } from "./types.js" */

/** What to call a ship whose bot left it the rules' stand-in for a name. */
const callSigns = [
  ["Allegro", "Bolero", "Calypso", "Disco"],
  ["Polka", "Rumba", "Samba", "Tango"],
];

/** @type {(seat: number, ship: { number: number, name: string }) => string} */
export const shipName = (seat, { number, name }) =>
  name && name !== `Ship-${number}-of-${seat}` ? name : callSigns[seat][number];

/** @type {(position: Position, seat: number, number: number) => string} */
export function shipCalled({ teams }, seat, number) {
  const name = teams[seat].ships.find((ship) => ship.number === number)?.name ?? "";
  return shipName(seat, { number, name });
}

/** @type {(tons: number) => string} */
const tonnage = (tons) => `${tons.toFixed(1)} t`;

/**
 * The tons that each of a step's beams burns in a station, which can lose no more than it holds.
 * @type {(step: Step<Position>) => Map<GameEvent, number>}
 */
export function burnsIn({ before, events }) {
  const held = before.teams.map(({ station }) => station.vinyl);
  const burns = new Map();
  for (const event of events) {
    const { type, data } = event;
    if (type === "dock") held[data.station] += data.tons;
    if (type !== "beam" || data.target?.kind !== "station") continue;
    const burnt = Math.min(data.damage ?? 0, held[data.target.seat]);
    held[data.target.seat] -= burnt;
    if (burnt > 0) burns.set(event, burnt);
  }
  return burns;
}

/** @type {(event: GameEvent, step: Step<Position>) => string | undefined} */
export function describe(event, step) {
  const { type, seat, data } = event;
  /** @type {(owner: number) => string} */
  const station = (owner) => (owner === seat ? "its own station" : "the rival station");
  /** @type {(thing: { kind: string, seat: number, id: number }) => string} */
  const named = ({ kind, seat: owner, id }) => {
    if (kind === "ship") return shipCalled(step.before, owner, id);
    return kind === "station" ? station(owner) : `asteroid ${id}`;
  };
  const ship = data.ship === undefined ? "" : `${shipCalled(step.before, seat, data.ship)} (ship ${data.ship})`;
  switch (type) {
    case "launch":
      return `launches ${ship} from ${station(data.station)}`;
    case "dock":
      return `docks ${ship} at ${station(data.station)}${data.tons > 0 ? `, and unloads ${tonnage(data.tons)}` : ""}`;
    case "jettison":
      return `throws ${tonnage(data.mass)} of ${data.material} out of ${ship}`;
    case "pickup":
      return `collects ${tonnage(data.mass)} of ${data.material} with ${ship}`;
    case "shatter":
      return `shatters asteroid ${data.asteroid}, ${tonnage(data.mass)} of ${data.material}`;
    case "bounce":
      return `Asteroid ${data.asteroid} bounces off a station`;
    case "contact":
      return `has ${ship} collide with ${named(data.with)}, for ${data.damage} damage`;
    case "beam": {
      const burnt = burnsIn(step).get(event);
      if (!data.target) return `fires from ${ship}, and misses`;
      return `fires from ${ship}, and ${burnt ? `burns ${tonnage(burnt)} of vinyl in` : "hits"} ${named(data.target)}`;
    }
    case "wreck":
      return `loses ${ship} to a ${data.cause}${data.cargo > 0 ? `, with ${tonnage(data.cargo)} aboard` : ""}`;
  }
  return undefined;
}

/** The stations, and the ships that have fuel or cargo. @type {(step: Step<Position>) => Rect[]} */
export const focus = ({ before, after }) =>
  [...before.teams, ...after.teams]
    .flatMap(({ station, ships }) => [station, ...ships.filter(({ fuel, cargo }) => fuel > 0.01 || cargo > 0)])
    .map(({ x, y }) => ({ x: x - 110, y: y - 110, width: 220, height: 220 }));

/** Drifting, refuelling and stray knocks are quiet. Deliveries and burns count already, by changing a score. @type {(step: Step) => boolean} */
export const quiet = ({ events }) =>
  !events.some(({ type, data }) => data.material === "vinyl" || (type === "beam" && data.target?.kind === "ship"));
