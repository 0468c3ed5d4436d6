// The little of Node that a starter uses.
interface Output {
  write(text: string): boolean;
}

declare const process: {
  stdin: { setEncoding(encoding: "utf8"): AsyncIterable<string> };
  stdout: Output;
  stderr: Output;
};

declare const console: { log(...values: unknown[]): void };
