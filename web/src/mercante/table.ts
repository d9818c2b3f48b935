// The table: the prizes, what the auctioneer is showing, and each player's cards and money.

import { box, type Child, element, fill } from "../dom.ts";
import { back, card } from "./cards.ts";
import { counted, euro } from "./narration.ts";
import type { Happening, Seat, State } from "./script.ts";

/** A hand with more cards than this is drawn tighter. */
const CROWD = 10;
const KEPT_SENTENCES = 60;

export class Table {
  private readonly prizes = box("prizes");
  private readonly stage = box("stage");
  private readonly speech = element("p", { class: "speech", role: "status" });
  private readonly seats = box("seats");
  private readonly past = element("ol", { reversed: true });
  readonly element = box("felt", box("counter", this.prizes, this.stage, this.speech), this.seats);
  readonly history = element("details", {}, element("summary", {}, "Che cosa è successo"), this.past);
  state: State | undefined;
  /** Each player's last word in the auction under way. */
  private bids = new Map<string, string>();

  /** The cards that have won, from the first prize down. */
  private readonly winners: string[] = [];

  constructor(private readonly people: string[]) {}

  show(happening: Happening, words: string): void {
    const { kind, who, table } = happening;
    this.state = table;
    if (kind === "offerta" || kind === "passo") {
      this.bids.set(who ?? "", kind === "passo" ? "passo" : euro(happening.euro));
    } else {
      this.bids.clear();
      if (kind === "vincente") this.winners.unshift(...happening.cards);
      fill(
        this.stage,
        ...exhibit(happening),
        ...(kind === "conti" ? this.winners.map((figure) => card(figure, "won")) : []),
      );
    }
    this.speech.textContent = words;
    this.past.prepend(element("li", {}, words));
    if (this.past.children.length > KEPT_SENTENCES) this.past.lastElementChild?.remove();
    fill(this.prizes, ...figures(table));
    fill(this.seats, ...table.seats.map((seat) => this.seat(seat, happening)));
  }

  private seat({ name, money, cards }: Seat, { who, cards: shown }: Happening): HTMLElement {
    const classes = ["seat", this.people.includes(name) ? "own" : "", name === who ? "speaking" : ""];
    const bid = this.bids.get(name);
    return element(
      "section",
      { class: classes.join(" "), "aria-label": name },
      element(
        "h2",
        {},
        element("span", {}, name),
        bid && element("span", { class: "bid" }, bid),
        element("span", { class: "money" }, euro(money)),
      ),
      box(
        cards.length > CROWD ? "hand crowded" : "hand",
        ...cards.map((figure) => card(figure, shown.includes(figure) ? "lit" : "")),
      ),
    );
  }
}

function figures({ pot, prizes, unsold, inPlay }: State): Child[] {
  const chip = (label: string, value: string, className = "") =>
    box(`chip ${className}`, element("small", {}, label), element("b", {}, value));
  if (prizes.length === 0) {
    return [
      pot > 0 && chip("Montepremi", euro(pot), "gold"),
      unsold > 0 && chip("Da vendere", counted(unsold)),
    ];
  }
  return [
    ...prizes.map((prize, place) => chip(`${place + 1}º premio`, euro(prize), "gold")),
    chip("In gioco", counted(inPlay)),
  ];
}

function exhibit({ kind, cards, count, table }: Happening): Child[] {
  if (kind === "lotto") return count === null ? [back("?")] : Array.from({ length: count }, () => back());
  if (kind === "premi") return table.prizes.map((prize) => back(euro(prize)));
  if (kind === "conti") return [standings(table.seats)];
  if (cards.length === 0) return [element("span", { class: "host", "aria-hidden": "true" }, "🎩")];
  if (kind === "perdente") return cards.map((figure) => card(figure, "lost"));
  return cards.map((figure) => card(figure, kind === "vincente" ? "won" : ""));
}

function standings(seats: Seat[]): HTMLElement {
  const row = (tag: "th" | "td", ...cells: string[]) =>
    element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
  const ranked = seats.toSorted((a, b) => b.money - a.money);
  const rows = ranked.map(({ name, money, balance }) =>
    row("td", name, euro(money), `${balance > 0 ? "+" : ""}${euro(balance)}`),
  );
  return element("table", { class: "standings" }, row("th", "Giocatore", "In tasca", "Saldo"), ...rows);
}
