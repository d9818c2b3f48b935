// The user's own set of files.

import type { Contents } from "../engine/messages.ts";
import { warn } from "../notices.ts";
import * as store from "./store.ts";

const KEY = "file.";
const MAX_NAME_LENGTH = 100;

interface Entry {
  contents: Contents;
  /** As this tab last read or wrote it. */
  stored: string;
}

class Files {
  private readonly entries = new Map<string, Entry>();
  private readonly listeners: ((name: string) => void)[] = [];

  load(): void {
    for (const name of store.namesAfter(KEY)) this.reread(name);
    store.onOtherTab(KEY, (name) => this.reread(name));
    addEventListener("beforeunload", (event) => {
      if (this.names().some((name) => !this.isSaved(name))) event.preventDefault();
    });
  }

  /** Those in no folder first. */
  names(): string[] {
    const depth = (name: string) => Number(name.includes("/"));
    const order = (a: string, b: string) =>
      depth(a) - depth(b) || a.localeCompare(b, "it", { numeric: true });
    return [...this.entries.keys()].sort(order);
  }

  all(): Map<string, Contents> {
    return new Map([...this.entries].map(([name, { contents }]) => [name, contents]));
  }

  get(name: string): Contents | undefined {
    return this.entries.get(name)?.contents;
  }

  text(name: string): string | undefined {
    const contents = this.get(name);
    return contents && "text" in contents ? contents.text : undefined;
  }

  isSaved(name: string): boolean {
    return store.isSaved(KEY + name);
  }

  write(name: string, contents: Contents): void {
    const stored = JSON.stringify(contents);
    this.rescue(name, stored);
    this.entries.set(name, { contents, stored });
    store.write(KEY + name, stored);
    this.notify(name);
  }

  /** Replaces nothing, and gives the name under which the contents are. */
  add(wanted: string, contents: Contents): string {
    const stored = JSON.stringify(contents);
    const [, stem, extension] = /^(.+?)(\.[^./]*)?$/s.exec(wanted) ?? [];
    for (let number = 1; ; number++) {
      const name = number === 1 ? wanted : `${stem}_${number}${extension ?? ""}`;
      if ([null, stored].includes(store.read(KEY + name))) {
        this.write(name, contents);
        return name;
      }
    }
  }

  remove(name: string): void {
    this.rescue(name, null);
    this.entries.delete(name);
    store.write(KEY + name, null);
    this.notify(name);
  }

  onChange(listener: (name: string) => void): void {
    this.listeners.push(listener);
  }

  /** Keeps what another tab has written and this one has not heard of, as when it was asleep. */
  private rescue(name: string, replacement: string | null): void {
    const theirs = store.read(KEY + name);
    if ([null, replacement, this.entries.get(name)?.stored].includes(theirs) || theirs === null) return;
    const copy = this.add(name.replace(/(\.[^./]*)?$/, "_altra_scheda$1"), contentsOf(theirs));
    warn(`Un'altra scheda ha cambiato \`${name}\`. La sua versione è in \`${copy}\`.`);
  }

  private reread(name: string): void {
    const stored = store.read(KEY + name);
    if (stored === (this.entries.get(name)?.stored ?? null)) return;
    if (stored === null) this.entries.delete(name);
    else this.entries.set(name, { contents: contentsOf(stored), stored });
    this.notify(name);
  }

  private notify(name: string): void {
    for (const listener of this.listeners) listener(name);
  }
}

/** A damaged entry is shown as it is, so that its owner can save what is left. */
function contentsOf(stored: string): Contents {
  const { text, base64 } = store.parsed(stored);
  if (typeof base64 === "string" && /^[\w+/]*=*$/.test(base64)) return { base64 };
  return { text: typeof text === "string" ? text : stored };
}

/** Why a file cannot be called so, if it cannot. */
export function objectionTo(name: string): string | undefined {
  if (name.split("/").some((part) => /^\.*$/.test(part) || part.startsWith("."))) return "Manca il nome.";
  if (name.length > MAX_NAME_LENGTH) return `Un nome può avere al più ${MAX_NAME_LENGTH} caratteri.`;
  if (/[\\:*?"<>|\p{Cc}]/u.test(name)) return 'In un nome non possono esserci \\ : * ? " < > |';
  return undefined;
}

export const files = new Files();
