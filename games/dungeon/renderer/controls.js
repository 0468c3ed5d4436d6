// Lets a person play: choose an adventurer, then where it is to go or what it is to hit. It keeps at that.

/** @import { Button, Context, Controls, Group, Kit, Point, Renderer, Seated, Turn, View as Lens } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { Action, AllRules, Chart, View } from "./chart.js" */
/** @import { Goal } from "./routes.js" */
/** @import { Entity } from "./types.js" */
import { pictureOf } from "./chart.js";
import { chartRenderer } from "./chart-renderer.js";
import { hitsFor, isUnknown, knownTo, routeOf, solidAt } from "./routes.js";
import { adventurersOf, turnsToFire } from "./rules.js";
import { directions, isWall, sameTile, shifted, tileOf } from "./tiles.js";

/**
 * @typedef {{ goals: Record<number, Goal>, selected?: number, spawn: boolean, found: number }} Plan
 *   `found` counts the things of note that were known at the last step.
 * @typedef {Turn<View, Plan, Action, Chart>} DungeonTurn
 */

/** Standing orders stop this many turns before the fire starts. */
const fireWarning = 5;
const arrows = { LEFT: "←", UP: "↑", DOWN: "↓", RIGHT: "→" };
const doing = {
  tile: "on its way",
  fight: "fighting",
  explore: "exploring",
  loot: "looting",
  leave: "leaving",
  hold: "holding",
};

/** @type {(count: number, noun: string) => string} */
const some = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(ctx: Context, lens: Lens, color: string, points: Point[]) => void} */
function trail(ctx, lens, color, points) {
  const spots = points.map(({ x, y }) => lens.toStage(x, y));
  const end = spots[spots.length - 1];
  ctx.beginPath();
  for (const { x, y } of spots) ctx.lineTo(x, y);
  ctx.setLineDash([1, 7]);
  Object.assign(ctx, { strokeStyle: "#000000a0", lineWidth: 6, lineCap: "round" }).stroke();
  Object.assign(ctx, { strokeStyle: color, lineWidth: 4 }).stroke();
  ctx.setLineDash([]);
  ctx.lineWidth = 2;
  ctx.strokeRect(end.x - lens.scale / 2, end.y - lens.scale / 2, lens.scale, lens.scale);
}

/** @type {(match: Seated<AllRules>, kit: Kit, renderer: Renderer) => Controls<View, Plan, Action, Chart>} */
export function controls(match, kit, renderer) {
  const { rules, seat } = match;
  /** @type {(turn: DungeonTurn) => Entity[]} */
  const partyOf = ({ position }) => adventurersOf(position, seat).sort((a, b) => a.id - b.id);
  /** @type {(turn: DungeonTurn) => Entity | undefined} */
  const chosenOf = (turn) => partyOf(turn).find(({ id }) => id === turn.plan.selected);
  /** @type {(chart: Chart) => number} */
  const findsIn = (chart) => knownTo(chart).filter(({ type }) => type === "chest" || type === "portal").length;

  /** @type {(chart: Chart) => boolean} */
  const isLate = (chart) => chart.turn >= rules.corruptionStartAt - fireWarning;
  /** Reports whether the chosen adventurer is still looting with the fire at hand. @type {(turn: DungeonTurn) => boolean} */
  const lingers = ({ position, plan }) => isLate(position) && plan.goals[plan.selected ?? -1]?.kind === "loot";

  /** Forgets the goals that are reached, and chooses an adventurer that has none. @type {(turn: DungeonTurn) => Entity | undefined} */
  function findIdle(turn) {
    const { plan, position } = turn;
    const idle = partyOf(turn).filter((one) => {
      const goal = plan.goals[one.id];
      return !goal || (goal.kind !== "hold" && !routeOf(rules, position, one, goal));
    });
    for (const { id } of idle) delete plan.goals[id];
    plan.selected = (idle[0] ?? chosenOf(turn) ?? partyOf(turn)[0])?.id;
    return idle[0];
  }

  /** @type {(turn: DungeonTurn) => Action} */
  function actionOf(turn) {
    const { plan, position } = turn;
    /** @type {Point[]} */
    const entered = [];
    const moves = partyOf(turn).flatMap((one) => {
      const goal = plan.goals[one.id];
      const [stride] = (goal && routeOf(rules, position, one, goal)?.path) ?? [];
      // Two who walk onto one tile would hand over gold instead.
      if (!stride || entered.some((tile) => sameTile(tile, stride))) return [];
      const solid = solidAt(position, stride);
      if (!solid) entered.push(stride);
      const once = solid && (solid.type === "heal" || (solid.type === "adventurer" && solid.team === seat));
      if (once) delete plan.goals[one.id];
      return { adventurerId: one.id, direction: stride.direction };
    });
    plan.found = findsIn(position);
    return { moves, spawn: plan.spawn };
  }

  /** Says what going to a tile would do, or why it is refused. @type {(chart: Chart, one: Entity, tile: Point) => { goal?: Goal, words: string }} */
  function meaningOf(chart, one, tile) {
    if (isUnknown(chart, tile)) return { goal: { kind: "explore" }, words: "Explore" };
    const solid = solidAt(chart, tile);
    if (isWall(chart.map, tile.x, tile.y) || solid?.type === "spawner")
      return { words: "Walking into that only hurts." };
    /** @type {Goal} */
    const goal = { kind: "tile", to: { x: tile.x, y: tile.y } };
    if (!solid) return { goal, words: "Walk here" };
    const hits = some(hitsFor(rules, solid), "hit");
    switch (solid.type) {
      case "heal":
        if (one.gold < rules.healCost) return { words: `A heal costs ${rules.healCost} carried gold.` };
        return { goal, words: `Heal to ${rules.adventurerHp} HP for ${rules.healCost} gold` };
      case "portal":
        return {
          goal,
          words: `${solid.hp > 0 ? `Open the portal (${hits}) and leave` : "Leave"} with ${one.gold} gold`,
        };
      case "adventurer":
        if (solid.team === seat) return { goal, words: `Hand over ${one.gold} gold` };
        return {
          goal: { kind: "fight", id: solid.id },
          words: `Fight for its ${solid.gold} gold: it dies in ${hits}, and you in ${hitsFor(rules, one)}`,
        };
      default: {
        const gold = { chest: rules.chestGold, vase: rules.vaseGold }[solid.type];
        return { goal, words: `Break the ${solid.type} (${hits})${gold ? ` for ${gold} gold` : ""}` };
      }
    }
  }

  /** Gives the chosen adventurer a goal, and plays once they all have one. @type {(turn: DungeonTurn, goal: Goal, keepGoing?: boolean) => void} */
  function order(turn, goal, keepGoing = true) {
    const one = chosenOf(turn);
    if (!one) return;
    if (goal.kind !== "hold" && !routeOf(rules, turn.position, one, goal)) return turn.say("You know no way there.");
    turn.plan.goals[one.id] = goal;
    if (!findIdle(turn)) turn.send(actionOf(turn), { keepGoing });
  }

  /** @type {(turn: DungeonTurn, tile: Point, keepGoing?: boolean) => void} */
  function orderTo(turn, tile, keepGoing) {
    const one = chosenOf(turn);
    const { goal, words } = one ? meaningOf(turn.position, one, tile) : { words: "You have nobody in the dungeon." };
    if (goal) order(turn, goal, keepGoing);
    else turn.say(words);
  }

  /** Says what has happened since the last step that a person would want to answer. @type {(turn: DungeonTurn) => string | undefined} */
  function alarm(turn) {
    const { earlier, position, plan } = turn;
    if (!earlier) return undefined;
    const were = earlier.gameState.entities.filter(({ type }) => type === "adventurer");
    if (earlier.gameState.round !== position.round) return `Round ${position.round}: the same map, from another start.`;
    const party = partyOf(turn);
    if (party.length === 0)
      return were.some(({ team }) => team === seat) ? "Nobody of yours is left inside." : undefined;
    const busy = party.filter(({ id }) => !["fight", "leave"].includes(plan.goals[id]?.kind));
    if (busy.length === 0) return undefined;
    const hurt = busy.find(({ id, hp }) => were.some((was) => was.id === id && was.hp > hp));
    if (hurt) {
      const burnt = position.corruption.some((fire) => sameTile(tileOf(fire), hurt));
      return burnt ? "The fire is burning you! Find a portal." : "You are hurt!";
    }
    if (adventurersOf(position).some(({ id, team }) => team !== seat && !were.some((was) => was.id === id)))
      return "An enemy is in sight.";
    if (position.turn === rules.corruptionStartAt - fireWarning)
      return `The fire starts at the spawners in ${fireWarning} turns. Think of your way out.`;
    const exploring = party.some(({ id }) => plan.goals[id]?.kind === "explore");
    if (!exploring || findsIn(position) <= plan.found) return undefined;
    const portal = position.entities.some(
      ({ id, type }) => type === "portal" && !earlier.gameState.entities.some((was) => was.id === id),
    );
    return portal ? "You have found a portal, a way out." : "You have found a chest.";
  }

  /** @type {(turn: DungeonTurn, one: Entity) => Group[]} */
  function adventurerGroups(turn, one) {
    const { position, plan } = turn;
    /** @type {(kind: "explore" | "loot" | "leave", label: string, key: string, refusal: string) => Button} */
    const errand = (kind, label, key, refusal) => {
      const route = routeOf(rules, position, one, { kind });
      const detail = route && kind !== "explore" ? some(route.turns, "turn") : undefined;
      return { label, key, detail, refusal: route ? undefined : refusal, run: () => order(turn, { kind }) };
    };
    const steps = Object.entries(arrows).map(([name, label]) => ({
      label,
      key: `Arrow${name[0]}${name.slice(1).toLowerCase()}`,
      run: () => orderTo(turn, shifted(one, directions[name].x, directions[name].y), false),
    }));
    const errands = [
      errand("explore", "Explore", "e", "You have seen it all."),
      errand("loot", "Loot", "l", "You know of no gold. Explore."),
      errand("leave", "Leave", "x", "You know of no portal. Explore."),
    ];
    const goal = plan.goals[one.id];
    // A newcomer who always takes the highlighted errand gets some gold out.
    const [explore, loot, leave] = errands;
    const advised = (isLate(position) ? [leave, explore] : [loot, explore, leave]).find(({ refusal }) => !refusal);
    if (advised && (!goal || lingers(turn))) advised.primary = true;
    const title = `#${one.id}: ${one.hp} of ${rules.adventurerHp} HP, ${one.gold} gold${goal ? `, ${doing[goal.kind]}` : ""}`;
    const text = "Only gold that leaves by a portal counts. Click a tile, or anything to break, fight or enter.";
    return [
      { title, text, columns: 3, controls: errands },
      { columns: 4, controls: steps },
    ];
  }

  /** @type {(turn: DungeonTurn) => Group} */
  function teamGroup(turn) {
    const [{ position, plan }, party] = [turn, partyOf(turn)];
    const cost = rules.adventurerBaseCost ** party.length;
    const burning = position.turn >= rules.corruptionStartAt;
    const poor = position.teamsGold[seat] < cost && `It costs ${cost} of your banked gold.`;
    const recruit = () => {
      plan.spawn = true;
      turn.send(actionOf(turn));
    };
    const next = () => {
      plan.selected = (party.find(({ id }) => id > (plan.selected ?? 0)) ?? party[0]).id;
    };
    const idle = party.every(({ id }) => !plan.goals[id]);
    /** @type {Button[]} */
    const controls = [
      party.length === 0
        ? {
            label: "Wait",
            detail: "for the next round",
            key: " ",
            primary: true,
            run: () => turn.send({}, { keepGoing: true }),
          }
        : {
            label: idle ? "Wait" : "Go on",
            detail: idle ? "one turn" : "until news",
            key: " ",
            primary: !idle && !lingers(turn),
            run: () => turn.send(actionOf(turn), { keepGoing: true }),
          },
      {
        label: "Recruit",
        detail: `${cost} gold`,
        key: "r",
        refusal: burning ? "The fire has taken your spawner." : poor || "",
        run: recruit,
      },
    ];
    if (party.length > 1) {
      controls.push(
        { label: "Next", key: "n", run: next },
        { label: "Hold here", key: "o", run: () => order(turn, { kind: "hold" }) },
      );
    }
    return {
      text: `The fire ${burning ? "spreads" : "starts"} in ${some(turnsToFire(rules, position.turn), "turn")}.`,
      controls,
    };
  }

  return {
    plan: { goals: {}, spawn: false, found: 0 },
    picture: (view, earlier) => pictureOf(rules, view, earlier),
    renderer: chartRenderer(match, kit, renderer),
    options: { fog: String(seat), reasons: false },
    begin(turn) {
      const { plan } = turn;
      plan.goals = Object.fromEntries(
        partyOf(turn).flatMap(({ id }) => (plan.goals[id] ? [[id, plan.goals[id]]] : [])),
      );
      plan.spawn = false;
      findIdle(turn);
    },
    standing(turn) {
      const news = alarm(turn);
      if (news) turn.say(news);
      return news || findIdle(turn) ? undefined : actionOf(turn);
    },
    panel(turn) {
      const one = chosenOf(turn);
      return [...(one ? adventurerGroups(turn, one) : []), teamGroup(turn)];
    },
    focus(turn) {
      const one = chosenOf(turn);
      return one && { x: one.x, y: one.y, size: 1 };
    },
    tap(turn, at) {
      const friend = partyOf(turn).find((one) => sameTile(one, at));
      if (friend) turn.plan.selected = friend.id;
      else orderTo(turn, at);
    },
    outlook(turn) {
      const [one, { pointer, position }] = [chosenOf(turn), turn];
      if (!one || !pointer || partyOf(turn).some((each) => sameTile(each, pointer))) return undefined;
      const { goal, words } = meaningOf(position, one, pointer);
      const route = goal && routeOf(rules, position, one, goal);
      return !goal || goal.kind === "explore"
        ? words
        : route
          ? `${words} · ${some(route.turns, "turn")}`
          : "You know no way there.";
    },
    draw(ctx, turn, lens) {
      const [chosen, { pointer, position, plan, hint }] = [chosenOf(turn), turn];
      /** @type {(one: Entity, goal: Goal | undefined, color: string) => void} */
      const show = (one, goal, color) => {
        const route = goal && routeOf(rules, position, one, goal);
        if (route) trail(ctx, lens, color, [one, ...route.path]);
      };
      for (const one of partyOf(turn)) {
        show(one, plan.goals[one.id], kit.mix(kit.seatColor(seat), "#ffffff", 0.4));
        const way = directions[hint?.moves?.find(({ adventurerId }) => adventurerId === one.id)?.direction ?? ""];
        if (way) trail(ctx, lens, "#ffd23f", [one, shifted(one, way.x, way.y)]);
      }
      if (!chosen) return;
      if (pointer) show(chosen, meaningOf(position, chosen, pointer).goal, "#ffffff");
      const { x, y } = lens.toStage(chosen.x, chosen.y - 1.35);
      kit.text(ctx, "▼", x, y, {
        size: kit.clamp(lens.scale * 0.4, 11, 20),
        align: "center",
        color: "#ffffff",
        halo: "#000000",
      });
    },
    describe: (_, { moves = [], spawn }) => [
      ...moves.map(
        ({ adventurerId, direction, reason }) =>
          `#${adventurerId} ${direction.toLowerCase()}${reason ? `: ${reason}` : ""}`,
      ),
      ...(spawn ? ["Recruit an adventurer."] : []),
    ],
  };
}
