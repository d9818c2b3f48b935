// Completion, help and signatures, which an engine answers.

import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
  completionKeymap,
  moveCompletionSelection,
} from "@codemirror/autocomplete";
import { type EditorState, type Extension, Prec, StateEffect, StateField } from "@codemirror/state";
import { EditorView, hoverTooltip, showTooltip, type Tooltip } from "@codemirror/view";
import { box, element, withCode } from "../dom.ts";
import type { Engine } from "../engine/engine.ts";
import type { Help } from "../protocol.ts";
import { coloured, keys } from "./basics.ts";

const WORD = /[\p{L}\p{N}_]*$/u;

const setTip = StateEffect.define<Tooltip | null>();
const tip = StateField.define<Tooltip | null>({
  create: () => null,
  update(old, change) {
    const effect = change.effects.findLast((effect) => effect.is(setTip));
    if (effect) return effect.value;
    if (change.docChanged) return old && { ...old, pos: change.changes.mapPos(old.pos) };
    return change.selection ? null : old;
  },
  provide: (field) => showTooltip.from(field),
});

function tooltip(pos: number, dom: HTMLElement): Tooltip {
  return { pos, above: true, create: () => ({ dom }) };
}

export function helpCard({ heading, text, example }: Help): HTMLElement {
  return box(
    "help",
    element("code", { class: "heading" }, heading),
    text && element("p", {}, ...withCode(text)),
    example && element("pre", {}, ...coloured(example)),
  );
}

class Assistant {
  constructor(
    private readonly engine: Engine,
    private readonly name: () => string,
  ) {}

  private async ask<K extends "complete" | "help" | "signature">(
    kind: K,
    state: EditorState,
    offset: number,
  ) {
    const line = state.doc.lineAt(offset);
    const position = { line: line.number - 1, character: offset - line.from };
    const code = { name: this.name(), text: state.doc.toString() };
    return (await this.engine.ask(kind, { code, position })).value;
  }

  async complete(context: CompletionContext): Promise<CompletionResult | null> {
    const word = context.matchBefore(WORD);
    const followsADot = context.matchBefore(/\p{L}\.[\p{L}\p{N}_]*$/u) !== null;
    if (!word || (word.text.length < 2 && !followsADot && !context.explicit)) return null;
    const found = (await this.ask("complete", context.state, context.pos)) ?? [];
    // A word that is already whole needs no list over the next line.
    if (found.length === 1 && found[0]?.word === word.text) return null;
    const options = found.map(({ word, kind, signature, help }) => ({
      label: word,
      type: kind,
      detail: signature?.slice(word.length) ?? "",
      ...(help && { info: () => element("p", {}, ...withCode(help)) }),
    }));
    return { from: word.from, options };
  }

  async help(view: EditorView, offset: number): Promise<Tooltip | null> {
    const help = await this.ask("help", view.state, offset);
    return help ? tooltip(offset, helpCard(help)) : null;
  }

  async showHelp(view: EditorView): Promise<void> {
    const { state } = view;
    const help = await this.ask("help", state, state.selection.main.head);
    if (view.state.doc !== state.doc) return;
    const shown = help ? tooltip(state.selection.main.head, helpCard(help)) : null;
    const spoken = help ? `${help.heading}. ${help.text}` : "Qui non c'è niente da spiegare.";
    view.dispatch({ effects: [setTip.of(shown), EditorView.announce.of(spoken)] });
  }

  async showSignature(view: EditorView): Promise<void> {
    const { state } = view;
    const cursor = state.selection.main.head;
    const mayBeInACall = state.sliceDoc(state.doc.lineAt(cursor).from, cursor).includes("(");
    const pieces = await (mayBeInACall ? this.ask("signature", state, cursor) : null);
    if (view.state.doc !== state.doc) return;
    const [before, active, after] = pieces ?? [];
    const dom = box("help", element("code", {}, before, element("b", {}, active), after));
    view.dispatch({ effects: setTip.of(pieces ? tooltip(cursor, dom) : null) });
  }
}

function hideTip(view: EditorView): boolean {
  if (view.state.field(tip)) view.dispatch({ effects: setTip.of(null) });
  return false;
}

export function assistance(engine: Engine, name: () => string): Extension {
  const assistant = new Assistant(engine, name);
  const help = (view: EditorView) => {
    void assistant.showHelp(view);
    return true;
  };
  // With no list open, Tab goes on to the next control.
  const accept = (view: EditorView) =>
    acceptCompletion(view) || (moveCompletionSelection(true)(view) && acceptCompletion(view));
  return [
    tip,
    // Nothing is chosen at first, so Enter after a whole word starts a new line.
    autocompletion({
      override: [(context) => assistant.complete(context)],
      selectOnOpen: false,
      defaultKeymap: false,
    }),
    hoverTooltip((view, offset) => assistant.help(view, offset)),
    EditorView.updateListener.of((update) => {
      if (update.docChanged && update.view.hasFocus) void assistant.showSignature(update.view);
      else if (update.focusChanged) queueMicrotask(() => hideTip(update.view));
    }),
    Prec.highest(
      keys([
        { key: "Escape", run: hideTip },
        ...completionKeymap,
        { key: "Tab", run: accept },
        { key: "F1", run: help },
      ]),
    ),
  ];
}
