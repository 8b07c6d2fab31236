/** The live report on a document, and the report on a class. */
import * as path from "node:path";
import * as vscode from "vscode";
import { busy, command, messageOf, proseEditor } from "./commands";
import { Page } from "./page";
import { Server } from "./server";

interface ClassReport {
  html: string;
  shared: string[];
}

export function registerReports(server: Server, context: vscode.ExtensionContext): vscode.Disposable[] {
  let live: { page: Page; document: vscode.TextDocument; earlier: string | null } | undefined;

  async function refresh(): Promise<void> {
    if (live?.page.isOpen) {
      const { page, document, earlier } = live;
      await server.run<string>("report", document.uri.toString(), earlier).then(
        (html) => page.show(html),
        (error) => page.say(messageOf(error)),
      );
    }
  }

  async function reveal(document: vscode.TextDocument, start: number, end: number): Promise<void> {
    // The page counts code points, and VS Code UTF-16 units.
    const characters = [...document.getText()];
    const position = (offset: number) => document.positionAt(characters.slice(0, offset).join("").length);
    const viewColumn = vscode.window.visibleTextEditors.find(
      (editor) => editor.document === document,
    )?.viewColumn;
    const selection = new vscode.Range(position(start), position(end));
    await vscode.window.showTextDocument(document, {
      selection,
      viewColumn: viewColumn ?? vscode.ViewColumn.One,
    });
  }

  function showLive(document: vscode.TextDocument, earlier: string | null): Promise<void> {
    live?.page.close();
    const page = new Page(context, `Report: ${path.basename(document.fileName)}`, vscode.ViewColumn.Beside);
    page.onJump((start, end) => reveal(document, start, end));
    live = { page, document, earlier };
    return refresh();
  }

  async function checkClass(given?: vscode.Uri): Promise<void> {
    const folder =
      given ?? (await vscode.window.showOpenDialog({ canSelectFolders: true, canSelectFiles: false }))?.[0];
    if (!folder) {
      return;
    }
    const page = new Page(context, `Class: ${path.basename(folder.fsPath)}`, vscode.ViewColumn.Active);
    const read = async (sharedAsPrompt: boolean) => {
      const report = await busy("Reading the essays", () =>
        server.run<ClassReport>("classReport", folder.fsPath, sharedAsPrompt),
      );
      page.show(report.html);
      return report;
    };
    const { shared } = await read(false);
    const question = `Most essays use ${shared.join(", ")}. Are these from the prompt, so that they earn no credit?`;
    if (shared.length && (await vscode.window.showInformationMessage(question, "Treat as the Prompt's"))) {
      await read(true);
    }
  }

  return [
    server.onChange(
      (status) => status && !status.busy && status.uri === live?.document.uri.toString() && refresh(),
    ),
    command("showReport", () => showLive(proseEditor().document, null)),
    command("compareDrafts", async () => {
      const { document } = proseEditor();
      const [earlier] = (await vscode.window.showOpenDialog({ title: "Choose the earlier draft" })) ?? [];
      if (earlier) {
        await showLive(document, earlier.fsPath);
      }
    }),
    command("checkClass", checkClass),
  ];
}
