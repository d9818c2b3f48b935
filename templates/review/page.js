// The review page. The server draws every screen; this sends the forms, swaps the screens and reads the keys.

const TOAST_MILLISECONDS = 4000;
const WAIT_MILLISECONDS = 400;
const WAIT = "Un momento…";
const UNREACHABLE = "gioco non risponde. Se l'hai chiuso, riavvia «gioco rivedi» e apri il nuovo indirizzo.";

/**
 * What has been typed or ticked and not saved, by screen, so that looking elsewhere loses nothing.
 * @type {Map<string, {texts: Map<string, string>, ticks: Map<string, boolean>}>}
 */
const drafts = new Map();
let isBusy = false;
let toastTimer = 0;

/**
 * @param {string} selector
 * @returns {HTMLElement[]}
 */
function all(selector) {
  return [...document.querySelectorAll(selector)].filter((found) => found instanceof HTMLElement);
}

/**
 * @param {string} selector
 * @returns {HTMLInputElement[]}
 */
function inputs(selector) {
  return all(selector).filter((found) => found instanceof HTMLInputElement);
}

/** @returns {string} */
function currentLink() {
  return all("#screen")[0]?.dataset.link ?? "";
}

/**
 * A failure stays until something else is said.
 * @param {string} message
 * @param {boolean} isFailure
 */
function say(message, isFailure) {
  clearTimeout(toastTimer);
  for (const toast of all("#toast")) {
    toast.textContent = message.replaceAll(/`([^`]*)`/g, "«$1»");
    toast.className = isFailure ? "failure" : "";
  }
  if (message && message !== WAIT && !isFailure) {
    toastTimer = window.setTimeout(() => say("", false), TOAST_MILLISECONDS);
  }
}

function sayWait() {
  if (all("#toast")[0]?.textContent === "") say(WAIT, false);
}

/**
 * One thing at a time, so that a key pressed twice does not also settle the next case.
 * @param {() => Promise<void>} work
 * @param {string} failure
 */
async function exclusively(work, failure) {
  if (isBusy) return;
  isBusy = true;
  document.body.classList.add("busy");
  const waiting = window.setTimeout(sayWait, WAIT_MILLISECONDS);
  try {
    await work();
  } catch {
    say(failure, true);
  } finally {
    clearTimeout(waiting);
    if (all("#toast")[0]?.textContent === WAIT) say("", false);
    isBusy = false;
    document.body.classList.remove("busy");
  }
}

// ---- Screens

/**
 * @param {string} link
 * @param {boolean} isNewEntry Whether the browser's history gets an entry for it.
 */
async function show(link, isNewEntry) {
  const reply = await fetch(link);
  const text = await reply.text();
  const screen = new DOMParser().parseFromString(text, "text/html").getElementById("screen");
  if (!screen) return say(text, true);
  const previous = currentLink();
  const queueScroll = all("aside")[0]?.scrollTop ?? 0;
  all("#screen")[0]?.replaceWith(screen);
  all("aside")[0]?.scrollTo(0, queueScroll);
  if (isNewEntry && currentLink() !== previous) history.pushState(null, "", currentLink() || link);
  arrive(previous);
}

/** @param {string} previous The address of the screen that has just been left. */
function arrive(previous) {
  const draft = drafts.get(currentLink());
  for (const field of textFields()) field.value = draft?.texts.get(field.name) ?? field.value;
  for (const box of boxes()) box.checked = draft?.ticks.get(box.value) ?? box.checked;
  refreshButtons();
  all(".stop[aria-current]")[0]?.scrollIntoView({ block: "nearest" });
  all(".submission .line.marked")[0]?.scrollIntoView({ block: "nearest" });
  const cell = all(".marks a").find((link) => link.getAttribute("href") === previous);
  (cell ?? all("main")[0])?.focus();
}

/** @returns {HTMLInputElement[]} */
function textFields() {
  return inputs(".bar input:not([type=hidden])");
}

/** @returns {HTMLInputElement[]} */
function boxes() {
  return inputs(".member input");
}

function keepDraft() {
  const typed = textFields().filter((field) => field.value !== field.defaultValue);
  drafts.set(currentLink(), {
    texts: new Map(typed.map((field) => [field.name, field.value])),
    ticks: new Map(boxes().map((box) => [box.value, box.checked])),
  });
  refreshButtons();
}

function refreshButtons() {
  const count = boxes().filter((box) => box.checked).length;
  const text = boxes().length > 1 ? ` (${count} ${count === 1 ? "studente" : "studenti"})` : "";
  for (const label of all("[data-count]")) label.textContent = text;
  // Points that have been typed must not lose to the proposal.
  const isTyped = inputs("[name=punti]").some((field) => field.value !== field.defaultValue);
  for (const button of all("[data-accepts]")) button.toggleAttribute("disabled", isTyped);
}

/** @param {number} place */
function showMember(place) {
  for (const [index, member] of all(".member").entries()) {
    member.classList.toggle("current", index === place);
    if (index === place) member.scrollIntoView({ block: "nearest" });
  }
  for (const [index, submission] of all(".submission").entries()) {
    submission.hidden = index !== place;
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
async function send(form, button) {
  say("", false);
  const link = currentLink();
  const body = new URLSearchParams({ pagina: link });
  for (const [name, value] of new FormData(form, button)) body.append(name, String(value));
  const reply = await fetch(form.getAttribute("action") ?? "", { method: "POST", body });
  if (!reply.ok) {
    const reason = await reply.text();
    // The results may have changed under the screen. What was typed comes back from its draft.
    if (reply.status === 409) await show(link, false);
    return say(reply.status === 409 ? reason : `Non ho salvato. ${reason}`, true);
  }
  /** @type {{messaggio: string, vai: string}} */
  const done = await reply.json();
  if (form.matches(".work")) drafts.delete(link);
  say(done.messaggio, false);
  await show(done.vai || "./", true).catch(() => say(`${done.messaggio} Ora ${UNREACHABLE}`, true));
}

// ---- Keys

/**
 * @param {HTMLElement[]} elements
 * @param {HTMLElement | undefined} current
 * @param {number} step
 * @returns {number} The place that is `step` further on, going round.
 */
function placeAfter(elements, current, step) {
  const place = current ? elements.indexOf(current) : -1;
  return place < 0 ? 0 : (place + step + elements.length) % elements.length;
}

/**
 * @param {HTMLElement} focused
 * @param {number} right
 * @param {number} down
 * @returns {boolean} Whether the arrow has been used.
 */
function moveByArrow(focused, right, down) {
  const [notes, members, cells] = [all(".notes button"), all(".member"), all(".marks a")];
  if (notes.includes(focused)) {
    notes[placeAfter(notes, focused, right + down)]?.focus();
  } else if (cells.length > 0) {
    const column = focused.closest("td")?.cellIndex;
    const inColumn = cells.filter((cell) => cell.closest("td")?.cellIndex === column);
    const line = down !== 0 && inColumn.length > 0 ? inColumn : cells;
    line[placeAfter(line, focused, right + down)]?.focus();
  } else if (right !== 0 && members.length > 0) {
    showMember(placeAfter(members, all(".member.current")[0], right));
  } else {
    return false;
  }
  return true;
}

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {string} key
 * @param {HTMLElement} focused
 * @returns {boolean} Whether the key has been used.
 */
function obey(key, focused) {
  const letter = key.toLowerCase();
  const stops = all(".stop");
  const arrow = ARROWS[key];
  const target = all("[data-key]").find((element) => element.dataset.key === letter);
  if (arrow) return moveByArrow(focused, ...arrow);
  if (target) {
    target.click();
  } else if (key === "Enter" && !focused.matches("a, button, summary")) {
    all("[data-default]:enabled").at(-1)?.click();
  } else if (letter === "j" || letter === "k") {
    stops[placeAfter(stops, all(".stop[aria-current]")[0], letter === "j" ? 1 : -1)]?.click();
  } else if (letter === "x") {
    all(".member.current input")[0]?.click();
  } else if (letter === "n") {
    all(".note input")[0]?.focus();
  } else if (letter === "e") {
    all("select")[0]?.focus();
  } else if (letter === "p") {
    all(".notes button")[0]?.focus();
  } else {
    // A digit goes on to be typed in the field.
    const [points] = /^\d$/.test(key) ? inputs("[name=punti]") : [];
    points?.focus();
    points?.select();
    return false;
  }
  return true;
}

document.addEventListener("keydown", (event) => {
  const focused = event.target;
  if (!(focused instanceof HTMLElement) || focused.closest("dialog")) return;
  if (event.ctrlKey || event.altKey || event.metaKey) return;
  const isTyping = focused.matches("input:not([type=checkbox]), select");
  if (isBusy) {
    // It was meant for the screen that is about to go.
    event.preventDefault();
  } else if (event.key === "Escape") {
    say("", false);
    all("main")[0]?.focus();
  } else if (event.repeat && (event.key === "Enter" || /^[altuz]$/i.test(event.key)) && !isTyping) {
    // A key that is held down must not decide one case after another.
    event.preventDefault();
  } else if (event.key === "Enter" && focused instanceof HTMLSelectElement) {
    event.preventDefault();
    all("[data-default]:enabled").at(-1)?.click();
  } else if (!isTyping && obey(event.key, focused)) {
    event.preventDefault();
  }
});

// ---- The mouse, and the browser

/** @param {HTMLElement} button */
function pickNote(button) {
  for (const field of inputs("[name=punti]")) field.value = button.dataset.points ?? field.value;
  for (const field of inputs("[name=nota]")) field.value = button.dataset.note ?? "";
  keepDraft();
  all(button.dataset.points ? "[name=nota]" : "[name=punti]")[0]?.focus();
}

document.addEventListener("click", (event) => {
  const target = event.target instanceof Element ? event.target.closest("a, button") : null;
  const keys = document.querySelector("dialog");
  if (!(target instanceof HTMLElement)) return;
  if (target instanceof HTMLAnchorElement && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    exclusively(() => show(target.href, true), UNREACHABLE);
  } else if (target.dataset.member) {
    showMember(Number(target.dataset.member));
    all("main")[0]?.focus({ preventScroll: true });
  } else if (target.dataset.note) {
    pickNote(target);
  } else if ("opensKeys" in target.dataset) {
    keys?.showModal();
  } else if ("closes" in target.dataset) {
    keys?.close();
  }
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  event.preventDefault();
  if (form instanceof HTMLFormElement) {
    exclusively(() => send(form, event.submitter), `Non ho salvato: ${UNREACHABLE}`);
  }
});

document.addEventListener("input", keepDraft);

window.addEventListener("popstate", () => {
  exclusively(() => show(location.href, false), UNREACHABLE);
});

window.addEventListener("beforeunload", (event) => {
  if ([...drafts.values()].some((draft) => draft.texts.size > 0)) event.preventDefault();
});

arrive("");
