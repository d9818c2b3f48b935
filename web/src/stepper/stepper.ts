// A recorded run, to go through forwards and backwards, or to read as a trace table.

import { unstyled } from "../console/styles.ts";
import { box, button, type Child, drawing, element, fill, signButton } from "../dom.ts";
import { type Recording, STOPPED } from "../protocol.ts";
import { Picture } from "./picture.ts";

export class Stepper {
  readonly element = box("stepper");
  private readonly slider = element("input", { type: "range", min: 0, "aria-label": "Passo" });
  private readonly caption = element("p", { class: "caption", "aria-live": "polite" });
  private readonly picture = new Picture();
  private readonly printed = box("printed");
  private readonly scene = element("div", {
    class: "scene",
    tabindex: 0,
    role: "group",
    "aria-label": "Le variabili",
  });
  private readonly toggle = button("Tabella di traccia", () => this.showTable(!this.table), {
    "aria-pressed": "false",
  });
  private readonly controls: HTMLElement;
  private table: HTMLTableElement | undefined;
  private recording: Recording | undefined;
  private place = 0;

  constructor(private readonly markLine: (line: number | null) => void) {
    this.controls = box(
      "row controls",
      signButton("«", "Primo passo", () => this.go(0)),
      button("‹ Indietro", () => this.go(this.place - 1)),
      button("Avanti ›", () => this.go(this.place + 1), { class: "primary" }),
      signButton("»", "Ultimo passo", () => this.go(Number.POSITIVE_INFINITY)),
      this.slider,
      this.toggle,
    );
    this.slider.addEventListener("input", () => this.go(this.slider.valueAsNumber));
    this.forget();
  }

  forget(): void {
    if (this.recording) this.markLine(null);
    this.recording = undefined;
    const invitation = "Premi «Passo passo» per vedere che cosa fa il programma, una riga alla volta.";
    fill(this.element, element("p", { class: "quiet empty" }, invitation));
  }

  open(recording: Recording): void {
    this.recording = recording;
    this.slider.max = String(recording.steps.length - 1);
    fill(this.element, this.controls, this.caption, this.scene);
    this.place = 0;
    this.showTable(false);
    this.slider.focus({ preventScroll: true });
  }

  private showTable(isWanted: boolean): void {
    this.table = isWanted ? traceTable(this.recording?.table ?? []) : undefined;
    this.table?.tBodies[0]?.addEventListener("click", ({ target }) => {
      this.go((target as Element).closest("tr")?.sectionRowIndex ?? this.place);
    });
    this.toggle.setAttribute("aria-pressed", String(isWanted));
    fill(this.scene, ...(this.table ? [this.table] : [this.picture.element, this.printed]));
    this.go(this.place);
  }

  private go(wanted: number): void {
    if (!this.recording) return;
    const { steps, rows } = this.recording;
    this.place = Math.max(0, Math.min(wanted, steps.length - 1));
    const step = steps[this.place];
    const row = rows[this.place];
    if (!step || !row) return;
    this.slider.value = String(this.place);
    this.markLine(row.line);
    fill(
      this.caption,
      element("b", {}, `Passo ${this.place + 1} di ${steps.length}`),
      `, riga ${row.line}: `,
      element("code", {}, row.statement),
      row.condition !== null && ` ${row.condition ? "Vero" : "Falso"}.`,
      this.place === steps.length - 1 && element("span", { class: "advice" }, endingOf(this.recording)),
    );
    if (this.table) this.markRow(this.table);
    else {
      this.picture.show(step, steps[this.place - 1]);
      fill(this.printed, ...this.soFar(this.recording));
    }
  }

  private markRow(table: HTMLTableElement): void {
    table.querySelector(".current-line")?.classList.remove("current-line");
    const row = table.tBodies[0]?.rows[this.place];
    row?.classList.add("current-line");
    if (row) this.scene.scrollTop = row.offsetTop - this.scene.clientHeight / 2;
  }

  private soFar({ rows, steps }: Recording): Child[] {
    const output = unstyled(rows.slice(0, this.place + 1).reduce((text, row) => text + row.output, ""));
    const svg = steps.slice(0, this.place + 1).findLast((step) => step.drawing !== null)?.drawing;
    return [
      output && element("h3", {}, "Ha stampato"),
      output && element("pre", {}, output),
      svg && drawing(svg),
    ];
  }
}

function traceTable([header = [], ...rows]: string[][]): HTMLTableElement {
  const row = (cells: string[], tag: "th" | "td") =>
    element("tr", {}, ...cells.map((cell) => element(tag, {}, unstyled(cell))));
  const head = element("thead", {}, row(header, "th"));
  const body = element("tbody", {}, ...rows.map((cells) => row(cells, "td")));
  return element("table", { class: "trace" }, head, body);
}

function endingOf({ isCut, steps, ending }: Recording): string {
  if (isCut) return `Il programma va avanti, ma io registro solo i primi ${steps.length} passi.`;
  if (ending.status === STOPPED) return "Qui l'hai fermato.";
  return ending.status === 0
    ? "Il programma è finito."
    : "Qui il programma si ferma: il motivo è nella console.";
}
