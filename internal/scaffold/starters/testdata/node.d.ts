// The little of Node that a starter uses.
declare module "node:fs" {
  export function readSync(fd: number, into: Uint8Array, offset: number, length: number, position: null): number;
  export function writeSync(fd: number, from: Uint8Array, offset: number): number;
}

declare const process: {
  getBuiltinModule?(name: "node:fs"): typeof import("node:fs");
  env: Record<string, string | undefined>;
  stderr: unknown;
  exit(code: number): never;
};

interface Buffer extends Uint8Array {
  toString(encoding?: "utf8", start?: number, end?: number): string;
}

declare const Buffer: {
  alloc(size: number): Buffer;
  concat(parts: Buffer[], size: number): Buffer;
  from(text: string): Buffer;
};

declare function setImmediate(callback: (value?: unknown) => void): void;

declare const console: { log(...values: unknown[]): void; error(...values: unknown[]): void };

interface Pipe {
  write(text: string): void;
  end(): void;
  on(event: "error", listener: () => void): void;
  ref(): void;
  unref(): void;
}

declare module "node:child_process" {
  export function spawn(program: string, args: string[], options: object): { stdin: Pipe; stdout: Pipe; unref(): void };
}

declare module "node:readline" {
  export function createInterface(options: { input: Pipe }): AsyncIterable<string>;
}
