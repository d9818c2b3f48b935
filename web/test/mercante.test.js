// The Mercante table.

import assert from "node:assert/strict";
import { fileOf, gioco, pageTests, stored } from "./harness.js";

const test = pageTests();

async function begin(tab, names) {
  await tab.page.getByLabel(/^Chi gioca/).fill(names);
  await tab.press("Comincia la partita");
  await tab.page.getByLabel("Il ritmo").selectOption("Senza attese");
}

test("two people play a whole game with the buttons", "#mercante", async (tab) => {
  await begin(tab, 'Ada, <b>"Bea"</b>');
  const pressed = new Set();
  const next = tab.button(/^(Passo|La tengo|No, grazie|No, avanti|Un'altra partita)$/);
  for (let label = await next.textContent(); label !== "Un'altra partita"; label = await next.textContent()) {
    const isFirst = !pressed.has(label);
    pressed.add(label);
    if (label === "Passo" && isFirst) {
      await tab.page.getByLabel("Euro").fill("100000");
      await tab.press("Offro");
      await tab.sees("Qui non si fa credito");
      await tab.page.locator(".actions .primary").first().click();
    } else if (label === "No, avanti" && isFirst) {
      await tab.page.getByLabel("Euro").fill("1");
      await tab.press("Propongo");
    } else await next.evaluate((button) => button.click());
  }
  assert.ok(pressed.has("Passo") && pressed.has("No, avanti"));
  await tab.sees('<b>"Bea"</b>', tab.page.locator(".standings"));
  assert.equal(await tab.page.locator(".standings tr").count(), 5);
});

test(
  "a student's strategy takes a seat, and its mistakes are shown",
  "#mercante",
  async (tab) => {
    const choice = tab.page.getByLabel("Fai sedere una tua strategia");
    await choice.selectOption("vuota.gioco");
    await tab.press("Comincia la partita");
    await tab.sees("non trovo una funzione strategia");
    await choice.selectOption("rotta.gioco");
    await begin(tab, "");
    await tab.sees("rotta.gioco:2");
    await choice.selectOption("mia.gioco");
    await begin(tab, "");
    await tab.sees("La tua strategia", tab.page.locator(".standings"));
    await tab.sees("ci penso");
  },
  {
    storage: stored({
      "vuota.gioco": "stampa(1)",
      "rotta.gioco":
        "funzione strategia(io, chiamata)\n    restituisci io.sodi + 1\nfine\nstruttura S sodi fine",
      "mia.gioco": fileOf("web/src/mercante/strategia.gioco").replace(
        "    sia vale",
        '    stampa("ci penso")\n    sia vale',
      ),
    }),
  },
);

test("a name that the rules refuse is explained, and every figure has a face", "#mercante", async (tab) => {
  await tab.page.getByLabel(/^Chi gioca/).fill("Ada, Ada");
  await tab.press("Comincia la partita");
  await tab.sees("Ada", tab.page.locator(".complaint"));
  const figures = gioco(["-e", 'stampa(unisci(mazzo_mercante(40), "\\n"))']).stdout.trim().split("\n");
  const faces = fileOf("web/src/mercante/cards.ts");
  assert.deepEqual(
    figures.filter((figure) => !new RegExp(`^  "?${figure}"?: `, "m").test(faces)),
    [],
  );
});
