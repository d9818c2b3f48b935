// The views by their place in the address, and what a view can do.

import type { Code } from "../protocol.ts";

export const TITLES = {
  inizio: "Inizio",
  impara: "Impara",
  scrivi: "Scrivi",
  compito: "Compito",
  giochi: "Giochi",
  mercante: "Mercante",
  guida: "Guida",
  docente: "Docente",
};

export type Route = keyof typeof TITLES;

export interface View {
  readonly element: HTMLElement;
  enter?(): void;
  leave?(): void;
  /** Shows a program that is not the user's own. */
  receive?(code: Code): void;
  /** Opens files that were dropped on the page. */
  take?(files: File[]): void;
}

export function go(route: Route): void {
  location.hash = route;
}

let handed: Code | string | undefined;

/** Goes to the editor with the name of a file, or with a program that is not the user's own. */
export function openInEditor(code: Code | string): void {
  handed = code;
  go("scrivi");
}

export function takeHanded(): Code | string | undefined {
  const code = handed;
  handed = undefined;
  return code;
}
