// The bundled course, with its progress.

import { remarksOf } from "../console/reports.ts";
import { box, button, type Child, element, fill, signButton } from "../dom.ts";
import type { Lesson, Verdict } from "../protocol.ts";
import { prefer, preference } from "../storage/preferences.ts";
import { advance, onProgressElsewhere, progressOf } from "../storage/progress.ts";
import type { View } from "./routes.ts";
import { Study } from "./study.ts";

const SOURCE = { homework: null };
const KEEPING =
  "In Scrivi il tuo gioco si salva da solo, in questo browser. Con «Scarica» ne fai un file, e con «Condividi» lo dai a qualcuno.";

export class CourseView implements View {
  readonly element = box("desk", element("p", { class: "quiet empty" }, "Preparo le lezioni…"));
  private readonly study = new Study();
  private readonly select = element("select", { "aria-label": "La lezione" });
  private readonly meter = element("progress", { "aria-label": "Lezioni superate" });
  private readonly count = element("span", { class: "quiet" });
  private lessons: Lesson[] = [];
  private place = 0;

  constructor() {
    this.select.addEventListener("change", () => this.open(Number(this.select.value)));
    onProgressElsewhere(() => this.showProgress());
    void this.load();
  }

  leave(): void {
    this.study.stop();
  }

  private async load(): Promise<void> {
    const answer = await this.study.engine.ask("lessons", SOURCE);
    this.lessons = answer.value ?? [];
    const bar = box(
      "row file-bar",
      signButton("‹", "Lezione precedente", () => this.open(this.place - 1)),
      this.select,
      signButton("›", "Lezione successiva", () => this.open(this.place + 1)),
      this.meter,
      this.count,
    );
    fill(this.element, ...remarksOf(answer), bar, this.study.element);
    const last = this.lessons.findIndex(({ name }) => name === preference("lesson"));
    this.open(Math.max(0, last));
  }

  private open(place: number): void {
    const lesson = this.lessons[place];
    if (!lesson) return;
    const { name, title, starter } = lesson;
    this.place = place;
    prefer("lesson", name);
    this.showProgress();
    void this.study.open({
      choice: { source: SOURCE, name },
      title: `${place + 1}. ${title}`,
      file: `lezioni/${name}.gioco`,
      starter,
      hints: progressOf(name).hints,
      hinted: (hints) => advance(name, { hints: Math.max(hints, progressOf(name).hints) }),
      conclude: (verdict) => this.conclude(name, verdict),
    });
  }

  private conclude(name: string, { isPassed }: Verdict): Child[] {
    if (!isPassed) return [element("h2", { class: "not-yet" }, "Non ancora")];
    advance(name, { isPassed });
    this.showProgress();
    const open = this.lessons.flatMap((lesson, place) => (progressOf(lesson.name).isPassed ? [] : [place]));
    const next = open.find((place) => place > this.place) ?? open[0];
    const heading = element("h2", { class: "passed" }, "✓ Giusto!");
    if (next === undefined) {
      const games = element("a", { href: "#giochi" }, "i giochi");
      const writing = element("a", { href: "#scrivi" }, "Scrivi");
      const onward = [
        "Ora inventa un gioco tuo in ",
        writing,
        " (parti da questo con «Continua in Scrivi», o da zero con «Nuovo»), o cambia ",
        games,
        " già pronti.",
      ];
      return [
        heading,
        element("p", {}, "Hai finito il corso: complimenti! ", ...onward),
        element("p", {}, KEEPING),
      ];
    }
    const goOn = () => {
      this.open(next);
      this.study.focus();
    };
    return [heading, button("Prossima lezione", goOn, { class: "primary" })];
  }

  private showProgress(): void {
    const chapters = new Map<string, HTMLElement>();
    let passed = 0;
    for (const [place, { name, title, chapter }] of this.lessons.entries()) {
      const { isPassed } = progressOf(name);
      passed += Number(isPassed);
      if (!chapters.has(chapter)) chapters.set(chapter, element("optgroup", { label: chapter }));
      chapters
        .get(chapter)
        ?.append(element("option", { value: place }, `${place + 1}. ${title}${isPassed ? " ✓" : ""}`));
    }
    fill(this.select, ...chapters.values());
    this.select.value = String(this.place);
    this.meter.max = this.lessons.length;
    this.meter.value = passed;
    this.count.textContent = `superate: ${passed} su ${this.lessons.length}`;
  }
}
