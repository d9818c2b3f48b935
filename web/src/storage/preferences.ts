// The look of the page, and what each view had open.

import * as store from "./store.ts";

type Name = "theme" | "textSize" | "program" | "exercise" | "lesson" | "homework" | "player";

export function preference(name: Name): string | null {
  return store.read(`preference.${name}`);
}

export function prefer(name: Name, value: string): void {
  store.write(`preference.${name}`, value);
}
