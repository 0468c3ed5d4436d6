// The seat's connection to bout, which holds the match. Every address is relative to the seat's own.

/** @import { GameEvent } from "./contract.d.ts" */
/** @import { Header } from "./recording.js" */

/**
 * These follow Snapshot and Status in package hand.
 * @typedef {{ step: number, view: unknown, action?: unknown, errors?: string[], position?: unknown,
 *   scores?: number[], events?: GameEvent[] }} Snapshot
 * @typedef {{ cursor: { version: number, undos: number, snapshots: number }, snapshots: Snapshot[], reset: boolean,
 *   step: number, waiting: number[], house?: string, houseFailure?: string, canUndo: boolean, wantUndo: number[],
 *   forfeits: string[], result?: Header, failure?: string }} Status
 * @typedef {{ value?: unknown, ignored?: string[], stale?: boolean }} Answer
 */

const retryMs = 1000;

/** A refusal by bout, as opposed to a lost connection. */
class Refusal extends Error {}

/** @type {(address: string, init?: RequestInit) => Promise<any>} */
async function request(address, init) {
  const response = await fetch(address, init);
  if (response.ok) return response.json();
  // A proxy answers for a server that it cannot reach.
  if (response.status > 500) throw new Error(response.statusText);
  throw new Refusal((await response.text()).trim());
}

/**
 * Asks until bout answers. Every request may be repeated, since each names the step that it is about.
 * @type {(ask: () => Promise<any>, onLink: (up: boolean) => void) => Promise<any>}
 */
async function insist(ask, onLink) {
  for (;;) {
    try {
      const answer = await ask();
      onLink(true);
      return answer;
    } catch (error) {
      if (error instanceof Refusal) throw error;
      onLink(false);
      await new Promise((resume) => setTimeout(resume, retryMs));
    }
  }
}

export class Link {
  #onLink;

  /** @param {(up: boolean) => void} onLink */
  constructor(onLink) {
    this.#onLink = onLink;
  }

  /** Reports each change in the match, until it ends. @param {(status: Status) => void} onStatus */
  async follow(onStatus) {
    for (let query = "", up = true; ; ) {
      // After an outage, version -1 is answered at once, so that the warning goes.
      const ask = () => request(`status?${up ? "" : "version=-1&"}${query}`);
      /** @type {Status} */
      const status = await insist(ask, (now) => {
        up = now;
        this.#onLink(now);
      });
      onStatus(status);
      if (status.result || status.failure) return;
      query = Object.entries(status.cursor)
        .map((pair) => pair.join("="))
        .join("&");
    }
  }

  /** @type {(command: string, body: object) => Promise<Answer>} */
  post(command, body) {
    return insist(() => request(command, { method: "POST", body: JSON.stringify(body) }), this.#onLink);
  }
}
