// What the page asks of gioco. The crate's `page` module has the same types.

export interface Code {
  name: string;
  text: string;
}

export interface Settings {
  seed: string;
  parameters: string[];
}

export type Size = [rows: number, columns: number];

/** For a run whose console cannot be measured. */
export const USUAL_SIZE: Size = [24, 80];

export interface Launch {
  code: Code;
  settings: Settings;
  input: string | null;
  arguments: string[];
  size: Size;
}

export interface Problem {
  rendered: string;
  spoken: string;
  message: string;
  isWarning: boolean;
  status: number;
  file: string | null;
  line: number | null;
}

export type Event =
  | { kind: "text"; text: string }
  | { kind: "cut" }
  | { kind: "clear" }
  | { kind: "cursor"; row: number; column: number }
  | { kind: "drawing"; svg: string }
  | { kind: "problem"; problem: Problem };

export type Need =
  { kind: "nothing" } | { kind: "line"; question: string } | { kind: "key" | "pause"; seconds: number };

export interface Update {
  events: Event[];
  need: Need;
}

export interface Ending {
  status: number;
  hasDrawn: boolean;
}

export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

export interface Diagnostic {
  range: Range;
  isWarning: boolean;
  message: string;
  help: string | null;
  fix: { title: string; range: Range; text: string } | null;
}

export type ColouredPiece = [start: number, end: number, kind: string];

export interface Help {
  heading: string;
  text: string;
  example: string | null;
  /** In the reference, other words by which it is found. */
  aliases?: string;
}

export interface Game {
  name: string;
  summary: string;
  text: string;
}

export interface Catalogue {
  version: string;
  games: Game[];
  reference: { title: string; about: string; entries: Help[] }[];
  outOfStack: Problem;
  outOfMemory: Problem;
}

/** A value as it prints, or the place of a container among its step's. */
export type Shown = string | number;

export interface Call {
  function: string | null;
  line: number;
  variables: [string, Shown][];
  result: Shown | null;
}

export interface Container {
  kind: string;
  items: [string, Shown][];
  length: number;
}

export interface Step {
  calls: Call[];
  hiddenCalls: number;
  containers: Container[];
  drawing: string | null;
}

export interface Recording {
  rows: { line: number; statement: string; condition: boolean | null; output: string }[];
  steps: Step[];
  table: string[][];
  isCut: boolean;
  ending: Ending;
}

export interface Source {
  homework: string | null;
}

export interface Choice {
  source: Source;
  name: string;
}

export interface Lesson {
  name: string;
  title: string;
  chapter: string;
  starter: string;
}

export interface Block {
  kind: "words" | "code";
  text: string;
  svg?: string | null;
}

export interface Verdict {
  isPassed: boolean;
  label: string;
  points: string | null;
  cases: [passed: number, all: number];
  doubt: string | null;
  findings: Block[];
}

export type Students = { name: string; base64: string } | number;

interface Cursor {
  code: Code;
  position: Position;
}

/** For each kind of request, what it takes and what it gives. */
export interface Requests {
  catalogue: [Record<string, never>, Catalogue];
  decode: [{ name: string; base64: string }, string];
  colours: [{ text: string }, ColouredPiece[]];
  depth: [{ above: string; line: string }, number | null];
  isWhole: [{ text: string }, boolean];
  problems: [Code, Diagnostic[]];
  names: [Code, string[]];
  format: [Code, string];
  complete: [Cursor, { word: string; kind: string; signature: string | null; help: string | null }[]];
  help: [Cursor, Help | null];
  signature: [Cursor, [before: string, active: string, after: string] | null];
  run: [Launch, Ending];
  evaluate: [Launch, Ending];
  steps: [Launch, Recording];
  lessons: [Source, Lesson[]];
  lesson: [Choice, { statement: string; example: Block[]; hints: string[] }];
  check: [{ choice: Choice; code: Code }, Verdict];
  test: [{ code: Code; settings: Settings }, number];
  publish: [{ code: Code; settings: Settings }, string];
  preview: [{ code: Code; settings: Settings; student: string }, { sheet: string; key: string }];
  handouts: [
    { code: Code; settings: Settings; students: Students; language: string },
    { summary: string; files: [name: string, base64: string][]; archive: string },
  ];
}

export type Kind = keyof Requests;

/** It has a value or a failure, or was called off. */
export interface Answer<K extends Kind> {
  value?: Requests[K][1];
  failure?: Problem;
  isCancelled?: true;
  events: Event[];
}

/** The exit status of a run that was stopped. */
export const STOPPED = 130;

export function request<K extends Kind>(kind: K, details: Requests[K][0]): string {
  // Half of a surrogate pair is no text, and the crate would refuse the whole request for it.
  const whole = (_: string, value: unknown) =>
    typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\uFFFD") : value;
  return JSON.stringify({ kind, with: details }, whole);
}
