// The course, homework, the reference and the teacher's view.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { unzipSync } from "fflate";
import { fileOf, folderWith, gioco, pageTests, stored } from "./harness.js";

const test = pageTests();

test("a lesson is checked, gives hints, and stays passed", "#impara", async (tab) => {
  await tab.sees("1. Il primo programma", tab.page.getByRole("article"));
  await tab.press("✓ Controlla");
  await tab.sees("Il tuo invece è:");
  await tab.press("Un suggerimento");
  await tab.sees("Suggerimento 1 di");
  await tab.write('stampa("Ciao, mondo!"');
  await tab.press("✓ Controlla");
  await tab.page.locator(".outcome .report.error").waitFor();
  await tab.write('stampa("Ciao, mondo!")');
  await tab.press("✓ Controlla");
  await tab.press("Prossima lezione");
  await tab.page.reload();
  await tab.sees("superate: 1 su");
  await tab.press("Lezione precedente");
  await tab.sees("Suggerimento 1 di");
  assert.equal(await tab.code(), 'stampa("Ciao, mondo!")');
});

test("a drawing is checked by what it draws, and both pictures are shown", "#impara", async (tab) => {
  await tab.page.getByLabel("La lezione").selectOption({ label: "22. Un giro intero" });
  await tab.page.getByRole("article").getByRole("img").waitFor();
  await tab.press("✓ Controlla");
  await tab.sees("Il tuo invece è:");
  assert.equal(await tab.page.locator(".outcome img").count(), 2);
  await tab.write((await tab.code()).replace("ripeti 4", "ripeti lati").replace("(90)", "(360 / lati)"));
  await tab.press("✓ Controlla");
  await tab.sees("Giusto!");
});

test("the last lesson is a game, checked and then played with the arrows", "#impara", async (tab) => {
  await tab.page.getByLabel("La lezione").selectOption({ label: "47. Caccia al tesoro" });
  await tab.sees("il ciclo del gioco", tab.page.getByRole("article"));
  await tab.editor.locator(".cm-line", { hasText: "colonna -= 1" }).click();
  await tab.page.keyboard.press("End");
  await tab.page.keyboard.type('\naltrimenti se tasto == "giù"\nriga += 1 ');
  await tab.page.keyboard.type('\naltrimenti se tasto == "su" e riga > 0\nriga -= 1 ');
  await tab.press("✓ Controlla");
  await tab.sees("Giusto!");
  await tab.press("▶ Esegui");
  await tab.prints("@");
  for (const key of ["ArrowDown", "ArrowRight", "q"]) await tab.page.keyboard.press(key);
  await tab.prints("Mosse: 3");
  await tab.press("Continua in Scrivi");
  await tab.button("Nuovo").waitFor();
  await tab.sees("riga += 1", tab.editor);
  // The editor draws only the lines that are near the screen.
  const kept = (name) => tab.page.evaluate((key) => localStorage.getItem(key), `gioco.1.file.${name}`);
  assert.match(await kept("tesoro.gioco"), /riga -= 1.*Trovato!/);
  assert.equal(await kept("tesoro.gioco"), await kept("lezioni/tesoro.gioco"));
  assert.equal(await tab.button("Tienilo").isVisible(), false);
});

test("the reference is searched, and its examples run", "#guida", async (tab) => {
  await tab.page.getByLabel("Cerca una parola").fill("massimo comune divisore");
  await tab.press("Prova l'esempio");
  await tab.prints(/^6$/);
});

test("the reference understands a beginner's words", "#guida", async (tab) => {
  const sought = {
    "numero a caso": "casuale(",
    "numero casuale": "casuale(",
    dado: "casuale(",
    random: "casuale(",
    freccia: "schermo.tasto(",
    tasto: "schermo.tasto(",
    salvare: "scrivi_file(",
  };
  for (const [words, entry] of Object.entries(sought)) {
    await tab.page.getByLabel("Cerca una parola").fill(words);
    const first = await tab.page.locator(".reference .entries > :visible").first().innerText();
    assert.ok(first.startsWith(entry), `${words}: ${first}`);
  }
});

test("homework opens from a file, and checks a program", "#compito", async (tab, context) => {
  const folder = folderWith(context, { "casa.gioco": fileOf("tests/grade/casa.gioco") });
  assert.equal(gioco(["pubblica", "casa.gioco"], { cwd: folder }).status, 0);
  const homework = fs.readFileSync(path.join(folder, "casa.compito"), "utf8");
  await tab.choose("Apri un compito", { "casa.compito": homework.slice(0, -40) });
  await tab.sees("è rovinato");
  await tab.choose("Apri un compito", { "casa.compito": homework });
  await tab.sees("stamparne la somma");
  await tab.write("sia v = leggi_interi()\nstampa(somma(v[2:]))");
  await tab.press("✓ Controlla");
  await tab.sees("Manca il primo numero.");
  await tab.write('stampa("La somma è", somma(leggi_interi(leggi_intero())))');
  await tab.press("✓ Controlla");
  await tab.page.locator(".outcome .passed").waitFor();
  const program = await tab.download("Scarica il programma");
  assert.equal(program.name, "somma.gioco");
  await tab.page.reload();
  await tab.sees("La somma è", tab.editor);
  await tab.write("# altro");
  await tab.choose("Carica un programma", { "mio.gioco": program.bytes });
  await tab.sees("La somma è", tab.editor);
  await tab.press("✓ Controlla");
  await tab.page.locator(".outcome .passed").waitFor();
  await tab.write("stampa(0");
  await tab.sees("Hai cambiato il programma");
  assert.equal(await tab.page.locator(".outcome .passed").count(), 0);
  await tab.page.getByLabel("L'esercizio").selectOption("2. Il doppio");
  await tab.sees("funzione doppio(n)", tab.editor);
});

test("a variant is shown as it is typed, and `prova` runs", "#docente", async (tab) => {
  const sheet = tab.page.frameLocator("iframe");
  await sheet.getByText("Esercizio 1. Somma dei multipli").waitFor();
  await tab.write(
    'esercizio e "Il triplo"\n    varia k = 41\n    testo "Stampa {k + 1}."\n    esempio "1" => "4"\n    soluzione stampa(3 * leggi_intero()) fine\nfine',
  );
  await tab.page.locator(".remarks .report.error").waitFor();
  await tab.press("✓ Prova");
  await tab.prints("1 fallita");
  await tab.write((await tab.code()).replace('"4"', '"3"'));
  await tab.press("✓ Prova");
  await tab.prints("1 prova superata, 0 fallite");
  await tab.page.getByRole("tab", { name: "Foglio" }).click();
  await sheet.getByText("Stampa 42.").waitFor();
});

test("a class list gives the command's own files", "#docente", async (tab, context) => {
  const given = {
    "v.gioco": fileOf("templates/starters/programma.gioco"),
    "classe.ods": fileOf("tests/lists/classe.ods", null),
  };
  const folder = folderWith(context, given);
  const words = "varianti v.gioco --studenti classe.ods --cartella fogli --linguaggio python".split(" ");
  assert.equal(gioco(words, { cwd: folder }).status, 0);
  await tab.choose("Apri", { "v.gioco": given["v.gioco"] });
  await tab.page
    .getByLabel("Il file aperto")
    .locator("option:checked", { hasText: "v.gioco" })
    .waitFor({ state: "attached" });
  await tab.page.getByRole("tab", { name: "Classe" }).click();
  await tab.choose("Oppure scegli un elenco", { "classe.ods": given["classe.ods"] });
  await tab.sees("classe.ods");
  await tab.page.getByLabel("Il linguaggio delle domande").selectOption("Python");
  await tab.press("Prepara i fogli");
  const archive = unzipSync((await tab.download("Scarica tutto")).bytes);
  const written = fs
    .readdirSync(path.join(folder, "fogli"), { recursive: true })
    .filter((name) => /^[^.].*\.\w+$/.test(name));
  assert.deepEqual(Object.keys(archive).sort(), written.sort());
  for (const name of written)
    assert.ok(fs.readFileSync(path.join(folder, "fogli", name)).equals(archive[name]), name);
  assert.ok((await tab.download("registro.json")).bytes.equals(archive["registro.json"]));
  assert.equal(gioco(["pubblica", "v.gioco"], { cwd: folder }).status, 0);
  const homework = { name: "v.compito", bytes: fs.readFileSync(path.join(folder, "v.compito")) };
  assert.deepEqual(await tab.download("Pubblica come compito per casa"), homework);
});

test("a teacher's solution in gioco runs, and one in C asks for the command", "#docente", async (tab) => {
  await tab.choose("Apri", {
    "s.gioco": "stampa(2 * leggi_intero())",
    "s.c": "int main(void) { return 0; }",
  });
  await tab.sees("stampa(2", tab.editor);
  await tab.page.getByLabel("Il file aperto").selectOption("s.gioco");
  await tab.press("Nuovo");
  await tab.page.getByLabel("Il nome del file").fill("v");
  await tab.press("Va bene");
  const exercise = (file) =>
    `esercizio e "Doppio"\n    testo "Raddoppia."\n    esempio "617"\n    soluzione da "${file}"\nfine`;
  await tab.write(exercise("s.gioco"));
  await tab.page.frameLocator("iframe").getByText("1234").waitFor();
  await tab.write(exercise("s.c"));
  await tab.sees("serve il comando");
});

test("homework that is replaced under its name is shown anew", "#compito", async (tab, context) => {
  const published = (name) => {
    const script = `esercizio ${name} "Il ${name}"\n testo "Stampa il ${name}."\n caso "1"\n soluzione stampa(1) fine\nfine`;
    const folder = folderWith(context, { "c.gioco": script });
    gioco(["pubblica", "c.gioco"], { cwd: folder });
    return fs.readFileSync(path.join(folder, "c.compito"), "utf8");
  };
  await tab.choose("Apri un compito", { "c.compito": published("doppio") });
  await tab.sees("Stampa il doppio.");
  const other = await tab.another("");
  await other.page.evaluate(
    (entries) => void Object.assign(localStorage, entries),
    stored({ "c.compito": published("triplo") }),
  );
  await tab.sees("Stampa il triplo.");
});

test("starting a lesson again can be undone, until the next change", "#impara", async (tab) => {
  await tab.sees("Ricomincia da capo");
  await tab.write("# mio");
  await tab.button("Ricomincia da capo").dblclick();
  await tab.press("Annulla");
  assert.equal(await tab.code(), "# mio");
  await tab.press("Ricomincia da capo");
  await tab.write("# nuovo");
  assert.equal(await tab.button("Annulla").count(), 0);
});

test("sheets are withdrawn when a file that they may depend on changes", "#docente", async (tab) => {
  await tab.page.getByRole("tab", { name: "Classe" }).click();
  await tab.page.getByLabel("La classe").fill("2");
  await tab.press("Prepara i fogli");
  await tab.sees("Ho preparato 2 fogli");
  await (await tab.another("#scrivi")).write("# cambiato");
  await tab.button("Scarica tutto").waitFor({ state: "detached" });
});
