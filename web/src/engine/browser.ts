// What the WebAssembly module imports. Each thread has its own instance, and its own copy of this.

import { fromBase64, utf8 } from "../bytes.ts";
import type { Contents } from "./messages.ts";

/** A browser keeps some 5 MB for a page, and the user's own programs need their share. */
const MAX_WRITTEN_LENGTH = 2_000_000;
const MAX_WRITTEN_FILES = 500;

/** The length of each file that a program has written. */
const written = new Map<string, number>();

export const link = {
  /** What the module reads next, and what it wrote last. */
  incoming: "",
  outgoing: "",
  suspend: (): void => {},
  files: new Map<string, Contents>(),
  /** Written since the page was last told. */
  saved: new Map<string, string>(),
  panic: "",
};

export function receive(): string {
  return link.incoming;
}

export function send(message: string): void {
  link.outgoing = message;
}

export function suspend(): void {
  link.suspend();
}

export function seconds(): number {
  return performance.now() / 1000;
}

export function file(name: string): Uint8Array | undefined {
  const contents = link.files.get(name);
  return contents && ("text" in contents ? utf8(contents.text) : fromBase64(contents.base64));
}

export function fileNames(): string {
  return [...link.files.keys()].join("\n");
}

export function save(name: string, text: string): boolean {
  const others = [...written].filter(([other]) => other !== name && link.files.has(other));
  const total = others.reduce((sum, [, length]) => sum + length, text.length);
  if (others.length >= MAX_WRITTEN_FILES || total > MAX_WRITTEN_LENGTH) return false;
  written.set(name, text.length);
  link.files.set(name, { text });
  link.saved.set(name, text);
  return true;
}

export function panicked(message: string): void {
  link.panic = message;
}
