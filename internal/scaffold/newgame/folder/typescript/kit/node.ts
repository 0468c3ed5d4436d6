// The little of Node that the kit uses, so that it needs no @types/node. These declarations can stay if you install it.

declare global {
  interface Console {
    log(...values: unknown[]): void;
    error(...values: unknown[]): void;
  }
  var console: Console;
}

interface Process {
  stdin: { isTTY?: boolean };
  stdout: { write(text: string): void };
  stderr: unknown;
  exitCode: number;
}

export const { process } = globalThis as unknown as { process: Process };

export const fs: {
  existsSync(path: string): boolean;
  readFileSync(path: string, encoding: "utf8"): string;
  writeFileSync(path: string, text: string): void;
} = await import("node:fs" as string);

export const url: { pathToFileURL(path: string): { href: string } } = await import("node:url" as string);

export const readline: {
  createInterface(options: { input: unknown }): AsyncIterable<string>;
} = await import("node:readline" as string);
