// What every kind of value can do: give its JSON Schema, read itself from JSON and write itself as JSON.

export type Schema = Record<string, unknown>;
export type Role = "rules" | "view" | "action";

/** A value does not fit its declaration. */
export class Mismatch extends Error {
  path = "";

  describe(): string {
    return `${this.path.replace(/^\./, "") || "it"} ${this.message}`;
  }
}

export function expected(what: string, value: unknown): Mismatch {
  const shown = typeof value === "string" || Array.isArray(value) ? JSON.stringify(value) : String(value);
  return new Mismatch(`must be ${what}, not ${shown.slice(0, 60)}`);
}

/** Converts one part of a value, and names the part if it does not fit. */
export function convertPart(shape: Shape<unknown>, value: unknown, reading: boolean, key: string | number): unknown {
  try {
    return shape.convert(value, reading);
  } catch (error) {
    if (error instanceof Mismatch) error.path = (typeof key === "number" ? `[${key}]` : `.${key}`) + error.path;
    throw error;
  }
}

/** A schema that is being written. */
export class Document {
  readonly role: Role;
  readonly definitions: Schema = {};
  readonly #named = new Map<string, unknown>();

  constructor(role: Role) {
    this.role = role;
  }

  refer(name: string, define: (document: Document) => Schema): Schema {
    if (!this.#named.has(name)) {
      this.#named.set(name, define);
      this.definitions[name] = define(this);
    } else if (this.#named.get(name) !== define) {
      throw new TypeError(`two different types are called ${name}; rename one`);
    }
    return { $ref: `#/$defs/${name}` };
  }
}

interface Kind {
  schema(document: Document): Schema;
  /** Checks the types, and gives a copy of the parts that are declared. In reading, it checks the bounds too. */
  convert(value: unknown, reading: boolean): unknown;
  /** Is true of an enum. */
  words?: boolean;
}

interface Notes {
  description?: string;
  fallback?: unknown;
  nullable?: boolean;
  mark?: "private" | "secret";
}

/** Declares a value of the type T. Each method gives a new declaration. */
export class Shape<T> {
  readonly kind: Kind;
  readonly notes: Notes;

  constructor(kind: Kind, notes: Notes = {}) {
    this.kind = kind;
    this.notes = notes;
  }

  /** Describes the field to bot authors. */
  doc(description: string): Shape<T> {
    return new Shape(this.kind, { ...this.notes, description });
  }

  /** Gives the value of a field that is left out. */
  default(value: T): Shape<T> {
    return new Shape(this.kind, { ...this.notes, fallback: this.convert(value, true) });
  }

  /** Allows null, and makes it the default. */
  optional(): Shape<T | null> {
    return new Shape(this.kind, { ...this.notes, nullable: true, fallback: null });
  }

  /** Marks a field of an action that only its sender may read in a replay. The game always sees its default. */
  private(): Shape<T> {
    return new Shape(this.kind, { ...this.notes, mark: "private" });
  }

  /** Marks a rule that bots are not shown. House bots see its default. */
  secret(): Shape<T> {
    return new Shape(this.kind, { ...this.notes, mark: "secret" });
  }

  convert(value: unknown, reading: boolean): T {
    const { nullable, fallback } = this.notes;
    if (value !== null && value !== undefined) return this.kind.convert(value, reading) as T;
    if (nullable && (value === null || !reading)) return null as T;
    if (reading && fallback !== undefined) return this.convert(fallback, false);
    throw new Mismatch("is missing");
  }

  schema(document: Document): Schema {
    const schema = this.kind.schema(document);
    return this.notes.nullable ? { anyOf: [schema, { type: "null" }] } : schema;
  }

  isOptionalIn(role: Role): boolean {
    return this.notes.fallback !== undefined && role !== "view";
  }

  fieldSchema(name: string, document: Document): Schema {
    const { description, fallback, mark } = this.notes;
    const absent = fallback === null && document.role === "action";
    // A starter's enum has a member for "not given", so it needs no null as well.
    const schema = absent && this.kind.words ? this.kind.schema(document) : this.schema(document);
    if (this.isOptionalIn(document.role) && !absent) schema.default = fallback;
    if (mark) {
      if (document.role !== { private: "action", secret: "rules" }[mark]) {
        throw new TypeError(`${mark}() would not hide ${name}, which is in the ${document.role}`);
      }
      if (fallback === undefined) throw new TypeError(`${name} is ${mark}, so it needs a default`);
      schema[`x-${mark}`] = true;
    }
    return description ? { ...schema, description } : schema;
  }
}
