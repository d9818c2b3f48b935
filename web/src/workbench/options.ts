// What a command line and a pipe would give a run.

import { freshSeed, type Order } from "../console/console.ts";
import { button, element, field, plainInput } from "../dom.ts";
import { showDialog } from "../notices.ts";
import type { Code, Settings } from "../protocol.ts";

/** Quotes keep words together. */
function wordsIn(line: string): string[] {
  return (line.match(/("[^"]*"|\S)+/g) ?? []).map((word) => word.replaceAll('"', ""));
}

export class RunOptions {
  readonly button = button("Opzioni", () => this.edit());
  private readonly input = element("textarea", { rows: 4, spellcheck: "false", autocapitalize: "off" });
  private readonly seed = plainInput({ inputmode: "numeric" });
  private readonly parameters = plainInput();
  private readonly words = plainInput();

  /** Without `usualSeed` each run has its own. */
  constructor(private readonly usualSeed?: string) {}

  settings(): Settings {
    const seed = this.seed.value.trim() || (this.usualSeed ?? freshSeed());
    return { seed, parameters: wordsIn(this.parameters.value) };
  }

  order(code: Code): Order {
    return {
      code,
      settings: this.settings(),
      input: this.input.value || null,
      arguments: wordsIn(this.words.value),
    };
  }

  /** The REPL asks the person, and has no `parametro`. */
  entry(text: string): Order {
    const order = this.order({ name: "", text });
    return { ...order, settings: { ...order.settings, parameters: [] }, input: null };
  }

  onChange(listener: () => void): void {
    for (const control of [this.seed, this.parameters]) control.addEventListener("input", listener);
  }

  private edit(): void {
    const controls = [this.input, this.seed, this.parameters, this.words];
    for (const control of controls) {
      control.oninput = () => {
        const used = controls.filter(({ value }) => value !== "").length;
        this.button.textContent = used > 0 ? `Opzioni (${used})` : "Opzioni";
      };
    }
    showDialog("Opzioni", [
      field("Ingresso già pronto", this.input, "Il programma legge queste righe, invece di chiederle a te."),
      field("Seme", this.seed, "Con lo stesso seme escono sempre gli stessi numeri casuali."),
      field("Parametri", this.parameters, "Come lanci=100, separati da spazi."),
      field("Argomenti", this.words, "Le parole che il programma trova in argomenti()."),
    ]);
  }
}
