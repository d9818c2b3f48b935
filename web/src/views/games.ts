// The bundled games, to play and then to read.

import { Console, plainOrder } from "../console/console.ts";
import { box, button, element, fill } from "../dom.ts";
import { catalogue } from "../engine/local.ts";
import type { Game } from "../protocol.ts";
import { openInEditor, type View } from "./routes.ts";

const SIGNS: Record<string, string> = {
  albero: "🌳",
  briscola: "🏆",
  casetta: "🏠",
  fiocco: "❄️",
  impiccato: "🔤",
  indovina: "🔢",
  sette_e_mezzo: "💰",
  snake: "🐍",
  spirale: "🌀",
  tombola: "🎱",
  tris: "⭕",
};

function titleOf({ name }: Game): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

export class GamesView implements View {
  readonly element = box("desk");
  private readonly stopButton = button("■ Ferma", () => this.console.stop(), { class: "stop" });
  private readonly console = new Console({
    busy: (isBusy) => {
      this.stopButton.disabled = !isBusy;
    },
  });

  enter(): void {
    const tile = (game: Game) => {
      const sign = element("span", { "aria-hidden": "true" }, SIGNS[game.name] ?? "🎲");
      const made = button(sign, () => this.play(game), { class: "tile" });
      made.append(element("b", {}, titleOf(game)), game.summary);
      return made;
    };
    const about = "Sono tutti scritti in gioco, in meno di cento righe. Gioca, e poi guarda come sono fatti.";
    fill(
      this.element,
      box(
        "page",
        element("h1", {}, "Giochi"),
        element("p", {}, about),
        box("tiles", ...catalogue().games.map(tile)),
      ),
    );
  }

  leave(): void {
    this.console.reset();
  }

  private play(game: Game): void {
    const code = { name: `${game.name}.gioco`, text: game.text };
    const start = () => this.console.run(plainOrder(code));
    const back = () => {
      this.leave();
      this.enter();
      this.element.querySelector("button")?.focus();
    };
    const again = button("▶ Da capo", start, { class: "primary" });
    const bar = box(
      "row file-bar",
      button("‹ Giochi", back),
      element("h1", {}, titleOf(game)),
      again,
      this.stopButton,
      button("Leggi e cambia", () => openInEditor(code)),
    );
    fill(this.element, bar, box("arcade", this.console.element), this.console.announcer.element);
    again.focus();
    void start();
  }
}
