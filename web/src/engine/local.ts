// The module, and an instance on the page's own thread for the few answers that cannot wait.

import { fromBase64, gunzip } from "../bytes.ts";
import { type Answer, type Catalogue, type Requests, request } from "../protocol.ts";
import { Instance } from "./instance.ts";

/** They take a time in proportion to the text, which the callers keep short. */
type Quick = "catalogue" | "colours" | "depth" | "isWhole";

export let module: WebAssembly.Module;
let known: Catalogue | undefined;
let instance: Instance;

export async function loadModule(): Promise<void> {
  const packed = document.getElementById("module");
  module = await WebAssembly.compile(await gunzip(fromBase64(packed?.textContent ?? "")));
  packed?.remove();
  instance = await Instance.of(module);
}

/** It loads every bundled module, which the first screen need not wait for. */
export function catalogue(): Catalogue {
  known ??= askAtOnce("catalogue", {});
  if (!known) throw new Error("the module gives no catalogue");
  return known;
}

export function askAtOnce<K extends Quick>(kind: K, details: Requests[K][0]): Requests[K][1] | undefined {
  try {
    const answer: Answer<K> = JSON.parse(instance.answerAtOnce(request(kind, details)));
    return answer.value;
  } catch {
    // The editor can do without colours, but not without this thread. A trap leaves the instance unusable.
    return undefined;
  }
}
