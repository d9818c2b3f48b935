// One HTML file with the module, the script, its worker and the styles.

import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import * as esbuild from "esbuild";

/**
 * @param {string} web
 * @param {string} entry
 * @param {Record<string, string>} [define]
 * @returns {Promise<string>}
 */
export async function bundled(web, entry, define = {}) {
  const { outputFiles } = await esbuild.build({
    entryPoints: [path.join(web, entry)],
    bundle: true,
    minify: true,
    write: false,
    format: "iife",
    charset: "utf8",
    target: ["chrome111", "firefox115", "safari16.4"],
    loader: { ".gioco": "text" },
    // wasm-bindgen names a module once for each function that it imports.
    logOverride: { "duplicate-object-key": "silent" },
    define,
  });
  return outputFiles[0]?.text ?? "";
}

/**
 * @param {string} web
 * @param {Uint8Array} module
 * @returns {Promise<string>}
 */
export async function buildPage(web, module) {
  const worker = await bundled(web, "src/engine/worker.ts");
  const script = await bundled(web, "src/main.ts", { WORKER_SOURCE: JSON.stringify(worker) });
  /** @type {Record<string, string>} */
  const parts = {
    script,
    scriptDigest: createHash("sha256").update(script).digest("base64"),
    styles: await bundled(web, "src/styles/all.css"),
    module: gzipSync(module, { level: 9 }).toString("base64"),
    licences: licences(web),
  };
  const template = fs.readFileSync(path.join(web, "src/index.html"), "utf8");
  return template.replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name] ?? "");
}

/**
 * The editor's licence asks that it go with every copy.
 *
 * @param {string} web
 * @returns {string}
 */
function licences(web) {
  return `CodeMirror\n\n${fs.readFileSync(path.join(web, "node_modules/@codemirror/view/LICENSE"), "utf8")}`;
}
