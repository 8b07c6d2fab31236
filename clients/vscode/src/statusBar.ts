import * as vscode from "vscode";
import { LANGUAGES } from "./commands";
import { Server, Status } from "./server";

export function registerStatusBar(server: Server): vscode.Disposable[] {
  const item = vscode.window.createStatusBarItem("wordrung", vscode.StatusBarAlignment.Right, 200);
  item.name = "Wordrung";

  function update(): void {
    const document = vscode.window.activeTextEditor?.document;
    if (!document || !LANGUAGES.includes(document.languageId)) {
      return item.hide();
    }
    const status = server.statuses.get(document.uri.toString());
    const isOff = !server.client?.needsStop();
    item.text = isOff
      ? "$(circle-slash) Wordrung: off"
      : status
        ? summary(status)
        : "$(loading~spin) Wordrung";
    item.tooltip = isOff ? "Set up or restart Wordrung" : details(status).join("\n");
    item.command = isOff ? "wordrung.setUp" : "wordrung.menu";
    item.show();
  }

  update();
  return [item, server.onChange(update), vscode.window.onDidChangeActiveTextEditor(update)];
}

function summary(status: Status): string {
  if (status.hidden) {
    return "$(eye-closed) Wordrung: help hidden";
  }
  const icon = status.busy ? "loading~spin" : status.notices.length ? "warning" : "mortar-board";
  const parts = [`$(${icon}) ${status.mode === "reading" ? "Reading at" : "Writing for"} ${status.target}`];
  if (status.mode === "reading" && status.coverage !== undefined) {
    parts.push(`${Math.floor(status.coverage * 100)}% known`);
  }
  return [...parts, ...(status.estimate ? [status.estimate] : [])].join(" · ");
}

function details(status: Status | undefined): string[] {
  const llm = status?.selector === "llm" ? [`Words put to the LLM: ${status.asked}`] : [];
  return [...(status?.notices ?? []), ...llm, "Change target or mode"];
}
