// The user's own programs.

import { box, button, element } from "../dom.ts";
import type { Code } from "../protocol.ts";
import { isLink } from "../storage/links.ts";
import { FileBar } from "../workbench/file-bar.ts";
import { Workbench } from "../workbench/workbench.ts";
import { takeHanded, type View } from "./routes.ts";

const FIRST: Code = {
  name: "ciao.gioco",
  text: `# Premi «Esegui», e poi cambia quello che vuoi.

sia nome = leggi("Come ti chiami? ")
stampa("Ciao, {nome}! Lancio tre dadi per te.")
ripeti 3 volte
    stampa(casuale(1, 6))
fine
`,
};

export class WritingView implements View {
  private readonly bench = new Workbench();
  private readonly bar = new FileBar(this.bench.editor, "program", FIRST, "");
  private readonly banner = box(
    "row banner",
    element("span", {}, "Questo programma non è tra i tuoi file. Se lo cambi ne faccio una copia tutta tua."),
    button("Tienilo", () => this.bench.editor.save()),
  );
  readonly element = box(
    "desk",
    element("h1", { class: "unseen" }, "Scrivi"),
    this.bar.element,
    this.banner,
    this.bench.element,
  );

  constructor() {
    this.banner.hidden = true;
    this.bench.editor.onChange(() => {
      this.banner.hidden = !this.bench.editor.isLoose;
      // Reloading must come back to the user's file, and not to the link.
      if (this.banner.hidden && isLink(location.hash)) history.replaceState(null, "", "#scrivi");
    });
  }

  enter(): void {
    const code = takeHanded();
    if (typeof code === "string") this.bench.editor.open(code);
    else if (code) this.receive(code);
  }

  leave(): void {
    this.bench.console.stop();
  }

  receive(code: Code): void {
    this.bench.clear();
    this.bench.editor.openLoose(code);
  }

  take(files: File[]): void {
    void this.bar.take(files);
  }
}
