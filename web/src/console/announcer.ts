// What a screen reader is told of a run: its output a little at a time, and its errors at once.

import { box, element } from "../dom.ts";
import { unstyled } from "./styles.ts";

const PAUSE_MILLISECONDS = 600;
const MAX_CHARACTERS = 1500;
const KEPT_MESSAGES = 5;

export class Announcer {
  private readonly log = element("div", { role: "log", "aria-live": "polite" });
  private readonly alert = element("div", { role: "alert" });
  readonly element = box("unseen", this.log, this.alert);
  private waiting = "";
  private timer = 0;

  say(text: string): void {
    this.waiting = (this.waiting + unstyled(text.slice(-MAX_CHARACTERS))).slice(-MAX_CHARACTERS);
    this.timer ||= setTimeout(() => this.flush(), PAUSE_MILLISECONDS);
  }

  exclaim(text: string): void {
    this.flush();
    this.alert.replaceChildren(element("p", {}, text));
  }

  flush(): void {
    clearTimeout(this.timer);
    if (this.waiting.trim()) this.log.append(element("p", {}, this.waiting));
    while (this.log.children.length > KEPT_MESSAGES) this.log.firstElementChild?.remove();
    this.waiting = "";
    this.timer = 0;
  }

  reset(): void {
    this.waiting = "";
    this.log.replaceChildren();
    this.alert.replaceChildren();
  }
}
