// Making elements. A string is always text, and never markup.

export type Child = Node | string | false | null | undefined;
type Attributes = Record<string, string | number | boolean>;

/** `true` is an attribute with no value, and `false` none. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) made.setAttribute(name, value === true ? "" : String(value));
  }
  fill(made, ...children);
  return made;
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

export function box(className: string, ...children: Child[]): HTMLDivElement {
  return element("div", { class: className }, ...children);
}

export function button(label: Child, action: () => unknown, attributes: Attributes = {}): HTMLButtonElement {
  const made = element("button", { type: "button", ...attributes }, label);
  made.addEventListener("click", action);
  return made;
}

/** A button that shows only a sign. */
export function signButton(sign: string, name: string, action: () => unknown): HTMLButtonElement {
  return button(sign, action, { "aria-label": name, title: name, class: "sign" });
}

export function form(className: string, submit: () => unknown, ...children: Child[]): HTMLFormElement {
  // The browser's own complaints would be in its own language.
  const made = element("form", { class: className, novalidate: true }, ...children);
  made.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  return made;
}

export function field(label: string, control: HTMLElement, note?: string): HTMLLabelElement {
  const words = element("span", {}, label);
  return element("label", { class: "field" }, words, control, note && element("small", {}, note));
}

/** For what a phone must not correct or capitalise. */
export function plainInput(attributes: Attributes = {}): HTMLInputElement {
  const plain = { autocomplete: "off", autocapitalize: "off", autocorrect: "off", spellcheck: "false" };
  return element("input", { type: "text", ...plain, ...attributes });
}

/** Each option is its value and its label. */
export function options(entries: [string, string][]): HTMLOptionElement[] {
  return entries.map(([value, label]) => element("option", { value }, label));
}

/** gioco's messages put code between backticks. */
export function withCode(text: string): Child[] {
  const pieces = text.split("`");
  if (pieces.length % 2 === 0) return [text];
  return pieces.map((piece, place) => (place % 2 === 1 ? element("code", {}, piece) : piece));
}

/** As a picture, in which nothing can run. */
export function drawing(svg: string): HTMLImageElement {
  const src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  return element("img", { src, alt: "Il disegno del programma", class: "drawing" });
}

export function download(name: string, contents: BlobPart): void {
  const KEPT_MILLISECONDS = 60_000;
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  element("a", { href, download: name.split("/").at(-1) ?? name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MILLISECONDS);
}

/** The browser's own button for this would be in its own language. */
export function filePicker(
  label: string,
  take: (files: File[]) => unknown,
  attributes: Attributes = {},
  look: Attributes = {},
): Child[] {
  const input = element("input", { type: "file", hidden: true, ...attributes });
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    input.value = "";
    if (files.length > 0) take(files);
  });
  return [button(label, () => input.click(), look), input];
}

/** Runs `action` once the calls have paused for so long. */
export function debounced(milliseconds: number, action: () => unknown): () => void {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}
