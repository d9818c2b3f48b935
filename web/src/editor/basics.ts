// What the program's editor and the REPL's line have in common: colours, indentation, keys and words.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { type IndentContext, indentOnInput, indentService, indentUnit } from "@codemirror/language";
import { EditorState, type Extension, StateField, type Text } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  highlightSpecialChars,
  type KeyBinding,
  keymap,
} from "@codemirror/view";
import { type Child, element } from "../dom.ts";
import { askAtOnce } from "../engine/local.ts";
import type { ColouredPiece } from "../protocol.ts";
import { PHRASES } from "./phrases.ts";

const INDENT = "    ";
/** Colours are found again at each key, on the page's own thread. */
const MAX_COLOURED_LENGTH = 100_000;

function pieces(text: string): ColouredPiece[] {
  if (text.length > MAX_COLOURED_LENGTH) return [];
  return askAtOnce("colours", { text }) ?? [];
}

/** Code to show outside an editor. */
export function coloured(text: string): Child[] {
  const children: Child[] = [];
  let done = 0;
  for (const [start, end, kind] of pieces(text)) {
    children.push(
      text.slice(done, start),
      element("span", { class: `code-${kind}` }, text.slice(start, end)),
    );
    done = end;
  }
  return [...children, text.slice(done)];
}

function marks(document: Text): DecorationSet {
  const mark = ([start, end, kind]: ColouredPiece) =>
    Decoration.mark({ class: `code-${kind}` }).range(start, end);
  return Decoration.set(pieces(document.toString()).map(mark));
}

const colours = StateField.define<DecorationSet>({
  create: (state) => marks(state.doc),
  update: (old, change) => (change.docChanged ? marks(change.newDoc) : old),
  provide: (field) => EditorView.decorations.from(field),
});

function indentation(context: IndentContext, position: number): number | null {
  const { from, text } = context.lineAt(position, 1);
  if (from > MAX_COLOURED_LENGTH) return null;
  const above = context.state.sliceDoc(0, from).replace(/\n$/, "");
  const depth = askAtOnce("depth", { above, line: text });
  return typeof depth === "number" ? depth * INDENT.length : null;
}

/** On an Italian keyboard Alt and AltGr type brackets, braces, `#` and `@`, so no command takes them. */
export function keys(bindings: readonly KeyBinding[]): Extension {
  const takesAlt = (key = "") => /Alt-(\w+-)*.$/.test(key);
  return keymap.of(bindings.filter(({ key, mac, win, linux }) => ![key, mac, win, linux].some(takesAlt)));
}

export function basics(label: string): Extension {
  return [
    colours,
    history(),
    highlightSpecialChars(),
    indentUnit.of(INDENT),
    indentService.of(indentation),
    // The first word of a line decides its indentation.
    EditorState.languageData.of(() => [
      { indentOnInput: /^\s*(\p{L}+|[)\]}])$/u, commentTokens: { line: "#" } },
    ]),
    indentOnInput(),
    EditorState.phrases.of(PHRASES),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": label }),
    keys([...defaultKeymap, ...historyKeymap]),
  ];
}
