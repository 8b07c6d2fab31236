import * as vscode from "vscode";
import { command, settings } from "./commands";
import { Server } from "./server";

export function registerImport(server: Server): vscode.Disposable[] {
  return [
    command("importWordList", async () => {
      const filters = { "Word lists": ["xlsx", "csv", "tsv", "txt", "json"] };
      const [file] =
        (await vscode.window.showOpenDialog({ title: "Import the EVP or a word list", filters })) ?? [];
      const name =
        file && (await vscode.window.showInputBox({ prompt: "A name for this lexicon", value: "evp" }));
      if (file && name) {
        const summary = await server.run<string[]>("importLexicon", file.fsPath, name);
        await settings().update("lexicon", name, vscode.ConfigurationTarget.Global);
        const details = summary.length > 1 ? ["Show Details"] : [];
        if (
          await vscode.window.showInformationMessage(`Wordrung: ${summary[0]} It is now in use.`, ...details)
        ) {
          const document = await vscode.workspace.openTextDocument({
            content: summary.join("\n"),
            language: "log",
          });
          await vscode.window.showTextDocument(document);
        }
      }
    }),
  ];
}
