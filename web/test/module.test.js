// The WebAssembly build against the command.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { fileOf, folderWith, gioco, root } from "./harness.js";
import { ask, launchOf, useFilesOf } from "./module.js";

async function assertSame(folder, name, input = "") {
  const text = fs.readFileSync(path.join(folder, name), "utf8");
  useFilesOf(folder);
  const page = await ask("run", launchOf(name, text, input));
  const native = gioco([name, "--seme", "1", "--max-memoria", "256"], { cwd: folder, input });
  assert.equal(page.output, native.stdout, text);
  assert.equal(page.value.status, native.status, text);
  const message = /^errore: (.*)/m.exec(native.stderr)?.[1];
  assert.ok(
    message ? page.error.spoken.includes(message) : !page.error,
    `${native.stderr}${page.error?.spoken}`,
  );
}

const language = path.join(root, "tests/language");
for (const name of fs.readdirSync(language).filter((name) => name.endsWith(".gioco"))) {
  test(`${name} does the same as natively`, async () => {
    const lines = [...fileOf(`tests/language/${name}`).matchAll(/^# ingresso: ?(.*)$/gm)];
    await assertSame(language, name, lines.map(([, line]) => `${line}\n`).join(""));
  });
}

test("a seeded game of Mercante is the same", async (context) => {
  await assertSame(
    folderWith(context, { "p.gioco": 'importa "mercante"\nmercante.gioca(scambi: vero)' }),
    "p.gioco",
  );
});

test("numbers past 32 bits and the limits end as they do natively", async (context) => {
  const uses = (n) => [
    `stampa(v[${n}])`,
    `v[${n}] = 9; stampa(v)`,
    `per i da ${n} a ${n} + 1 fai v[i] = 0 fine; stampa(v)`,
    `stampa("abc"[${n}])`,
    `stampa(v[${n}:], v[:${n}])`,
    `inserisci(v, ${n}, 0); stampa(v)`,
    `stampa(estrai(v, ${n}))`,
    `stampa(lunghezza(v * ${n}))`,
    `stampa(lunghezza("abcd" * ${n}))`,
    `stampa(lunghezza(lista(${n}, 0)))`,
    `stampa(lunghezza(matrice(${n}, 16, 0)))`,
    `stampa(lunghezza(genera(${n}, i => i)))`,
    `stampa(lunghezza(intervallo(1, ${n})))`,
    `stampa(lunghezza(mazzo_mercante(${n})))`,
    `stampa(combinazioni(v, ${n}))`,
    `stampa(sorteggia(v, ${n}))`,
    `stampa(casuale(1, ${n}), casuale(-${n}, ${n} ^ 3))`,
    `stampa(arrotonda(1.5, ${n}))`,
    `stampa(2 ^ ${n})`,
  ];
  const programs = [
    ...[2 ** 28, 2 ** 30, 2 ** 32, 2 ** 32 + 1].flatMap(uses).map((use) => `sia v = [1, 2, 3]\n${use}`),
    "stampa(lunghezza(matrice(65536, 65536, 0)))",
    "stampa(lunghezza(permutazioni(intervallo(1, 13))))",
    "stampa(lunghezza(trasponi(lista(70000, lista(70000, 0)))))",
    'stampa(lunghezza(unisci(lista(65536, "a" * 65536))))',
    'stampa(lunghezza(sostituisci("a" * 65536, "a", "b" * 65537)))',
    "sia v = []\nmentre vero fai aggiungi(v, lista(1000, 0)) fine",
    "funzione f(n) restituisci f(n + 1) + 1 fine\nf(0)",
    "funzione f(n) restituisci mappa([n], f) fine\nf(0)",
    `stampa(${"[".repeat(195)}${"]".repeat(195)})`,
    "sia v = []\nripeti 100000 volte v = [v] fine\nstampa(v == copia(v), lunghezza(testo(v)))",
  ];
  for (const program of programs) await assertSame(folderWith(context, { "p.gioco": program }), "p.gioco");
});

test("a run can wait inside every builtin that calls back, at any depth", async () => {
  const uses = [
    "genera(2, f)",
    "mappa([1, 2], f)",
    "filtra([1, 2], x => f(x) > 6)",
    "riduci([1, 2], 0, (t, x) => t + f(x))",
    "tutti([1, 2], x => f(x) > 0)",
    "almeno_uno([1, 2], x => f(x) > 9)",
    "ordina([1, 2], chiave: f)",
    "minimo([1, 2], chiave: f)",
    "massimo(1, 2, chiave: f)",
    'mappa(["?"], leggi)',
    'asta([1], [Giocatore("A", 50, strategia: (io, c) => f(0))]).prezzo',
    "giù(190)",
  ];
  const declarations = `
    funzione f(x)
        pausa(0.01)
        ripeti 3_000_000 volte x = 0 fine
        restituisci leggi_intero() + lunghezza(leggi_un_tasto())
    fine
    funzione giù(n) restituisci se n == 0 allora f(0) altrimenti mappa([n - 1], giù)[0] fine\n`;
  for (const use of uses) {
    const [text, answers] = [`${declarations}stampa(${use})`, ["7", "k", "3", "k"]];
    const unattended = await ask("run", launchOf("p.gioco", text, answers.join("\n")));
    const fulfil = ({ kind }) => (["line", "key"].includes(kind) ? answers.shift() : null);
    const attended = await ask("run", launchOf("p.gioco", text, null), fulfil);
    assert.ok(answers.length < 4 && attended.value.status === 0, use);
    assert.equal(attended.output, unattended.output, use);
  }
});

test("those are all the builtins that call back", () => {
  const sources = fs.readdirSync(path.join(root, "src/builtins"));
  const calling = sources.filter((name) => /\.call\(/.test(fileOf(`src/builtins/${name}`)));
  assert.deepEqual(calling.sort(), ["auction.rs", "callbacks.rs", "ordering.rs"]);
});

test("each bundled exam gives the command's own files, to the byte", async (context) => {
  const scripts = path.join(root, "scripts");
  useFilesOf(scripts);
  const exams = ["compiti", "compiti/banca"].flatMap((folder) =>
    fs.readdirSync(path.join(scripts, folder)).map((name) => `${folder}/${name}`),
  );
  const refused = [];
  for (const name of exams.filter((name) => name.endsWith(".gioco"))) {
    const code = { name, text: fileOf(`scripts/${name}`) };
    const { value, error } = await ask("handouts", {
      code,
      settings: { seed: "7", parameters: [] },
      students: 3,
      language: "C",
    });
    if (error?.spoken.includes("serve il comando `gioco`")) {
      refused.push(path.basename(name, ".gioco"));
      continue;
    }
    const folder = folderWith(context);
    const native = gioco(["varianti", name, "--quante", "3", "--seme", "7", "--cartella", folder], {
      cwd: scripts,
    });
    assert.deepEqual([native.status, value.files.length], [0, 4], name);
    for (const [file, base64] of value.files) {
      assert.ok(
        fs.readFileSync(path.join(folder, file)).equals(Buffer.from(base64, "base64")),
        `${name}: ${file}`,
      );
    }
  }
  // These run C.
  assert.deepEqual(refused.sort(), ["carta", "numeri", "verifica_dalla_banca"]);
});

test("every lesson opens, and its starter does not pass", async () => {
  const source = { homework: null };
  const { value: lessons } = await ask("lessons", source);
  assert.ok(lessons.length >= 40);
  for (const { name, starter } of lessons) {
    const choice = { source, name };
    assert.match((await ask("lesson", choice)).value.statement, /<p>/, name);
    assert.equal(
      (await ask("check", { choice, code: { name: "p.gioco", text: starter } })).value.isPassed,
      false,
      name,
    );
  }
});

test("every example of the reference runs", async () => {
  const { value } = await ask("catalogue", {});
  const examples = value.reference
    .flatMap(({ entries }) => entries.map(({ example }) => example))
    .filter(Boolean);
  assert.ok(examples.length > 150);
  for (const example of examples) {
    const input = [...example.matchAll(/^# ingresso: (.*)$/gm)].map(([, line]) => line).join("\n");
    await ask("run", launchOf("vuoto.gioco", "", ""));
    assert.equal((await ask("evaluate", launchOf("", example, input))).error?.spoken, undefined, example);
  }
});
