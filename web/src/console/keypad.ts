// Single keys by the names that gioco gives them, from a keyboard or from buttons.

import { box, button, element, plainInput, signButton } from "../dom.ts";

const NAMES: Record<string, string> = {
  ArrowUp: "su",
  ArrowDown: "giù",
  ArrowLeft: "sinistra",
  ArrowRight: "destra",
  Enter: "invio",
  " ": "spazio",
  Backspace: "cancella",
  Delete: "cancella",
  Escape: "esc",
};
const ARROWS = { sinistra: "←", su: "↑", giù: "↓", destra: "→" };

function named(key: string): string | undefined {
  return NAMES[key] ?? ([...key].length === 1 ? key : undefined);
}

/** Tab is never taken, so that the keyboard can always leave. */
export function keyOf(event: KeyboardEvent): string | undefined {
  // Windows reports AltGr as Ctrl and Alt.
  const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
  return isShortcut ? undefined : named(event.key);
}

export function keypad(press: (key: string) => void): HTMLElement {
  const letters = plainInput({ "aria-label": "Un altro tasto", placeholder: "abc", size: 4 });
  const take = () => {
    for (const character of letters.value) press(named(character) ?? character);
    letters.value = "";
  };
  letters.addEventListener("input", (event) => {
    if (!(event as InputEvent).isComposing) take();
  });
  letters.addEventListener("compositionend", take);
  const arrows = Object.entries(ARROWS).map(([name, sign]) =>
    signButton(sign, `Freccia ${name}`, () => press(name)),
  );
  const pad = box(
    "keypad row",
    element("small", {}, "Premi un tasto, o uno di questi:"),
    box("arrows", ...arrows),
    ...["spazio", "invio"].map((name) => button(name, () => press(name))),
    letters,
  );
  // A click on a button must not take the keyboard away from the game.
  pad.addEventListener("mousedown", (event) => {
    if (event.target !== letters) event.preventDefault();
  });
  return pad;
}
