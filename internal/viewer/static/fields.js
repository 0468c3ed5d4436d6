import { count, element, formatNumber } from "./dom.js";

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
export const isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @type {(value: unknown) => boolean} */
const isScalar = (value) => typeof value !== "object" || value === null;

const maxTextLength = 2000;
const maxColumns = 24;
const maxDepth = 6;

/** Writes a value on one line, without JSON's quotes. @type {(value: unknown, depth?: number) => string} */
export function brief(value, depth = 0) {
  if (typeof value === "number") return String(Number.isInteger(value) ? value : Number(value.toFixed(3)));
  if (isScalar(value)) return String(value ?? "null");
  if (depth > maxDepth) return "…";
  const inner = (/** @type {unknown} */ item) => brief(item, depth + 1);
  if (Array.isArray(value)) return `[${value.slice(0, maxTextLength).map(inner).join(", ")}]`;
  const entries = Object.entries(/** @type {object} */ (value)).slice(0, maxTextLength);
  return `{${entries.map(([key, item]) => `${key}: ${inner(item)}`).join(", ")}}`;
}

/** @type {(text: string) => string} */
const cut = (text) => (text.length > maxTextLength ? `${text.slice(0, maxTextLength)}…` : text);

/**
 * Lays out any JSON value for reading: a record as a list of fields, a list of records as a table, and
 * rows of equal length as a picture. It shows about `budget` values, since a bot may send very many.
 * @param {unknown} value
 * @param {number} budget
 * @returns {HTMLElement}
 */
export function fieldsOf(value, budget) {
  let left = budget;

  /** @type {(items: unknown[], shown: number) => HTMLElement | false} */
  const more = (items, shown) =>
    shown < items.length && element("p.muted", `and ${formatNumber(items.length - shown)} more`);

  /** @type {(item: unknown, depth: number) => HTMLElement} */
  function show(item, depth) {
    left--;
    if (Array.isArray(item) && item.length > 0 && depth < maxDepth) {
      if (item.every(isRecord)) return table(item, depth);
      if (item.length > 2 && item.every((row) => typeof row === "string" && row.length === item[0].length)) {
        return element("pre.picture", item.slice(0, 200).map(cut).join("\n"));
      }
    }
    if (!isRecord(item) || depth >= maxDepth) return element("span.value", cut(brief(item)));
    const entries = Object.entries(item).filter(([, field]) => field !== undefined);
    const line = depth > 0 && entries.length <= 4 && entries.every(([, field]) => isScalar(field));
    if (line || entries.length === 0) return element("span.value", cut(brief(item)));
    const shown = entries.slice(0, Math.max(left, 12));
    const list = element("dl.fields");
    for (const [key, field] of shown) {
      const content = show(field, depth + 1);
      const wide = content.matches(".value") ? "" : ".wide";
      const size = wide && Array.isArray(field) && field.length > 3 ? ` · ${count(field.length, "row")}` : "";
      list.append(element(`dt${wide}`, cut(key) + size), element(`dd${wide}`, content));
    }
    return element("div", list, more(entries, shown.length));
  }

  /** @type {(records: Record<string, unknown>[], depth: number) => HTMLElement} */
  function table(records, depth) {
    const keys = [...new Set(records.slice(0, budget).flatMap(Object.keys))].slice(0, maxColumns);
    const shown = records.slice(0, Math.max(Math.floor(left / (keys.length + 1)), 3));
    const nested = shown.some((record) =>
      Object.values(record).some((field) => Array.isArray(field) && field.some(isRecord)),
    );
    if (nested)
      return element("div.rows", ...shown.map((record) => show(record, depth + 1)), more(records, shown.length));
    left -= shown.length * keys.length;
    const rows = shown.map((record, index) => {
      const cells = keys.map((key) => element("td", Object.hasOwn(record, key) ? cut(brief(record[key])) : ""));
      return element("tr", element("td.muted", String(index)), ...cells);
    });
    const head = element("thead", element("tr", element("th", "#"), ...keys.map((key) => element("th", cut(key)))));
    return element("div.rows", element("table", head, element("tbody", ...rows)), more(records, shown.length));
  }

  return show(value, 0);
}
