// From files on the user's disk to files of the page.

import { toBase64 } from "../bytes.ts";
import { Engine } from "../engine/engine.ts";
import { tell, warn } from "../notices.ts";
import { files, isHomework, isProgram } from "./files.ts";

const MAX_MIB = 16;

const decoder = new Engine();

/** Says why, and gives nothing, if it cannot be read. */
export async function base64Of(file: File): Promise<string | undefined> {
  if (file.size > MAX_MIB << 20) {
    warn(`\`${file.name}\` è troppo grande: un file può avere al più ${MAX_MIB} MiB.`);
    return undefined;
  }
  try {
    return toBase64(new Uint8Array(await file.arrayBuffer()));
  } catch {
    warn(`Non riesco a leggere \`${file.name}\`.`);
    return undefined;
  }
}

/** Says why, and gives nothing, if it is not a text. */
export async function textOf(file: File): Promise<string | undefined> {
  const base64 = await base64Of(file);
  const answer = base64 === undefined ? undefined : await decoder.ask("decode", { name: file.name, base64 });
  if (answer?.failure) warn(answer.failure.spoken);
  return answer?.value;
}

/** Replaces no file, and gives the name under which this one is. */
export async function openFile(file: File): Promise<string | undefined> {
  const base64 = await base64Of(file);
  if (base64 === undefined) return undefined;
  // Notepad adds `.txt`, and Explorer hides it.
  const wanted = file.name
    .normalize()
    .replace(/\p{Cc}/gu, "_")
    .replace(/\.(gioco|compito)\.txt$/i, ".$1");
  const { value: text, failure } = await decoder.ask("decode", { name: wanted, base64 });
  if (failure && (isProgram(wanted) || isHomework(wanted))) {
    warn(failure.spoken);
    return undefined;
  }
  const name = files.add(wanted, text === undefined ? { base64 } : { text });
  if (name !== wanted) tell(`C'era già un altro \`${wanted}\`, e così questo si chiama \`${name}\`.`);
  return name;
}
