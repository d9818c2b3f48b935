// Choosing the file in an editor, and all that is done to files.

import { fromBase64 } from "../bytes.ts";
import { box, button, download, element, filePicker, fill, options } from "../dom.ts";
import type { Editor } from "../editor/editor.ts";
import { askText, offerUndo, tell } from "../notices.ts";
import type { Code } from "../protocol.ts";
import { files, isProgram, objectionTo } from "../storage/files.ts";
import { openFile } from "../storage/opening.ts";
import { prefer, preference } from "../storage/preferences.ts";
import { askForLink, share } from "./sharing.ts";

export class FileBar {
  readonly element: HTMLElement;
  private readonly select = element("select", { "aria-label": "Il file aperto" });
  private readonly state = element("span", { class: "quiet state" });
  private listed = "";

  /** `first` is what is shown when there is no file to show, and `blank` the text of a new one. */
  constructor(
    private readonly editor: Editor,
    role: "program" | "exercise",
    private readonly first: Code,
    private readonly blank: string,
  ) {
    const more = menu("Altro", {
      "Cambia nome": () => this.rename(),
      Elimina: () => this.remove(),
      "Apri un link": askForLink,
    });
    this.element = box(
      "row file-bar",
      this.select,
      button("Nuovo", () => this.create()),
      ...filePicker("Apri", (chosen) => this.take(chosen), { multiple: true }),
      button("Scarica", () => this.download()),
      button("Condividi", () =>
        editor.hasProgram ? share(editor.code) : tell("In un link può stare solo un programma."),
      ),
      more,
      this.state,
    );
    this.select.addEventListener("change", () => editor.open(this.select.value));
    const last = preference(role);
    if (last !== null && files.get(last)) editor.open(last);
    else editor.open(first.name, first.text);
    editor.onChange(() => {
      if (!editor.isLoose && preference(role) !== editor.name) prefer(role, editor.name);
      this.refresh();
    });
    files.onChange(() => this.refresh());
    this.refresh();
  }

  async take(chosen: File[]): Promise<void> {
    const names: string[] = [];
    for (const file of chosen) {
      const name = await openFile(file);
      if (name) names.push(name);
    }
    const name = names.find((name) => isProgram(name)) ?? names[0];
    if (name) this.editor.open(name);
  }

  private refresh(): void {
    const { name, isLoose } = this.editor;
    const entries = files.names().map((name): [string, string] => [name, name]);
    if (isLoose) entries.unshift(["", `${name} (non tuo)`]);
    else if (!files.get(name)) entries.unshift([name, name]);
    if (JSON.stringify(entries) !== this.listed) fill(this.select, ...options(entries));
    this.listed = JSON.stringify(entries);
    this.select.value = isLoose ? "" : name;
    const isKept = !isLoose && files.get(name) !== undefined;
    const state = files.isSaved(name) ? "Salvato nel browser" : "Non salvato!";
    this.state.textContent = isKept ? state : "";
  }

  private askName(title: string, old: string, take: (name: string) => void): void {
    askText(title, "Il nome del file", old, (typed) => {
      const name = (typed.includes(".") ? typed : `${typed}.gioco`).normalize();
      const objection =
        objectionTo(name) ??
        (name !== old && files.get(name) ? "C'è già un file con questo nome." : undefined);
      if (!objection) take(name);
      return objection;
    });
  }

  private create(): void {
    this.askName("Nuovo file", "", (name) => {
      this.editor.open(files.add(name, { text: isProgram(name) ? this.blank : "" }));
      setTimeout(() => this.editor.goTo(1));
    });
  }

  private rename(): void {
    const old = this.editor.isLoose || !files.get(this.editor.name) ? "" : this.editor.name;
    this.askName("Cambia nome", old, (name) => {
      if (name === old) return;
      // Another tab may have changed it while the dialog was open.
      const contents = files.get(old) ?? { text: this.editor.code.text };
      // The old one goes first, so that a nearly full storage has room.
      if (old) files.remove(old);
      this.editor.open(files.add(name, contents));
    });
  }

  private remove(): void {
    const { name, isLoose } = this.editor;
    const contents = isLoose ? undefined : files.get(name);
    if (contents) {
      files.remove(name);
      offerUndo(`Ho eliminato \`${name}\`.`, () => this.editor.open(files.add(name, contents)));
    }
    this.editor.open(files.names()[0] ?? this.first.name, this.first.text);
  }

  private download(): void {
    const { name, text } = this.editor.code;
    const contents = (this.editor.isLoose ? undefined : files.get(name)) ?? { text };
    download(name, "text" in contents ? contents.text : fromBase64(contents.base64));
  }
}

/** It closes when one of its actions is chosen, or the focus leaves it. */
function menu(title: string, actions: Record<string, () => void>): HTMLElement {
  const summary = element("summary", {}, title);
  const made = element("details", { class: "menu" }, summary);
  const items = Object.entries(actions).map(([label, action]) =>
    button(label, () => {
      made.open = false;
      summary.focus();
      action();
    }),
  );
  made.append(box("stack", ...items));
  made.addEventListener("focusout", ({ relatedTarget }) => {
    if (relatedTarget && !made.contains(relatedTarget as Node)) made.open = false;
  });
  return made;
}
