// The browser's storage, or memory alone if that is refused.
//
// Each file and each lesson has a key of its own, so two tabs never write over each other's other work.
// The format's version is in the key, so what a later release has stored is left alone.

import { warn } from "../notices.ts";

const PREFIX = "gioco.1.";
const REFUSED =
  "Il browser non mi lascia salvare, o non ha più spazio. Puoi continuare, ma prima di chiudere la pagina scarica i file che vuoi tenere.";

/** What could not be stored; `null` for what could not be removed. */
const unsaved = new Map<string, string | null>();
let hasWarned = false;

function attempt<T>(action: (storage: Storage) => T): T | undefined {
  try {
    return action(localStorage);
  } catch {
    if (!hasWarned) warn(REFUSED);
    hasWarned = true;
    return undefined;
  }
}

/** As every tab sees it. */
export function readShared(key: string): string | null {
  return attempt((storage) => storage.getItem(PREFIX + key)) ?? null;
}

export function read(key: string): string | null {
  return unsaved.has(key) ? (unsaved.get(key) ?? null) : readShared(key);
}

export function write(key: string, value: string | null): void {
  unsaved.set(key, value);
  attempt((storage) => {
    if (value === null) storage.removeItem(PREFIX + key);
    else storage.setItem(PREFIX + key, value);
    unsaved.delete(key);
    // Once all is saved, a new refusal is news again.
    if (unsaved.size === 0) hasWarned = false;
  });
}

export function isSaved(key: string): boolean {
  return !unsaved.has(key);
}

/** What follows `start` in each stored key that has it. */
export function namesAfter(start: string): string[] {
  const keys = attempt((storage) => Object.keys(storage)) ?? [];
  return keys
    .filter((key) => key.startsWith(PREFIX + start))
    .map((key) => key.slice((PREFIX + start).length));
}

/** Gives an empty record for anything that is not one. */
export function parsed(value: string | null): Record<string, unknown> {
  try {
    return { ...JSON.parse(value ?? "{}") };
  } catch {
    return {};
  }
}

/** Told of each change that another tab makes under `start`. */
export function onOtherTab(start: string, listener: (name: string) => void): void {
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(PREFIX + start)) listener(key.slice((PREFIX + start).length));
  });
}
