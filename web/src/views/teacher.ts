// Writing an exercise, with a student's sheet beside it.

import starter from "../../../templates/starters/programma.gioco";
import { remarksOf } from "../console/reports.ts";
import { box, button, debounced, element, fill, plainInput } from "../dom.ts";
import { Engine } from "../engine/engine.ts";
import type { Code } from "../protocol.ts";
import { files, isProgram } from "../storage/files.ts";
import { FileBar } from "../workbench/file-bar.ts";
import { Workbench } from "../workbench/workbench.ts";
import { ClassPane } from "./class-pane.ts";
import type { View } from "./routes.ts";

const SHEET_PIXELS = 820;
const PAUSE_MILLISECONDS = 500;
const PATIENCE_MILLISECONDS = 30_000;
/** The command's own, so that both make the same sheets. */
const USUAL_SEED = "0";
const FIRST: Code = {
  name: "verifica.gioco",
  text: starter.replace("NOME_ESERCIZIO", "multipli").trimStart(),
};

export class TeacherView implements View {
  readonly element: HTMLElement;
  private readonly engine = new Engine(PATIENCE_MILLISECONDS);
  private readonly student = plainInput({ value: "1", size: 10 });
  private readonly showsKey = element("input", { type: "checkbox" });
  private readonly remarks = element("div", { class: "remarks", role: "status" });
  private readonly sheet = element("iframe", { sandbox: "", title: "Anteprima del foglio" });
  private readonly bench: Workbench;
  private readonly bar: FileBar;
  private turn = 0;

  constructor() {
    const chooser = box(
      "row controls",
      element("label", {}, "Studente ", this.student),
      button("Un altro", () => this.nextStudent()),
      element("label", {}, this.showsKey, " Soluzioni"),
    );
    const classPane = new ClassPane(() => ({
      code: this.bench.editor.code,
      settings: this.bench.options.settings(),
    }));
    this.bench = new Workbench({
      buttons: [
        button("✓ Prova", () => this.test(), {
          class: "primary",
          title: "Controlla casi, soluzione ed errori tipici",
        }),
      ],
      panes: [
        ["Foglio", box("preview", chooser, this.remarks, this.frame())],
        ["Classe", classPane.element],
      ],
      usualSeed: USUAL_SEED,
    });
    this.bar = new FileBar(this.bench.editor, "exercise", FIRST, FIRST.text);
    this.element = box(
      "desk",
      element("h1", { class: "unseen" }, "Docente"),
      this.bar.element,
      this.bench.element,
    );
    const previewSoon = debounced(PAUSE_MILLISECONDS, () => this.preview());
    const change = () => {
      classPane.outdate();
      previewSoon();
    };
    this.bench.editor.onChange(change);
    this.bench.options.onChange(change);
    // The exercise may import it, or read it.
    files.onChange(change);
    for (const control of [this.student, this.showsKey]) control.addEventListener("input", previewSoon);
  }

  enter(): void {
    void this.preview();
  }

  leave(): void {
    this.bench.console.stop();
  }

  take(files: File[]): void {
    void this.bar.take(files);
  }

  /** A sheet is laid out for A4, and shrunk to fit. */
  private frame(): HTMLElement {
    const frame = box("frame", this.sheet);
    const fit = () =>
      frame.style.setProperty("--scale", String(Math.min(1, frame.clientWidth / SHEET_PIXELS) || 1));
    new ResizeObserver(fit).observe(frame);
    return frame;
  }

  private nextStudent(): void {
    this.student.value = String((Number.parseInt(this.student.value, 10) || 0) + 1);
    void this.preview();
  }

  private async test(): Promise<void> {
    await this.bench
      .takeConsole()
      .ask("test", { code: this.bench.editor.code, settings: this.bench.options.settings() });
  }

  private async preview(): Promise<void> {
    const turn = ++this.turn;
    const { code } = this.bench.editor;
    this.engine.cancel();
    if (!isProgram(code.name) || !this.element.isConnected) {
      this.sheet.classList.add("stale");
      return;
    }
    const student = this.student.value.trim().normalize() || "1";
    const answer = await this.engine.ask("preview", {
      code,
      settings: this.bench.options.settings(),
      student,
    });
    if (turn !== this.turn) return;
    fill(
      this.remarks,
      ...remarksOf(answer),
      answer.isCancelled && element("p", {}, "L'anteprima ci mette troppo, e l'ho fermata."),
    );
    this.sheet.classList.toggle("stale", !answer.value);
    const page = this.showsKey.checked ? answer.value?.key : answer.value?.sheet;
    if (page && page !== this.sheet.srcdoc) this.sheet.srcdoc = page;
  }
}
