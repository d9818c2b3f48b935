// Saving, opening and sharing.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { gzipSync } from "node:zlib";
import { fileOf, pageTests, stored } from "./harness.js";

const test = pageTests();
const linkTo = (program) => `#v1=${gzipSync(JSON.stringify(program)).toString("base64url")}`;

test("work is saved as it is typed", "#scrivi", async (tab) => {
  await tab.write("# ");
  await tab.page.keyboard.type("perché");
  await tab.page.reload();
  await tab.sees("# perché", tab.editor);
});

test("two tabs follow each other, and one that was asleep overwrites nothing", "#scrivi", async (tab) => {
  await tab.write("# uno");
  const other = await tab.another("#scrivi");
  await other.write("# due");
  await tab.sees("# due", tab.editor);
  // A tab is not told of its own changes, so this is one that it has missed.
  await tab.page.evaluate(
    (entries) => void Object.assign(localStorage, entries),
    stored({ "ciao.gioco": "# tre" }),
  );
  await tab.write("# quattro");
  await tab.sees("La sua versione è in ciao_altra_scheda.gioco");
  await other.sees("# quattro", other.editor);
  await other.page.getByLabel("Il file aperto").selectOption("ciao_altra_scheda.gioco");
  assert.equal(await other.code(), "# tre");
});

for (const [refusal, script] of Object.entries({
  blocked:
    'Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError") } })',
  full: 'Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError") }',
})) {
  const body = async (tab) => {
    await tab.run('scrivi_file("a.txt", "sì")\nstampa(leggi_file("a.txt"))');
    await tab.prints(/^sì$/);
    await tab.sees("Il browser non mi lascia salvare");
    await tab.sees("Non salvato!");
    assert.deepEqual(await tab.files(), ["a.txt", "ciao.gioco"]);
  };
  test(`with the storage ${refusal} the page says so and goes on`, "#scrivi", body, { script });
}

test("files open as people save them, replace nothing, and download", "#scrivi", async (tab) => {
  await tab.write("# mio");
  const text = 'stampa("perché")\r\n';
  await tab.choose("Apri", {
    "ciao.gioco.txt": Buffer.from(`\uFEFF${text}`, "utf16le"),
    "b.gioco": Buffer.from(text, "latin1"),
  });
  await tab.sees("perché", tab.editor);
  assert.deepEqual(await tab.files(), ["b.gioco", "ciao_2.gioco", "ciao.gioco"]);
  assert.deepEqual(await tab.download("Scarica"), {
    name: "ciao_2.gioco",
    bytes: Buffer.from('stampa("perché")\n'),
  });
  await tab.choose("Apri", {
    "word.gioco": Buffer.from("PK\x03\x04\0\0\0\0"),
    "grande.gioco": Buffer.alloc(17 << 20, "#"),
  });
  await tab.sees("grande.gioco è troppo grande");
  await tab.sees("word.gioco", tab.page.locator(".notices"));
  assert.equal((await tab.files()).length, 3);
});

test("a file is made, renamed, deleted and brought back", "#scrivi", async (tab) => {
  const name = async (typed) => {
    await tab.page.getByLabel("Il nome del file").fill(typed);
    await tab.press("Va bene");
  };
  await tab.press("Nuovo");
  await name("a:b");
  await tab.sees("In un nome non possono esserci");
  await name("mio");
  await tab.write("# tengo");
  await tab.page.getByText("Altro", { exact: true }).click();
  await tab.press("Cambia nome");
  await name("tuo");
  assert.deepEqual(await tab.files(), ["tuo.gioco"]);
  await tab.page.getByText("Altro", { exact: true }).click();
  await tab.press("Elimina");
  await tab.press("Annulla");
  assert.equal(await tab.code(), "# tengo");
});

test("a link holds the program, and opening it runs nothing and replaces nothing", "#scrivi", async (tab) => {
  const program = 'scrivi_file("segno.txt", "è partito 🎲")';
  await tab.write(program);
  await tab.press("Condividi");
  const link = await tab.page.getByLabel("Il link").inputValue();
  assert.ok(!link.includes("file:"));
  await tab.press("Chiudi");
  await tab.write("# mio");
  const other = await tab.another(link.slice(link.indexOf("#")));
  await other.sees("non è tra i tuoi file");
  assert.equal(await other.code(), program);
  await other.press("Tienilo");
  assert.deepEqual(await other.files(), ["ciao_2.gioco", "ciao.gioco"]);
  assert.equal(await tab.code(), "# mio");
});

test("a broken or oversized link gets a message", "#scrivi", async (tab) => {
  const links = [
    [linkTo({ name: "a.gioco", text: "stampa(1)" }).slice(0, -9), "Questo link è rovinato"],
    [linkTo({ name: "a.gioco", text: "#".repeat(20_000_000) }), "programma troppo grande"],
    [linkTo([1, 2]), "Questo link è rovinato"],
    [`#v1=${"A".repeat(100_000)}`, "programma troppo grande"],
    ["#v2=AAAA", "versione più recente"],
  ];
  for (const [link, message] of links) {
    await tab.open(link);
    await tab.sees(message);
    await tab.press("Chiudi l'avviso");
  }
  await tab.write(`# ${randomBytes(40_000).toString("hex")}`);
  await tab.press("Condividi");
  await tab.sees("troppo lungo per stare in un link");
});

test(
  "what is saved cannot hang the next load",
  "#scrivi",
  async (tab) => {
    for (const name of ["giro.gioco", "fondo.gioco", "graffe.gioco", "lungo.gioco", "rotto.gioco"]) {
      await tab.page.getByLabel("Il file aperto").selectOption(name);
      await tab.page.reload();
      await tab.editor.waitFor();
    }
    assert.equal(await tab.code(), '{"text": "mez');
    await tab.run("stampa(6 * 7)");
    await tab.prints(/^42$/);
    assert.ok((await tab.editor.locator(".code-number").count()) > 0);
  },
  {
    storage: {
      ...stored({
        "giro.gioco": "mentre vero fai stampa(1) fine",
        "fondo.gioco": "([".repeat(45_000),
        "graffe.gioco": '"{'.repeat(45_000),
        "lungo.gioco": "stampa(1)\n".repeat(150_000),
      }),
      "gioco.1.file.rotto.gioco": '{"text": "mez',
    },
  },
);

test(
  "the first version of the storage and of a link still opens",
  "#scrivi",
  async (tab) => {
    assert.deepEqual(await tab.files(), ["foto.png", "saluto.gioco", "lezioni/ciao.gioco"]);
    assert.equal(await tab.code(), 'stampa("Ciao, città!")\n');
    assert.equal(await tab.page.locator("html").getAttribute("data-theme"), "dark");
    await tab.open("#impara");
    await tab.sees("superate: 1 su");
    await tab.sees("Suggerimento 1 di");
    await tab.open(fileOf("tests/stored/v1.link.txt").trim());
    await tab.sees('stampa("Ciao da un link, città!")', tab.editor);
  },
  { storage: JSON.parse(fileOf("tests/stored/v1.storage.json")) },
);

test("a script cannot lose a program, nor fill the storage", "#scrivi", async (tab) => {
  const program =
    'scrivi_file("ciao.gioco", "# via")\nper i da 1 a 9 fai scrivi_file("{i}.txt", "x" * 900_000) fine';
  await tab.run(program);
  await tab.prints("possono scrivere al più 2 MB");
  assert.deepEqual(await tab.files(), ["1.txt", "2.txt", "ciao_prima.gioco", "ciao.gioco"]);
  await tab.page.getByLabel("Il file aperto").selectOption("ciao_prima.gioco");
  assert.equal(await tab.code(), program);
});

test("a tab that could not save does not overwrite one that could", "#scrivi", async (tab) => {
  await tab.write("# uno");
  await tab.page.evaluate(() => {
    const { setItem } = Storage.prototype;
    Storage.prototype.setItem = () => {
      Storage.prototype.setItem = setItem;
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await tab.write("# due");
  await tab.sees("Non salvato!");
  await (await tab.another("#scrivi")).write("# tre");
  await tab.page.waitForFunction(() => localStorage["gioco.1.file.ciao.gioco"].includes("tre"));
  await tab.write("# quattro");
  await tab.page.getByLabel("Il file aperto").selectOption("ciao_altra_scheda.gioco");
  assert.equal(await tab.code(), "# tre");
});
