// One step's calls and containers, with an arrow from each name to the container that it stands for.

import { box, type Child, element, fill } from "../dom.ts";
import type { Call, Container, Shown, Step } from "../protocol.ts";

const SVG = "http://www.w3.org/2000/svg";

export class Picture {
  readonly element = box("picture");
  private readonly arrows = document.createElementNS(SVG, "svg");
  private pointers: [HTMLElement, number][] = [];
  private boxes: HTMLElement[] = [];
  private containers: Container[] = [];

  constructor() {
    this.arrows.setAttribute("aria-hidden", "true");
    new ResizeObserver(() => this.drawArrows()).observe(this.element);
  }

  /** What differs from the step `before` stands out. */
  show(step: Step, before: Step | undefined): void {
    this.pointers = [];
    this.containers = step.containers;
    const calls = step.calls.map((call, depth) =>
      this.call(call, before?.calls[depth], depth === step.calls.length - 1),
    );
    if (step.hiddenCalls > 0) {
      calls.splice(1, 0, element("p", { class: "quiet" }, `… e altre chiamate: ${step.hiddenCalls}`));
    }
    this.boxes = step.containers.map((container, place) => this.container(container, place));
    const columns = columnsOf(step).map((places) =>
      box("column", ...places.map((place) => this.boxes[place])),
    );
    fill(this.element, box("column", ...calls), ...columns, this.arrows);
    this.drawArrows();
  }

  private title(place: number): string {
    return `${this.containers[place]?.kind} ${place + 1}`;
  }

  private cell(value: Shown, isNew = false): HTMLElement {
    if (typeof value === "string") return element("td", { class: isNew && "new" }, value);
    const dot = element("span", {
      class: "dot",
      role: "img",
      "aria-label": `freccia verso ${this.title(value)}`,
    });
    this.pointers.push([dot, value]);
    return element("td", { class: "pointer" }, dot);
  }

  private row(label: string, cell: HTMLElement): HTMLElement {
    return element("tr", {}, element("th", { scope: "row" }, label), cell);
  }

  private call(call: Call, before: Call | undefined, isInnermost: boolean): HTMLElement {
    const earlier = new Map(before?.variables);
    const rows = call.variables.map(([name, value]) =>
      this.row(name, this.cell(value, earlier.get(name) !== value)),
    );
    if (call.result !== null) rows.push(this.row("restituisce", this.cell(call.result, true)));
    const name = call.function === null ? "programma" : call.function || "funzione senza nome";
    const title = isInnermost ? name : `${name} · riga ${call.line}`;
    const none =
      rows.length === 0 && element("tr", {}, element("td", { class: "quiet" }, "nessuna variabile"));
    return table(isInnermost ? "call active" : "call", title, ...rows, none);
  }

  private container({ kind, items, length }: Container, place: number): HTMLElement {
    const isARow = kind === "lista" && items.every(([, value]) => typeof value === "string");
    const rows = isARow
      ? [
          element("tr", {}, ...items.map(([index]) => element("th", { scope: "col" }, index))),
          element("tr", {}, ...items.map(([, value]) => this.cell(value))),
        ]
      : items.map(([label, value]) => this.row(label, this.cell(value)));
    return table("container", this.title(place) + lengthNote(length, items.length), ...rows);
  }

  private drawArrows(): void {
    const origin = this.element.getBoundingClientRect();
    const paths = this.pointers.map(([dot, place]) => {
      const from = dot.getBoundingClientRect();
      const to = (this.boxes[place] ?? dot).getBoundingClientRect();
      const x = from.left + from.width / 2 - origin.left;
      const y = from.top + from.height / 2 - origin.top;
      // One that points back comes in from the right.
      const side = to.left > from.right ? -1 : 1;
      const endX = (side < 0 ? to.left : to.right) - origin.left;
      const endY = to.top + 12 - origin.top;
      const path = document.createElementNS(SVG, "path");
      const turn = side < 0 ? (x + endX) / 2 : Math.max(x, endX) + 50;
      const curve = `M${x} ${y}C${turn} ${y} ${turn} ${endY} ${endX + side} ${endY}`;
      path.setAttribute("d", `${curve}m${8 * side} -5l${-8 * side} 5l${8 * side} 5`);
      return path;
    });
    this.arrows.replaceChildren(...paths);
  }
}

function lengthNote(length: number, shown: number): string {
  if (length === 0) return " · niente dentro";
  return length > shown ? ` · ${length} in tutto` : "";
}

function table(className: string, title: string, ...rows: Child[]): HTMLElement {
  return element("table", { class: className }, element("caption", {}, title), ...rows);
}

/** Each container goes one column to the right of the nearest thing that points at it. */
function columnsOf({ calls, containers }: Step): number[][] {
  const columns: number[][] = [];
  const placed = new Set<number>();
  let values = calls.flatMap((call) => [...call.variables.map(([, value]) => value), call.result]);
  for (;;) {
    const column = [...new Set(values)].filter(
      (value): value is number => typeof value === "number" && !placed.has(value),
    );
    if (column.length === 0) return columns;
    for (const place of column) placed.add(place);
    columns.push(column);
    values = column.flatMap((place) => containers[place]?.items.map(([, value]) => value) ?? []);
  }
}
