// Errors and warnings: underlined in place, and listed under the editor for a finger or a keyboard.

import { linter, type Diagnostic as Mark } from "@codemirror/lint";
import type { Extension, Text } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { button, element, fill, withCode } from "../dom.ts";
import type { Engine } from "../engine/engine.ts";
import type { Diagnostic, Position, Range } from "../protocol.ts";

const DELAY_MILLISECONDS = 700;

function offsets(document: Text, { start, end }: Range): { from: number; to: number } {
  const offset = ({ line, character }: Position) => {
    const { from, to } = document.line(Math.min(line + 1, document.lines));
    return Math.min(from + character, to);
  };
  return { from: offset(start), to: offset(end) };
}

function words({ message, help }: Diagnostic): HTMLElement {
  return element(
    "span",
    {},
    ...withCode(message),
    help && element("span", { class: "advice" }, ...withCode(help)),
  );
}

function aboutTheFile(message: string): Diagnostic {
  const start = { line: 0, character: 0 };
  return { range: { start, end: start }, isWarning: false, message, help: null, fix: null };
}

export function problems(engine: Engine, name: () => string, list: HTMLElement): Extension {
  const find = async (view: EditorView): Promise<Mark[]> => {
    const { doc } = view.state;
    const { value, failure } = await engine.ask("problems", { name: name(), text: doc.toString() });
    const found = value ?? [
      aboutTheFile(
        failure?.message ?? "questo programma è troppo lungo perché io lo controlli mentre scrivi",
      ),
    ];
    if (view.state.doc !== doc) return [];
    fill(list, ...found.map((problem) => item(view, doc, problem)));
    return found.map((problem) => ({
      ...offsets(doc, problem.range),
      severity: problem.isWarning ? "warning" : "error",
      message: problem.message,
      renderMessage: () => words(problem),
      actions: problem.fix
        ? [{ name: problem.fix.title.replaceAll("`", ""), apply: () => mend(view, doc, problem) }]
        : [],
    }));
  };
  return linter(find, { delay: DELAY_MILLISECONDS });
}

/** A fix is for the text in which it was found, and for no later one. */
function mend(view: EditorView, document: Text, { fix }: Diagnostic): void {
  if (!fix || view.state.doc !== document) return;
  view.dispatch({ changes: { ...offsets(document, fix.range), insert: fix.text } });
  view.focus();
}

function item(view: EditorView, document: Text, problem: Diagnostic): HTMLElement {
  const reveal = () => {
    view.dispatch({
      selection: { anchor: offsets(view.state.doc, problem.range).from },
      scrollIntoView: true,
    });
    view.focus();
  };
  const place = `${problem.isWarning ? "Avviso" : "Errore"}, riga ${problem.range.start.line + 1}`;
  return element(
    "li",
    { class: problem.isWarning ? "warning" : "error" },
    button(place, reveal, { class: "link" }),
    words(problem),
    problem.fix &&
      button(element("span", {}, ...withCode(problem.fix.title)), () => mend(view, document, problem)),
  );
}
