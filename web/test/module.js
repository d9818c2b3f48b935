// The page's own module and its own way of suspending a run, under Node.

import fs from "node:fs";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import * as esbuild from "esbuild";
import { built, root } from "./harness.js";

const { outputFiles } = await esbuild.build({
  stdin: {
    contents: 'export { Instance } from "./instance.ts"; export { link } from "./browser.ts";',
    resolveDir: path.join(root, "web/src/engine"),
  },
  bundle: true,
  format: "esm",
  logLevel: "error",
  write: false,
});
const { Instance, link } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
const [, packed] = /<script id="module"[^>]*>([^<]*)/.exec(fs.readFileSync(built, "utf8"));
const instance = await Instance.of(await WebAssembly.compile(gunzipSync(Buffer.from(packed, "base64"))));

/** In place of those that were there. */
export function useFilesOf(folder) {
  link.files.clear();
  for (const name of fs.readdirSync(folder, { recursive: true })) {
    const file = path.join(folder, name);
    if (fs.statSync(file).isFile()) link.files.set(name, { base64: fs.readFileSync(file, "base64") });
  }
}

/** `fulfil` is given each need, and gives the line or the key. */
export async function ask(kind, details, fulfil = () => null) {
  const events = [];
  const reply = async (written) => {
    const update = JSON.parse(written);
    events.push(...update.events);
    return JSON.stringify({ answer: fulfil(update.need) ?? null, isStopped: false, size: [24, 80] });
  };
  const answer = JSON.parse(await instance.answer(JSON.stringify({ kind, with: details }), reply));
  events.push(...answer.events);
  const problems = [...events.flatMap(({ problem }) => problem ?? []), answer.failure ?? []].flat();
  const output = events.map(({ text }) => text ?? "").join("");
  return { value: answer.value, output, error: problems.find(({ isWarning }) => !isWarning) };
}

export function launchOf(name, text, input) {
  return {
    code: { name, text },
    settings: { seed: "1", parameters: [] },
    input,
    arguments: [],
    size: [24, 80],
  };
}
