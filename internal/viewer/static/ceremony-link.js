// What a ceremony's pages ask of their own address. The types are those of Go's package ceremony.
import { byId, messageOf, setText } from "./dom.js";

/**
 * @typedef {{ name: string, label: string, members?: string[], seed?: number, bye?: boolean, points?: string,
 *   rank?: number, was?: number, through?: boolean, disqualified?: boolean }} Entrant
 * @typedef {{ sides: Entrant[], advance?: number, told?: boolean, fresh?: boolean, onSeeding?: boolean }} Box
 * @typedef {{ name: string, current?: boolean, boxes: Box[] }} Column
 * @typedef {{ number: number, map?: string, replay?: string, scores?: number[], ranks?: number[] }} Game
 * @typedef {{ title: string, description?: string, honours: { reason: string, teams: Entrant[] }[] }} Award
 * @typedef {{ cue: string, kind: "opening" | "draw" | "intro" | "play" | "result" | "results" | "podium" | "award",
 *   title: string, stage?: string, round?: string, last?: boolean, teams?: Entrant[], pairing?: Box, games?: Game[],
 *   bracket?: Column[], pairings?: Box[], table?: Entrant[], award?: Award }} View
 */

/** @type {{ mode: "hall" | "rehearse" | "watch" | "follow" | "programme", back?: string, spectators?: string }} */
export const config = JSON.parse(byId("config").textContent ?? "");

const timeoutMs = 20_000;

/** This page's address, for the same tournament, with another query. @type {(query: Record<string, string>) => string} */
export function address(query) {
  const given = new URLSearchParams(location.search);
  given.delete("rehearse");
  given.delete("programme");
  for (const [key, value] of Object.entries(query)) given.set(key, value);
  return given.size > 0 ? `${location.pathname}?${given}` : location.pathname;
}

/** An answer of the server's that says no. */
export class Refusal extends Error {}

/** @type {(query: Record<string, string>, command?: object) => Promise<unknown>} */
export async function ask(query, command) {
  const sent = command && { method: "POST", body: JSON.stringify(command) };
  const response = await fetch(address(query), { ...sent, signal: AbortSignal.timeout(timeoutMs) });
  if (response.status === 403) throw new Refusal("you may not see this; reload the page, and log in if it asks");
  const answer = await response.json();
  if (!response.ok) throw new Refusal(answer.message);
  return answer;
}

/** Shows what went wrong, or with no error, stops showing it. @type {(error?: unknown) => void} */
export function report(error) {
  const text = error instanceof Refusal ? messageOf(error) : "the server cannot be reached; nothing is lost";
  setText(byId("trouble"), `${text[0].toUpperCase()}${text.slice(1)}.`);
  byId("trouble").hidden = error === undefined;
}

/** Points the page's links at its other modes. */
export function mountLinks() {
  /** @type {Record<string, Record<string, string>>} */
  const links = { "to-programme": { programme: "" }, "to-rehearsal": { rehearse: "" }, "to-hall": {} };
  for (const [id, query] of Object.entries(links)) document.getElementById(id)?.setAttribute("href", address(query));
}
