// Making a link, and opening one that was made for another copy of the page.

import { button, element, field, plainInput } from "../dom.ts";
import { askText, showDialog, tell, warn } from "../notices.ts";
import type { Code } from "../protocol.ts";
import { fragmentOf, isLink } from "../storage/links.ts";

export async function share(code: Code): Promise<void> {
  const fragment = await fragmentOf(code);
  if (!fragment) {
    warn("Questo programma è troppo lungo per stare in un link. Scaricalo, e manda il file.");
    return;
  }
  // The path of a file on this computer is of no use to anyone else, and may hold its owner's name.
  const isLocal = location.protocol === "file:";
  const link = plainInput({
    value: (isLocal ? "gioco.html" : location.origin + location.pathname) + fragment,
    readonly: true,
  });
  const copy = async () => {
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      copyButton.textContent = "Copiato";
    } catch {
      tell("Non riesco a copiarlo io: è selezionato, premi Ctrl-C.");
    }
  };
  const copyButton = button("Copia", copy);
  const note = isLocal
    ? "Questa pagina è aperta da un file: chi riceve il link deve aprire la sua copia di gioco.html, e incollarlo in «Scrivi», sotto «Altro», «Apri un link». Se non ce l'ha, mandagli anche quel file: è lo stesso che hai aperto tu."
    : "Il programma è tutto dentro il link, e non viene mandato a nessun server.";
  showDialog("Condividi", [field("Il link", link), copyButton, element("p", { class: "quiet" }, note)]);
  link.select();
}

export function askForLink(): void {
  askText("Apri un link", "Incolla qui il link", "", (link) => {
    const fragment = link.slice(link.indexOf("#"));
    if (!isLink(fragment)) return "Questo non è un link di gioco.";
    location.hash = fragment;
    return undefined;
  });
}
