// Phones, themes, keyboards and screen readers.

import assert from "node:assert/strict";
import { pageTests } from "./harness.js";

const test = pageTests();
const ROUTES = ["inizio", "impara", "scrivi", "compito", "giochi", "mercante", "guida", "docente"];

for (const [device, options] of Object.entries({
  phone: { viewport: { width: 340, height: 660 }, hasTouch: true },
  tablet: { viewport: { width: 820, height: 1100 }, hasTouch: true },
  projector: {
    viewport: { width: 1024, height: 768 },
    storage: { "gioco.1.preference.textSize": "projector" },
  },
})) {
  const body = async (tab) => {
    for (const route of ROUTES) {
      await tab.open(`#${route}`);
      await tab.page.locator("main h1").first().waitFor({ state: "attached" });
      const outside = await tab.page.evaluate(() => {
        const controls = [...document.querySelectorAll("button, a, select, input, summary, h1, .editor")];
        return controls
          .filter(
            (control) => control.checkVisibility() && control.getBoundingClientRect().right > innerWidth + 1,
          )
          .map((control) => control.outerHTML);
      });
      assert.deepEqual(outside, [], route);
      assert.doesNotMatch(
        await tab.page.locator("body").ariaSnapshot(),
        /- (button|textbox|combobox|link|slider|checkbox):?$/m,
        route,
      );
    }
  };
  test(`on a ${device} every control is in reach and has a name`, "", body, options);
}

test(
  "the theme follows the system until one is chosen",
  "",
  async (tab) => {
    const paper = () => tab.page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    assert.equal(await paper(), "rgb(25, 23, 21)");
    await tab.press("Aspetto");
    await tab.page.getByLabel("Colori").selectOption("Chiaro");
    await tab.page.reload();
    await tab.button("Aspetto").waitFor();
    assert.equal(await paper(), "rgb(251, 248, 242)");
  },
  { colorScheme: "dark" },
);

test(
  "the keyboard alone writes, runs, answers and stops, and a screen reader hears it",
  "#scrivi",
  async (tab) => {
    const { keyboard } = tab.page;
    const tabTo = async (target, key = "Tab") => {
      for (let presses = 0; !(await target.evaluate((it) => it === document.activeElement)); presses++) {
        assert.ok(presses < 40, "out of the keyboard's reach");
        await keyboard.press(key);
      }
    };
    await tabTo(tab.editor);
    await keyboard.press("Control+a");
    await keyboard.type('stampa("Ciao", leggi("Nome? "))\nstampa(1 / leggi_intero())');
    await keyboard.press("Control+Enter");
    await tab.page.getByRole("textbox", { name: "Nome?" }).waitFor();
    await keyboard.type("Ada\n");
    await tab.page.getByRole("log").getByText("Ciao Ada").waitFor({ state: "attached" });
    await keyboard.type("0\n");
    await tab.page
      .getByRole("alert")
      .getByText(/^Errore alla riga 2: .*zero/)
      .waitFor({ state: "attached" });
    await tabTo(tab.button("▶ Esegui"), "Shift+Tab");
    await keyboard.press("Enter");
    await tab.page.getByRole("textbox", { name: "Nome?" }).waitFor();
    await keyboard.press("Control+c");
    await tab.prints("Fermato.");
  },
);

test(
  "AltGr and dead keys type as on an Italian keyboard",
  "#scrivi",
  async (tab) => {
    const [ALT, CONTROL, SHIFT] = [1, 2, 8];
    const device = await tab.page.context().newCDPSession(tab.page);
    await tab.write("x");
    const keys = [
      ["[", "BracketLeft", 186, 0],
      ["{", "BracketLeft", 186, SHIFT],
      ["}", "BracketRight", 187, SHIFT],
      ["]", "BracketRight", 187, 0],
      ["#", "Quote", 222, 0],
      ["@", "Semicolon", 192, 0],
    ];
    for (const [key, code, windowsVirtualKeyCode, shift] of keys) {
      const event = { key, code, windowsVirtualKeyCode, modifiers: ALT | CONTROL | shift };
      await tab.page.evaluate(() => {
        addEventListener("keydown", (event) => Object.assign(window, { taken: event.defaultPrevented }), {
          once: true,
        });
      });
      await device.send("Input.dispatchKeyEvent", { type: "rawKeyDown", ...event });
      assert.equal(await tab.page.evaluate(() => window.taken), false, key);
      await device.send("Input.insertText", { text: key });
    }
    await device.send("Input.imeSetComposition", { text: "`", selectionStart: 1, selectionEnd: 1 });
    await device.send("Input.insertText", { text: "È" });
    assert.equal(await tab.code(), "x[{}]#@È");
  },
  { script: 'Object.defineProperty(navigator, "platform", { value: "Win32" })' },
);

test("output and names stay text", "#scrivi", async (tab) => {
  const markup = "<img src=x onerror=alert(1)>";
  await tab.write(
    `sia d = {"${markup}": "${markup}"}\nstampa(d, "\\u{1B}]0;x")\nscrivi_file("${markup}", "")\nerrore("${markup}")`,
  );
  await tab.press("Passo passo");
  await tab.sees(markup, tab.page.locator(".scene"));
  await tab.press("▶ Esegui");
  await tab.prints(`errore: ${markup}`);
  assert.ok((await tab.files()).includes(markup));
  await tab.open("#docente");
  await tab.write(`esercizio e "${markup}"\n    testo "${markup}"\nfine`);
  await tab.page.frameLocator("iframe").getByText(markup).first().waitFor();
  for (const frame of tab.page.frames()) assert.equal(await frame.locator("img[src=x]").count(), 0);
});
