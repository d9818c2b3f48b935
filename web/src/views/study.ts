// A statement beside a workbench, and the check of the work: the course and homework are both this.

import { remarksOf } from "../console/reports.ts";
import { box, button, type Child, download, drawing, element, filePicker, fill, withCode } from "../dom.ts";
import { coloured } from "../editor/basics.ts";
import { Engine } from "../engine/engine.ts";
import { offerUndo } from "../notices.ts";
import type { Block, Choice, Verdict } from "../protocol.ts";
import { files } from "../storage/files.ts";
import { textOf } from "../storage/opening.ts";
import { Workbench } from "../workbench/workbench.ts";
import { openInEditor } from "./routes.ts";

const OUTCOME = "Esito";
const ONLY_GIOCO = "In questa pagina si scrive in gioco, anche se il testo mostra un altro linguaggio.";

export interface Assignment {
  choice: Choice;
  title: string;
  file: string;
  starter: string;
  /** How many hints are shown from the start. */
  hints: number;
  /** The heading of an outcome, and what follows a pass. */
  conclude(verdict: Verdict): Child[];
  hinted?(hints: number): void;
}

function blocks(found: Block[]): HTMLElement[] {
  return found.map(({ kind, text, svg }) => {
    if (kind === "words") return element("p", {}, ...withCode(text));
    return svg ? drawing(svg) : element("pre", {}, text);
  });
}

/** The only markup that goes into the page. The crate makes it from Markdown, and escapes any HTML in that. */
function prose(html: string, isGioco: boolean): HTMLElement {
  const made = box("prose");
  made.innerHTML = html;
  for (const link of made.querySelectorAll("a")) link.target = "_blank";
  if (isGioco) {
    for (const code of made.querySelectorAll("pre > code")) fill(code, ...coloured(code.textContent));
  }
  return made;
}

export class Study {
  readonly element: HTMLElement;
  /** It keeps the course open between requests. */
  readonly engine = new Engine();
  private readonly statement = element("article", {
    class: "lesson",
    tabindex: 0,
    "aria-label": "Il testo",
  });
  private readonly outcome = element("div", { class: "outcome", tabindex: -1, role: "status" });
  private readonly bench: Workbench;
  private assignment: Assignment | undefined;
  /** The number of the latest check. */
  private turn = 0;
  private isChecking = false;
  private undoNotice: HTMLElement | undefined;

  constructor() {
    this.bench = new Workbench({
      buttons: [button("✓ Controlla", () => this.check(), { class: "primary" })],
      panes: [[OUTCOME, this.outcome]],
    });
    this.element = box("study", this.statement, this.bench.element);
    this.bench.editor.onChange(() => this.outdate());
  }

  async open(assignment: Assignment): Promise<void> {
    this.assignment = assignment;
    if (this.isChecking) this.engine.cancel();
    this.statement.replaceChildren();
    this.bench.clear();
    this.bench.editor.open(assignment.file, assignment.starter);
    this.bench.panes.show(OUTCOME);
    this.outcome.classList.remove("outdated");
    fill(this.outcome, element("p", { class: "quiet" }, "Quando pensi di aver finito, premi «Controlla»."));
    const answer = await this.engine.ask("lesson", assignment.choice);
    if (assignment !== this.assignment) return;
    const { statement = "", example = [], hints = [] } = answer.value ?? {};
    const isGioco = assignment.choice.source.homework === null;
    fill(
      this.statement,
      element("h1", {}, assignment.title),
      ...remarksOf(answer),
      prose(statement, isGioco),
      !isGioco && element("p", { class: "quiet" }, ONLY_GIOCO),
      ...blocks(example),
      this.hints(
        assignment,
        hints.map((hint) => prose(hint, isGioco)),
      ),
      this.fileActions(assignment),
    );
    this.statement.scrollTop = 0;
  }

  focus(): void {
    this.statement.focus();
  }

  stop(): void {
    this.bench.console.stop();
  }

  private fileActions({ file, starter }: Assignment): HTMLElement {
    const look = { class: "link" };
    const restart = () => this.replace(starter, "Il programma è tornato com'era all'inizio.");
    const copy = () =>
      files.add(file.slice(file.lastIndexOf("/") + 1), { text: this.bench.editor.code.text });
    return box(
      "row",
      button("Scarica il programma", () => download(file, this.bench.editor.code.text), look),
      button("Continua in Scrivi", () => openInEditor(copy()), look),
      button("Ricomincia da capo", restart, look),
      ...filePicker("Carica un programma", ([chosen]) => chosen && this.load(chosen), {}, look),
    );
  }

  private hints(assignment: Assignment, hints: HTMLElement[]): HTMLElement {
    const shown = element("div", { "aria-live": "polite" });
    const reveal = () => {
      const place = shown.children.length;
      shown.append(
        box("hint", element("b", {}, `Suggerimento ${place + 1} di ${hints.length}`), hints[place]),
      );
    };
    const more = button("Un suggerimento", () => {
      reveal();
      assignment.hinted?.(shown.children.length);
      shown.lastElementChild?.scrollIntoView({ block: "nearest" });
      more.hidden = shown.children.length === hints.length;
      if (more.hidden) this.statement.focus({ preventScroll: true });
    });
    while (shown.children.length < Math.min(assignment.hints, hints.length)) reveal();
    more.hidden = shown.children.length === hints.length;
    return box("hints", shown, more);
  }

  /** An outcome is about the program as it was, and so is an offer to undo. */
  private outdate(): void {
    this.turn += 1;
    this.undoNotice?.remove();
    const hasOutcome = this.isChecking || this.outcome.querySelector("h2") !== null;
    if (!hasOutcome || this.outcome.classList.contains("outdated")) return;
    this.outcome.classList.add("outdated");
    this.outcome.querySelector("h2, .waiting")?.remove();
    this.outcome.prepend(
      element("p", { class: "banner" }, "Hai cambiato il programma: premi di nuovo «Controlla»."),
    );
  }

  private replace(text: string, remark: string): void {
    const { editor } = this.bench;
    const old = editor.code.text;
    if (old === text) return;
    editor.replace(text);
    this.undoNotice = offerUndo(remark, () => editor.replace(old));
  }

  private async load(file: File): Promise<void> {
    const { assignment } = this;
    const text = await textOf(file);
    if (text !== undefined && assignment === this.assignment) {
      this.replace(text, `Ora il programma è quello di \`${file.name}\`.`);
    }
  }

  private async check(): Promise<void> {
    const { assignment } = this;
    if (!assignment) return;
    if (this.isChecking) this.engine.cancel();
    const turn = ++this.turn;
    this.bench.panes.reveal(OUTCOME);
    this.outcome.classList.remove("outdated");
    fill(this.outcome, element("p", { class: "quiet waiting" }, "Controllo…"));
    this.isChecking = true;
    const request = this.engine.ask("check", { choice: assignment.choice, code: this.bench.editor.code });
    const answer = await this.bench.during(this.engine, request);
    this.isChecking = this.engine.isBusy;
    if (turn !== this.turn) return;
    const verdict = answer.value;
    const [heading, ...after] = verdict ? assignment.conclude(verdict) : [answer.isCancelled && "Fermato."];
    fill(this.outcome, heading, ...blocks(verdict?.findings ?? []), ...remarksOf(answer), ...after);
    this.outcome.querySelector("button")?.focus();
  }
}
