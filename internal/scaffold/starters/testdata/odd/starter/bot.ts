// Sends each parcel back, and uses every helper on the way.

import { run } from "./protocol.ts";

let matches = 0;

await run(async ({ rules, players, seat, clock }) => {
  const greeting = `match ${++matches} as ${players[seat]} with ${clock.stepMs} ms`;
  return {
    act(view, turn) {
      console.log(`{"step":${turn.step},"action":null}`);
      turn.log(greeting, "é", ...turn.errors);
      turn.line(1, 2, 3, 4);
      turn.circle(Number.NaN, 0, 1);
      turn.circle(1.5, 2, 3);
      turn.cell(1, 2);
      turn.text(1, 2, "hi", "red");
      if (turn.step === rules.crashAt) throw new Error("broken on purpose");
      return { parcel: view.parcel, luck: turn.step === rules.nanAt ? Number.NaN : Math.random() };
    },
    end: (result) => console.log("ranked", result.ranks[0]),
  };
});
