// `node kit/start.js` is the referee, which bout starts. `node kit/start.js schemas` writes the schemas.
// This file is JavaScript, so that a Node that cannot run TypeScript can still ask tsc to compile it.

import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const folder = fileURLToPath(new URL("..", import.meta.url));

/** @returns {[main: string, remove: () => void]} the address of the compiled main.ts, and a way to delete it */
function compile() {
  const out = mkdtempSync(join(tmpdir(), "bout-referee-"));
  const remove = () => rmSync(out, { recursive: true, force: true });
  writeFileSync(join(out, "package.json"), '{"type":"module"}');
  // On Windows tsc is a script, which only the shell finds.
  const shell = process.platform === "win32";
  const words = ["--noCheck", "--noEmit", "false", "--inlineSourceMap", "--outDir", shell ? `"${out}"` : out];
  const { error, status } = spawnSync("tsc", words, { cwd: folder, shell, stdio: ["ignore", 2, 2] });
  if (error || status !== 0) {
    remove();
    console.error(`Node ${process.versions.node} cannot run TypeScript, and tsc ${error ? "is missing" : "failed"}.`);
    console.error("The game needs Node 22.18 or later, or else tsc 5.7 or later: npm install --global typescript");
    process.exit(1);
  }
  process.setSourceMapsEnabled(true);
  return [pathToFileURL(join(out, "kit", "main.js")).href, remove];
}

const [address, remove] = process.features.typescript ? ["./main.ts", () => {}] : compile();
const { main } = await import(address);
await main(process.argv.slice(2), folder, remove);
