// Tabs, of which one is shown.

import { box, button, element } from "../dom.ts";

/** How many panes there are on the whole page, so that each has an id of its own. */
let made = 0;

export class Panes {
  private readonly list = element("div", { role: "tablist", class: "tabs" });
  readonly element = box("panes", this.list);
  private readonly panes = new Map<string, { tab: HTMLElement; pane: HTMLElement }>();
  private shown = "";

  constructor(contents: [string, HTMLElement][]) {
    for (const [title, content] of contents) {
      const id = `pane-${made++}`;
      const tab = button(title, () => this.show(title), { role: "tab", "aria-controls": id });
      const pane = element("div", { role: "tabpanel", id, class: "pane", "aria-label": title }, content);
      this.panes.set(title, { tab, pane });
      this.list.append(tab);
      this.element.append(pane);
    }
    this.list.addEventListener("keydown", ({ key }) => this.move({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0));
    this.show(contents[0]?.[0] ?? "");
  }

  show(wanted: string): void {
    this.shown = wanted;
    for (const [title, { tab, pane }] of this.panes) {
      tab.setAttribute("aria-selected", String(title === wanted));
      tab.tabIndex = title === wanted ? 0 : -1;
      pane.hidden = title !== wanted;
    }
  }

  /** On a phone the panes are under the editor. */
  reveal(title: string): void {
    this.show(title);
    this.element.scrollIntoView({ block: "nearest" });
  }

  private move(direction: number): void {
    if (direction === 0) return;
    const titles = [...this.panes.keys()];
    this.show(titles.at((titles.indexOf(this.shown) + direction) % titles.length) ?? "");
    this.panes.get(this.shown)?.tab.focus();
  }
}
