// Where a program runs: its output, its questions and keys, and the REPL after it.

import { box, button, download, drawing, element, form, plainInput } from "../dom.ts";
import { coloured } from "../editor/basics.ts";
import { Engine } from "../engine/engine.ts";
import {
  type Answer,
  type Code,
  type Event,
  type Kind,
  type Launch,
  type Need,
  type Problem,
  type Requests,
  type Size,
  STOPPED,
  USUAL_SIZE,
} from "../protocol.ts";
import { Announcer } from "./announcer.ts";
import { keyOf, keypad } from "./keypad.ts";
import { Prompt } from "./prompt.ts";
import { eventsOf, report } from "./reports.ts";
import { Screen } from "./screen.ts";

/** Drawing may take at most one part in so many of the time, so that the page stays alive. */
const DRAWING_SHARE = 3;
const NAMED_FILES = 5;
/** Whoever has scrolled further up than this is reading, and new output must not move the page. */
const NEAR_END_PIXELS = 40;
/** Unseen text by which a character is measured. */
const RULER = "0123456789";

export type Order = Omit<Launch, "size">;

interface Owner {
  /** Without one there is no REPL. */
  entry?(text: string): Order;
  /** A way to show the place of a problem, if it can. */
  locate?(problem: Problem): (() => void) | undefined;
  busy(isBusy: boolean): void;
}

export function freshSeed(): string {
  return String(Math.floor(Math.random() * 1e9));
}

export function plainOrder(code: Code, parameters: string[] = []): Order {
  return { code, settings: { seed: freshSeed(), parameters }, input: null, arguments: [] };
}

export class Console {
  readonly element: HTMLElement;
  readonly announcer = new Announcer();
  private readonly engine = new Engine();
  private readonly screen = new Screen();
  private readonly ruler = element("span", { class: "ruler", "aria-hidden": "true" }, RULER);
  private readonly output = element("div", {
    class: "output",
    role: "region",
    "aria-label": "Uscita",
    tabindex: 0,
  });
  private readonly answer = plainInput({ placeholder: "Rispondi qui", enterkeyhint: "send" });
  private readonly question: HTMLElement;
  private readonly keypad = keypad((key) => this.engine.sendKey(key));
  private readonly prompt: Prompt | undefined;
  private picture: HTMLElement | undefined;
  private drawTimer = 0;
  private drawMilliseconds = 0;
  private isStopping = false;
  private followsEnd = true;
  /** The number of the latest request. */
  private turn = 0;

  constructor(private readonly owner: Owner) {
    this.question = form(
      "question row",
      () => this.reply(this.answer.value),
      this.answer,
      element("button", { class: "primary" }, "Invia"),
      // A game has its own ways to end.
      owner.entry &&
        button("Fine dei dati", () => this.reply(null), {
          title: "Dice al programma che non c'è altro da leggere",
        }),
    );
    if (owner.entry) this.prompt = new Prompt(this.engine, (text) => void this.evaluate(text));
    // The second half of a double click would answer the next question with nothing.
    this.question.addEventListener("click", (event) => {
      if (event.detail > 1) event.preventDefault();
    });
    this.output.append(this.ruler, this.screen.element);
    this.element = box("console", this.output, this.keypad, this.question, this.prompt?.element);
    this.question.hidden = this.keypad.hidden = true;
    this.output.addEventListener("keydown", (event) => {
      const isReadingKeys = this.engine.isBusy && !this.keypad.hidden;
      const key = keyOf(event);
      if (!isReadingKeys || event.target !== this.output || !key) return;
      event.preventDefault();
      this.engine.sendKey(key);
    });
    this.output.addEventListener("scroll", () => {
      const { scrollTop, scrollHeight, clientHeight } = this.output;
      this.followsEnd = scrollTop + clientHeight > scrollHeight - NEAR_END_PIXELS;
    });
  }

  /** As if it had been typed at the REPL. */
  enter(text: string): void {
    this.prompt?.send(text);
  }

  stop(): void {
    this.isStopping = this.engine.isBusy;
    this.engine.stop();
  }

  reset(remark?: string): void {
    this.engine.cancel();
    this.screen.reset();
    this.announcer.reset();
    this.followsEnd = true;
    if (remark) this.screen.insert(element("p", { class: "quiet" }, remark));
    this.turn += 1;
    this.setBusy(false);
  }

  async run(order: Order): Promise<void> {
    this.reset();
    const answer = await this.ask("run", { ...order, size: this.size() });
    if (!answer?.value) return;
    const { status, hasDrawn } = answer.value;
    if (status === 0) this.remark("Il programma è finito.");
    else if (status !== STOPPED && hasDrawn) {
      this.remark(
        `Per riavere gli stessi numeri casuali, nelle opzioni scegli il seme ${order.settings.seed}.`,
      );
    }
  }

  /** Shows all that the request says. Gives nothing if a later one has taken its place. */
  async ask<K extends Kind>(kind: K, details: Requests[K][0]): Promise<Answer<K> | undefined> {
    const turn = ++this.turn;
    const saved = new Set<string>();
    this.picture = undefined;
    this.isStopping = false;
    this.setBusy(true);
    const answer = await this.engine.ask(kind, details, {
      update: ({ events, need }) => {
        this.show(events);
        this.offer(need);
      },
      size: () => this.size(),
      saved: (name) => saved.add(name),
    });
    if (turn !== this.turn) return undefined;
    this.show(eventsOf(answer));
    this.screen.finishLine();
    if (saved.size > 0) this.remarkOnFiles([...saved]);
    if (answer.isCancelled || (this.isStopping && !answer.failure)) this.remark("Fermato.");
    this.setBusy(false);
    return answer;
  }

  size(): Size {
    const { width, height } = this.ruler.getBoundingClientRect();
    if (width === 0) return USUAL_SIZE;
    // The margins take some rows and columns, and so will the keypad.
    const rows = Math.floor(this.element.clientHeight / height) - 5;
    const columns = Math.floor(this.output.clientWidth / (width / RULER.length)) - 4;
    return [Math.max(10, rows), Math.max(20, columns)];
  }

  private async evaluate(text: string): Promise<void> {
    const order = this.owner.entry?.(text);
    if (!order) return;
    this.followsEnd = true;
    this.screen.insert(element("pre", { class: "entry" }, ...coloured(text)));
    if (await this.ask("evaluate", { ...order, size: this.size() })) this.prompt?.focus();
  }

  private remark(text: string): void {
    this.screen.insert(element("p", { class: "quiet" }, text));
    this.announcer.say(`\n${text}`);
    this.drawSoon();
  }

  private remarkOnFiles(names: string[]): void {
    const more = names.length > NAMED_FILES ? "…" : "";
    this.remark(`File scritti, che trovi in «Scrivi»: ${names.slice(0, NAMED_FILES).join(", ")}${more}`);
  }

  private setBusy(isBusy: boolean): void {
    if (this.question.contains(document.activeElement)) this.output.focus({ preventScroll: true });
    this.question.hidden = this.keypad.hidden = true;
    if (this.prompt) this.prompt.element.hidden = isBusy;
    this.owner.busy(isBusy);
    this.drawSoon();
  }

  private show(events: Event[]): void {
    for (const event of events) {
      switch (event.kind) {
        case "text":
          this.write(event.text);
          break;
        case "cut":
          this.screen.noteCut();
          break;
        case "clear":
          this.screen.clear();
          break;
        case "cursor":
          // Measuring is slow, and the screen needs its height only for the first move.
          this.screen.moveTo(event.row, event.column, this.screen.hasCursor ? 0 : this.size()[0]);
          break;
        case "drawing":
          this.showDrawing(event.svg);
          break;
        case "problem":
          this.showProblem(event.problem);
          break;
      }
    }
    this.drawSoon();
  }

  private write(text: string): void {
    this.screen.write(text);
    this.announcer.say(text);
  }

  private showDrawing(svg: string): void {
    this.picture?.remove();
    const image = drawing(svg);
    image.addEventListener("load", () => this.drawSoon());
    this.picture = element(
      "figure",
      {},
      image,
      button("Scarica il disegno", () => download("disegno.svg", svg), { class: "link" }),
    );
    this.screen.insert(this.picture);
    this.announcer.say("\nIl programma ha fatto un disegno.\n");
  }

  private showProblem(problem: Problem): void {
    const shown = report(problem);
    const reveal = this.owner.locate?.(problem);
    if (reveal) shown.append(button(`Vai alla riga ${problem.line}`, reveal, { class: "link" }));
    this.screen.insert(shown);
    if (problem.isWarning) this.announcer.say(`${problem.spoken}\n`);
    else this.announcer.exclaim(problem.spoken);
  }

  private offer(need: Need): void {
    if (need.kind === "line") {
      this.write(need.question);
      this.answer.setAttribute("aria-label", this.screen.openLine.trim() || "La tua risposta");
      this.announcer.flush();
      this.question.hidden = false;
      this.answer.focus();
    } else if (need.kind === "key") {
      const needsFocus = this.keypad.hidden || !this.question.hidden;
      this.keypad.hidden = false;
      this.question.hidden = true;
      if (needsFocus) this.output.focus();
    }
  }

  /** The field stays, since hiding it would close a phone's keyboard between two questions. */
  private reply(line: string | null): void {
    this.answer.value = "";
    this.followsEnd = true;
    this.screen.write(`\x1B[1m${line ?? ""}\x1B[22m\n`);
    this.engine.sendLine(line);
    this.drawSoon();
  }

  private drawSoon(): void {
    this.drawTimer ||= setTimeout(() => {
      const started = performance.now();
      this.screen.draw();
      if (this.followsEnd) this.output.scrollTop = this.output.scrollHeight;
      this.drawTimer = 0;
      this.drawMilliseconds = performance.now() - started;
    }, this.drawMilliseconds * DRAWING_SHARE);
  }
}
