import * as vscode from "vscode";
import { CloseAction, ErrorAction, LanguageClient } from "vscode-languageclient/node";
import { BINARY_SETTING, findBinaryOrReport, reportBinaryProblem } from "./binary";

const MAX_RESTARTS = 4;

/** The library's pop-ups are in English, so its errors go only to the log. */
class QuietClient extends LanguageClient {
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}

export class LanguageServer {
  private readonly log = vscode.window.createOutputChannel("gioco", { log: true });
  private client: LanguageClient | undefined;

  async restart(): Promise<void> {
    // Not awaited: a server that hangs must not hold up the one that replaces it.
    void this.stop();
    const binary = findBinaryOrReport();
    if (binary === undefined) {
      return;
    }
    const client = this.createClient(binary);
    this.client = client;
    try {
      await client.start();
    } catch {
      this.giveUp(client, binary);
    }
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    // Disposing throws unless the server is up and answers; the library ends the process either way.
    await client?.dispose().catch((error) => this.log.debug(String(error)));
  }

  private createClient(binary: string): LanguageClient {
    let restarts = 0;
    const client: LanguageClient = new QuietClient(
      "gioco",
      { command: binary, args: ["lsp"] },
      {
        documentSelector: [
          { language: "gioco", scheme: "file" },
          { language: "gioco", scheme: "untitled" },
        ],
        outputChannel: this.log,
        // Without a handler, the library shows the failure itself.
        initializationFailedHandler: () => false,
        errorHandler: {
          error: () => ({ action: ErrorAction.Continue, handled: true }),
          closed: () => {
            const hasStarted = client.initializeResult !== undefined;
            if (client === this.client && hasStarted && restarts < MAX_RESTARTS) {
              restarts += 1;
              return { action: CloseAction.Restart, handled: true };
            }
            this.giveUp(client, binary);
            return { action: CloseAction.DoNotRestart, handled: true };
          },
        },
      },
    );
    return client;
  }

  private giveUp(client: LanguageClient, binary: string): void {
    // One failure can arrive by two routes, or after the setting has changed.
    if (client !== this.client) {
      return;
    }
    void this.stop();
    void reportBinaryProblem(
      `«${binary}» non risponde, quindi non posso segnalarti gli errori mentre scrivi. ` +
        `Aggiorna gioco e riapri VS Code, oppure correggi il percorso nell'impostazione ${BINARY_SETTING}.`,
    );
  }
}
