// The script that plays a game, and what it says to the page.

import { Engine } from "../engine/engine.ts";
import type { Code } from "../protocol.ts";
import { files } from "../storage/files.ts";
import table from "./tavolo.gioco";

const MARK = "tavolo:";
/** The fields of a `Concorrente`, and the names by which a student's file may give each. */
const CHOICES = {
  offre: ["strategia", "offre"],
  accetta: ["accetta"],
  compra: ["compra"],
  propone: ["propone"],
};

export interface Seat {
  name: string;
  money: number;
  cards: string[];
  balance: number;
}

export interface State {
  seats: Seat[];
  pot: number;
  prizes: number[];
  inPlay: number;
  unsold: number;
}

/** The `cosa` of an event of the `mercante` module. */
type HappeningKind =
  | "poste"
  | "carte"
  | "lotto"
  | "offerta"
  | "passo"
  | "venduto"
  | "invenduto"
  | "premi"
  | "perdente"
  | "proposta"
  | "accettata"
  | "rifiutata"
  | "compro"
  | "vendo"
  | "scambio"
  | "niente"
  | "vincente"
  | "conti";

export interface Happening {
  kind: HappeningKind;
  who: string | null;
  other: string | null;
  euro: number | null;
  cards: string[];
  count: number | null;
  table: State;
}

export interface Question {
  question: "bid" | "sell" | "buy" | "trade";
  who: string;
  euro: number | null;
  cards: string[];
  /** Of one card, on average. */
  worth: number;
}

const reader = new Engine();

/** Gives nothing for a question of the student's own. */
export function messageIn(question: string): Happening | Question | undefined {
  try {
    return question.startsWith(MARK) ? JSON.parse(question.slice(MARK.length)) : undefined;
  } catch {
    return undefined;
  }
}

function quoted(text: string): string {
  return `"${text.replace(/[\\"{}]/g, "\\$&")}"`;
}

/** With a seat for the strategy in the file, if one is named. Gives nothing if it has none. */
export async function scriptFor(strategy: string): Promise<Code | undefined> {
  const name = "<tavolo>";
  if (!strategy) return { name, text: `${table}\ngioca([])\n` };
  const defined =
    (await reader.ask("names", { name: strategy, text: files.text(strategy) ?? "" })).value ?? [];
  const fields = Object.entries(CHOICES).flatMap(([field, names]) => {
    const found = names.find((name) => defined.includes(name));
    return found ? [`${field}: tua.${found}`] : [];
  });
  if (!fields[0]?.startsWith("offre")) return undefined;
  const player = `mercante.Concorrente("La tua strategia", ${fields.join(", ")})`;
  return { name, text: `${table}\nimporta ${quoted(strategy)} come tua\ngioca([${player}])\n` };
}
