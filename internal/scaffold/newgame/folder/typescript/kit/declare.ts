// Node erases TypeScript's types, so a schema cannot come from them. Instead, both come from these declarations.

import { convertPart, type Document, expected, Mismatch, type Schema, Shape } from "./shapes.ts";

/** The type that a declaration describes. */
export type Of<S> = S extends Shape<infer T> ? T : never;
export type Fields = Record<string, Shape<unknown>>;
export type Values<F extends Fields> = { [Key in keyof F]: Of<F[Key]> };
export type ObjectShape<F extends Fields> = Shape<Values<F>> & { fields: F; define(document: Document): Schema };

function checkBounds(amount: number, wording: string, min = -Infinity, max = Infinity): void {
  if (amount < min) throw new Mismatch(`must ${wording} at least ${min}, not ${amount}`);
  if (amount > max) throw new Mismatch(`must ${wording} at most ${max}, not ${amount}`);
}

function asObject(value: unknown): Record<string, unknown> {
  if (typeof value !== "object" || Array.isArray(value) || value instanceof Map || value instanceof Set) {
    throw expected("an object", value);
  }
  return value as Record<string, unknown>;
}

function numeric(whole: boolean, minimum?: number, maximum?: number): Shape<number> {
  return new Shape({
    schema: () => ({ type: whole ? "integer" : "number", minimum, maximum }),
    convert(value, reading) {
      if (typeof value !== "number" || !(whole ? Number.isInteger(value) : Number.isFinite(value))) {
        throw expected(whole ? "a whole number" : "a number", value);
      }
      if (reading) checkBounds(value, "be", minimum, maximum);
      return value;
    },
  });
}

/** A whole number. Like all bounds, these are inclusive. */
export const int = (min?: number, max?: number): Shape<number> => numeric(true, min, max);

export const number = (min?: number, max?: number): Shape<number> => numeric(false, min, max);

export function boolean(): Shape<boolean> {
  return new Shape({
    schema: () => ({ type: "boolean" }),
    convert(value) {
      if (typeof value !== "boolean") throw expected("true or false", value);
      return value;
    },
  });
}

export function string(minLength?: number, maxLength?: number): Shape<string> {
  return new Shape({
    schema: () => ({ type: "string", minLength, maxLength }),
    convert(value, reading) {
      if (typeof value !== "string") throw expected("a string", value);
      // JSON Schema counts characters, where length counts halves of some.
      if (reading) checkBounds([...value].length, "have a length of", minLength, maxLength);
      return value;
    },
  });
}

/** One of some words. The starters get an enum of that name. */
export function choice<const Word extends string>(
  name: string,
  choices: readonly Word[],
): Shape<Word> & { choices: readonly Word[] } {
  const define = (): Schema => ({ type: "string", enum: choices });
  const shape = new Shape<Word>({
    words: true,
    schema: (document) => document.refer(name, define),
    convert(value) {
      if (!choices.includes(value as Word)) throw expected(`one of "${choices.join('", "')}"`, value);
      return value;
    },
  });
  return Object.assign(shape, { choices });
}

export function list<T>(item: Shape<T>, minItems?: number, maxItems?: number): Shape<T[]> {
  return new Shape({
    schema: (document) => ({ type: "array", items: item.schema(document), minItems, maxItems }),
    convert(value, reading) {
      if (!Array.isArray(value)) throw expected("a list", value);
      if (reading) checkBounds(value.length, "have a length of", minItems, maxItems);
      // Unlike map, this visits the holes of a sparse array.
      const items: unknown[] = [];
      for (let i = 0; i < value.length; i++) items.push(convertPart(item, value[i], reading, i));
      return items;
    },
  });
}

/** An object with any keys. */
export function record<T>(item: Shape<T>): Shape<Record<string, T>> {
  return new Shape({
    schema: (document) => ({ type: "object", additionalProperties: item.schema(document) }),
    convert: (value, reading) =>
      Object.fromEntries(Object.entries(asObject(value)).map(([key, v]) => [key, convertPart(item, v, reading, key)])),
  });
}

/** An object with these keys. Any others that it has are never sent. The starters get a type of that name. */
export function object<F extends Fields>(name: string, fields: F): ObjectShape<F> {
  const entries = Object.entries(fields);
  for (const [key, field] of entries) {
    if (!(field instanceof Shape)) throw new TypeError(`${name}.${key} must be a declaration, such as t.int()`);
  }
  const define = (document: Document): Schema => {
    const properties = Object.fromEntries(entries.map(([key, field]) => [key, field.fieldSchema(key, document)]));
    const required = entries.filter(([, field]) => !field.isOptionalIn(document.role)).map(([key]) => key);
    return { type: "object", properties, required: required.length > 0 ? required : undefined };
  };
  const shape = new Shape<Values<F>>({
    schema: (document) => document.refer(name, define),
    convert(value, reading) {
      const [given, copy] = [asObject(value), {} as Record<string, unknown>];
      for (const [key, field] of entries) copy[key] = convertPart(field, given[key], reading, key);
      return copy;
    },
  });
  return Object.assign(shape, { fields, define });
}
