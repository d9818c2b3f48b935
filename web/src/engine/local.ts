// The module, and an instance on the page's own thread for the few answers that cannot wait.

import { fromBase64, gunzip } from "../bytes.ts";
import { type Answer, type Catalogue, type Requests, request } from "../protocol.ts";
import { Instance } from "./instance.ts";

/** They take a time in proportion to the text, which the callers keep short. */
type Quick = "catalogue" | "colours" | "depth" | "isWhole";

export let module: WebAssembly.Module;
export let catalogue: Catalogue;
let instance: Instance;

export async function loadModule(): Promise<void> {
  const packed = document.getElementById("module");
  module = await WebAssembly.compile(await gunzip(fromBase64(packed?.textContent ?? "")));
  packed?.remove();
  instance = await Instance.of(module);
  const answer = askAtOnce("catalogue", {});
  if (!answer) throw new Error("no catalogue");
  catalogue = answer;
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
