// Builds dist/gioco.html.

import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildModule } from "./module.js";
import { buildPage } from "./page.js";

const MAX_GZIPPED_BYTES = 3_000_000;

const web = fileURLToPath(new URL("..", import.meta.url));
const page = await buildPage(web, await buildModule(web));
const gzipped = gzipSync(page).length;
if (gzipped > MAX_GZIPPED_BYTES) {
  throw new Error(`the page takes ${gzipped} bytes gzipped, and may take ${MAX_GZIPPED_BYTES}`);
}
fs.mkdirSync(path.join(web, "dist"), { recursive: true });
fs.writeFileSync(path.join(web, "dist/gioco.html"), page);
console.log(`web/dist/gioco.html: ${Buffer.byteLength(page)} bytes, ${gzipped} gzipped`);
