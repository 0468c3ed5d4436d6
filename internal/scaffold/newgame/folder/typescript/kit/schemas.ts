// Writes the schemas' files from the author's declarations, and notices when they have fallen behind.

import type { Fields } from "./declare.ts";
import { fs } from "./node.ts";
import { Document } from "./shapes.ts";
import type { Types } from "./state.ts";

export type AnyTypes = Types<Fields, Fields, Fields, Fields>;

/** A fault that is on no line of the stack. */
export class Mistake extends Error {}

function* schemas({ Rules, View, Action }: AnyTypes): Generator<[file: string, schema: object]> {
  const roots = { rules: Rules, view: View, action: Action };
  for (const role of ["rules", "view", "action"] as const) {
    const document = new Document(role);
    yield [
      `${role}.schema.json`,
      {
        $schema: "https://json-schema.org/draft/2020-12/schema",
        $comment: "The kit writes this file from the game's types, so change those instead.",
        ...roots[role].define(document),
        $defs: Object.keys(document.definitions).length > 0 ? document.definitions : undefined,
      },
    ];
  }
}

export function saveSchemas(types: AnyTypes, folder: string): void {
  for (const [file, schema] of [...schemas(types)]) {
    fs.writeFileSync(folder + file, `${JSON.stringify(schema, null, 2)}\n`);
  }
}

export function checkSaved(types: AnyTypes, folder: string): void {
  for (const [file, schema] of schemas(types)) {
    // Compared as text, since the order of the fields counts. trim also removes a byte-order mark.
    if (JSON.stringify(JSON.parse(fs.readFileSync(folder + file, "utf8").trim())) !== JSON.stringify(schema)) {
      throw new Mistake(`${file} no longer matches your types. In the game's folder, run: node kit/start.js schemas`);
    }
  }
}
