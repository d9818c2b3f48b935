// From Rust to a WebAssembly module whose runs can be suspended, and its glue in generated/.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

const TARGET = "wasm32-unknown-unknown";

/**
 * @param {string} web
 * @returns {Promise<Uint8Array>}
 */
export async function buildModule(web) {
  const binding = path.join(web, "binding");
  const generated = path.join(web, "generated");
  const target = path.join(binding, "target");
  /** @param {string} command @param {string[]} words */
  const cargo = (command, ...words) =>
    execFileSync("cargo", [command, "--locked", "--target-dir", target, ...words], {
      cwd: binding,
      stdio: "inherit",
    });
  cargo("build", "--release", "--target", TARGET);

  // The rest takes a minute, and most builds change only the page.
  const compiled = path.join(target, TARGET, "release/gioco_binding.wasm");
  const digest = createHash("sha256").update(fs.readFileSync(compiled));
  digest.update(fs.readFileSync(fileURLToPath(import.meta.url)));
  const finished = path.join(generated, `${digest.digest("hex").slice(0, 16)}.wasm`);
  if (!fs.existsSync(finished)) {
    fs.rmSync(generated, { recursive: true, force: true });
    cargo("run", "--example", "glue", "--", compiled, generated);
    fs.writeFileSync(finished, await suspendable(fs.readFileSync(path.join(generated, "binding_bg.wasm"))));
  }
  return fs.readFileSync(finished);
}

/**
 * Binaryen's asyncify slows down all that it rewrites. So it is told that the only calls through a
 * pointer that can suspend are those in `may_wait`, and it leaves the inner loop and the parser alone.
 *
 * @param {Uint8Array} bytes
 * @returns {Promise<Uint8Array>}
 */
async function suspendable(bytes) {
  const { default: binaryen } = await import("binaryen");
  const module = binaryen.readBinary(bytes);
  const {
    MutableGlobals,
    SignExt,
    NontrappingFPToInt,
    BulkMemory,
    BulkMemoryOpt,
    Multivalue,
    ReferenceTypes,
  } = binaryen.Features;
  module.setFeatures(
    MutableGlobals | SignExt | NontrappingFPToInt | BulkMemory | BulkMemoryOpt | Multivalue | ReferenceTypes,
  );
  binaryen.setOptimizeLevel(2);
  binaryen.setShrinkLevel(0);
  binaryen.setPassArgument("asyncify-imports", "*suspend*");
  binaryen.setPassArgument("asyncify-ignore-indirect", "1");
  binaryen.setPassArgument("asyncify-addlist", "*may_wait*");
  binaryen.setPassArgument("asyncify-propagate-addlist", "1");
  module.runPasses(["asyncify", "strip-debug", "strip-producers"]);
  if (!module.validate()) throw new Error("asyncify has made an invalid module");
  return module.emitBinary();
}
