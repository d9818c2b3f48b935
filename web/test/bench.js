// Times the page in Chromium against the release build of the command: the best of three of each.

import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { built, fileOf, gioco, launch, root, Tab } from "./harness.js";

const ROUNDS = 3;

async function best(measure) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) times.push(await measure());
  return Math.round(Math.min(...times));
}

const browser = await launch();
const newTab = async () => new Tab(await browser.newPage(), pathToFileURL(built).href);

const loads = [];
for (let round = 0; round < ROUNDS; round++) {
  const { page, address } = await newTab();
  await page.goto(`${address}#scrivi`);
  loads.push(
    Math.round(
      await (
        await page.waitForFunction(() => document.querySelector(".cm-line") && performance.now())
      ).jsonValue(),
    ),
  );
  await page.close();
}
console.log(
  `Ready to type after ${loads.join(", ")} ms\n\n| Program | Command, ms | Page, ms | Ratio |\n|---|---|---|---|`,
);

const tab = await (await newTab()).open("#scrivi");
for (const folder of ["benches/classic", "benches/student"]) {
  for (const name of fs.readdirSync(path.join(root, folder)).filter((name) => /^\w+\.gioco$/.test(name))) {
    const [file, maker] = [name, name.replace(".", ".input.")].map((name) => path.join(root, folder, name));
    const input = fs.existsSync(maker) ? gioco([maker, "--seme", "1"]).stdout : "";
    const native = await best(() => {
      const started = performance.now();
      gioco([file], { input });
      return performance.now() - started;
    });
    await tab.write(fileOf(`${folder}/${name}`));
    await tab.press(/^Opzioni/);
    await tab.page.evaluate((input) => {
      document.querySelector("dialog textarea").value = input;
      document.querySelector("dialog").close();
    }, input);
    // The editor looks for problems a moment after the last change.
    await tab.page.waitForTimeout(1500);
    const page = await best(() => tab.page.evaluate(timeOneRun));
    await tab.prints("Il programma è finito.");
    console.log(`| ${name} | ${native} | ${page} | ${(page / native).toFixed(1)} |`);
  }
}
await browser.close();

function timeOneRun() {
  const [run, stop] = document.querySelectorAll(".toolbar button");
  const started = performance.now();
  run.click();
  return new Promise((resolve) => {
    new MutationObserver(() => stop.disabled && resolve(performance.now() - started)).observe(stop, {
      attributes: true,
    });
  });
}
