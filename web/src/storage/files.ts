// The user's own set of files.

import type { Contents } from "../engine/messages.ts";
import { warn } from "../notices.ts";
import * as store from "./store.ts";

const KEY = "file.";
const MAX_NAME_LENGTH = 100;

interface Entry {
  contents: Contents;
  /** What the storage had when this tab last read or wrote it. */
  shared: string | null;
}

class Files {
  private readonly entries = new Map<string, Entry>();
  private readonly scripted = new WeakSet<Contents>();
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
    store.write(KEY + name, stored);
    this.entries.set(name, { contents, shared: this.isSaved(name) ? stored : store.readShared(KEY + name) });
    this.notify(name);
  }

  /** The page may have the only copy of a program, so one that a script replaces is kept. */
  writeForScript(name: string, contents: Contents): void {
    const old = this.get(name);
    if (old && (isProgram(name) || isHomework(name)) && !this.scripted.has(old)) {
      const copy = this.add(withSuffix(name, "_prima"), old);
      warn(`Il programma ha riscritto \`${name}\`. Quello che c'era prima è in \`${copy}\`.`);
    }
    this.scripted.add(contents);
    this.write(name, contents);
  }

  /** Replaces nothing, and gives the name under which the contents are. */
  add(wanted: string, contents: Contents): string {
    const stored = JSON.stringify(contents);
    for (let number = 1; ; number++) {
      const name = number === 1 ? wanted : withSuffix(wanted, `_${number}`);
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
    // There may be room now.
    for (const [other, { contents }] of [...this.entries]) {
      if (!this.isSaved(other)) this.write(other, contents);
    }
  }

  onChange(listener: (name: string) => void): void {
    this.listeners.push(listener);
  }

  /** Keeps what another tab has written and this one has not heard of, as when it was asleep. */
  private rescue(name: string, replacement: string | null): void {
    const theirs = store.readShared(KEY + name);
    if (theirs === null || theirs === replacement || theirs === this.entries.get(name)?.shared) return;
    const copy = this.add(withSuffix(name, "_altra_scheda"), contentsOf(theirs));
    warn(`Un'altra scheda ha cambiato \`${name}\`. La sua versione è in \`${copy}\`.`);
  }

  private reread(name: string): void {
    const shared = store.readShared(KEY + name);
    // Work that only this tab has must stay. The other version is rescued at the next write.
    if (!this.isSaved(name) || shared === (this.entries.get(name)?.shared ?? null)) return;
    if (shared === null) this.entries.delete(name);
    else this.entries.set(name, { contents: contentsOf(shared), shared });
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

function withSuffix(name: string, suffix: string): string {
  return name.replace(/(\.[^./]*)?$/, `${suffix}$1`);
}

export function isProgram(name: string): boolean {
  return /\.gioco$/i.test(name);
}

/** Notepad adds `.txt`, and Explorer hides it. */
export function isHomework(name: string): boolean {
  return /\.compito(\.txt)?$/i.test(name);
}

/** Why a file cannot be called so, if it cannot. */
export function objectionTo(name: string): string | undefined {
  if (name.split("/").some((part) => part === "" || part.startsWith("."))) {
    return "Un nome non può essere vuoto, né cominciare con un punto.";
  }
  if (name.length > MAX_NAME_LENGTH) return `Un nome può avere al più ${MAX_NAME_LENGTH} caratteri.`;
  if (/[\\:*?"<>|\p{Cc}]/u.test(name)) return 'In un nome non possono esserci \\ : * ? " < > |';
  return undefined;
}

export const files = new Files();
