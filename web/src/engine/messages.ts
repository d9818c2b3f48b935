// Between the page and a worker.

import type { Size, Update } from "../protocol.ts";

export type Contents = { text: string } | { base64: string };

export type ToWorker =
  | { kind: "start"; module: WebAssembly.Module }
  /** With the files that have changed; `null` for one that has gone. */
  | { kind: "request"; request: string; files: [string, Contents | null][]; size: Size }
  | { kind: "shown"; size: Size }
  | { kind: "line"; line: string | null }
  | { kind: "key"; key: string }
  | { kind: "stop" };

export type TrapCause = "stack" | "memory" | "bug";

export type FromWorker = { saved: [string, string][] } & (
  | { kind: "update"; update: Update }
  | { kind: "answer"; answer: string }
  | { kind: "trap"; cause: TrapCause; details: string }
);
