// An editor beside a console and a stepper, with the buttons that join them.

import { Console } from "../console/console.ts";
import { box, button, type Child } from "../dom.ts";
import { Editor } from "../editor/editor.ts";
import type { Engine } from "../engine/engine.ts";
import { tell } from "../notices.ts";
import type { Problem } from "../protocol.ts";
import { Stepper } from "../stepper/stepper.ts";
import { files } from "../storage/files.ts";
import { RunOptions } from "./options.ts";
import { Panes } from "./panes.ts";

const CONSOLE = "Console";
const RECORDING = "Prima eseguo il programma, e tu rispondi alle sue domande. Poi lo rivedi passo per passo.";
const STEPS = "Passi";

interface Extras {
  /** Before the usual ones. */
  buttons?: Child[];
  panes?: [string, HTMLElement][];
  usualSeed?: string;
}

export class Workbench {
  readonly element: HTMLElement;
  readonly editor = new Editor();
  readonly options: RunOptions;
  readonly console: Console;
  readonly panes: Panes;
  private readonly stepper = new Stepper((line) => this.editor.mark(line));
  private readonly stopButton = button("■ Ferma", () => this.stop(), {
    class: "stop",
    disabled: true,
  });

  private isRunning = false;
  private job: Engine | undefined;

  constructor({ buttons = [], panes = [], usualSeed }: Extras = {}) {
    this.options = new RunOptions(usualSeed);
    this.console = new Console({
      entry: (text) => this.options.entry(text),
      locate: (problem) => this.locate(problem),
      busy: (isBusy) => {
        this.isRunning = isBusy;
        this.showBusy();
      },
    });
    this.panes = new Panes([...panes, [CONSOLE, this.console.element], [STEPS, this.stepper.element]]);
    const run = button("▶ Esegui", () => this.run(), {
      class: buttons.length === 0 && "primary",
      title: "Ctrl-Invio",
    });
    const toolbar = box(
      "row toolbar",
      ...buttons,
      run,
      this.stopButton,
      button("Passo passo", () => this.record()),
      button("Metti in ordine", () => this.editor.format(), { title: "Sistema i rientri e gli spazi" }),
      this.options.button,
    );
    this.element = box(
      "workbench",
      toolbar,
      this.editor.element,
      this.panes.element,
      this.console.announcer.element,
    );
    this.element.addEventListener("keydown", (event) => this.shortcut(event));
    // The recorded lines would no longer be the editor's.
    this.editor.onChange(() => queueMicrotask(() => this.stepper.forget()));
    this.clear();
  }

  /** Lets «Ferma» call off another engine's request too. */
  async during<T>(engine: Engine, request: Promise<T>): Promise<T> {
    this.job = engine;
    this.showBusy();
    const answer = await request;
    if (!engine.isBusy) this.job = undefined;
    this.showBusy();
    return answer;
  }

  private stop(): void {
    this.console.stop();
    this.job?.cancel();
  }

  private showBusy(): void {
    const isBusy = this.isRunning || this.job !== undefined;
    if (!isBusy && document.activeElement === this.stopButton) {
      (this.stopButton.previousElementSibling as HTMLElement).focus();
    }
    this.stopButton.disabled = !isBusy;
  }

  clear(): void {
    this.console.reset("Premi «Esegui»: qui vedrai quello che il programma stampa.");
  }

  /** Empties the console, and brings it into sight. */
  takeConsole(remark?: string): Console {
    this.console.reset(remark);
    this.panes.reveal(CONSOLE);
    return this.console;
  }

  async run(): Promise<void> {
    if (this.isRunnable()) await this.takeConsole().run(this.options.order(this.editor.code));
  }

  private async record(): Promise<void> {
    if (!this.isRunnable()) return;
    const console = this.takeConsole(RECORDING);
    const { code } = this.editor;
    this.stepper.forget();
    const answer = await console.ask("steps", { ...this.options.order(code), size: console.size() });
    const recording = answer?.value;
    if (!recording || code.text !== this.editor.code.text) return;
    if (recording.steps.length > 0) {
      this.panes.show(STEPS);
      this.stepper.open(recording);
    } else if (recording.ending.status === 0) tell("Questo programma non fa nessun passo.");
  }

  private isRunnable(): boolean {
    const { hasProgram } = this.editor;
    if (!hasProgram) tell("Qui si eseguono solo i programmi, che hanno un nome che finisce in `.gioco`.");
    return hasProgram;
  }

  private locate({ file, line }: Problem): (() => void) | undefined {
    return file === this.editor.name && line !== null ? () => this.editor.goTo(line) : undefined;
  }

  private save(): void {
    this.editor.save();
    const isSaved = files.isSaved(this.editor.name);
    tell(
      isSaved
        ? "È salvato nel browser: lo faccio io mentre scrivi."
        : "Il browser non mi lascia salvare: scarica il programma.",
    );
  }

  /** Ctrl-C stops a run only from inside the console, and only when there is nothing to copy. */
  private isInterruption({ target }: KeyboardEvent): boolean {
    const isCopying = !getSelection()?.isCollapsed;
    return !isCopying && !this.stopButton.disabled && this.console.element.contains(target as Node);
  }

  private shortcut(event: KeyboardEvent): void {
    const isCommand = (event.ctrlKey || event.metaKey) && !event.altKey;
    if (!isCommand) return;
    if (event.key === "Enter") void this.run();
    else if (event.key === "s") this.save();
    else if (event.key === "c" && this.isInterruption(event)) this.console.stop();
    else return;
    event.preventDefault();
  }
}
