const assert = require("node:assert/strict");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { after, test } = require("node:test");
const { setImmediate: settle } = require("node:timers/promises");
const { openEditor, Uri } = require("./editor.js");

const FOLDER = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "i miei 'compiti' ")));
after(() => fs.rmSync(FOLDER, { recursive: true }));

// Stands for gioco, and prints its folder, an answer and its arguments, one a line.
const BINARY = path.join(FOLDER, "finto gioco");
fs.writeFileSync(BINARY, `#!/bin/sh\nread answer\nprintf '%s\\n' "$PWD" "$answer" "$@"\n`, { mode: 0o755 });

const FILE = path.join(FOLDER, `l'ultimo "gioco" $HOME *.gioco`);
const RUN = ["terminal", `${FOLDER}\nAda\nesegui\n${FILE}\n\n[Programma terminato]\n`];

async function editing(name, state) {
  const editor = openEditor();
  await settle();
  const document = { languageId: "gioco", uri: new Uri(name), ...state };
  return Object.assign(editor, { binary: BINARY, document, events: [], messages: [] });
}

test("Run saves, then launches the binary in the file's folder with the path as one argument", async () => {
  const editor = await editing(FILE, { isDirty: true });
  editor.savesAs = new Uri(FILE);
  await editor.run();
  assert.deepEqual(editor.events, [["saved", FILE], RUN]);
});

test("an untitled document runs under the name it is saved as", async () => {
  const editor = await editing("Untitled-1", { isUntitled: true });
  editor.savesAs = new Uri(FILE);
  await editor.run();
  assert.deepEqual(editor.events, [["saved", "Untitled-1"], RUN]);
});

test("nothing runs when saving is cancelled", async () => {
  const editor = await editing("Untitled-1", { isUntitled: true });
  await editor.run();
  assert.deepEqual(editor.events, [["saved", "Untitled-1"]]);
  assert.deepEqual(editor.messages, ["Per eseguire il programma devi prima salvarlo."]);
});

test("a path that VS Code would expand is refused", async () => {
  const editor = await editing(path.join(FOLDER, `\${file}.gioco`));
  await editor.run();
  assert.deepEqual(editor.events, []);
  assert.match(editor.messages[0], /parentesi graffe/);
});

test("a bare name is looked up in the PATH, but not in its relative folders", async (context) => {
  const originalPath = process.env.PATH;
  context.after(() => {
    process.env.PATH = originalPath;
  });
  const editor = await editing(FILE);
  editor.binary = path.basename(BINARY);

  process.env.PATH = path.dirname(BINARY);
  await editor.run();
  assert.deepEqual(editor.events, [RUN]);

  process.env.PATH = path.relative(".", path.dirname(BINARY));
  await editor.run();
  assert.match(editor.messages[0], /^Non riesco ad avviare/);
});

test("a missing binary gives one Italian message, whose button opens the setting", async () => {
  const editor = openEditor();
  await settle();
  assert.equal(editor.messages.length, 1);
  assert.match(editor.messages[0], /^Non riesco ad avviare «gioco-assente»\. Installa gioco/);
  assert.deepEqual(editor.events, [["workbench.action.openSettings", "gioco.percorso"]]);
});

test("only a change of the setting makes the server start again", async () => {
  const editor = await editing(FILE);
  editor.binary = "ancora-assente";
  editor.announceChange("editor.fontSize");
  editor.announceChange("gioco.percorso");
  assert.equal(editor.messages.length, 1);
  assert.match(editor.messages[0], /«ancora-assente»/);
});
