// The built page in a real browser. GIOCO names the command, and CHROMIUM the browser.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const built = path.join(root, "web/dist/gioco.html");
const command = process.env.GIOCO ?? path.join(root, "target/debug/gioco");
/** Only so that a hang fails one test instead of the whole run. */
const PATIENCE = Number(process.env.PATIENCE ?? 120_000);

export function gioco(words, options = {}) {
  const run = spawnSync(command, words, { encoding: "utf8", maxBuffer: 1 << 28, ...options });
  assert.ifError(run.error);
  return run;
}

export function fileOf(name, encoding = "utf8") {
  return fs.readFileSync(path.join(root, name), encoding);
}

export function folderWith(context, files = {}) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "gioco-web-"));
  context.after(() => fs.rmSync(folder, { recursive: true }));
  for (const [name, contents] of Object.entries(files)) fs.writeFileSync(path.join(folder, name), contents);
  return folder;
}

export function launch() {
  const onPath = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, "chromium"));
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(fs.existsSync) });
}

/** One tab, with what its user does. */
export class Tab {
  constructor(page, address) {
    Object.assign(this, { page, address });
    page.setDefaultTimeout(PATIENCE);
  }

  async open(route) {
    await this.page.goto(this.address + route);
    await this.page.locator("main > *").waitFor();
    return this;
  }

  async another(route) {
    return new Tab(await this.page.context().newPage(), this.address).open(route);
  }

  get editor() {
    return this.page.getByRole("textbox", { name: "Il programma" });
  }

  get output() {
    return this.page.getByRole("region", { name: "Uscita" });
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: typeof name === "string" });
  }

  press(name) {
    return this.button(name).click();
  }

  /** Waits until the text is in sight. */
  sees(text, within = this.page.locator("body")) {
    const unseen = this.page.locator(":not(.unseen, .unseen *)");
    return within.getByText(text).and(unseen).filter({ visible: true }).first().waitFor();
  }

  prints(text) {
    return this.sees(text, this.output);
  }

  async code() {
    return (await this.editor.locator(".cm-line").allTextContents()).join("\n");
  }

  async write(text) {
    await this.editor.focus();
    await this.page.keyboard.press("Control+a");
    await this.editor.evaluate((editor, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    }, text);
  }

  async run(text) {
    await this.write(text);
    await this.press("▶ Esegui");
  }

  async answer(line) {
    await this.page.locator(".question input").fill(line);
    await this.page.keyboard.press("Enter");
  }

  async evaluate(entry) {
    await this.page.getByRole("textbox", { name: "Un ordine da provare subito" }).focus();
    await this.page.keyboard.type(`${entry}\n`);
  }

  /** `files` has their contents by name. */
  async choose(button, files) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.press(button)]);
    const described = ([name, contents]) => ({ name, mimeType: "", buffer: Buffer.from(contents) });
    await chooser.setFiles(Object.entries(files).map(described));
  }

  async download(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return { name: download.suggestedFilename(), bytes: fs.readFileSync(await download.path()) };
  }

  files() {
    return this.page.getByLabel("Il file aperto").locator("option").allTextContents();
  }
}

/**
 * Gives a `test` that runs its body twice: from the file, and from a server that sends no special header.
 * Any error in the page, or any request for something else, fails it.
 */
export function pageTests() {
  let browser;
  const server = http.createServer((_, response) => response.end(fs.readFileSync(built)));
  before(async () => {
    browser = await launch();
    await once(server.listen(0, "127.0.0.1"), "listening");
  });
  after(async () => {
    await browser.close();
    server.close();
  });
  const origins = {
    file: () => pathToFileURL(built).href,
    server: () => `http://127.0.0.1:${server.address().port}/gioco.html`,
  };
  return (title, route, body, { storage = {}, script, ...options } = {}) => {
    for (const [origin, address] of Object.entries(origins)) {
      test(`${title} (${origin})`, async (context) => {
        const [session, faults] = [await browser.newContext(options), []];
        context.after(() => session.close());
        session.on("weberror", (fault) => faults.push(String(fault.error())));
        session.on("console", (said) => /Content Security/.test(said.text()) && faults.push(said.text()));
        session.on("request", (request) => {
          if (!/^(blob|data):/.test(request.url()) && !request.url().startsWith(address()))
            faults.push(request.url());
        });
        if (script) await session.addInitScript(script);
        const tab = new Tab(await session.newPage(), address());
        if (Object.keys(storage).length > 0) {
          await tab.open("");
          await tab.page.evaluate((storage) => void Object.assign(localStorage, storage), storage);
          await tab.page.goto("about:blank");
        }
        await body(await tab.open(route), context);
        assert.deepEqual(faults, []);
      });
    }
  };
}

export function stored(files) {
  return Object.fromEntries(
    Object.entries(files).map(([name, text]) => [`gioco.1.file.${name}`, JSON.stringify({ text })]),
  );
}
