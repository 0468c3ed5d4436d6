// Lets a person play: choose a creature, then a square, a plant, a victim or a mate. It keeps at that in later turns.

/** @import { Button, Context, Controls, Group, Kit, Point, Renderer, Seated, Turn, View as Lens } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { AllRules, Animal, Goal, Order, View } from "./draft.js" */
/** @import { Stats } from "./types.js" */
import { Draft, damageOf, distance, offspring } from "./draft.js";

/**
 * @typedef {{ orders: Order[], goals: Record<number, Goal>, selected?: number, until: number }} Plan
 *   `until` is the turn at which playing on stops, if nothing has happened by then.
 * @typedef {{ orders?: Order[] }} Action
 * @typedef {Turn<View, Plan, Action>} IslandTurn
 */

/** "Play on" asks again after this many turns of both seats. */
const longestRun = 30;
const mates = 3;
const colors = { walk: "#ffffff", graze: "#7dff8a", hunt: "#ff5c66", mate: "#ff9be0", hint: "#ffd23f" };
const doing = { walk: "walking", graze: "grazing", hunt: "hunting", mate: "courting" };

/** A phone has no room for the teams' panels. @type {(stage: { width: number, height: number }) => boolean} */
const cramped = ({ width, height }) => Math.min(width, height) < 480;

/** @type {(values: Stats) => string} */
const statLine = ({ energy, carnivorism, herbivorism, speed, defense }) =>
  `energy ${energy}, bite ${carnivorism}, graze ${herbivorism}, speed ${speed}, defense ${defense}`;

/** @type {(ctx: Context, lens: Lens, color: string, points: Point[]) => void} */
function trail(ctx, lens, color, points) {
  const spots = points.map(({ x, y }) => lens.toStage(x, y));
  ctx.beginPath();
  for (const { x, y } of spots) ctx.lineTo(x, y);
  ctx.setLineDash([1, 6]);
  Object.assign(ctx, { strokeStyle: "#00000080", lineWidth: 5, lineCap: "round" }).stroke();
  Object.assign(ctx, { strokeStyle: color, lineWidth: 3 }).stroke();
  ctx.setLineDash([]);
  ring(ctx, lens, color, points[points.length - 1], 0.4);
}

/** @type {(ctx: Context, lens: Lens, color: string, at: Point, radius: number) => void} */
function ring(ctx, lens, color, at, radius) {
  const { x, y } = lens.toStage(at.x, at.y);
  ctx.beginPath();
  ctx.arc(x, y, radius * lens.scale, 0, 2 * Math.PI);
  Object.assign(ctx, { strokeStyle: "#00000080", lineWidth: 4 }).stroke();
  Object.assign(ctx, { strokeStyle: color, lineWidth: 2 }).stroke();
}

/** @type {(match: Seated<AllRules>, kit: Kit, renderer: Renderer) => Controls<View, Plan, Action, View>} */
export function controls({ rules, seat }, kit, renderer) {
  /** @type {(turn: IslandTurn) => Draft} */
  const draftOf = ({ view, plan }) => new Draft(rules, view, plan.orders);
  /** @type {(view: View) => Animal[]} */
  const tribeOf = ({ creatures }) => creatures.filter(({ owner }) => owner === seat);

  /** @type {(plan: Plan, draft: Draft, one: Animal, goal: Goal) => void} */
  function pursue(plan, draft, one, goal) {
    if (draft.pursue(one, goal)) plan.goals[one.id] = goal;
    // Parents and hunters go back to feeding, or they would starve unnoticed.
    else if (goal.kind === "walk") delete plan.goals[one.id];
    else plan.goals[one.id] = { kind: "graze" };
    plan.orders = draft.orders;
  }

  /** Completes the turn with what the goals call for. @type {(turn: IslandTurn) => Action} */
  function finish(turn) {
    const [{ plan }, draft] = [turn, draftOf(turn)];
    const courted = Object.values(plan.goals).flatMap((goal) => (goal.kind === "mate" ? goal.id : []));
    for (const one of tribeOf(draft.position)) {
      const goal = plan.goals[one.id];
      if (goal && draft.creature(one.id) && !courted.includes(one.id)) pursue(plan, draft, one, goal);
    }
    return { orders: draft.orders };
  }

  /** @type {(turn: IslandTurn, goal: Goal) => void} */
  function order(turn, goal) {
    const draft = draftOf(turn);
    const one = draft.creature(turn.plan.selected);
    if (!one) return;
    // A finger cannot hover, so this is where it learns what the order gives.
    turn.say(forecast(draft, one, goal));
    if (!draft.route(one, goal)) return;
    // Two that courted each other would both stand and wait.
    if (goal.kind === "mate" && turn.plan.goals[goal.id]?.kind === "mate") turn.plan.goals[goal.id] = { kind: "graze" };
    pursue(turn.plan, draft, one, goal);
  }

  /** What pointing at a square means for the chosen creature. @type {(draft: Draft, at: Point) => Goal} */
  function goalAt(draft, at) {
    const [other, plant] = [draft.creatureAt(at), draft.foodAt(at)];
    if (other) return { kind: other.owner === seat ? "mate" : "hunt", id: other.id };
    return plant ? { kind: "graze", id: plant.id } : { kind: "walk", to: at };
  }

  /** Says what a goal would give. @type {(draft: Draft, one: Animal, goal: Goal) => string} */
  function forecast(draft, one, goal) {
    const route = draft.route(one, goal);
    if (!route) return "No way there";
    const moves = route.path.length;
    const later = Math.ceil((moves - draft.stamina(one)) / Math.max(one.speed, 1));
    const when = later > 0 ? `in ${later + 1} turns` : "now";
    if (goal.kind === "walk") return `Walk here ${when}, for ${moves * rules.healthPerMove} health`;
    const other = goal.kind === "graze" ? undefined : draft.creature(goal.id);
    if (!other) return `Graze ${when}: +${rules.healthPerHerbivorism * one.herbivorism} health a meal`;
    if (goal.kind === "mate") {
      return draft.breedingFault(one, other, moves) ?? `Breed ${when}. Baby: ${statLine(offspring(rules, one, other))}`;
    }
    const [dealt, taken] = [damageOf(rules, one, other), damageOf(rules, other, one)];
    const bites = Math.ceil(other.currentHealth / dealt);
    const gain = rules.healthPerCarnivorism * one.carnivorism;
    if (bites === 1) return `Bite ${when}: it dies, for up to +${gain} health`;
    return `Bite ${when} for ${dealt} of its ${other.currentHealth}: ${bites} bites kill it. It would kill you in ${Math.ceil(one.currentHealth / taken)}`;
  }

  /** The goal that the pointer offers. A friend is a mate only at the end of a drag, as a tap chooses it. @type {(turn: IslandTurn, draft: Draft) => { one: Animal, goal: Goal } | undefined} */
  function offer({ plan, pointer, path }, draft) {
    const one = path ? friendAt(draft, plan, path[0]) : draft.creature(plan.selected);
    const goal = pointer && goalAt(draft, pointer);
    if (!one || !goal || distance(one, pointer) === 0 || (goal.kind === "mate" && !path)) return undefined;
    return { one, goal };
  }

  /** The creature of ours on a square: in a stack, the chosen one if it is there. @type {(draft: Draft, plan: Plan, at: Point) => Animal | undefined} */
  function friendAt(draft, plan, at) {
    const stack = tribeOf(draft.position).filter((one) => distance(one, at) === 0);
    return stack.find(({ id }) => id === plan.selected) ?? stack[0];
  }

  /** @type {(plan: Plan, among: Animal[]) => void} */
  function chooseNext(plan, among) {
    plan.selected = (among.find(({ id }) => id > (plan.selected ?? -1)) ?? among[0])?.id;
  }

  /** @type {(turn: IslandTurn, draft: Draft, one: Animal) => Group[]} */
  function creatureGroups(turn, draft, one) {
    const goal = turn.plan.goals[one.id];
    const friends = tribeOf(draft.position).filter(({ id }) => id !== one.id);
    const suitors = friends.sort((a, b) => distance(a, one) - distance(b, one)).slice(0, mates);
    /** @type {Button[]} */
    const breed = suitors.map((mate, index) => ({
      label: `Breed with #${mate.id}, ${distance(one, mate)} away`,
      detail: statLine(offspring(rules, one, mate)),
      key: String(index + 1),
      refusal: draft.breedingFault(one, mate, distance(one, mate) - 1),
      run: () => order(turn, { kind: "mate", id: mate.id }),
    }));
    const state = `${one.currentHealth} of ${one.maxHealth} health, ${goal ? doing[goal.kind] : "idle"}`;
    return [
      {
        ...{ title: `#${one.id}: ${state}`, text: statLine(one), columns: 3 },
        controls: [
          { label: "Graze", key: "g", pressed: goal?.kind === "graze", run: () => order(turn, { kind: "graze" }) },
          { label: "Rest", key: "r", pressed: !goal, run: () => delete turn.plan.goals[one.id] },
          { label: "Next", key: "n", run: () => chooseNext(turn.plan, tribeOf(draft.position)) },
        ],
      },
      { text: `A baby costs each parent ${rules.healthPerBreed} health.`, columns: 1, controls: breed },
    ];
  }

  /** Says what has happened since the seat's last turn that a person would want to answer. @type {(before: View, view: View, plan: Plan) => string | undefined} */
  function alarm(before, view, plan) {
    const [were, are] = [tribeOf(before), tribeOf(view)];
    const born = are.find(({ id }) => !were.some((one) => one.id === id));
    /** @type {(one: Animal) => boolean} */
    const bitten = ({ id, currentHealth, speed }) => {
      const toll = 2 * rules.healthPerTurn + speed * rules.healthPerMove;
      return were.some((was) => was.id === id && was.currentHealth - currentHealth > toll);
    };
    const enemies = view.creatures.filter(({ owner }) => owner !== seat);
    const beset = are.find(
      (one) =>
        plan.goals[one.id]?.kind !== "hunt" && bitten(one) && enemies.some((foe) => distance(foe, one) <= foe.speed),
    );
    const low = 10 * rules.healthPerTurn;
    const starving = are.find(
      (one) => one.currentHealth <= low && were.some((was) => was.id === one.id && was.currentHealth > low),
    );
    plan.selected = (born ?? beset ?? starving)?.id ?? plan.selected;
    if (born) return `#${born.id} has hatched.`;
    if (beset) return `#${beset.id} is under attack.`;
    if (starving) return `#${starving.id} is starving.`;
    return are.length < were.length ? "One of your creatures has died." : undefined;
  }

  return {
    plan: { orders: [], goals: {}, until: 0 },
    renderer: {
      caption: ({ before }) => `Turn ${before.turn} of ${rules.turnLimit}`,
      layout(scene) {
        const viewport = { x: 0, y: 0, width: scene.width, height: scene.height };
        const island = { x: -1.5, y: -1.5, width: rules.mapWidth + 2, height: rules.mapHeight + 2 };
        return cramped(scene) ? { viewport, matrix: kit.fit(island, viewport), grid: true } : renderer.layout(scene);
      },
      overlay: (ctx, scene, lens) => cramped(scene) || renderer.overlay?.(ctx, scene, lens),
    },
    begin({ view, earlier, plan }) {
      const tribe = tribeOf(view);
      // A newcomer feeds itself until it is told otherwise.
      const isNew = (/** @type {number} */ id) =>
        earlier ? !earlier.creatures.some((one) => one.id === id) : !plan.goals[id];
      const goals = tribe.map(({ id }) => [id, isNew(id) ? { kind: "graze" } : plan.goals[id]]);
      Object.assign(plan, { orders: [], goals: Object.fromEntries(goals.filter(([, goal]) => goal)) });
      if (!tribe.some(({ id }) => id === plan.selected)) chooseNext(plan, tribe);
    },
    standing(turn) {
      const news = turn.earlier && alarm(turn.earlier, turn.view, turn.plan);
      if (news) turn.say(news);
      return news || turn.view.turn >= turn.plan.until ? undefined : finish(turn);
    },
    panel(turn) {
      const [{ plan, view }, draft] = [turn, draftOf(turn)];
      const one = draft.creature(plan.selected);
      const playOn = () => {
        plan.until = view.turn + longestRun;
        turn.send(finish(turn), { keepGoing: true });
      };
      const takeBack = () => {
        for (const { id } of plan.orders) plan.goals[id] = { kind: "graze" };
        plan.orders = [];
      };
      const controls = [
        { label: "Play on", detail: "until news", key: " ", primary: true, run: playOn },
        { label: "End turn", key: ".", run: () => turn.send(finish(turn)) },
        {
          label: "Take back",
          key: "Backspace",
          refusal: plan.orders.length > 0 ? "" : "You have given no orders this turn.",
          run: takeBack,
        },
      ];
      const text =
        "The larger tribe wins. Pick a creature, then a square, plant or enemy. Drag it onto a friend to breed.";
      return [{ text, columns: 3, controls }, ...(one ? creatureGroups(turn, draft, one) : [])];
    },
    preview: (turn) => draftOf(turn).position,
    focus(turn) {
      const one = draftOf(turn).creature(turn.plan.selected);
      return one && { x: one.x, y: one.y, size: 1 };
    },
    tap(turn, at) {
      const draft = draftOf(turn);
      const stack = tribeOf(draft.position).filter((one) => distance(one, at) === 0);
      if (stack.length > 0) chooseNext(turn.plan, stack);
      else order(turn, goalAt(draft, at));
    },
    grabs: (turn, at) => friendAt(draftOf(turn), turn.plan, at) !== undefined,
    drop(turn, path) {
      const draft = draftOf(turn);
      const offered = offer({ ...turn, path, pointer: path.at(-1) }, draft);
      if (!offered) return;
      const { one, goal } = offered;
      const mate = goal.kind === "mate" ? draft.creature(goal.id) : undefined;
      const fault = mate && draft.breedingFault(one, mate, distance(one, mate) - 1);
      turn.plan.selected = one.id;
      if (fault) turn.say(fault);
      else order(turn, goal);
    },
    outlook(turn) {
      const draft = draftOf(turn);
      const [offered, friend] = [offer(turn, draft), turn.pointer && friendAt(draft, turn.plan, turn.pointer)];
      if (offered) return forecast(draft, offered.one, offered.goal);
      return friend && `#${friend.id}: ${friend.currentHealth} health · ${statLine(friend)}`;
    },
    draw(ctx, turn, lens) {
      const [{ plan, hint, view }, draft] = [turn, draftOf(turn)];
      const [chosen, offered] = [draft.creature(plan.selected), offer(turn, draft)];
      /** @type {(one: Animal, goal: Goal) => void} */
      const showGoal = (one, goal) => {
        const route = draft.route(one, goal);
        if (route) trail(ctx, lens, colors[goal.kind], [one, ...route.path, route.target]);
      };
      ctx.fillStyle = kit.alpha(kit.seatColor(seat), 0.4);
      for (const { x, y, moves } of chosen ? draft.squares(chosen, draft.stamina(chosen)) : []) {
        const corner = lens.toStage(x - 0.45, y - 0.45);
        if (moves > 0) ctx.fillRect(corner.x, corner.y, lens.scale * 0.9, lens.scale * 0.9);
      }
      for (const one of tribeOf(draft.position)) {
        const goal = plan.goals[one.id];
        if (goal && (goal.kind !== "graze" || one === chosen)) showGoal(one, goal);
      }
      if (offered) showGoal(offered.one, offered.goal);
      for (const one of hint ? tribeOf(view) : []) {
        const squares = (hint?.orders ?? []).flatMap((each) =>
          each.id === one.id && each.type !== "breed" ? each : [],
        );
        if (squares.length > 0) trail(ctx, lens, colors.hint, [one, ...squares]);
      }
      if (chosen) ring(ctx, lens, "#ffffff", chosen, 0.72);
    },
    describe: ({ view }, { orders = [] }) =>
      tribeOf(view).flatMap(({ id }) => {
        const own = orders.filter((each) => each.id === id);
        const words = own.map((each) => (each.type === "breed" ? `breed with #${each.mate}` : each.type));
        return own.length > 0 ? `#${id}: ${[...new Set(words)].join(", ")}` : [];
      }),
  };
}
