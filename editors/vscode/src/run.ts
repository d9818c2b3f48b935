import * as vscode from "vscode";
import { findBinaryOrReport } from "./binary";
import { runInTerminal } from "./terminal";

/** The play button passes its own editor's document, which need not be the active one. */
export async function runProgram(clicked?: vscode.Uri): Promise<void> {
  const document =
    clicked instanceof vscode.Uri
      ? await vscode.workspace.openTextDocument(clicked)
      : vscode.window.activeTextEditor?.document;
  if (document?.languageId !== "gioco") {
    void vscode.window.showInformationMessage("Apri prima il programma .gioco che vuoi eseguire.");
    return;
  }
  const binary = findBinaryOrReport();
  if (binary === undefined) {
    return;
  }
  const saved = await save(document);
  if (saved === undefined) {
    void vscode.window.showInformationMessage("Per eseguire il programma devi prima salvarlo.");
    return;
  }
  // VS Code expands these as variables in a terminal's options, and has no way to escape them.
  if (/\$\{.*\}/.test(saved.fsPath)) {
    void vscode.window.showErrorMessage(
      "Per eseguire il programma, togli le parentesi graffe dal nome del file o della sua cartella.",
    );
    return;
  }
  runInTerminal(binary, saved.fsPath);
}

async function save(document: vscode.TextDocument): Promise<vscode.Uri | undefined> {
  if (document.isUntitled || document.isDirty) {
    return vscode.workspace.save(document.uri);
  }
  return document.uri;
}
