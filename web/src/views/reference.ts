// Every keyword, builtin and module, with a search.

import { Console, plainOrder } from "../console/console.ts";
import { box, button, element, field, plainInput } from "../dom.ts";
import { helpCard } from "../editor/assistance.ts";
import { catalogue } from "../engine/local.ts";
import { showDialog } from "../notices.ts";
import type { Help } from "../protocol.ts";
import type { View } from "./routes.ts";

const KEYS: [string, string][] = [
  ["Ctrl-Invio", "esegue il programma"],
  ["Ctrl-C", "nella console, lo ferma"],
  ["Ctrl-Spazio", "propone come finire la parola; Tab accetta"],
  ["F1", "spiega la parola su cui sei"],
  ["F8", "va al prossimo errore"],
  ["Ctrl-F", "cerca e sostituisce"],
  ["Ctrl-Z", "annulla"],
];

function folded(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("_", " ").toLowerCase();
}

/** So that «freccia» finds «frecce». */
function withoutEnding(word: string): string {
  return word.length > 4 ? word.replace(/(?<=...)([aei]re|i?[aeio])$/, "") : word;
}

/** An example is an entry of the REPL, where a value that stands alone is shown. */
function exampleTrier(): (entry: Help) => void {
  const stop = button("■ Ferma", () => console.stop(), { class: "stop" });
  const console = new Console({
    entry: (text) => plainOrder({ name: "", text }),
    busy: (isBusy) => {
      stop.hidden = !isBusy;
    },
  });
  return ({ heading, example }) => {
    const advice = element("p", { class: "quiet" }, "Per cambiarlo, richiamalo con la freccia in su.");
    const dialog = showDialog(heading, [
      box("arcade", console.element),
      console.announcer.element,
      advice,
      stop,
    ]);
    dialog.addEventListener("close", () => console.reset());
    console.enter((example ?? "").replace(/\n# (=>|ingresso:).*/g, ""));
  };
}

/** An entry's card, with the folded text that a search looks at. */
interface Card {
  element: HTMLElement;
  /** Its name without that of its module. */
  ownName: string;
  names: string;
  words: string;
}

interface Section {
  element: HTMLDetailsElement;
  cards: Card[];
}

function cardFor(entry: Help, tryOut: (entry: Help) => void): Card {
  const card = helpCard(entry);
  if (entry.example) card.append(button("Prova l'esempio", () => tryOut(entry), { class: "link" }));
  const name = entry.heading.replace(/\(.*/s, "");
  const ownName = folded(name.replace(/^.*\./, ""));
  const names = folded(`${name} ${entry.aliases ?? ""}`);
  return { element: card, ownName, names, words: `${names} ${folded(`${entry.heading} ${entry.text}`)}` };
}

function sectionsOfReference(): Section[] {
  const tryOut = exampleTrier();
  return catalogue().reference.map(({ title, about, entries }) => {
    const cards = entries.map((entry) => cardFor(entry, tryOut));
    const summary = element("summary", {}, title);
    const list = box("entries", ...cards.map((card) => card.element));
    return { element: element("details", {}, summary, about && element("p", {}, about), list), cards };
  });
}

function hasAll(text: string, wanted: string[]): boolean {
  return wanted.every((word) => text.includes(word));
}

/** The words as they were typed or, if those find nothing, less their endings. */
function wantedWords(sections: Section[], search: string): string[] {
  const typed = folded(search).split(" ").filter(Boolean);
  const isFound = sections.some(({ cards }) => cards.some(({ words }) => hasAll(words, typed)));
  return isFound ? typed : typed.map(withoutEnding);
}

/** The very name counts for more than a word in a name, and that for more than one in an explanation. */
function closeness({ cards }: Section, wanted: string[]): number {
  if (cards.some(({ ownName }) => ownName === wanted.join(" "))) return 2;
  return cards.some(({ names }) => hasAll(names, wanted)) ? 1 : 0;
}

function ranked(sections: Section[], wanted: string[]): Section[] {
  return [...sections].sort((one, other) => closeness(other, wanted) - closeness(one, wanted));
}

/** Hides each card that lacks a wanted word, and gives how many are left. */
function narrow(sections: Section[], wanted: string[]): number {
  let found = 0;
  for (const section of sections) {
    for (const card of section.cards) card.element.hidden = !hasAll(card.words, wanted);
    const shown = section.cards.filter((card) => !card.element.hidden).length;
    section.element.hidden = shown === 0;
    section.element.open = wanted.length > 0;
    found += shown;
  }
  return found;
}

function keysSection(): HTMLElement {
  const items = KEYS.map(([keys, action]) => element("li", {}, element("kbd", {}, keys), ` ${action}`));
  return element("details", {}, element("summary", {}, "I tasti"), element("ul", {}, ...items));
}

export function referenceView(): View {
  const sections = sectionsOfReference();
  const search = plainInput({ type: "search" });
  const count = element("p", { role: "status", class: "quiet" });
  search.addEventListener("input", () => {
    const wanted = wantedWords(sections, search.value);
    count.after(...ranked(sections, wanted).map((section) => section.element));
    const found = narrow(sections, wanted);
    if (wanted.length === 0) count.textContent = "";
    else count.textContent = found === 0 ? "Non trovo niente." : `Voci trovate: ${found}.`;
  });
  return {
    element: box(
      "page reference",
      element("h1", {}, "Guida"),
      field("Cerca una parola", search),
      count,
      ...sections.map((section) => section.element),
      keysSection(),
    ),
  };
}
