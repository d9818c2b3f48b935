// Light or dark, and text that is large enough for a projector.

import { button, element, field, options } from "./dom.ts";
import { catalogue } from "./engine/local.ts";
import { showDialog } from "./notices.ts";
import { prefer, preference } from "./storage/preferences.ts";

type Setting = "theme" | "textSize";

const CHOICES: Record<Setting, [string, string][]> = {
  theme: [
    ["system", "Come il dispositivo"],
    ["light", "Chiaro"],
    ["dark", "Scuro"],
  ],
  textSize: [
    ["normal", "Normale"],
    ["large", "Grande"],
    ["projector", "Per il proiettore"],
  ],
};

const darkSystem = matchMedia("(prefers-color-scheme: dark)");
darkSystem.addEventListener("change", applyAppearance);

export function applyAppearance(): void {
  const { dataset } = document.documentElement;
  const theme = preference("theme");
  const isDark = theme === "dark" || (theme !== "light" && darkSystem.matches);
  dataset.theme = isDark ? "dark" : "light";
  dataset.textSize = preference("textSize") ?? "normal";
}

function chooser(setting: Setting): HTMLSelectElement {
  const select = element("select", {}, ...options(CHOICES[setting]));
  select.selectedIndex = Math.max(
    0,
    CHOICES[setting].findIndex(([value]) => value === preference(setting)),
  );
  select.addEventListener("change", () => {
    prefer(setting, select.value);
    applyAppearance();
  });
  return select;
}

export function appearanceButton(): HTMLElement {
  const open = () =>
    showDialog("Aspetto", [
      field("Colori", chooser("theme")),
      field("Testo", chooser("textSize")),
      element("p", { class: "quiet" }, `gioco ${catalogue().version}`),
    ]);
  return button("Aspetto", open);
}
