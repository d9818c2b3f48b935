// The review page in a real browser. GIOCO names the binary, and CHROMIUM the browser.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const root = fileURLToPath(new URL("../..", import.meta.url));
const gioco = process.env.GIOCO ?? path.join(root, "target/debug/gioco");
const DOUBLE = `compito "Verifica", su: 10, minimo: 3, arrotonda: 0.5
esercizio doppio "Il doppio"
  punti 4
  testo "Stampa il doppio."
  caso "2"
  caso "3"
  caso "50"
  soluzione stampa(2 * leggi_intero()) fine
fine
`;
const WORDY = 'stampa("Risultato:", 2 * leggi_intero())';

let browser;
before(async () => {
  const onPath = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, "chromium"));
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(fs.existsSync) });
});
after(() => browser.close());

function folderWith(context, files) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "gioco-browser-"));
  context.after(() => fs.rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  }
  return {
    run: (...words) => execFileSync(gioco, words, { cwd: folder, stdio: "pipe" }),
    read: (name) => fs.readFileSync(path.join(folder, name), "utf8"),
    path: (name) => path.join(folder, name),
  };
}

async function serve(context, folder) {
  const server = spawn(gioco, ["rivedi", folder.path("voti"), "--senza-browser"]);
  context.after(() => server.kill("SIGKILL"));
  const [said] = await once(server.stdout, "data");
  const kill = () => server.kill("SIGKILL") && once(server, "exit");
  return { address: String(said).match(/http:\S+/)[0], kill };
}

async function visit(context, address) {
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
  page.on("request", (request) => request.url().startsWith(address) || faults.push(request.url()));
  context.after(() => assert.deepEqual(faults, []));
  await page.goto(address);
  return page;
}

/** Presses keys, or types a text, and waits for whatever each has started. */
async function press(page, ...keys) {
  for (const key of keys) {
    await (key.text ? page.keyboard.type(key.text) : page.keyboard.press(key));
    await page.waitForSelector("body:not(.busy)");
  }
}

const said = (page) => page.textContent("#toast");

function totals(folder) {
  const rows = folder.read("voti/voti.csv").trim().split("\r\n").slice(1);
  const cells = rows.map((row) => row.slice(1, -1).split('";"'));
  return Object.fromEntries(cells.map((row) => [row[0], row.at(-3)]));
}

test("the sample class is settled from the keyboard, across a killed server", async (context) => {
  const rows = [..."abcdef"].map((letter, place) => `Partecipante ${place + 1},esempio_${letter},,"30,00"\n`);
  const header = 'Identificativo,Nome,Valutazione,"Valutazione massima"\n';
  const folder = folderWith(context, { "foglio.csv": header + rows.join("") });
  const sample = ["compiti/prova_intermedia.gioco", "classe"].map((name) => path.join(root, "scripts", name));
  folder.run("correggi", ...sample, "--cartella", "voti", "--foglio-moodle", "foglio.csv");
  assert.deepEqual([totals(folder).esempio_c, totals(folder).esempio_e], ["", ""]);

  const first = await serve(context, folder);
  let page = await visit(context, first.address);
  // Three open cases, and eight programs that fail.
  assert.equal(await page.textContent("#open"), "11");
  assert.match(await page.textContent(".line.marked"), /\S/);
  assert.ok((await page.locator(".listing .keyword").count()) > 0);
  await press(page, "Enter");
  assert.equal(await said(page), "Salvato. esempio_c, lens: 12.");

  await first.kill();
  await press(page, { text: "8,5" }, "Tab", { text: "Spazi in più" }, "Enter");
  assert.match(await said(page), /^Non ho salvato: gioco non risponde/);
  assert.equal(await page.inputValue("[name=nota]"), "Spazi in più");

  page = await visit(context, (await serve(context, folder)).address);
  assert.equal(await page.textContent("#open"), "10");
  await press(page, { text: "8,5" }, "Tab", { text: "Spazi in più" }, "Enter", "a");
  assert.match(await page.textContent(".reason"), /Questi punti vengono dai casi/);
  for (let left = await page.locator(".stop").count(); left > 0; left--) await press(page, "Enter");
  assert.match(await page.textContent(".done"), /Hai visto tutto/);

  const expected = ["30", "24,27", "21,03", "6,13", "25,85", "20,76"];
  assert.deepEqual(Object.values(totals(folder)), expected);
  const written = [...folder.read("foglio.csv").matchAll(/"([\d,]+)","30,00"/g)].map((found) => found[1]);
  assert.deepEqual(written, ["30,00", ...expected.slice(1)]);
  assert.match(folder.read("voti/studenti/esempio_e.html"), /Nota del docente: Spazi in più/);
});

test("a group is settled at once, less whoever is unticked, and can be undone", async (context) => {
  const files = { "v.gioco": DOUBLE, "c/ada.gioco": WORDY, "c/bea.gioco": WORDY, "c/ciro.gioco": WORDY };
  const folder = folderWith(context, files);
  folder.run("correggi", "v.gioco", "c", "--cartella", "voti");
  const page = await visit(context, (await serve(context, folder)).address);
  await press(page, "ArrowRight", "x", { text: "3" }, "Tab", { text: "Parole in più" }, "Enter");
  assert.deepEqual(totals(folder), { ada: "7,5", bea: "", ciro: "7,5" });
  await press(page, "p", "Enter", "Enter");
  assert.equal(totals(folder).bea, "7,5");
  assert.match(folder.read("voti/studenti/bea.html"), /Parole in più/);
  await press(page, "u", "u");
  assert.deepEqual(totals(folder), { ada: "", bea: "", ciro: "" });
  await press(page, "Enter", "ArrowDown", "Enter", { text: "0" }, "Enter");
  assert.deepEqual(totals(folder), { ada: "10", bea: "3", ciro: "10" });
});

test("a second tab, a spreadsheet and a look elsewhere lose nothing", async (context) => {
  const folder = folderWith(context, { "v.gioco": DOUBLE, "c/ada.gioco": WORDY, "c/bea.gioco": "stampa(1)" });
  folder.run("correggi", "v.gioco", "c", "--cartella", "voti");
  const openedEarlier = folder.read("voti/correzioni.csv");
  const { address } = await serve(context, folder);
  const [page, other] = [await visit(context, address), await visit(context, address)];
  await press(other, { text: "1" }, "Escape", "c", "d");
  assert.equal(await other.inputValue("[name=punti]"), "1");
  await press(page, "Enter");
  await press(other, "Enter");
  assert.match(await said(other), /^Non ho salvato: nel frattempo/);
  assert.equal(totals(folder).ada, "10");

  fs.writeFileSync(folder.path("voti/correzioni.csv"), `${openedEarlier}bea;doppio;2;a mano\r\n`);
  await press(page, "d");
  assert.match(await page.textContent(".notice"), /ada, doppio: 4/);
  await press(page, "r");
  assert.deepEqual(totals(folder), { ada: "10", bea: "5" });
});

test("a file without an owner is given its place, and nothing in it runs in the page", async (context) => {
  const markup = "<img src=x onerror=alert(1)></pre><script>alert(2)</script>";
  const folder = folderWith(context, {
    "v.gioco": DOUBLE,
    "c/doppio.gioco": `# ${markup}\nstampa("${markup}", 2 * leggi_intero())`,
    "c/doppio(1).gioco": "stampa(2 * leggi_intero())",
  });
  folder.run("correggi", "v.gioco", "c", "--cartella", "voti");
  const page = await visit(context, (await serve(context, folder)).address);
  await press(page, "n", { text: "Ada Uno" }, "Enter");
  assert.ok((await page.textContent(".listing")).includes(markup));
  await press(page, "n", { text: markup }, "Enter", "c", "ArrowDown", "ArrowDown", "Enter");
  assert.equal(totals(folder)["Ada Uno"], "10");
  assert.ok((await page.textContent(".submission h2")).includes(markup));
  assert.equal(await page.locator("#screen img, #screen script").count(), 0);
  await press(page, "u");
  assert.deepEqual(Object.keys(totals(folder)), ["Ada Uno"]);
});
