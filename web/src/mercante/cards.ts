// The faces of the cards.

import { element } from "../dom.ts";

const PICTURES: Record<string, string> = {
  "Funghi e carote": "🍄",
  Giapponesina: "👘",
  Struzzo: "🦤",
  Lattante: "👶",
  Bersagliere: "🎺",
  Pagoda: "🏯",
  Sfinge: "🗿",
  Mietitrice: "🌾",
  Maresciallo: "👮",
  Gondola: "🛶",
  Moschettiere: "🤺",
  Castellana: "👸",
  Caravella: "⛵",
  Paradisea: "🦚",
  Giraffa: "🦒",
  Leone: "🦁",
  Rondini: "🐦",
  Castello: "🏰",
  Elefante: "🐘",
  Cacciatore: "🏹",
  Pastorella: "🐑",
  Farfalla: "🦋",
  Zebra: "🦓",
  Cervo: "🦌",
  Cigno: "🦢",
  Tigre: "🐅",
  Marinaio: "⚓",
  Dama: "👒",
  Paggio: "🤴",
  Ciclista: "🚴",
  Mulino: "🌬️",
  Fontana: "⛲",
  Pappagallo: "🦜",
  Limoni: "🍋",
  Rose: "🌹",
  Uva: "🍇",
  Faro: "🗼",
  Treno: "🚂",
  Cammello: "🐫",
  Ballerina: "🩰",
};

export function card(figure: string, className = ""): HTMLElement {
  const picture = element("span", { "aria-hidden": "true" }, PICTURES[figure] ?? "🎴");
  return element(
    "span",
    { class: `card ${className}`, "data-figure": figure },
    picture,
    element("span", {}, figure),
  );
}

export function back(label = ""): HTMLElement {
  return element("span", { class: "card back" }, label);
}
