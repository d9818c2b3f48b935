// A game of Mercante: the script runs, and waits for this view after each thing that happens.

import { plainOrder } from "../console/console.ts";
import { report } from "../console/reports.ts";
import { unstyled } from "../console/styles.ts";
import { box, button, element, fill, options } from "../dom.ts";
import { Engine } from "../engine/engine.ts";
import type { Problem, Size, Update } from "../protocol.ts";
import type { View } from "../views/routes.ts";
import { narration } from "./narration.ts";
import { controlsFor } from "./questions.ts";
import { type Happening, messageIn, type Question, scriptFor } from "./script.ts";
import { type Company, Setup } from "./setup.ts";
import { Table } from "./table.ts";

/** How long each thing stays, as a share of its usual time. */
const PACES: [string, string][] = [
  ["1.6", "Con calma"],
  ["1", "Normale"],
  ["0.4", "Veloce"],
  ["0", "Senza attese"],
];
const KEPT_OUTPUT = 4000;
const SIZE: Size = [24, 60];

export class MercanteView implements View {
  readonly element = box("desk");
  private readonly engine = new Engine();
  private readonly setup = new Setup((company) => void this.play(company));
  private readonly pace = element("select", { "aria-label": "Il ritmo" }, ...options(PACES));
  private readonly actions = element("div", { class: "actions", tabindex: -1 });
  private readonly skip = box(
    "row",
    button("Avanti ›", () => this.goOn()),
  );
  private readonly printed = element("pre", { "aria-label": "Quello che stampa la tua strategia" });
  private table = new Table([]);
  private problem: Problem | undefined;
  /** Set while something that has happened is being shown. */
  private timer = 0;
  private isNew = false;
  private isAway = false;

  constructor() {
    this.pace.value = "1";
    this.showSetup();
    this.element.addEventListener("click", ({ target }) => this.pick(target as Element));
  }

  enter(): void {
    this.isAway = false;
    this.setup.refresh();
    if (this.timer) this.wait(1);
  }

  /** The game waits. */
  leave(): void {
    this.isAway = true;
  }

  private showSetup(): void {
    this.engine.cancel();
    clearTimeout(this.timer);
    this.timer = 0;
    this.setup.refresh();
    fill(this.element, this.setup.element);
  }

  private async play(company: Company): Promise<void> {
    const { people, seats, strategy, hasTrades } = company;
    const code = await scriptFor(strategy);
    if (!code) {
      this.setup.refuse(`In \`${strategy}\` non trovo una \`funzione strategia(io, chiamata)\`.`);
      return;
    }
    this.engine.cancel();
    this.table = new Table(people);
    this.problem = undefined;
    this.printed.textContent = "";
    const bar = box(
      "row file-bar",
      element("h1", {}, "Mercante in fiera"),
      this.pace,
      button("Lascia il tavolo", () => this.showSetup()),
    );
    fill(
      this.element,
      bar,
      box("parlour", this.table.element, this.table.history, this.printed),
      this.actions,
    );
    fill(this.actions, element("p", { class: "quiet" }, "Preparo il tavolo…"));
    this.actions.focus({ preventScroll: true });
    this.isNew = true;
    const parameters = [
      `POSTI=${seats}`,
      `UMANI=${people.length}`,
      `NOMI=${people.join("\n")}`,
      `SCAMBI=${hasTrades ? "vero" : "falso"}`,
    ];
    const { value, failure } = await this.engine.ask(
      "run",
      { ...plainOrder(code, parameters), size: SIZE },
      { update: (update) => this.hear(update), size: () => SIZE },
    );
    const problem = failure ?? this.problem;
    if (problem) {
      this.fail(problem);
    } else if (value) {
      const again = button("Un'altra partita", () => this.play(company), { class: "primary" });
      this.offer(box("row", again));
    }
  }

  /** The table's own script means nothing to a player, and the student's own file does. */
  private fail(problem: Problem): void {
    this.showSetup();
    if (problem.file && !problem.file.startsWith("<")) fill(this.setup.remarks, report(problem));
    else this.setup.refuse(`Non si può giocare: ${problem.message}.`);
    this.setup.remarks.scrollIntoView({ block: "nearest" });
  }

  private hear({ events, need }: Update): void {
    for (const event of events) {
      if (event.kind === "text") {
        this.printed.textContent = (this.printed.textContent + unstyled(event.text)).slice(-KEPT_OUTPUT);
      } else if (event.kind === "problem" && !event.problem.isWarning) {
        this.problem = event.problem;
      }
    }
    if (need.kind !== "line") return;
    const message = messageIn(need.question);
    if (!message) this.engine.sendLine(null);
    else if ("question" in message) this.ask(message);
    else this.tell(message);
  }

  private tell(happening: Happening): void {
    const [words, seconds] = narration(happening);
    this.table.show(happening, words);
    if (this.isNew) this.table.element.scrollIntoView({ block: "start" });
    this.isNew = false;
    if (!this.skip.isConnected) this.offer(this.skip);
    this.wait(seconds);
  }

  private wait(seconds: number): void {
    clearTimeout(this.timer);
    const expire = () => {
      if (!this.isAway) this.goOn();
    };
    this.timer = setTimeout(expire, seconds * 1000 * Number(this.pace.value));
  }

  private goOn(): void {
    if (!this.timer) return;
    clearTimeout(this.timer);
    this.timer = 0;
    this.engine.sendLine("");
  }

  private ask(question: Question): void {
    const reply = (answer: string) => {
      this.offer(this.skip);
      this.engine.sendLine(answer);
    };
    if (!this.table.state) return;
    const hadFocus = this.actions.contains(document.activeElement);
    fill(this.actions, ...controlsFor(question, this.table.state, reply));
    // Not on a button, or a key that was meant to skip a pause would answer.
    if (hadFocus) this.actions.focus({ preventScroll: true });
  }

  private offer(controls: HTMLElement): void {
    const hadFocus = this.actions.contains(document.activeElement);
    fill(this.actions, controls);
    if (hadFocus) controls.querySelector("button")?.focus({ preventScroll: true });
  }

  /** During a trade, a click on a card chooses it. */
  private pick(target: Element): void {
    const figure = target.closest<HTMLElement>(".seat .card")?.dataset.figure;
    const choice = this.actions.querySelector("select");
    if (figure && choice) choice.value = figure;
  }
}
