import * as vscode from "vscode";
import { registerChoices } from "./choices";
import { registerColours } from "./colours";
import { registerImport } from "./lexicons";
import { registerReports } from "./reports";
import { Server } from "./server";
import { registerStatusBar } from "./statusBar";
import { registerWords } from "./words";

let server: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  server = new Server(context);
  for (const register of [
    registerChoices,
    registerColours,
    registerImport,
    registerReports,
    registerStatusBar,
    registerWords,
  ]) {
    context.subscriptions.push(...register(server, context));
  }
  context.subscriptions.push(...server.register());
  void server.start();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
