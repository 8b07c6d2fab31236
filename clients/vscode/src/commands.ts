import * as vscode from "vscode";

export const LANGUAGES = ["plaintext", "markdown", "latex", "tex"];
export const LEVELS = ["A1", "A2", "B1", "B2", "C1", "C2"];

export function settings(): vscode.WorkspaceConfiguration {
  return vscode.workspace.getConfiguration("wordrung");
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Registers a command whose failure reaches the user as one plain message. */
export function command<Arguments extends unknown[]>(
  name: string,
  run: (...args: Arguments) => unknown,
): vscode.Disposable {
  return vscode.commands.registerCommand(`wordrung.${name}`, async (...args: Arguments) => {
    try {
      await run(...args);
    } catch (error) {
      void vscode.window.showErrorMessage(`Wordrung: ${messageOf(error)}`);
    }
  });
}

export function proseEditor(): vscode.TextEditor {
  const editor = [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors].find(
    (candidate) => candidate && LANGUAGES.includes(candidate.document.languageId),
  );
  if (!editor) {
    throw new Error("open a plain text, Markdown or LaTeX document first");
  }
  return editor;
}

export function busy<T>(title: string, work: () => Promise<T>): Thenable<T> {
  return vscode.window.withProgress({ location: vscode.ProgressLocation.Notification, title }, work);
}
