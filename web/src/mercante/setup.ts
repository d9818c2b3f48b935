// Who sits at the table.

import { box, button, element, field, fill, form, options, plainInput, withCode } from "../dom.ts";
import { files, isProgram } from "../storage/files.ts";
import { prefer, preference } from "../storage/preferences.ts";
import { openInEditor } from "../views/routes.ts";
import { card } from "./cards.ts";
import sample from "./strategia.gioco";

const SEATS = [2, 3, 4, 5, 6, 7, 8];
const RULES =
  "Si comprano all'asta delle carte coperte. Poi il banditore gira a una a una quelle che non vincono, e le poche che restano si dividono il montepremi. Vince chi alla fine ha più soldi.";

export interface Company {
  people: string[];
  seats: number;
  /** The name of a file, or empty. */
  strategy: string;
  hasTrades: boolean;
}

export class Setup {
  readonly element: HTMLElement;
  readonly remarks = element("div", { role: "alert" });
  private readonly names = plainInput({
    value: preference("player") ?? "Ospite",
    autocapitalize: "words",
    maxlength: 200,
  });
  private readonly seats = element(
    "select",
    {},
    ...options(SEATS.map((count) => [String(count), String(count)])),
  );
  private readonly strategy = element("select");
  private readonly trades = element("input", { type: "checkbox", checked: true });

  constructor(private readonly start: (company: Company) => void) {
    this.seats.value = "4";
    const write = () => {
      const name = files.add("strategia.gioco", { text: sample });
      this.refresh(name);
      openInEditor(name);
    };
    this.element = box(
      "page narrow",
      element("h1", {}, "Mercante in fiera"),
      box("fan", ...["Leone", "Gondola", "Lattante", "Castello", "Uva"].map((figure) => card(figure))),
      element("p", {}, RULES),
      form(
        "stack",
        () => this.submit(),
        field(
          "Chi gioca",
          this.names,
          "Più nomi, separati da virgole, per giocare insieme su questo schermo. Lascia vuoto per stare a guardare.",
        ),
        field("Posti al tavolo", this.seats, "In quelli liberi siede il computer."),
        field("Fai sedere una tua strategia", this.strategy),
        box("row", button("Scrivi una strategia", write, { class: "link" })),
        element("label", {}, this.trades, " I giocatori possono comprarsi e vendersi le carte"),
        this.remarks,
        element("button", { class: "primary large" }, "Comincia la partita"),
      ),
    );
  }

  refresh(value = this.strategy.value): void {
    const programs = files.names().filter((name) => isProgram(name));
    fill(
      this.strategy,
      ...options([["", "Nessuna"], ...programs.map((name): [string, string] => [name, name])]),
    );
    this.strategy.value = programs.includes(value) ? value : "";
  }

  refuse(reason: string): void {
    fill(this.remarks, element("p", { class: "complaint" }, ...withCode(reason)));
  }

  private submit(): void {
    const people = this.names.value
      .normalize()
      .replace(/\p{Cc}/gu, " ")
      .split(",")
      .map((name) => name.trim())
      .filter(Boolean);
    const { value: strategy } = this.strategy;
    prefer("player", this.names.value);
    this.remarks.replaceChildren();
    const seats = Math.max(Number(this.seats.value), people.length + Number(strategy !== ""));
    this.start({ people, seats, strategy, hasTrades: this.trades.checked });
  }
}
