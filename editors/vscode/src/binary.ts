import * as fs from "node:fs";
import * as path from "node:path";
import * as vscode from "vscode";

export const BINARY_SETTING = "gioco.percorso";

/** The absolute path of the configured binary. Tells the user when there is none. */
export function findBinaryOrReport(): string | undefined {
  const configured = vscode.workspace.getConfiguration().get<string>(BINARY_SETTING)?.trim() || "gioco";
  const binary = candidatePaths(configured).find(isExecutableFile);
  if (binary === undefined) {
    void reportBinaryProblem(
      `Non riesco ad avviare «${configured}». Installa gioco e riapri VS Code; ` +
        `se è già installato, scrivi il suo percorso completo nell'impostazione ${BINARY_SETTING}.`,
    );
  }
  return binary;
}

export async function reportBinaryProblem(message: string): Promise<void> {
  const openSetting = "Apri l'impostazione";
  const choice = await vscode.window.showErrorMessage(message, openSetting);
  if (choice === openSetting) {
    await vscode.commands.executeCommand("workbench.action.openSettings", BINARY_SETTING);
  }
}

// Left to itself, Windows looks in the working folder first, which would let a workspace choose the program.
function candidatePaths(configured: string): string[] {
  const lacksExtension = process.platform === "win32" && path.extname(configured) === "";
  const name = lacksExtension ? `${configured}.exe` : configured;
  if (path.isAbsolute(name)) {
    return [name];
  }
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  return folders.filter((folder) => path.isAbsolute(folder)).map((folder) => path.join(folder, name));
}

function isExecutableFile(candidate: string): boolean {
  try {
    fs.accessSync(candidate, fs.constants.X_OK);
    return fs.statSync(candidate).isFile();
  } catch {
    return false;
  }
}
