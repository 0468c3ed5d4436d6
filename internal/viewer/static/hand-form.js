// A form for any game's action, made from its JSON Schema.

/** @import { SeatConfig } from "./hand.js" */
/** @import { Seat } from "./hand-seat.js" */
import { button, byId, element, fill, withAttributes, words } from "./dom.js";

/**
 * @typedef {{ $ref?: string, $defs?: Record<string, Schema>, anyOf?: Schema[], type?: string | string[],
 *   description?: string, enum?: string[], minimum?: number, maximum?: number, maxLength?: number,
 *   minItems?: number, maxItems?: number, items?: Schema, properties?: Record<string, Schema>,
 *   required?: string[] }} Schema
 * @typedef {{ shown: HTMLElement, read: () => unknown }} Field `read` gives undefined for one left empty.
 */

/** Follows references, and leaves out null, for which an empty field stands. @type {(root: Schema, schema: Schema) => Schema} */
function resolve(root, schema) {
  const { $ref, anyOf, type } = schema;
  if (anyOf) return resolve(root, anyOf[0]);
  if ($ref) return resolve(root, $ref === "#" ? root : (root.$defs?.[$ref.replace("#/$defs/", "")] ?? {}));
  return { ...schema, type: Array.isArray(type) ? type[0] : type };
}

/** @type {(attributes: Record<string, string | number | boolean | undefined>) => HTMLInputElement} */
function input(attributes) {
  const given = Object.entries(attributes).filter(([, value]) => value !== undefined && value !== false);
  const made = withAttributes(element("input"), Object.fromEntries(given.map(([key, value]) => [key, String(value)])));
  return /** @type {HTMLInputElement} */ (made);
}

/** @type {(schema: Schema, required: boolean) => Field} */
function scalarField({ type, enum: choices, minimum: min, maximum: max, maxLength }, required) {
  if (choices) {
    const options = [...(required ? [] : [""]), ...choices].map((choice) => new Option(choice, choice));
    const menu = /** @type {HTMLSelectElement} */ (element("select", ...options));
    return { shown: menu, read: () => menu.value || undefined };
  }
  if (type === "boolean") {
    const box = input({ type: "checkbox" });
    return { shown: box, read: () => box.checked || (required ? false : undefined) };
  }
  if (type === "integer" || type === "number") {
    const box = input({ type: "number", step: type === "integer" ? 1 : "any", min, max, required });
    return { shown: box, read: () => (box.value === "" ? undefined : box.valueAsNumber) };
  }
  if (type === "string") {
    const box = input({ type: "text", maxlength: maxLength });
    return { shown: box, read: () => box.value || (required ? "" : undefined) };
  }
  const box = input({ type: "text", placeholder: "JSON", required });
  const read = () => (box.value.trim() === "" ? undefined : JSON.parse(box.value));
  box.addEventListener("input", () => {
    try {
      read();
      box.setCustomValidity("");
    } catch {
      box.setCustomValidity('Write JSON, such as 3, "text" or {"key": 1}.');
    }
  });
  return { shown: box, read };
}

/** A list, or with a limit of one an object that may be left out. @type {(make: () => Field, least: number, most: number) => { shown: HTMLElement, read: () => unknown[] }} */
function entries(make, least, most) {
  /** @type {Set<Field>} */
  const fields = new Set();
  const more = button("plain.add", () => add().shown.querySelector("input")?.focus(), "Add");
  const shown = element("div.entries", more);
  function add() {
    const field = make();
    const remove = () => {
      fields.delete(field);
      row.remove();
      more.hidden = false;
    };
    const close = fields.size >= least && withAttributes(button("quiet", remove, "×"), { "aria-label": "Remove" });
    const row = element("div.entry", field.shown, close);
    more.before(row);
    more.hidden = fields.add(field).size >= most;
    return field;
  }
  while (fields.size < least) add();
  return { shown, read: () => [...fields].map((field) => field.read()) };
}

/** @type {(root: Schema, schema: Schema) => Field} */
function objectField(root, { properties = {}, required = [] }) {
  const keys = new Set([...required, ...Object.keys(properties)]);
  const fields = [...keys].map((key) => ({ key, ...fieldOf(root, properties[key], required.includes(key)) }));
  const rows = fields.map(({ key, shown }) => {
    const { description } = properties[key];
    const parts = [element("b", words(key)), shown, description && element("small.muted", description)];
    return withAttributes(element(shown.matches("div") ? "div.field.wide" : "label.field", ...parts), {
      "data-key": key,
    });
  });
  return {
    shown: element("div.object", ...rows),
    read: () => Object.fromEntries(fields.map(({ key, read }) => [key, read()])),
  };
}

/** @type {(root: Schema, given: Schema, required: boolean) => Field} */
function fieldOf(root, given, required) {
  const schema = resolve(root, given);
  if (schema.type === "array") {
    const least = required ? (schema.minItems ?? 0) : 0;
    const { shown, read } = entries(() => fieldOf(root, schema.items ?? {}, true), least, schema.maxItems ?? Infinity);
    return { shown, read: () => (required || read().length > 0 ? read() : undefined) };
  }
  if (!schema.properties) return scalarField(schema, required);
  if (required) return objectField(root, schema);
  const { shown, read } = entries(() => objectField(root, schema), 0, 1);
  return { shown, read: () => read()[0] };
}

/** @type {(seat: Seat, config: SeatConfig) => () => void} */
export function mountForm(seat, { action }) {
  const [form, fold] = [byId("form"), /** @type {HTMLDetailsElement} */ (byId("by-form"))];
  /** @type {Field} */
  let field;
  const repeat = input({ type: "number", min: 1, max: 10000, value: 1, required: true });
  /** @type {(order: unknown) => void} */
  const play = (order) => seat.act(() => seat.repeat(order, repeat.valueAsNumber || 1));
  function clear() {
    field = fieldOf(action, action, true);
    const buttons = [
      element("button.primary", "Send"),
      button("plain", () => play(null), "Pass"),
      button("quiet", clear, "Clear"),
    ];
    const times = element("label.field", element("b", "for this many steps"), repeat);
    fill(form, field.shown, times, element("footer", ...buttons));
  }
  clear();
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    play(field.read());
  });
  let alone = false;
  return () => {
    fold.hidden = Boolean(seat.status?.result);
    const wasAlone = alone;
    alone = !seat.controls.panel;
    if (alone && !wasAlone) fold.open = true;
  };
}
