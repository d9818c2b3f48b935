import * as vscode from "vscode";
import { BINARY_SETTING } from "./binary";
import { runProgram } from "./run";
import { LanguageServer } from "./server";

let server: LanguageServer | undefined;

export function activate(context: vscode.ExtensionContext): void {
  server = new LanguageServer();
  context.subscriptions.push(
    vscode.commands.registerCommand("gioco.esegui", runProgram),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration(BINARY_SETTING)) {
        void server?.restart();
      }
    }),
  );
  // Not awaited: running a program does not need the server.
  void server.restart();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
