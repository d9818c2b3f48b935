// A statement beside a workbench, and the check of the work: the course and homework are both this.

import { remarksOf } from "../console/reports.ts";
import { box, button, type Child, download, element, fill, withCode } from "../dom.ts";
import { coloured } from "../editor/basics.ts";
import { Engine } from "../engine/engine.ts";
import { offerUndo } from "../notices.ts";
import type { Block, Choice, Verdict } from "../protocol.ts";
import { files } from "../storage/files.ts";
import { Workbench } from "../workbench/workbench.ts";

const OUTCOME = "Esito";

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
  return found.map(({ kind, text }) =>
    kind === "code" ? element("pre", {}, text) : element("p", {}, ...withCode(text)),
  );
}

/** The only markup that goes into the page. The crate makes it from Markdown, and escapes any HTML in that. */
function prose(html: string, isGioco: boolean): HTMLElement {
  const made = box("prose");
  made.innerHTML = html;
  for (const link of made.querySelectorAll("a")) link.target = "_blank";
  for (const code of made.querySelectorAll("pre > code"))
    if (isGioco) fill(code, ...coloured(code.textContent));
  return made;
}

export class Study {
  readonly element: HTMLElement;
  /** It keeps the course open between requests. */
  readonly engine = new Engine();
  private readonly statement = element("article", {
    class: "statement",
    tabindex: 0,
    "aria-label": "Il testo",
  });
  private readonly outcome = element("div", { class: "outcome", tabindex: -1, role: "status" });
  private readonly bench: Workbench;
  private assignment: Assignment | undefined;
  /** The number of the latest check. */
  private turn = 0;

  constructor() {
    this.bench = new Workbench({
      buttons: [button("✓ Controlla", () => this.check(), { class: "primary" })],
      panes: [[OUTCOME, this.outcome]],
    });
    this.element = box("study", this.statement, this.bench.element);
  }

  async open(assignment: Assignment): Promise<void> {
    this.assignment = assignment;
    this.turn += 1;
    this.bench.clear();
    this.bench.editor.open(assignment.file, assignment.starter);
    this.bench.panes.show(OUTCOME);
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
      ...blocks(example),
      this.hints(
        assignment,
        hints.map((hint) => prose(hint, isGioco)),
      ),
      box(
        "row",
        button("Scarica il programma", () => download(assignment.file, this.bench.editor.code.text), {
          class: "link",
        }),
        button("Ricomincia da capo", () => this.restart(assignment), { class: "link" }),
      ),
    );
    this.statement.scrollTop = 0;
  }

  focus(): void {
    this.statement.focus();
  }

  stop(): void {
    this.bench.console.stop();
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

  private restart(assignment: Assignment): void {
    const { editor } = this.bench;
    const { name, text } = editor.code;
    editor.replace(assignment.starter);
    offerUndo("Il programma è tornato com'era all'inizio.", () => files.write(name, { text }));
  }

  private async check(): Promise<void> {
    const { assignment } = this;
    if (!assignment) return;
    const turn = ++this.turn;
    this.bench.panes.reveal(OUTCOME);
    fill(this.outcome, element("p", { class: "quiet" }, "Controllo…"));
    const answer = await this.engine.ask("check", {
      choice: assignment.choice,
      code: this.bench.editor.code,
    });
    if (turn !== this.turn) return;
    const verdict = answer.value;
    const [heading, ...after] = verdict ? assignment.conclude(verdict) : [];
    fill(this.outcome, heading, ...blocks(verdict?.findings ?? []), ...remarksOf(answer), ...after);
    this.outcome.querySelector("button")?.focus();
  }
}
