// The escapes for bold and colours that gioco writes. Any other stays text.

import { type Child, element } from "../dom.ts";

export interface Style {
  ink?: string | undefined;
  paper?: string | undefined;
  isBold?: boolean;
}

export const PLAIN: Style = {};

// biome-ignore lint/suspicious/noControlCharactersInRegex: an escape starts with one.
const ESCAPE = /\x1B\[([\d;]{0,30})m/;
const BASIC = ["#000", "#e0362c", "#1d9e46", "#d19a00", "#3b78e7", "#b44fc4", "#0e9aa7", "#ccc"];

/** A terminal's 256 colours: sixteen basic ones, a cube with six levels a side, and then the greys. */
function colour(code: number): string {
  if (code < 16) return BASIC[code % 8] ?? "";
  if (code >= 232) {
    const grey = 8 + 10 * (code - 232);
    return `rgb(${grey} ${grey} ${grey})`;
  }
  const level = (weight: number) => {
    const step = Math.floor((code - 16) / weight) % 6;
    return step === 0 ? 0 : 55 + 40 * step;
  };
  return `rgb(${level(36)} ${level(6)} ${level(1)})`;
}

function switched(style: Style, switches: string): Style {
  const codes = switches.split(";").map(Number);
  // One of the 256 colours follows its code as `5;N`.
  const takeColour = () => colour(codes.splice(0, 2)[1] ?? 0);
  let next = { ...style };
  for (let code = codes.shift(); code !== undefined; code = codes.shift()) {
    if (code === 0) next = { ...PLAIN };
    else if (code === 1) next.isBold = true;
    else if (code === 22) next.isBold = false;
    else if (code === 38) next.ink = takeColour();
    else if (code === 48) next.paper = takeColour();
    else if (code >= 30 && code <= 39) next.ink = BASIC[code - 30];
    else if (code >= 40 && code <= 49) next.paper = BASIC[code - 40];
  }
  return next;
}

/** Each piece of text with its style. The last, which may be empty, has the style of what follows. */
export function runs(text: string, first: Style): [string, Style][] {
  const found: [string, Style][] = [];
  let style = first;
  for (const [place, piece] of text.split(ESCAPE).entries()) {
    if (place % 2 === 1) style = switched(style, piece);
    else found.push([piece, style]);
  }
  return found;
}

export function unstyled(text: string): string {
  return runs(text, PLAIN)
    .map(([piece]) => piece)
    .join("");
}

export function styled(text: string, { ink, paper, isBold }: Style): Child {
  if (!ink && !paper && !isBold) return text;
  const span = element("span", {}, text);
  // A colour that was chosen for any terminal is drawn towards this theme's own, to be readable on it.
  if (ink) span.style.color = paper ? ink : `color-mix(in srgb, ${ink} 68%, var(--ink))`;
  if (paper) span.style.backgroundColor = paper;
  if (isBold) span.style.fontWeight = "bold";
  return span;
}

export function painted(text: string): Child[] {
  return runs(text, PLAIN).map(([piece, style]) => styled(piece, style));
}
