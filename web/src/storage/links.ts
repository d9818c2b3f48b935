// A program in an address's fragment: `#v1=`, and its name and text as JSON, gzipped, in base64url.

import { fromBase64, gunzip, gzip, toBase64, utf8 } from "../bytes.ts";
import type { Code } from "../protocol.ts";
import { isProgram, objectionTo } from "./files.ts";

const VERSION = 1;
/** Chats and mail cut links far shorter than a browser would. */
const MAX_FRAGMENT_LENGTH = 30_000;
const MAX_PROGRAM_BYTES = 500_000;
const BROKEN = "Questo link è rovinato: forse ne manca un pezzo. Fattelo mandare di nuovo.";
const TOO_LARGE = "Questo link contiene un programma troppo grande. Fatti mandare il file.";

export function isLink(fragment: string): boolean {
  return /^#v\d+=/.test(fragment);
}

/** Gives nothing for a program that is too large. */
export async function fragmentOf({ name, text }: Code): Promise<string | undefined> {
  const json = utf8(JSON.stringify({ name: name.split("/").at(-1), text }));
  const packed = toBase64(await gzip(json))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
  const fragment = `#v${VERSION}=${packed}`;
  return json.length <= MAX_PROGRAM_BYTES && fragment.length <= MAX_FRAGMENT_LENGTH ? fragment : undefined;
}

export async function programIn(fragment: string): Promise<Code | { refusal: string }> {
  if (fragment.length > MAX_FRAGMENT_LENGTH) return { refusal: TOO_LARGE };
  const [, version, packed = ""] = /^#v(\d+)=([\w-]*)/.exec(fragment) ?? [];
  if (Number(version) > VERSION) {
    return { refusal: "Questo link è stato fatto con una versione più recente di gioco." };
  }
  try {
    const json = await gunzip(
      fromBase64(packed.replaceAll("-", "+").replaceAll("_", "/")),
      MAX_PROGRAM_BYTES,
    );
    const { name, text } = JSON.parse(new TextDecoder().decode(json));
    if (typeof name !== "string" || typeof text !== "string") return { refusal: BROKEN };
    const isPlain = isProgram(name) && !name.includes("/") && !objectionTo(name);
    return { name: isPlain ? name : "ricevuto.gioco", text };
  } catch (error) {
    return { refusal: error instanceof RangeError ? TOO_LARGE : BROKEN };
  }
}
