// Sends each parcel back, and uses every helper on the way.

import { run } from "./protocol.js";
import { Sim } from "./sim.js";

let matches = 0;

/**
 * @param {import("./protocol.js").Setup} setup
 * @param {import("./game.js").View} view
 * @param {import("./protocol.js").Turn} turn
 */
async function search(setup, view, turn) {
  const sim = new Sim(setup);
  await sim.reset(3, [null, "house:idle"]);
  await sim.setState(1);
  await sim.setView(view);
  await sim.save(7);
  await sim.step([{ luck: 5 }, null]);
  await sim.load(7);
  const answer = await sim.step([{ luck: 1 }, null]);
  const first = [
    [null, null],
    [{ luck: 3 }, null],
  ];
  const last = (await sim.playouts({ count: 2, steps: 9, bots: ["house:idle", "house:idle"], seed: 5, first }))[3];
  const { result } = await sim.step([null, null]);
  turn.metric("luck", answer.scores[0]);
  turn.metric("step", answer.scores[1]);
  turn.metric("views", answer.views.length);
  turn.metric("playedOut", last.scores[0]);
  turn.metric("first", last.first);
  turn.metric("ignored", last.errors?.[0].length ?? 0);
  turn.metric("steps", last.steps);
  turn.metric("rank", result?.ranks[0] ?? 0);
}

await run(async (setup) => {
  const { rules, players, seat, clock, param } = setup;
  const greeting = `match ${++matches} as ${players[seat]} with ${clock.stepMs} ms`;
  return {
    async act(view, turn) {
      console.log(`{"step":${turn.step},"action":null}`);
      turn.log(greeting, "é", ...turn.errors);
      turn.line(1, 2, 3, 4);
      turn.circle(Number.NaN, 0, 1);
      turn.circle(1.5, 2, 3);
      turn.cell(1, 2);
      turn.text(1, 2, "hi", "red");
      const word = param("word", "") === "a b" ? 10 : 0;
      turn.metric("params", param("count", 0) + param("share", 0) + word + param("missing", 100));
      turn.metric("dropped", Number.NaN);
      if (param("search", false) && turn.step === 2) await search(setup, view, turn);
      if (turn.step === rules.crashAt) throw new Error("broken on purpose");
      return { parcel: view.parcel, luck: turn.step === rules.nanAt ? Number.NaN : Math.random() };
    },
    end: (result) => console.log("ranked", result.ranks[0]),
  };
});
