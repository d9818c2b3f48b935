// The first screen.

import { box, element } from "../dom.ts";
import { coloured } from "../editor/basics.ts";
import { preference } from "../storage/preferences.ts";
import type { Route, View } from "./routes.ts";

const SAMPLE = `sia dado = casuale(1, 6)
se dado == 6
    stampa("Hai vinto!")
altrimenti
    stampa("È uscito {dado}: ritenta.")
fine`;

const DOORS: [Route, string, string, string][] = [
  ["scrivi", "✏️", "Scrivi un programma", "Eseguilo, o guardalo andare avanti un passo alla volta."],
  ["giochi", "🐍", "Gioca", "Snake, briscola, tris e altri. Poi leggi come sono fatti, e cambiali."],
  [
    "mercante",
    "🎩",
    "Mercante in fiera",
    "Aste e premi con la famiglia, o contro una strategia scritta da te.",
  ],
  ["compito", "🎒", "Fai un compito", "Apri il file che ti hanno dato a scuola, e controlla il tuo lavoro."],
  ["guida", "📖", "Cerca nella guida", "Tutte le parole del linguaggio, ognuna con un esempio da provare."],
  [
    "docente",
    "📝",
    "Per chi insegna",
    "Un esercizio scritto una volta, e un foglio diverso per ogni studente.",
  ],
];

export function welcomeView(): View {
  const door = ([route, sign, title, about]: (typeof DOORS)[number]) =>
    element(
      "a",
      { href: `#${route}`, class: "tile" },
      element("span", { "aria-hidden": "true" }, sign),
      element("b", {}, title),
      about,
    );
  const course = element("a", { href: "#impara", class: "button primary large" });
  const invitation = box(
    "stack",
    element("h1", {}, "Impara a programmare, in italiano e giocando"),
    element(
      "p",
      {},
      "Non devi installare niente, né iscriverti. Si comincia da una riga sola, e si arriva a un gioco tutto tuo.",
    ),
    course,
  );
  const privacy =
    "Funziona anche senza rete. Quello che scrivi resta in questo browser: se il computer non è il tuo, scarica i file prima di andare.";
  return {
    enter() {
      course.textContent = preference("lesson") ? "Continua il corso" : "Comincia il corso";
    },
    element: box(
      "page",
      box("hero", invitation, element("pre", { class: "sample" }, ...coloured(SAMPLE))),
      box("tiles", ...DOORS.map(door)),
      element("p", { class: "quiet" }, privacy),
    ),
  };
}
