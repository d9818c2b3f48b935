// Writing and running.

import assert from "node:assert/strict";
import { pageTests, stored } from "./harness.js";

const test = pageTests();
/** What each game that asks shows once it has its first answer. */
const ANSWERED = {
  Briscola: /mazzo: 32|io [1-9]|Tu [1-9]/,
  Impiccato: /Sì, «a»|Già provate: a/,
  Indovina: /Più grande|Indovinato/,
  "Sette e mezzo": /altra carta|banco:/,
  Tris: /O/,
};
const FINISHED = "Il programma è finito.";

test(
  "a question is answered in the console, and the REPL has the program's names",
  "#scrivi",
  async (tab) => {
    await tab.press("▶ Esegui");
    await tab.answer("Niccolò");
    await tab.prints("Ciao, Niccolò!");
    await tab.prints(FINISHED);
    await tab.evaluate("per i da 1 a 2\nstampa(maiuscolo(nome), i)\nfine");
    await tab.prints("NICCOLÒ 2");
  },
);

test("typing indents, colours and completes", "#scrivi", async (tab) => {
  await tab.write("#");
  await tab.page.keyboard.type(
    '\nse vero\nsia finestra = 1\nfinestra += 1\naltrimenti\nstampa("no")\nfine\nmesc',
  );
  await tab.page.getByRole("option", { name: /^mescola/ }).waitFor();
  // A key that comes at once is taken for a slip.
  await tab.page.waitForTimeout(200);
  await tab.page.keyboard.press("Tab");
  assert.equal(
    await tab.code(),
    '#\nse vero\n    sia finestra = 1\n    finestra += 1\naltrimenti\n    stampa("no")\nfine\nmescola',
  );
  assert.deepEqual(await tab.editor.locator(".code-keyword").allTextContents(), [
    "se",
    "vero",
    "sia",
    "altrimenti",
    "fine",
  ]);
  await tab.page.keyboard.press("F1");
  await tab.sees("mescola(v)", tab.page.locator(".cm-tooltip"));
  await tab.page.keyboard.type("(mcd(1, ");
  await tab.page.locator(".cm-tooltip b", { hasText: "b" }).waitFor();
});

test("problems are shown in place with their fixes, and code is laid out", "#scrivi", async (tab) => {
  await tab.write('sia totale=1\nstampa("🎲 è",totlae)\n');
  assert.equal(await tab.editor.locator(".cm-lintRange-error").textContent(), "totlae");
  await tab.press("Scrivi totale");
  await tab.press("Metti in ordine");
  await tab.sees('stampa("🎲 è", totale)');
  assert.equal(await tab.code(), 'sia totale = 1\nstampa("🎲 è", totale)\n');
  await tab.write("sia i = 1\nmentre i < 5\n    stampa(i)\nfine");
  await tab.button("Avviso, riga 2").waitFor();
});

test("Stop ends a loop, a question and a long builtin", "#scrivi", async (tab) => {
  await tab.run('sia n = 0\nstampa("via")\nmentre vero fai n += 1 fine');
  await tab.prints("via");
  await tab.press("■ Ferma");
  await tab.prints("Fermato.");
  for (const work of ["leggi()", "pausa(1000)", "mentre vero fai sia t = testo(7 ^ 1_100_000) fine"]) {
    await tab.run(`stampa("via")\npausa(0.01)\n${work}`);
    await tab.prints("via");
    await tab.press("■ Ferma");
    await tab.prints("Fermato.");
  }
  await tab.evaluate("6 * 7");
  await tab.prints(/^42$/);
});

test("endless output is bounded, and can be stopped", "#scrivi", async (tab) => {
  for (const print of ['stampa("riga", casuale(1, 99))', 'scrivi("x" * 100_000)']) {
    await tab.run(`mentre vero fai ${print} fine`);
    await tab.prints("qui sopra c'era dell'altro");
    await tab.press("■ Ferma");
    await tab.prints("Fermato.");
    assert.ok((await tab.output.locator(".line").count()) <= 2000);
    assert.ok((await tab.output.textContent()).length < 130_000);
  }
});

test("drawings, colours and keys work", "#scrivi", async (tab) => {
  await tab.run(
    'importa "disegno"\nimporta "schermo"\nschermo.scrivi_a(1, 3, schermo.colora("qui", "rosso"))\nstampa(schermo.tasto(), schermo.tasto())\ndisegno.cerchio(50)',
  );
  await tab.button("Freccia su").waitFor();
  await tab.page.keyboard.press("ArrowLeft");
  await tab.press("Freccia su");
  await tab.prints("quisinistra su");
  assert.deepEqual(await tab.output.locator(".line").allTextContents(), ["", "   quisinistra su"]);
  assert.match(await tab.output.getByText("qui", { exact: true }).getAttribute("style"), /color/);
  assert.match((await tab.download("Scarica il disegno")).bytes.toString(), /^<svg.*<polyline/s);
});

test(
  "files and imports are the student's own",
  "#scrivi",
  async (tab) => {
    await tab.run(
      'importa "conti.gioco"\nscrivi_file("esito.txt", testo(conti.doppio(intero(leggi_file("./dati.txt")))))',
    );
    await tab.prints(FINISHED);
    await tab.page.getByLabel("Il file aperto").selectOption("esito.txt");
    assert.equal(await tab.code(), "42");
  },
  { storage: stored({ "conti.gioco": "funzione doppio(n) restituisci 2 * n fine", "dati.txt": "21" }) },
);

test("the options give a seed, input, parameters and arguments", "#scrivi", async (tab) => {
  await tab.press("Opzioni");
  for (const [label, value] of Object.entries({
    "Ingresso già pronto": "5",
    Seme: "x",
    Parametri: "n=3",
    Argomenti: '"a b" c',
  })) {
    await tab.page.getByRole("textbox", { name: new RegExp(`^${label}`) }).fill(value);
  }
  await tab.press("Chiudi");
  await tab.run("parametro n = 1\nstampa(n * leggi_intero(), argomenti())");
  await tab.prints("il seme è un numero intero");
  await tab.press("Opzioni (4)");
  await tab.page.getByRole("textbox", { name: /^Seme/ }).fill("18446744073709551615");
  await tab.press("Chiudi");
  await tab.press("▶ Esegui");
  await tab.prints('15 ["a b", "c"]');
});

test("the limits end in gioco's own words, and the page goes on", "#scrivi", async (tab) => {
  const limits = {
    "sia v = []\nmentre vero fai aggiungi(v, lista(1000, 0)) fine": "più di 256 MiB di memoria",
    "funzione f(n) restituisci f(n + 1) + 1 fine\nf(0)": "chiamate una dentro l'altra",
    "funzione f(n) restituisci mappa([n], f) fine\nf(0)": "chiamate annidate",
    [`stampa(${"(".repeat(3000)}1${")".repeat(3000)})`]: "parentesi o blocchi uno dentro l'altro",
    [`stampa(lunghezza(${"[".repeat(195)}${"]".repeat(195)}))`]: FINISHED,
  };
  for (const [program, message] of Object.entries(limits)) {
    await tab.run(program);
    await tab.prints(message);
  }
});

test("each game can be played", "#giochi", async (tab) => {
  const games = await tab.page.locator(".tile b").allTextContents();
  assert.equal(games.length, 11);
  for (const game of games) {
    await tab.press(new RegExp(`^${game}`));
    const wanted = tab.page.locator(".question, .keypad, .drawing").filter({ visible: true }).first();
    const kind = await wanted.getAttribute("class");
    if (kind.includes("question")) {
      await tab.answer(game === "Impiccato" ? "a" : "1");
      await tab.output.filter({ hasText: ANSWERED[game] }).waitFor();
      await tab.press("■ Ferma");
    } else if (kind.includes("keypad")) await tab.page.keyboard.type(" q");
    await tab.prints(kind.includes("question") ? "Fermato." : FINISHED);
    assert.equal(await tab.output.locator(".report").count(), 0, game);
    await tab.press("‹ Giochi");
  }
  await tab.press(/^Snake/);
  await tab.prints("Punti: 0");
  await tab.button("Freccia su").waitFor();
  await tab.page.keyboard.press("ArrowUp");
  await tab.prints("Fine della partita.");
  await tab.press("Leggi e cambia");
  await tab.sees("# Snake", tab.editor);
});

test("the stepper goes both ways, and shows calls, sharing and the trace table", "#scrivi", async (tab) => {
  await tab.write(
    'struttura Nodo valore, dopo fine\nsia a = [1]\nsia b = a\nfunzione metti(v, x)\n    aggiungi(v, x)\n    restituisci Nodo(x, {"v": v})\nfine\nsia n = metti(b, leggi_intero())\nstampa(a)',
  );
  await tab.press("Passo passo");
  await tab.answer("7");
  await tab.sees("Passo 1 di");
  for (let step = 0; step < 3; step++) await tab.press("Avanti ›");
  const [scene, marked] = [tab.page.locator(".scene"), tab.editor.locator(".current-line")];
  assert.equal((await marked.textContent()).trim(), "aggiungi(v, x)");
  assert.deepEqual(await scene.locator("caption").allTextContents(), [
    "programma · riga 8",
    "metti",
    "lista 1",
  ]);
  assert.deepEqual(await scene.locator(".call th").allTextContents(), ["a", "b", "v", "x"]);
  assert.equal(await scene.getByLabel("freccia verso lista 1").count(), 3);
  assert.equal(await scene.locator("path").count(), 3);
  assert.deepEqual(await scene.locator(".container td").allTextContents(), ["1", "7"]);
  await tab.press("‹ Indietro");
  assert.deepEqual(await scene.locator(".container td").allTextContents(), ["1"]);
  await tab.press("Ultimo passo");
  assert.deepEqual(await scene.locator(".container caption").allTextContents(), [
    "lista 1",
    "Nodo 2",
    "dizionario 3",
  ]);
  await tab.sees("[1, 7]", scene);
  await tab.press("Tabella di traccia");
  await scene.getByRole("row").nth(2).click();
  assert.equal(await marked.textContent(), "sia b = a");
  await tab.write("sia i = 0\nmentre vero fai i += 1 fine");
  await tab.press("Passo passo");
  await tab.press("Ultimo passo");
  await tab.sees("registro solo i primi 1000 passi");
});
