// The editor of one of the user's files, which it saves as it is typed.

import { bracketMatching } from "@codemirror/language";
import { lintKeymap } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import {
  Annotation,
  EditorState,
  type Extension,
  StateEffect,
  StateField,
  Transaction,
} from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, lineNumbers } from "@codemirror/view";
import { box, element } from "../dom.ts";
import { Engine } from "../engine/engine.ts";
import { tell } from "../notices.ts";
import type { Code } from "../protocol.ts";
import { files, isProgram } from "../storage/files.ts";
import { assistance } from "./assistance.ts";
import { basics, keys } from "./basics.ts";
import { problems } from "./problems.ts";

const MAX_LENGTH = 1_000_000;
const PATIENCE_MILLISECONDS = 10_000;

const assistant = new Engine(PATIENCE_MILLISECONDS);
/** On a change that comes from the file, and so need not be saved. */
const fromFile = Annotation.define<boolean>();

const setLine = StateEffect.define<number | null>();
const currentLine = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(old, change) {
    const start = change.effects.findLast((effect) => effect.is(setLine))?.value;
    if (typeof start === "number") {
      return Decoration.set(Decoration.line({ class: "current-line" }).range(start));
    }
    return start === null || change.docChanged ? Decoration.none : old;
  },
  provide: (field) => EditorView.decorations.from(field),
});

export class Editor {
  readonly element: HTMLElement;
  name = "";
  /** Its text is not among the files yet, and will take no other file's place. */
  isLoose = false;
  private readonly view = new EditorView();
  private readonly list = element("ul", {
    class: "problems",
    "aria-label": "Problemi",
    "aria-live": "polite",
  });
  private readonly listeners: (() => void)[] = [];
  private isSaving = false;

  constructor() {
    this.element = box("editor", this.view.dom, this.list);
    files.onChange((name) => {
      const text = files.text(name);
      const isShown = name === this.name && !this.isLoose && !this.isSaving;
      if (isShown && text !== undefined) this.follow(text);
      else if (isShown && !files.get(name)) this.notify();
    });
  }

  get code(): Code {
    return { name: this.name, text: this.view.state.doc.toString() };
  }

  get hasProgram(): boolean {
    return isProgram(this.name) && this.isEditable;
  }

  private get isEditable(): boolean {
    return !this.view.state.readOnly;
  }

  /** A file that does not exist starts as `starter`, and is made by the first change. */
  open(name: string, starter = ""): void {
    this.show(name, files.get(name) ? files.text(name) : starter, false);
  }

  openLoose({ name, text }: Code): void {
    this.show(name, text, true);
  }

  /** Told of each change, and of each file that is opened. */
  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  save(): void {
    const contents = { text: this.code.text };
    this.isSaving = true;
    if (this.isLoose) {
      this.name = files.add(this.name, contents);
      this.isLoose = false;
    } else if (this.isEditable) {
      files.write(this.name, contents);
    }
    this.isSaving = false;
    this.notify();
  }

  /** It can be undone. */
  replace(text: string): void {
    this.view.dispatch({ changes: difference(this.code.text, text) });
  }

  async format(): Promise<void> {
    const before = this.code;
    const { value, failure, isCancelled } = await assistant.ask("format", before);
    if (isCancelled) tell("Questo programma è troppo lungo perché io lo metta in ordine.");
    else if (failure) tell(`Prima bisogna correggere il programma. ${failure.spoken}`);
    else if (value === before.text) tell("Il programma è già in ordine.");
    else if (value !== undefined && this.code.text === before.text) this.replace(value);
  }

  goTo(line: number): void {
    this.view.dispatch({ selection: { anchor: this.startOf(line) }, scrollIntoView: true });
    this.view.focus();
  }

  mark(line: number | null): void {
    const start = line === null ? null : this.startOf(line);
    this.view.dispatch({ effects: setLine.of(start) });
    if (start === null) return;
    // The editor's own way would scroll a phone's whole page, away from the buttons.
    const { top, bottom } = this.view.lineBlockAt(start);
    const scroller = this.view.scrollDOM;
    const isInSight = top >= scroller.scrollTop && bottom <= scroller.scrollTop + scroller.clientHeight;
    if (!isInSight) scroller.scrollTop = top - scroller.clientHeight / 2;
  }

  private startOf(line: number): number {
    const { doc } = this.view.state;
    return doc.line(Math.max(1, Math.min(line, doc.lines))).from;
  }

  private show(name: string, text: string | undefined, isLoose: boolean): void {
    this.name = name;
    this.isLoose = isLoose;
    const canEdit = text !== undefined && text.length <= MAX_LENGTH;
    const excuse = `# Questo file ${text === undefined ? "non è un testo" : "è troppo lungo per modificarlo qui"}.\n# I programmi possono usarlo lo stesso.`;
    this.list.replaceChildren();
    const extensions = [EditorState.readOnly.of(!canEdit), this.extensions()];
    this.view.setState(EditorState.create({ doc: canEdit ? text : excuse, extensions }));
    this.notify();
  }

  private extensions(): Extension {
    const name = () => this.name;
    return [
      isProgram(this.name) ? [assistance(assistant, name), problems(assistant, name, this.list)] : [],
      // The page runs the program on this key.
      keys([{ key: "Mod-Enter", run: () => true }, ...searchKeymap, ...lintKeymap]),
      basics("Il programma"),
      lineNumbers(),
      bracketMatching(),
      search({ top: true }),
      currentLine,
      EditorState.changeFilter.of(({ newDoc }) => {
        if (newDoc.length > MAX_LENGTH) tell("Qui un file può avere al più un milione di caratteri.");
        return newDoc.length <= MAX_LENGTH;
      }),
      EditorView.updateListener.of(({ docChanged, transactions }) => {
        if (!docChanged) return;
        if (transactions.some((change) => change.annotation(fromFile))) this.notify();
        else this.save();
      }),
    ];
  }

  private follow(text: string): void {
    if (!this.isEditable || text.length > MAX_LENGTH) {
      this.open(this.name);
      return;
    }
    const annotations = [fromFile.of(true), Transaction.addToHistory.of(false)];
    this.view.dispatch({ changes: difference(this.code.text, text), annotations });
  }

  private notify(): void {
    for (const listener of this.listeners) listener();
  }
}

/** Leaves alone what is the same at both ends, and so the cursor if it is there. */
function difference(old: string, text: string): { from: number; to: number; insert: string } {
  const shortest = Math.min(old.length, text.length);
  let start = 0;
  let end = 0;
  while (start < shortest && old[start] === text[start]) start++;
  while (end < shortest - start && old.at(-1 - end) === text.at(-1 - end)) end++;
  return { from: start, to: old.length - end, insert: text.slice(start, text.length - end) };
}
