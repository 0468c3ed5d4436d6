// Money and names, as they are written.

const wholeDollars = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD", maximumFractionDigits: 0 });
export const cents = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" });
/** @type {(amount: number) => string} */
export const dollars = (amount) => (amount >= 100 || Number.isInteger(amount) ? wholeDollars : cents).format(amount);

/** @type {Record<string, string>} */
const oddTitles = { seedAPult: "Seed-a-pult", rabbitsFoot: "Rabbit’s foot" };
/** @type {(name: string) => string} */
export const titleOf = (name) =>
  oddTitles[name] ?? name[0].toUpperCase() + name.slice(1).replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

/** @type {(count: number, noun: string) => string} */
export const some = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
