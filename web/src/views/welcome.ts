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

interface Door {
  route: Route;
  sign: string;
  title: string;
  about: string;
}

const DOORS: Door[] = [
  {
    route: "scrivi",
    sign: "✏️",
    title: "Scrivi un programma",
    about: "Eseguilo, o guardalo andare avanti un passo alla volta.",
  },
  {
    route: "giochi",
    sign: "🐍",
    title: "Gioca",
    about: "Snake, briscola, tris e altri. Poi leggi come sono fatti, e cambiali.",
  },
  {
    route: "mercante",
    sign: "🎩",
    title: "Mercante in fiera",
    about: "Aste e premi con la famiglia, o contro una strategia scritta da te.",
  },
  {
    route: "compito",
    sign: "🎒",
    title: "Fai un compito",
    about: "Apri il file che ti hanno dato a scuola, e controlla il tuo lavoro.",
  },
  {
    route: "guida",
    sign: "📖",
    title: "Cerca nella guida",
    about: "Tutte le parole del linguaggio, ognuna con un esempio da provare.",
  },
  {
    route: "docente",
    sign: "📝",
    title: "Per chi insegna",
    about: "Un esercizio scritto una volta, e un foglio diverso per ogni studente.",
  },
];

export function welcomeView(): View {
  const door = ({ route, sign, title, about }: Door) =>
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
