// The panel of a person who plays: the loadout, the shop, and the errands that need no pointing.

/** @import { Button, Group } from "../../../internal/viewer/static/contract.d.ts" */
/** @import { FarmTurn, Start } from "./controls.js" */
/** @import { AllRules, View } from "./errands.js" */
import { kinds, produce } from "./crop-art.js";
import { arrival, costOf, mostSeeds, nearestGrocer, ripeValue, roomOf, seedCount } from "./errands.js";
import { gear } from "./farmer-art.js";
import { worth } from "./rules.js";
import { dollars, some, titleOf } from "./words.js";

/** "Wait" asks again after this many turns, if nothing has happened. */
const longestWait = 15;
/** How many seeds the shop offers at first. */
const armful = 10;

/** @type {(rules: AllRules) => Record<"upgrade" | "item", Record<string, string>>} */
const loadouts = (rules) => ({
  upgrade: {
    longerLegs: `Move ${rules.longerLegsMovement}, not ${rules.maxMovement}`,
    scythe: `Harvest within ${rules.scytheRadius}`,
    seedAPult: `Plant within ${rules.seedAPultRadius}`,
    backpack: `Carry ${rules.backpackCapacity}, not ${rules.carryingCapacity}`,
    spyglass: `Guard within ${rules.spyglassRadius}`,
    loyaltyCard: `Seeds ${Math.round(rules.loyaltyDiscount * 100)}% off`,
    rabbitsFoot: `${Math.round(rules.rabbitsFootChance * 100)}% double crops`,
  },
  item: {
    rainTotem: `Crops grow ×${rules.rainGrowths}`,
    fertilityIdol: `Fertility ×${rules.idolMultiplier}`,
    pesticide: `Crops lose ${Math.round(rules.pesticideLoss * 100)}%`,
    scarecrow: "Guards for good",
    deliveryDrone: "Buy anywhere",
    coffeeThermos: `Speed ×${rules.coffeeMultiplier}`,
  },
});

/** @type {(rules: AllRules, turn: FarmTurn) => Group[]} */
export function loadoutPanel(rules, { plan, send }) {
  /** @type {(slot: "upgrade" | "item") => Button[]} */
  const choices = (slot) =>
    Object.entries(loadouts(rules)[slot]).map(([name, detail]) => ({
      ...{ label: titleOf(name), detail, icon: gear[name], pressed: plan.loadout[slot] === name },
      run() {
        plan.loadout = { ...(rules.itemAndUpgrade && plan.loadout), [slot]: name };
      },
    }));
  const text = `Buy seeds, plant them in the fertile band as it creeps across the field, harvest and sell. The richer farmer after ${rules.turns} turns wins.`;
  return [
    {
      text,
      columns: 1,
      controls: [{ label: "Start the season", key: " ", primary: true, run: () => send(plan.loadout) }],
    },
    { title: "Take an upgrade, for the whole season", controls: choices("upgrade") },
    { title: `${rules.itemAndUpgrade ? "And" : "Or"} an item, to use once`, controls: choices("item") },
  ];
}

/** What a seed bought now could be worth, on the best row that it could reach in time. @type {(rules: AllRules, view: View, crop: string) => number} */
function prospect(rules, view, crop) {
  const me = view.farmers[view.seat];
  const bought = arrival(view, nearestGrocer(rules, me), 0);
  let best = 0;
  for (let y = rules.grassRows; y < rules.height; y++) {
    const trip = Math.max(Math.ceil((y - me.plantRadius) / me.speed), 1);
    const sold = bought + 2 * trip + rules.crops[crop].growthTime;
    if (sold <= rules.turns) best = Math.max(best, ripeValue(rules, crop, y, bought + trip));
  }
  return best;
}

/** The seed of which an armful would earn the most in a turn. @type {(rules: AllRules, view: View) => string} */
export function bestBuy(rules, view) {
  /** @param {string} crop */
  function rate(crop) {
    const { price, growthTime } = rules.crops[crop];
    const count = Math.min(mostSeeds(rules, view.farmers[view.seat], crop), armful);
    return (count * (prospect(rules, view, crop) - price)) / (growthTime + 4);
  }
  return kinds.reduce((best, crop) => (rate(crop) > rate(best) ? crop : best));
}

/** @type {(rules: AllRules, turn: FarmTurn, start: Start, advised: boolean) => Group} */
function shopGroup(rules, turn, start, advised) {
  const { view, plan } = turn;
  const me = view.farmers[view.seat];
  const seeds = kinds.map((crop, index) => {
    const { price, growthTime } = rules.crops[crop];
    return {
      label: titleOf(crop).replace(/ fruit|triticale/, "") + (me.seeds[crop] ? ` ×${me.seeds[crop]}` : ""),
      detail: `${dollars(price)} → ${dollars(Math.round(prospect(rules, view, crop)))}, ${growthTime}\u00a0turns`,
      ...{ icon: produce[crop], key: String(index + 1), pressed: plan.crop === crop },
      run: () => Object.assign(plan, { crop, count: undefined, chosen: true }),
    };
  });
  const most = mostSeeds(rules, me, plan.crop);
  const count = Math.min(plan.count ?? armful, most);
  /** @type {(count: number) => void} */
  const set = (chosen) => void Object.assign(plan, { count: chosen });
  const poor = rules.crops[plan.crop].price > me.money + worth(me.harvested);
  const buy = {
    ...{ label: `Buy for ${dollars(costOf(rules, me, plan.crop, count))}`, key: "b", primary: advised },
    detail: me.drone ? "by drone" : "at the grocer",
    refusal: most > 0 ? undefined : poor ? "You cannot afford one." : "You cannot carry any more.",
    run: () => start(turn, { kind: "buy", crop: plan.crop, count }),
  };
  const amount = { label: `${count} × ${titleOf(plan.crop)}`, least: Math.min(1, most), most, value: count, set };
  return { title: "Seeds: price → best worth when ripe", controls: [amount, buy, ...seeds] };
}

const advice = {
  plant: "Drag over the soil to plant. The brightest rows pay best.",
  harvest: "Drag over crops to harvest them, yours or not. Click to walk.",
  sell: "Sell your harvest: only money counts at the end.",
  buy: "Choose a seed and buy some. Click the field to walk.",
  wait: "No seed pays well just now. Wait for the fertile band.",
};

/** What a newcomer should do next. The advice and the highlighted button both follow it. @type {(rules: AllRules, view: View) => keyof typeof advice} */
function nextTask(rules, view) {
  const me = view.farmers[view.seat];
  if (seedCount(me) > 0) return "plant";
  if (view.crops.some(({ owner }) => owner === view.seat) && roomOf(rules, me) > 0) return "harvest";
  if (me.harvested.length > 0) return "sell";
  /** @type {(crop: string) => boolean} */
  const pays = (crop) => mostSeeds(rules, me, crop) > 0 && prospect(rules, view, crop) > rules.crops[crop].price * 1.2;
  return kinds.some(pays) ? "buy" : "wait";
}

/** @type {(rules: AllRules, turn: FarmTurn, start: Start) => Group[]} */
export function seasonPanel(rules, turn, start) {
  const { view, plan } = turn;
  const me = view.farmers[view.seat];
  const own = view.crops.filter(({ owner }) => owner === view.seat);
  const task = nextTask(rules, view);
  /** @type {Button[]} */
  const errands = [
    {
      ...{ label: "Plant", key: "p", detail: some(me.seeds[plan.crop], "seed"), pressed: plan.planting },
      refusal: me.seeds[plan.crop] > 0 ? undefined : `You have no ${titleOf(plan.crop)} seeds.`,
      run: () => Object.assign(plan, { planting: !plan.planting }),
    },
    {
      ...{ label: "Harvest", key: "g", detail: `all ${own.length || ""} of mine`, primary: task === "harvest" },
      refusal: own.length > 0 ? undefined : "You have nothing growing.",
      run: () => start(turn, { kind: "harvest", tiles: own.map(({ x, y }) => ({ x, y })) }),
    },
    {
      ...{ label: "Sell", key: "s", detail: dollars(worth(me.harvested)), primary: task === "sell" },
      refusal: me.harvested.length > 0 ? undefined : "You carry no harvest.",
      run: () => start(turn, { kind: "sell" }),
    },
    {
      label: "Wait",
      key: " ",
      detail: "for news",
      primary: task === "wait",
      run: () => start(turn, { kind: "wait", until: view.turn + longestWait }),
    },
    { label: "Pass", key: ".", detail: "one turn", run: () => start(turn, { kind: "wait", until: view.turn + 1 }) },
  ];
  if (me.item && !me.itemUse) {
    errands.push({ label: "Use", key: "u", detail: titleOf(me.item), run: () => start(turn, { kind: "item" }) });
  }
  return [
    {
      text: `${advice[task]} You carry ${me.capacity - roomOf(rules, me)} of ${me.capacity}.`,
      columns: 3,
      controls: errands,
    },
    shopGroup(rules, turn, start, task === "buy"),
  ];
}
