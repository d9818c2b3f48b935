import * as path from "node:path";
import * as vscode from "vscode";

const END_NOTICE = "[Programma terminato]";

// A terminal closes with its process, so a fixed script outlives the program, even after Ctrl+C.
// Paths reach the script through the environment, and are never part of its text.
const POSIX_SCRIPT = [
  "trap : INT",
  '"$GIOCO_BINARY" esegui "$GIOCO_FILE"',
  `printf '\\n%s\\n' '${END_NOTICE}'`,
  "trap '' INT",
  "while read -r ignored; do :; done",
].join("; ");
const WINDOWS_SCRIPT =
  "try { & $env:GIOCO_BINARY esegui $env:GIOCO_FILE } " +
  `finally { Write-Host; Write-Host '${END_NOTICE}'; while ($true) { $null = [Console]::ReadKey($true) } }`;

let lastRun: vscode.Terminal | undefined;

/** Not a task: with no folder open, VS Code 1.114 fails a task that has a working folder of its own. */
export function runInTerminal(binary: string, file: string): void {
  lastRun?.dispose();
  lastRun = vscode.window.createTerminal({
    ...scriptRunner(),
    name: `gioco: ${path.basename(file)}`,
    cwd: path.dirname(file),
    env: { GIOCO_BINARY: binary, GIOCO_FILE: file },
    // Reopening the window must not run the program again.
    isTransient: true,
    // Other extensions type into terminals that start visible, and `leggi` would take that as an answer.
    hideFromUser: true,
  });
  lastRun.show();
}

function scriptRunner(): { shellPath: string; shellArgs: string[] } {
  if (process.platform === "win32") {
    const windows = process.env.SystemRoot ?? "C:\\Windows";
    return {
      shellPath: path.join(windows, "System32", "WindowsPowerShell", "v1.0", "powershell.exe"),
      shellArgs: ["-NoProfile", "-Command", WINDOWS_SCRIPT],
    };
  }
  return { shellPath: "/bin/sh", shellArgs: ["-c", POSIX_SCRIPT] };
}
