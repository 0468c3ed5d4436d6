// Prints which of the files named as arguments another of them imports, directly or not. It runs none.
// Node has no public parser, so this borrows the tokenizer that it bundles. Without one, the user is asked.
const { tokenizer } = require("internal/deps/acorn/acorn/dist/acorn");
const { existsSync, readFileSync } = require("node:fs");
const { dirname, join } = require("node:path").posix;

/** @param {string} file @returns {string[]} */
function imports(file) {
  const found = [];
  let previous = "";
  try {
    for (const { type, value } of tokenizer(readFileSync(file, "utf8"), { ecmaVersion: "latest" })) {
      if (type.label === "string" && ["require", "import", "from"].includes(previous) && value.startsWith(".")) {
        const name = join(dirname(file), value);
        found.push(name, `${name}.js`, `${name}/index.js`, `${name.replace(/\.js$/, "")}.ts`);
      }
      if (type.label !== "(") previous = value;
    }
  } catch {
    // What precedes a syntax error still counts.
  }
  return found.filter((name) => existsSync(name));
}

for (const start of process.argv.slice(1)) {
  const reached = new Set([start]);
  for (const name of reached) {
    for (const imported of imports(name)) reached.add(imported);
  }
  console.log([...reached].slice(1).join("\n"));
}
