// Serves the protocol, or writes the schemas.

import { fs, process, readline, url } from "./node.ts";
import { type Authored, Referee } from "./referee.ts";
import { Mistake, saveSchemas } from "./schemas.ts";
import { Mismatch } from "./shapes.ts";

/** Gives a stack trace without the kit's own frames, so that it starts at the author's line. */
function describe(error: unknown, folder: string): string {
  if (error instanceof Mistake) return error.message;
  if (!(error instanceof Error)) return `${error} was thrown; throw an Error instead, to see from where`;
  const lines = String(error.stack).replaceAll(url.pathToFileURL(folder).href, "").replaceAll(folder, "").split("\n");
  if (error instanceof Mismatch) lines[0] = `TypeError: ${error.describe()}`;
  if (error.message.endsWith("not extensible")) lines[0] += "; declare it in Position";
  return lines.filter((line) => !/^\s+at (.*\()?(async )?(kit[/\\]|node:|<anonymous>)/.test(line)).join("\n");
}

async function load(folder: string): Promise<Authored> {
  // The extension is .js if tsc has compiled them.
  const extension = (import.meta as { url: string }).url.slice(-3);
  const optional = (name: string) => (fs.existsSync(`${folder}${name}.ts`) ? import(`../${name}${extension}`) : {});
  const { Game } = await import(`../game${extension}`);
  if (!Game?.types) throw new Mistake("game.ts must export a class Game that extends State({ … })");
  const [{ BOTS }, { Encoder }] = [await optional("house"), await optional("encoder")] as Partial<Authored>[];
  return { Game, BOTS, Encoder };
}

/** folder is the game's, with a separator at its end. loaded is called once no more code will be imported. */
export async function main(words: string[], folder: string, loaded: () => void): Promise<void> {
  // Only replies go to standard output. What the game prints goes to the log.
  const replies = process.stdout;
  Object.defineProperty(process, "stdout", { get: () => process.stderr });
  const authored = load(folder);
  await authored.then(loaded, loaded);

  if (words.length > 0 || process.stdin.isTTY) {
    try {
      if (words.join(" ") !== "schemas") {
        throw new Mistake("This referee is started for you when you play the game. To write its schemas, add: schemas");
      }
      saveSchemas((await authored).Game.types, folder);
    } catch (error) {
      console.error(describe(error, folder));
      process.exitCode = 1;
    }
    return;
  }

  let referee: Referee | undefined;
  for await (const line of readline.createInterface({ input: process.stdin })) {
    let reply: string;
    try {
      referee ??= new Referee(await authored, folder);
      reply = JSON.stringify(referee.answer(JSON.parse(line)));
    } catch (error) {
      reply = JSON.stringify({ error: describe(error, folder) });
    }
    replies.write(`${reply}\n`);
  }
}
