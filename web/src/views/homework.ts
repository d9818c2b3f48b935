// A teacher's `.compito`, on which a student checks their own programs.

import { remarksOf } from "../console/reports.ts";
import { box, button, type Child, element, filePicker, fill, options, withCode } from "../dom.ts";
import type { Lesson, Verdict } from "../protocol.ts";
import { files, isHomework } from "../storage/files.ts";
import { openFile } from "../storage/opening.ts";
import { prefer, preference } from "../storage/preferences.ts";
import type { View } from "./routes.ts";
import { Study } from "./study.ts";

const EXTENSION = /\.compito$/i;
const INVITATION =
  "Apri il file che ti hanno dato a scuola: ha un nome che finisce in `.compito`. Qui leggi gli esercizi, li risolvi in gioco e controlli se sono giusti. Poi scarichi i programmi, e li consegni.";

function conclude({ isPassed, label, points, cases: [passed, all], doubt }: Verdict): Child[] {
  const title = `${isPassed ? "✓ " : ""}${label.charAt(0).toUpperCase()}${label.slice(1)}`;
  return [
    element("h2", { class: isPassed ? "passed" : "not-yet" }, title),
    doubt && element("p", {}, ...withCode(doubt)),
    element(
      "p",
      { class: "quiet" },
      points
        ? `Casi superati: ${passed} su ${all}. Punti del controllo automatico: ${points}.`
        : "Da qui non so dire quanti punti vale: lo decide il docente.",
    ),
  ];
}

export class HomeworkView implements View {
  private readonly study = new Study();
  private readonly sheets = element("select", { "aria-label": "Il compito" });
  private readonly exercises = element("select", { "aria-label": "L'esercizio" });
  private readonly bar = box(
    "row file-bar",
    ...filePicker("Apri un compito", (chosen) => this.take(chosen)),
    this.sheets,
    this.exercises,
  );
  private readonly refusal = element("div", { role: "alert" });
  private readonly empty = box(
    "page",
    element("h1", {}, "Fai un compito"),
    element("p", {}, ...withCode(INVITATION)),
    element("p", { class: "quiet" }, "Premi «Apri un compito», o trascina qui il file."),
  );
  readonly element = box("desk", this.bar, this.refusal, this.empty, this.study.element);
  private homework = "";
  private lessons: Lesson[] = [];

  constructor() {
    this.sheets.addEventListener("change", () => this.open(this.sheets.value));
    this.exercises.addEventListener("change", () => this.choose());
    files.onChange((name) => {
      if (name !== this.homework) return;
      this.homework = "";
      if (this.element.isConnected) this.enter();
    });
    this.refresh();
  }

  enter(): void {
    const names = this.names();
    const last = names.find((name) => name === preference("homework")) ?? names[0];
    if (!files.get(this.homework) && last) void this.open(last);
    else this.refresh();
  }

  leave(): void {
    this.study.stop();
  }

  async take(chosen: File[]): Promise<void> {
    const file = chosen.find(({ name }) => isHomework(name));
    if (!file) {
      const complaint = `\`${chosen[0]?.name}\` non è un compito: il nome deve finire in \`.compito\`. Per controllare un programma che hai già, apri prima il compito, e poi premi «Carica un programma».`;
      fill(this.refusal, element("p", { class: "banner" }, ...withCode(complaint)));
      return;
    }
    for (const other of chosen) if (other !== file) await openFile(other);
    const known = this.names();
    const name = await openFile(file);
    if (name) {
      const isSound = await this.open(name);
      // A damaged file is not kept, unless it was there before.
      if (!isSound && !known.includes(name)) files.remove(name);
    }
    this.refresh();
  }

  private names(): string[] {
    return files.names().filter((name) => isHomework(name));
  }

  private async open(homework: string): Promise<boolean> {
    const answer = await this.study.engine.ask("lessons", { homework });
    fill(this.refusal, ...remarksOf(answer));
    if (answer.value) {
      this.homework = homework;
      this.lessons = answer.value;
      prefer("homework", homework);
      fill(
        this.exercises,
        ...options(this.lessons.map(({ title }, place) => [String(place), `${place + 1}. ${title}`])),
      );
      this.choose();
    }
    this.refresh();
    return answer.value !== undefined;
  }

  private choose(): void {
    const place = Number(this.exercises.value);
    const { homework } = this;
    const lesson = this.lessons[place];
    if (!lesson) return;
    void this.study.open({
      choice: { source: { homework }, name: lesson.name },
      title: lesson.title,
      file: `${homework.replace(EXTENSION, "")}/${lesson.name}.gioco`,
      starter: lesson.starter,
      hints: 0,
      conclude: (verdict) => [
        ...conclude(verdict),
        verdict.isPassed && place + 1 < this.lessons.length && this.nextButton(),
      ],
    });
  }

  private nextButton(): HTMLElement {
    const goOn = () => {
      this.exercises.selectedIndex += 1;
      this.choose();
      this.study.focus();
    };
    return button("Prossimo esercizio", goOn, { class: "primary" });
  }

  private refresh(): void {
    const isOpen = files.get(this.homework) !== undefined;
    fill(this.sheets, ...options(this.names().map((name) => [name, name])));
    this.sheets.value = this.homework;
    this.sheets.hidden = this.sheets.length === 0;
    this.exercises.hidden = this.study.element.hidden = !isOpen;
    this.empty.hidden = isOpen;
  }
}
