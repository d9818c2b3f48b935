// The REPL's line.

import { insertNewlineAndIndent } from "@codemirror/commands";
import { EditorView, placeholder } from "@codemirror/view";
import { box, button, element } from "../dom.ts";
import { assistance } from "../editor/assistance.ts";
import { basics, keys } from "../editor/basics.ts";
import type { Engine } from "../engine/engine.ts";
import { askAtOnce } from "../engine/local.ts";

/** A longer entry has been pasted whole. */
const MAX_JUDGED_LENGTH = 20_000;

export class Prompt {
  readonly element: HTMLElement;
  private readonly view: EditorView;
  private readonly history: string[] = [];
  private place = 0;

  constructor(
    engine: Engine,
    private readonly submit: (text: string) => void,
  ) {
    const bindings = [
      { key: "Enter", run: () => this.enter(), shift: insertNewlineAndIndent },
      { key: "ArrowUp", run: () => this.recall(-1) },
      { key: "ArrowDown", run: () => this.recall(1) },
    ];
    this.view = new EditorView({
      extensions: [
        assistance(engine, () => "<voce>"),
        keys(bindings),
        basics("Un ordine da provare subito"),
        placeholder("Prova 6 * 7"),
      ],
    });
    const sign = element("span", { "aria-hidden": "true" }, "gioco>");
    this.element = box(
      "prompt",
      sign,
      this.view.dom,
      button("Invia", () => this.send()),
    );
  }

  focus(): void {
    this.view.focus();
  }

  private enter(): boolean {
    const text = this.view.state.doc.toString();
    const isWhole = text.length > MAX_JUDGED_LENGTH || askAtOnce("isWhole", { text }) !== false;
    if (!isWhole) return insertNewlineAndIndent(this.view);
    this.send();
    return true;
  }

  send(text = this.view.state.doc.toString()): void {
    if (!text.trim()) return;
    if (this.history.at(-1) !== text) this.history.push(text);
    this.place = this.history.length;
    this.show("");
    this.submit(text);
  }

  /** Only from the first or the last line, and never over something new. */
  private recall(direction: number): boolean {
    const { doc, selection } = this.view.state;
    const isAtTheEdge = doc.lineAt(selection.main.head).number === (direction < 0 ? 1 : doc.lines);
    if (!isAtTheEdge || ![this.history[this.place], ""].includes(doc.toString())) return false;
    this.place = Math.max(0, Math.min(this.place + direction, this.history.length));
    this.show(this.history[this.place] ?? "");
    return true;
  }

  private show(text: string): void {
    const changes = { from: 0, to: this.view.state.doc.length, insert: text };
    this.view.dispatch({ changes, selection: { anchor: text.length } });
  }
}
