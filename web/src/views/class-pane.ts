// From a class list to the files of `gioco varianti`, and homework. The names are never stored.

import { fromBase64, toBase64, utf8 } from "../bytes.ts";
import { remarksOf } from "../console/reports.ts";
import { box, button, download, element, field, filePicker, fill, options, withCode } from "../dom.ts";
import { Engine } from "../engine/engine.ts";
import type { Code, Requests, Settings, Students } from "../protocol.ts";
import { base64Of } from "../storage/opening.ts";

const MAX_NUMBERED = 1000;
const PURPOSES: Record<string, string> = {
  "fogli.html": "da aprire e stampare",
  "soluzioni.html": "le risposte attese, per te",
  "moodle.xml": "le domande da importare in Moodle",
  "registro.json": "da conservare: serve per correggere",
};
const HOMEWORK =
  "È uguale per tutti, e gli studenti lo aprono da «Compito». Le soluzioni non ci sono, ma le risposte dei casi sì.";
const GRADING =
  "Per correggere le consegne serve il comando `gioco correggi`, con questo esercizio e `registro.json`: scarica anche l'esercizio. Come averlo e usarlo è spiegato nel manuale «gioco per chi insegna».";

export class ClassPane {
  readonly element: HTMLElement;
  private readonly engine = new Engine();
  private readonly names = element("textarea", { rows: 5, spellcheck: "false" });
  private readonly chosen = element("span", { class: "quiet" });
  private readonly language = element(
    "select",
    {},
    ...options([
      ["C", "C"],
      ["Python", "Python"],
    ]),
  );
  private readonly result = element("div", { class: "stack result", role: "status" });
  private list: Students | undefined;

  constructor(private readonly exercise: () => { code: Code; settings: Settings }) {
    this.element = box(
      "stack form",
      field(
        "La classe",
        this.names,
        "Un nome per riga, o le colonne copiate da un foglio di calcolo. Per fogli senza nome scrivi solo quanti, come 25.",
      ),
      box(
        "row",
        ...filePicker("Oppure scegli un elenco", ([file]) => file && this.choose(file)),
        this.chosen,
      ),
      field("Il linguaggio delle domande per Moodle", this.language),
      box(
        "row",
        button("Prepara i fogli", () => this.prepare(), { class: "primary" }),
        button("Pubblica come compito per casa", () => this.publish()),
      ),
      this.result,
    );
    this.names.addEventListener("input", () => {
      this.list = undefined;
      this.chosen.textContent = "";
      this.outdate();
    });
    this.language.addEventListener("change", () => this.outdate());
  }

  /** Files that no longer match what is on the screen must not be handed out. */
  outdate(): void {
    this.engine.cancel();
    this.result.replaceChildren();
  }

  private async choose(file: File): Promise<void> {
    const base64 = await base64Of(file);
    if (base64 === undefined) return;
    this.list = { name: file.name, base64 };
    this.chosen.textContent = file.name;
    this.names.value = "";
    this.outdate();
  }

  private students(): Students | undefined {
    const typed = this.names.value.trim();
    if (!/^\d*$/.test(typed)) return { name: "elenco", base64: toBase64(utf8(this.names.value)) };
    if (this.list) return this.list;
    const count = Number(typed);
    return count >= 1 && count <= MAX_NUMBERED ? count : undefined;
  }

  private async publish(): Promise<void> {
    this.outdate();
    const exercise = this.exercise();
    const answer = await this.engine.ask("publish", exercise);
    const name = exercise.code.name.replace(/\.gioco$/i, ".compito");
    this.result.append(...remarksOf(answer));
    if (answer.value === undefined) return;
    download(name, answer.value);
    this.result.append(element("p", {}, ...withCode(`Ho scaricato \`${name}\`. ${HOMEWORK}`)));
  }

  private async prepare(): Promise<void> {
    this.outdate();
    const students = this.students();
    if (students === undefined) {
      const complaint = `Scrivi i nomi, o un numero di fogli da 1 a ${MAX_NUMBERED}, oppure scegli un elenco.`;
      fill(this.result, element("p", { class: "complaint" }, complaint));
      return;
    }
    const stop = button("■ Ferma", () => this.outdate(), { class: "stop" });
    fill(this.result, box("row", "Preparo le varianti…", stop));
    const answer = await this.engine.ask("handouts", {
      ...this.exercise(),
      students,
      language: this.language.value,
    });
    if (answer.isCancelled) return;
    fill(this.result, ...remarksOf(answer), ...(answer.value ? downloads(answer.value) : []));
    this.result.scrollIntoView({ block: "nearest" });
  }
}

function downloads({ summary, files, archive }: Requests["handouts"][1]): HTMLElement[] {
  const item = ([name, base64]: [string, string]) =>
    element(
      "li",
      {},
      button(name, () => download(name, fromBase64(base64)), { class: "link" }),
      ` ${PURPOSES[name] ?? ""}`,
    );
  return [
    element("p", {}, ...withCode(summary)),
    element("ul", {}, ...files.map(item)),
    box(
      "row",
      button("Scarica tutto", () => download("fogli.zip", fromBase64(archive))),
      "con i fogli anche uno per uno",
    ),
    element("p", { class: "quiet" }, ...withCode(GRADING)),
  ];
}
