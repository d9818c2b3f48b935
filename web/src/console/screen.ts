// Lines of coloured characters with a cursor, and pictures or reports between them. Only the latest are kept.

import { box, type Child, element, fill } from "../dom.ts";
import { PLAIN, runs, type Style, styled } from "./styles.ts";

const MAX_LINES = 2000;
const MAX_COLUMNS = 4000;
const MAX_CHARACTERS = 120_000;
const TAB_COLUMNS = 8;
const WIDE = /[\p{Emoji_Presentation}\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}]/u;

class Line {
  /** A wide character is followed by an empty one. */
  characters: string[] = [];
  styles: Style[] = [];
  isChanged = true;
  node: HTMLElement | undefined;

  put(column: number, character: string, style: Style): void {
    while (this.characters.length < column) this.put(this.characters.length, " ", PLAIN);
    this.characters[column] = character;
    this.styles[column] = style;
    this.isChanged = true;
  }

  draw(): HTMLElement {
    this.node ??= box("line");
    if (this.isChanged) fill(this.node, ...this.pieces());
    this.isChanged = false;
    return this.node;
  }

  private pieces(): Child[] {
    const pieces: Child[] = [];
    let start = 0;
    const close = (end: number) => {
      pieces.push(styled(this.characters.slice(start, end).join(""), this.styles[start] ?? PLAIN));
      start = end;
    };
    for (let column = 0; column < this.characters.length; column++) {
      const isWide = this.characters[column + 1] === "";
      if (isWide || this.styles[column] !== this.styles[start]) close(column);
      if (isWide) {
        // The empty character that follows is part of the same piece.
        column += 1;
        close(column + 1);
        pieces.push(element("span", { class: "wide" }, pieces.pop()));
      }
    }
    close(this.characters.length);
    return pieces;
  }
}

export class Screen {
  private readonly note = element("p", { class: "quiet", hidden: true }, "… qui sopra c'era dell'altro");
  private readonly body = box("lines");
  readonly element = box("screen", this.note, this.body);
  private lines: Line[] = [];
  private row = 0;
  private column = 0;
  /** The line that the program knows as the top of its screen, once it has used one. */
  private top: number | undefined;
  private style = PLAIN;

  get hasCursor(): boolean {
    return this.top !== undefined;
  }

  get openLine(): string {
    return this.lines[this.row]?.characters.join("") ?? "";
  }

  reset(): void {
    this.lines = [];
    this.row = 0;
    this.column = 0;
    this.top = undefined;
    this.style = PLAIN;
    this.note.hidden = true;
  }

  clear(): void {
    const { style } = this;
    this.reset();
    this.style = style;
    this.moveTo(0, 0, 1);
  }

  noteCut(): void {
    this.reset();
    this.note.hidden = false;
  }

  moveTo(row: number, column: number, rows: number): void {
    this.top ??= Math.max(0, this.row + 1 - rows);
    this.row = this.top + Math.min(row, MAX_LINES - 1);
    this.column = Math.min(column, MAX_COLUMNS - 1);
  }

  write(text: string): void {
    const kept = text.slice(-MAX_CHARACTERS).split("\n").slice(-MAX_LINES).join("\n");
    if (kept.length < text.length) this.noteCut();
    for (const [piece, style] of runs(kept, this.style)) {
      this.style = style;
      for (const character of piece) this.put(character);
    }
    this.trim();
  }

  /** Goes under all that has been written. */
  finishLine(): void {
    const isOnAnEmptyLast =
      this.row >= this.lines.length - 1 && this.openLine === "" && !this.lines[this.row]?.node;
    if (!isOnAnEmptyLast) this.row = this.lines.length;
    this.column = 0;
    this.top = undefined;
    this.style = PLAIN;
  }

  insert(node: HTMLElement): void {
    this.finishLine();
    const line = this.line();
    line.node = box("inserted", node);
    line.isChanged = false;
    this.row += 1;
    this.trim();
  }

  draw(): void {
    const nodes = this.lines.map((line) => line.draw());
    const kept = new Set<Element>(nodes);
    for (const child of [...this.body.children]) if (!kept.has(child)) child.remove();
    this.body.append(...nodes.slice(this.body.children.length));
  }

  private line(): Line {
    while (this.lines.length <= this.row) this.lines.push(new Line());
    return this.lines[this.row] as Line;
  }

  private put(character: string): void {
    if (character === "\n" || this.column >= MAX_COLUMNS) {
      this.line();
      this.row += 1;
      this.column = 0;
    }
    if (character === "\n") return;
    if (character === "\r") this.column = 0;
    else if (character === "\t") this.column += TAB_COLUMNS - (this.column % TAB_COLUMNS);
    else {
      const shown = character < " " ? "\uFFFD" : character;
      this.line().put(this.column++, shown, this.style);
      if (character > "\u1100" && WIDE.test(character)) this.line().put(this.column++, "", this.style);
    }
  }

  private trim(): void {
    let first = this.lines.length;
    let characters = 0;
    while (first > 0 && this.lines.length - first < MAX_LINES && characters <= MAX_CHARACTERS) {
      first -= 1;
      characters += this.lines[first]?.characters.length ?? 0;
    }
    if (first === 0) return;
    this.lines.splice(0, first);
    this.row = Math.max(0, this.row - first);
    if (this.top !== undefined) this.top = Math.max(0, this.top - first);
    this.note.hidden = false;
  }
}
