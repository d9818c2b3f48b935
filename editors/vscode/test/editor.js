const { execFileSync } = require("node:child_process");
const Module = require("node:module");

const BUNDLE = require.resolve("../dist/extension.js");

class Uri {
  constructor(fsPath) {
    this.fsPath = fsPath;
  }
}

function launch({ shellPath, shellArgs, cwd, env }) {
  return ["terminal", execFileSync(shellPath, shellArgs, { cwd, env, input: "Ada\n", encoding: "utf8" })];
}

function loadBundle(vscode) {
  // The language client subclasses many of the editor's classes as it loads.
  const withEmptyClasses = new Proxy(vscode, { get: (known, name) => known[name] ?? class {} });
  const load = Module._load;
  Module._load = (name, ...rest) => (name === "vscode" ? withEmptyClasses : load(name, ...rest));
  try {
    delete require.cache[BUNDLE];
    return require(BUNDLE);
  } finally {
    Module._load = load;
  }
}

/** Activates the bundle in a mock editor. The binary is missing at first, so no server starts. */
function openEditor() {
  const commands = new Map();
  const editor = {
    binary: "gioco-assente",
    document: undefined,
    savesAs: undefined,
    events: [],
    messages: [],
  };

  async function showMessage(text, button) {
    editor.messages.push(text);
    return button;
  }

  const vscode = {
    Uri,
    commands: {
      registerCommand: (name, handler) => commands.set(name, handler),
      executeCommand: async (...command) => editor.events.push(command),
    },
    window: {
      get activeTextEditor() {
        return { document: editor.document };
      },
      createTerminal: (options) => ({ show: () => editor.events.push(launch(options)), dispose() {} }),
      createOutputChannel: () => ({}),
      showErrorMessage: showMessage,
      showInformationMessage: showMessage,
    },
    workspace: {
      getConfiguration: () => ({ get: (name) => (name === "gioco.percorso" ? editor.binary : undefined) }),
      onDidChangeConfiguration: (listener) => {
        editor.announceChange = (changed) => listener({ affectsConfiguration: (name) => name === changed });
      },
      save: async (uri) => {
        await new Promise(setImmediate);
        editor.events.push(["saved", uri.fsPath]);
        return editor.savesAs;
      },
    },
  };
  loadBundle(vscode).activate({ subscriptions: [] });
  editor.run = commands.get("gioco.esegui");
  return editor;
}

module.exports = { openEditor, Uri };
