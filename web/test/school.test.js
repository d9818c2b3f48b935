// The course, homework, the reference and the teacher's view.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { unzipSync } from "fflate";
import { fileOf, folderWith, gioco, pageTests } from "./harness.js";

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

test("the reference is searched, and its examples run", "#guida", async (tab) => {
  await tab.page.getByLabel("Cerca una parola").fill("massimo comune divisore");
  await tab.press("Prova l'esempio");
  await tab.prints(/^6$/);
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
  assert.equal((await tab.download("Scarica il programma")).name, "somma.gioco");
  await tab.page.reload();
  await tab.sees("La somma è", tab.editor);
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
