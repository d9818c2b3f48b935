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

export function referenceView(): View {
  const tryOut = exampleTrier();
  const topics = catalogue().reference.map(({ title, about, entries }) => {
    const cards = entries.map((entry) => {
      const card = helpCard(entry);
      if (entry.example) card.append(button("Prova l'esempio", () => tryOut(entry), { class: "link" }));
      return { card, heading: folded(entry.heading), words: folded(`${entry.heading} ${entry.text}`) };
    });
    const list = box("entries", ...cards.map(({ card }) => card));
    return {
      cards,
      section: element("details", {}, element("summary", {}, title), about && element("p", {}, about), list),
    };
  });
  const search = plainInput({ type: "search" });
  const count = element("p", { role: "status", class: "quiet" });
  search.addEventListener("input", () => {
    const wanted = folded(search.value).split(" ").filter(Boolean);
    // A word in a name counts for more than one in an explanation.
    const isNamed = ({ cards }: (typeof topics)[number]) =>
      cards.some(({ heading }) => wanted.every((word) => heading.includes(word)));
    count.after(
      ...[...topics.filter(isNamed), ...topics.filter((topic) => !isNamed(topic))].map(
        ({ section }) => section,
      ),
    );
    let found = 0;
    for (const { cards, section } of topics) {
      for (const { card, words } of cards) card.hidden = !wanted.every((word) => words.includes(word));
      const shown = cards.filter(({ card }) => !card.hidden).length;
      section.hidden = shown === 0;
      section.open = wanted.length > 0;
      found += shown;
    }
    count.textContent =
      wanted.length === 0 ? "" : found === 0 ? "Non trovo niente." : `Voci trovate: ${found}.`;
  });
  const key = ([keys, action]: [string, string]) => element("li", {}, element("kbd", {}, keys), ` ${action}`);
  const keys = element("details", {}, element("summary", {}, "I tasti"), element("ul", {}, ...KEYS.map(key)));
  const sections = topics.map(({ section }) => section);
  return {
    element: box(
      "page reference",
      element("h1", {}, "Guida"),
      field("Cerca una parola", search),
      count,
      ...sections,
      keys,
    ),
  };
}
