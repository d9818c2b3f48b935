// What the page has to say outside any view: notices at its foot, and dialogs.

import { box, button, type Child, element, field, form, plainInput, signButton, withCode } from "./dom.ts";

const BRIEF_MILLISECONDS = 8000;

export const notices = element("div", { class: "notices", role: "status" });

function add(text: string, className: string, action?: Child): HTMLElement {
  for (const old of [...notices.querySelectorAll<HTMLElement>(".notice")]) {
    if (old.dataset.text === text) old.remove();
  }
  const close = signButton("×", "Chiudi l'avviso", () => notice.remove());
  const notice = box(`notice ${className}`, element("p", {}, ...withCode(text)), action, close);
  notice.dataset.text = text;
  notices.append(notice);
  return notice;
}

export function tell(text: string): void {
  const notice = add(text, "");
  setTimeout(() => notice.remove(), BRIEF_MILLISECONDS);
}

/** It stays until it is closed. */
export function warn(text: string): void {
  add(text, "warning");
}

export function offerUndo(text: string, undo: () => void): HTMLElement {
  const act = () => {
    notice.remove();
    undo();
  };
  const notice = add(text, "", button("Annulla", act));
  return notice;
}

/** `confirm` gives a complaint, or nothing if the dialog may close. */
export function showDialog(
  title: string,
  contents: Child[],
  confirm?: () => string | undefined,
): HTMLDialogElement {
  const complaint = element("p", { class: "complaint", role: "alert" });
  const submit = () => {
    complaint.textContent = confirm?.() ?? "";
    if (!complaint.textContent) dialog.close();
  };
  const buttons = box(
    "row end",
    confirm && button("Annulla", () => dialog.close()),
    element("button", { class: "primary" }, confirm ? "Va bene" : "Chiudi"),
  );
  const body = form("stack", submit, element("h2", {}, title), ...contents, complaint, buttons);
  const dialog = element("dialog", { "aria-label": title }, body);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function askText(
  title: string,
  label: string,
  value: string,
  take: (text: string) => string | undefined,
): void {
  const input = plainInput({ value });
  showDialog(title, [field(label, input)], () => take(input.value.trim()));
  input.setSelectionRange(0, value.includes(".") ? value.lastIndexOf(".") : value.length);
}
