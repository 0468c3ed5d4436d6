// Lets a person play: drag a ship to steer it or to aim its laser, or click what it is to fly to.

/** @import { Button, Context, Controls, Group, Kit, Point, Renderer, Seated, Turn, View as Lens } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { AllRules, Goal, Order } from "./pilot.js" */
/** @import { Body, Position, Ship } from "./types.js" */
import { berthOf } from "./motion.js";
import { coast, distance, fits, fly, offset, predict, steer, targetOf } from "./pilot.js";
import { shipName } from "./story.js";
import { eachImage, half, radiusOf, shipsPerSeat, worldSize } from "./world.js";

/**
 * @typedef {{ goals: Record<number, Goal>, extras: Record<number, Partial<Order>>, selected: number, aiming: boolean,
 *   tank: number, until: number, lost?: number }} Plan
 *   `extras` are for this second alone. `lost` is a ship whose asteroid has just gone.
 * @typedef {{ orders?: Order[], ships?: { fuelCapacity?: number }[] }} Action
 * @typedef {Turn<Position, Plan, Action>} SpaceTurn
 */

/** A drag reaches to where the ship would be in this many seconds. */
const dragSeconds = 5;
/** How near a tap must be to a thing. */
const tapPixels = 16;
/** "Fly on" asks again after this many seconds. */
const longestRun = 30;
/** A tap with the laser sends the beam this far beyond a ship or a station, which is what does the damage. */
const beamBeyond = 150;
const shieldStep = 2;
const doing = { course: "steering", collect: "collecting", home: "going home", fire: "firing" };

/** A phone has no room for the teams' panels. @type {(stage: { width: number, height: number }) => boolean} */
const cramped = ({ width, height }) => Math.min(width, height) < 480;

/** @type {(tons: number) => string} */
const tons = (amount) => `${amount.toFixed(amount < 3 ? 2 : 1)} t`;

/** Strokes a path wherever it shows, since the world repeats. @type {(ctx: Context, lens: Lens, color: string, width: number, path: Point[], dots?: boolean) => void} */
function trace(ctx, lens, color, width, path, dots = false) {
  const reach = Math.max(...path.map(({ x, y }) => Math.hypot(x - path[0].x, y - path[0].y)));
  Object.assign(ctx, { strokeStyle: color, fillStyle: color, lineWidth: width, lineCap: "round" });
  eachImage(lens, path[0], reach, (_, dx, dy) => {
    const spots = path.map(({ x, y }) => lens.toStage(x + dx, y + dy));
    ctx.beginPath();
    for (const { x, y } of spots) ctx.lineTo(x, y);
    ctx.stroke();
    for (const { x, y } of dots ? spots : []) ctx.fillRect(x - width, y - width, 2 * width, 2 * width);
  });
}

/** @type {(match: Seated<AllRules>, kit: Kit, renderer: Renderer) => Controls<Position, Plan, Action, Position>} */
export function controls({ rules, seat }, kit, renderer) {
  /** `tapPixels` in board units, as the board was last drawn. */
  let tapReach = 0;
  /** @type {(turn: SpaceTurn) => Ship[]} */
  const fleetOf = ({ view }) => view.teams[seat].ships;
  /** @type {(turn: SpaceTurn) => Ship | undefined} */
  const chosenOf = (turn) => fleetOf(turn).find(({ number }) => number === turn.plan.selected);
  /** @type {(turn: SpaceTurn, ship: Ship, goal: Goal) => Partial<Order> | undefined} */
  const orderFor = ({ view }, ship, goal) => steer(rules, ship, goal, targetOf(rules, view, seat, goal));
  /** @type {(turn: SpaceTurn, ship: Ship, goal: Goal | undefined) => ReturnType<typeof predict>} */
  const flightOf = ({ view }, ship, goal) => predict(rules, ship, goal, goal && targetOf(rules, view, seat, goal));

  /** @type {<T>(things: T[], gap: (thing: T) => number) => T | undefined} */
  const nearest = (things, gap) => things.filter((thing) => gap(thing) < tapReach).sort((a, b) => gap(a) - gap(b))[0];
  /** @type {(turn: SpaceTurn, at: Point) => Ship | undefined} */
  const shipAt = (turn, at) => nearest(fleetOf(turn), (ship) => distance(berthOf(rules, ship), at));

  /** All that a beam can hit. @type {(view: Position) => (Body & { radius: number, name: string, rock?: boolean })[]} */
  const bodiesOf = ({ teams, asteroids }) => [
    ...teams.flatMap(({ station, ships }, team) => [
      {
        ...station,
        vx: 0,
        vy: 0,
        radius: rules.stationRadius,
        name: team === seat ? "your own station" : "their station",
      },
      ...ships
        .filter(({ docked }) => !docked)
        .map((ship) => ({ ...ship, radius: rules.shipRadius, name: team === seat ? "your own ship" : "their ship" })),
    ]),
    ...asteroids.map((rock) => ({
      ...rock,
      radius: radiusOf(rules, rock.mass),
      name: `the ${rock.material}`,
      rock: true,
    })),
  ];

  /** @type {(ship: Ship, at: Point) => Goal} */
  function courseTo(ship, at) {
    const { x, y } = offset(ship, at);
    const scale = Math.min(1 / dragSeconds, rules.maxSpeed / Math.hypot(x, y));
    return { kind: "course", vx: x * scale, vy: y * scale };
  }

  /** What pointing at a place means for a ship. @type {(turn: SpaceTurn, ship: Ship, at: Point, dragged: boolean) => Goal} */
  function goalAt({ view, plan }, ship, at, dragged) {
    if (plan.aiming) {
      const body = dragged ? undefined : nearest(bodiesOf(view), (each) => distance(each, at) - each.radius);
      if (!body) return { kind: "fire", at };
      const [from, to] = [coast(ship, 1), coast(body, 1)];
      const beyond = body.rock ? rules.shatterImpact / rules.laserMass + 2 : beamBeyond;
      const [way, scale] = [offset(from, to), Math.min(distance(from, to) + beyond, 500) / (distance(from, to) || 1)];
      return { kind: "fire", at: { x: from.x + way.x * scale, y: from.y + way.y * scale } };
    }
    const rock = nearest(view.asteroids, (each) => distance(each, at) - radiusOf(rules, each.mass));
    if (rock) return { kind: "collect", id: rock.id };
    return distance(view.teams[seat].station, at) < rules.stationRadius + tapReach && !ship.docked
      ? { kind: "home" }
      : courseTo(ship, at);
  }

  /** @type {(turn: SpaceTurn, ship: Ship, order: Partial<Order>) => string} */
  function beamForecast({ view }, ship, order) {
    const from = fly(rules, ship, order);
    const length = Math.min(order.laser ?? 0, from.fuel * rules.laserPerFuel);
    const hits = bodiesOf(view)
      .map((body) => ({ ...coast(body, 1), far: distance(from, coast(body, 1)) }))
      .filter(({ far, radius, ...body }) => {
        const spot = { x: from.x + Math.cos(from.heading) * far, y: from.y + Math.sin(from.heading) * far };
        return far > 1 && far < length && distance(spot, body) <= radius;
      });
    const [hit] = hits.sort((a, b) => a.far - b.far);
    const impact = hit ? rules.laserMass * (length - hit.far) : 0;
    const effect = !hit
      ? "hits nothing"
      : hit.rock
        ? `${impact >= rules.shatterImpact ? "shatters" : "is too short to shatter"} ${hit.name}`
        : `takes ${(impact / rules.damageDivisor).toFixed(1)} off ${hit.name}`;
    return `The beam ${effect} · ${tons(ship.fuel - from.fuel + length / rules.laserPerFuel)} of fuel`;
  }

  /** @type {(turn: SpaceTurn, ship: Ship, goal: Goal) => string} */
  function forecast(turn, ship, goal) {
    if (goal.kind === "fire") {
      const order = orderFor(turn, ship, goal);
      return order ? beamForecast(turn, ship, order) : "A docked ship cannot fire.";
    }
    const { path, fuel, arrives } = flightOf(turn, ship, goal);
    const theirs = turn.view.teams[1 - seat].station;
    const strays = path.some(
      (spot, second) => second > 1 && distance(spot, theirs) < rules.stationRadius + rules.shipRadius,
    );
    const cost = `${tons(fuel)} of fuel${strays ? " · their station is in the way, and would take the cargo" : ""}`;
    if (goal.kind === "course") return `Speed ${Math.round(Math.hypot(goal.vx, goal.vy))} · ${cost}`;
    if (!arrives) return "It cannot get there within a minute.";
    const rock = goal.kind === "collect" && turn.view.asteroids.find(({ id }) => id === goal.id);
    const deed = rock
      ? `${fits(ship, rock) ? "Collect" : "Too big to take: break up"} ${tons(rock.mass)} of ${rock.material}`
      : `Unload ${tons(ship.cargo)}`;
    return `${deed} in ${path.length - 1} s · ${cost}`;
  }

  /** The ship and the goal that the pointer offers. @type {(turn: SpaceTurn) => { ship: Ship, goal: Goal } | undefined} */
  function offer(turn) {
    const { pointer, path, view, plan } = turn;
    const ship = path ? shipAt(turn, path[0]) : chosenOf(turn);
    if (view.phase !== "play" || !ship || !pointer) return undefined;
    const unloads = !ship.docked && distance(view.teams[seat].station, pointer) < rules.stationRadius * 0.7;
    if (!path && !unloads && !plan.aiming && shipAt(turn, pointer)) return undefined;
    return { ship, goal: goalAt(turn, ship, pointer, path !== undefined) };
  }

  /** Gives a ship a goal, and chooses the next that has none. @type {(turn: SpaceTurn, ship: Ship, goal: Goal) => void} */
  function order(turn, ship, goal) {
    const { plan } = turn;
    if (goal.kind === "fire" && ship.docked) return turn.say("A docked ship cannot fire.");
    plan.goals[ship.number] = goal;
    plan.selected = (fleetOf(turn).find(({ number }) => !plan.goals[number]) ?? ship).number;
    plan.aiming = false;
    turn.say(forecast(turn, ship, goal));
  }

  /** @type {(turn: SpaceTurn) => Action} */
  function actionOf(turn) {
    const { plan } = turn;
    /** @type {Point[]} */
    const launches = [];
    const orders = fleetOf(turn).flatMap((ship) => {
      const [goal, extra] = [plan.goals[ship.number], plan.extras[ship.number]];
      let flight = extra?.jettison ? undefined : goal && orderFor(turn, ship, goal);
      if (ship.docked && flight?.thrust) {
        // Ships that launch together on one heading would collide, so the later waits for room.
        const next = fly(rules, ship, flight);
        const others = [...launches, ...fleetOf(turn).flatMap((other) => (other.docked ? [] : coast(other, 1)))];
        if (others.some((other) => distance(other, next) < 5 * rules.shipRadius)) flight = undefined;
        else launches.push(next);
      }
      if (goal?.kind === "fire") delete plan.goals[ship.number];
      const whole = { ...flight, ...extra };
      return Object.keys(whole).length > 0 ? { ship: ship.number, ...whole } : [];
    });
    return { orders };
  }

  /** Says what has happened in the last second that a person would want to answer. @type {(turn: SpaceTurn) => string | undefined} */
  function alarm(turn) {
    const { earlier, view, plan } = turn;
    if (view.turn === rules.turns - 25) return "25 seconds are left: bring your vinyl home.";
    for (const was of earlier?.teams[seat].ships ?? []) {
      const [ship, name] = [fleetOf(turn).find(({ number }) => number === was.number), shipName(seat, was)];
      const news = !ship
        ? `${name} is destroyed.`
        : (ship.cargo > was.cargo &&
            `${name} has ${tons(ship.cargo)} of vinyl aboard, and is ${doing[plan.goals[ship.number]?.kind ?? "home"]}.`) ||
          (ship.fuel > was.fuel && `${name} has refuelled.`) ||
          (ship.docked && !was.docked && `${name} has docked.`) ||
          (ship.shield < was.shield * 0.9 && `${name} was hit, and has ${ship.shield.toFixed(1)} shield left.`);
      if (ship && news) plan.selected = ship.number;
      if (news) return news;
    }
    const lost = fleetOf(turn).find(({ number }) => number === plan.lost);
    plan.selected = lost?.number ?? plan.selected;
    return lost && `The asteroid that ${shipName(seat, lost)} was after is gone.`;
  }

  /** @type {(turn: SpaceTurn) => Group[]} */
  function setupPanel({ plan, send }) {
    const ships = Array(shipsPerSeat).fill({ fuelCapacity: plan.tank });
    const split = {
      label: `Each ship: a tank of ${plan.tank} t, and a hold of ${rules.shipCapacity - plan.tank} t`,
      ...{ least: 0, most: rules.shipCapacity, value: plan.tank },
      set: (/** @type {number} */ tank) => Object.assign(plan, { tank }),
    };
    const text = `Fly into vinyl, the dark records, to take it aboard, and bring it to your station. Green uranium is fuel. What does not fit breaks into three. The most vinyl after ${rules.turns} seconds wins.`;
    return [
      { text, columns: 1, controls: [split, { label: "Start", key: " ", primary: true, run: () => send({ ships }) }] },
    ];
  }

  /** @type {(turn: SpaceTurn, ship: Ship) => Group} */
  function shipGroup(turn, ship) {
    const { plan, view } = turn;
    const extra = plan.extras[ship.number] ?? {};
    /** @type {(key: keyof Order, value: unknown) => void} */
    const toggle = (key, value) => {
      const { [key]: had, ...rest } = extra;
      plan.extras[ship.number] = had ? rest : { ...rest, [key]: value };
    };
    const docked = ship.docked ? "A docked ship cannot do that." : "";
    const chased = Object.values(plan.goals).flatMap((goal) => (goal.kind === "collect" ? goal.id : []));
    const rocks = view.asteroids.filter(({ id, material }) => material === "vinyl" && !chased.includes(id));
    const [rock] = rocks.sort(
      (a, b) => Number(fits(ship, b)) - Number(fits(ship, a)) || distance(a, ship) - distance(b, ship),
    );
    /** @type {Button[]} */
    const controls = [
      {
        label: "Vinyl",
        detail: "the nearest",
        key: "v",
        refusal: rock ? "" : "No other vinyl is left.",
        run: () => order(turn, ship, { kind: "collect", id: rock.id }),
      },
      {
        label: "Home",
        detail: `with ${tons(ship.cargo)}`,
        key: "b",
        refusal: orderFor(turn, ship, { kind: "home" }) ? "" : "It is at home.",
        run: () => order(turn, ship, { kind: "home" }),
      },
      { label: "Halt", key: "x", refusal: docked, run: () => order(turn, ship, { kind: "course", vx: 0, vy: 0 }) },
      {
        label: "Laser",
        key: "l",
        pressed: plan.aiming,
        refusal: docked,
        run: () => Object.assign(plan, { aiming: !plan.aiming }),
      },
      {
        label: "Shield",
        detail: `+${shieldStep} for ${shieldStep} t`,
        key: "s",
        pressed: Boolean(extra.shield),
        refusal: ship.fuel < shieldStep ? "It has too little fuel." : "",
        run: () => toggle("shield", shieldStep),
      },
      {
        label: "Dump",
        detail: "the cargo",
        key: "j",
        pressed: Boolean(extra.jettison),
        refusal: docked || (ship.cargo < rules.minMass ? "It has too little cargo." : ""),
        run: () => toggle("jettison", { material: "vinyl", tons: ship.cargo }),
      },
    ];
    const title = `Fuel ${tons(ship.fuel)} · hold ${Math.round(ship.cargo)} of ${Math.round(ship.cargoCapacity)} t · shield ${ship.shield.toFixed(1)}`;
    const text = plan.aiming
      ? "Drag from the ship to aim, or click a target."
      : "Drag a ship to steer it, or click an asteroid or your station to fly there.";
    return { title, text, columns: 3, controls };
  }

  return {
    plan: { goals: {}, extras: {}, selected: 0, aiming: false, tank: Math.round(rules.shipCapacity / 3), until: 0 },
    renderer: {
      layout(scene) {
        const viewport = { x: 0, y: 0, width: scene.width, height: scene.height };
        const world = { x: -half, y: -half, width: worldSize, height: worldSize };
        return cramped(scene)
          ? { viewport, matrix: kit.fit(world, viewport, { flipY: true }) }
          : renderer.layout(scene);
      },
      overlay: (ctx, scene, lens) => cramped(scene) || renderer.overlay?.(ctx, scene, lens),
    },
    // The field that a view of the set-up implies is not the real one.
    picture(view, _, implied = view) {
      return { position: view.phase === "setup" ? { ...implied, asteroids: [] } : implied };
    },
    begin(turn) {
      const { plan } = turn;
      const live = fleetOf(turn).filter(
        (ship) => plan.goals[ship.number] && orderFor(turn, ship, plan.goals[ship.number]),
      );
      plan.lost = fleetOf(turn).find(
        (ship) => plan.goals[ship.number]?.kind === "collect" && !live.includes(ship),
      )?.number;
      plan.goals = Object.fromEntries(live.map(({ number }) => [number, plan.goals[number]]));
      plan.extras = {};
      // A ship that has found its vinyl brings it home, unless it is told otherwise.
      for (const { number, cargo } of fleetOf(turn)) {
        const was = turn.earlier?.teams[seat].ships.find((ship) => ship.number === number);
        if (was && cargo > was.cargo) plan.goals[number] ??= { kind: "home" };
      }
      plan.selected = (chosenOf(turn) ?? fleetOf(turn)[0])?.number ?? 0;
    },
    standing(turn) {
      const news = alarm(turn);
      if (news) turn.say(news);
      return news || turn.view.turn >= turn.plan.until ? undefined : actionOf(turn);
    },
    panel(turn) {
      const [{ view, plan }, chosen] = [turn, chosenOf(turn)];
      if (view.phase === "setup") return setupPanel(turn);
      const flyOn = () => {
        plan.until = chosen ? view.turn + longestRun : rules.turns;
        turn.send(actionOf(turn), { keepGoing: true });
      };
      const time = [
        { label: "Fly on", detail: "until news", key: " ", primary: true, run: flyOn },
        { label: "One second", key: ".", run: () => turn.send(actionOf(turn)) },
      ];
      const ships = fleetOf(turn).map(({ number, name, docked }) => ({
        ...{ label: shipName(seat, { number, name }), key: String(number + 1), pressed: number === plan.selected },
        detail: plan.goals[number] ? doing[plan.goals[number].kind] : docked ? "docked" : "coasting",
        run: () => Object.assign(plan, { selected: number, aiming: false }),
      }));
      return [
        { controls: time },
        { columns: shipsPerSeat, controls: ships },
        ...(chosen ? [shipGroup(turn, chosen)] : []),
      ];
    },
    tap(turn, at) {
      const [offered, ship] = [offer({ ...turn, pointer: at, path: undefined }), shipAt(turn, at)];
      if (offered) order(turn, offered.ship, offered.goal);
      else if (ship) turn.plan.selected = ship.number;
    },
    grabs: (turn, at) => shipAt(turn, at) !== undefined,
    drop(turn, path) {
      const offered = offer({ ...turn, path, pointer: path.at(-1) });
      if (offered) order(turn, offered.ship, offered.goal);
    },
    outlook(turn) {
      const offered = offer(turn);
      return offered && forecast(turn, offered.ship, offered.goal);
    },
    draw(ctx, turn, lens) {
      tapReach = tapPixels / lens.scale;
      const [{ plan, hint }, offered] = [turn, offer(turn)];
      /** @type {(ship: Ship, order: Partial<Order> | undefined, color: string) => void} */
      const showBeam = (ship, given = {}, color) => {
        const from = fly(rules, ship, given);
        const length = Math.min(given.laser ?? 0, from.fuel * rules.laserPerFuel);
        const end = { x: from.x + Math.cos(from.heading) * length, y: from.y + Math.sin(from.heading) * length };
        if (length > 0) trace(ctx, lens, color, 2.5, [from, end]);
      };
      /** @type {(ship: Ship, goal: Goal | undefined, color: string) => void} */
      const show = (ship, goal, color) => {
        trace(ctx, lens, color, 1.5, flightOf(turn, ship, goal).path, true);
        if (goal?.kind === "fire") showBeam(ship, orderFor(turn, ship, goal), kit.theme.bad);
      };
      for (const rock of turn.view.asteroids)
        trace(ctx, lens, kit.alpha(kit.theme.muted, 0.5), 1, [rock, coast(rock, 3)]);
      for (const ship of fleetOf(turn)) {
        show(ship, plan.goals[ship.number], kit.alpha(kit.seatColor(seat), plan.goals[ship.number] ? 0.9 : 0.35));
        const advised = hint?.orders?.find((each) => each.ship === ship.number);
        if (advised)
          trace(ctx, lens, kit.theme.gold, 2, predict(rules, fly(rules, ship, advised), undefined, undefined).path);
        if (advised) showBeam(ship, advised, kit.theme.gold);
        eachImage(lens, berthOf(rules, ship), 40, ({ x, y }) => {
          const radius = Math.max(rules.shipRadius * 2 * lens.scale, 12);
          const style = /** @type {const} */ ({ bold: true, align: "center", halo: kit.theme.stage });
          if (ship.number === plan.selected) kit.text(ctx, shipName(seat, ship), x, y - radius - 9, style);
          ctx.beginPath();
          ctx.arc(x, y, radius, 0, 2 * Math.PI);
          if (ship.number === plan.selected) Object.assign(ctx, { strokeStyle: kit.theme.text, lineWidth: 2 }).stroke();
        });
      }
      if (offered) show(offered.ship, offered.goal, kit.theme.text);
    },
    describe: (now, { orders = [], ships = [] }) => [
      ...ships.map(
        ({ fuelCapacity }, number) =>
          `${shipName(seat, fleetOf(now)[number])}: a tank of ${fuelCapacity ?? rules.defaultFuelCapacity} t`,
      ),
      ...orders.flatMap(({ ship, thrust, turn, shield, laser, jettison }) => {
        const parts = [
          thrust && `thrust ${thrust.toFixed(1)}`,
          turn && `turn ${Math.round(Math.abs((turn * 180) / Math.PI))}° ${turn > 0 ? "left" : "right"}`,
          shield && `add ${shield.toFixed(1)} shield`,
          laser && `fire a beam of ${Math.round(laser)}`,
          jettison && `dump ${tons(jettison.tons)} of ${jettison.material}`,
        ].filter(Boolean);
        const flying = fleetOf(now).find(({ number }) => number === ship);
        return flying && parts.length > 0 ? `${shipName(seat, flying)}: ${parts.join(", ")}` : [];
      }),
    ],
  };
}
