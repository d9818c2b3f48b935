// gioco's reports and printed text, as elements.

import { element } from "../dom.ts";
import type { Answer, Event, Kind, Problem } from "../protocol.ts";
import { painted } from "./styles.ts";

export function report({ rendered, spoken, isWarning }: Problem): HTMLElement {
  const seen = element("pre", { "aria-hidden": "true" }, ...painted(rendered.trimEnd()));
  const heard = element("p", { class: "unseen" }, spoken);
  return element("div", { class: `report ${isWarning ? "warning" : "error"}` }, seen, heard);
}

/** With its failure as the last. */
export function eventsOf({ events, failure }: Answer<Kind>): Event[] {
  return failure ? [...events, { kind: "problem", problem: failure }] : events;
}

/** What a job that had no console has said. */
export function remarksOf(answer: Answer<Kind>): HTMLElement[] {
  return eventsOf(answer).flatMap((event) => {
    if (event.kind === "problem") return [report(event.problem)];
    return event.kind === "text" ? [element("pre", {}, event.text)] : [];
  });
}
