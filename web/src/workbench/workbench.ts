// An editor beside a console and a stepper, with the buttons that join them.

import { Console } from "../console/console.ts";
import { box, button, type Child } from "../dom.ts";
import { Editor } from "../editor/editor.ts";
import { tell } from "../notices.ts";
import type { Problem } from "../protocol.ts";
import { Stepper } from "../stepper/stepper.ts";
import { RunOptions } from "./options.ts";
import { Panes } from "./panes.ts";

const CONSOLE = "Console";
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
  private readonly stopButton = button("■ Ferma", () => this.console.stop(), {
    class: "stop",
    disabled: true,
  });

  constructor({ buttons = [], panes = [], usualSeed }: Extras = {}) {
    this.options = new RunOptions(usualSeed);
    this.console = new Console({
      entry: (text) => this.options.entry(text),
      locate: (problem) => this.locate(problem),
      busy: (isBusy) => {
        if (!isBusy && document.activeElement === this.stopButton) run.focus();
        this.stopButton.disabled = !isBusy;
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

  clear(): void {
    this.console.reset("Premi «Esegui»: qui vedrai quello che il programma stampa.");
  }

  /** Empties the console, and brings it into sight. */
  takeConsole(): Console {
    this.console.reset();
    this.panes.reveal(CONSOLE);
    return this.console;
  }

  async run(): Promise<void> {
    if (this.isRunnable()) await this.takeConsole().run(this.options.order(this.editor.code));
  }

  private async record(): Promise<void> {
    if (!this.isRunnable()) return;
    const [console, { code }] = [this.takeConsole(), this.editor];
    this.stepper.forget();
    const recording = (await console.ask("steps", { ...this.options.order(code), size: console.size() }))
      ?.value;
    if (!recording || code.text !== this.editor.code.text) return;
    if (recording.steps.length > 0) {
      this.panes.show(STEPS);
      this.stepper.open(recording);
    } else if (recording.ending.status === 0) tell("Questo programma non fa nessun passo.");
  }

  private isRunnable(): boolean {
    const isProgram = /\.gioco$/i.test(this.editor.name) && this.editor.isEditable;
    if (!isProgram) tell("Qui si eseguono solo i programmi, che hanno un nome che finisce in `.gioco`.");
    return isProgram;
  }

  private locate({ file, line }: Problem): (() => void) | undefined {
    return file === this.editor.name && line !== null ? () => this.editor.goTo(line) : undefined;
  }

  private shortcut(event: KeyboardEvent): void {
    const key = (event.ctrlKey || event.metaKey) && !event.altKey && event.key;
    const isCopying = !getSelection()?.isCollapsed;
    if (key === "Enter") void this.run();
    else if (key === "s")
      tell("Non serve salvare: lo faccio io mentre scrivi. Per avere il file, premi «Scarica».");
    else if (
      key === "c" &&
      !isCopying &&
      !this.stopButton.disabled &&
      this.console.element.contains(event.target as Node)
    )
      this.console.stop();
    else return;
    event.preventDefault();
  }
}
