/** Looking words up, and the learner's own list. */
import * as os from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import { command, proseEditor } from "./commands";
import { Server } from "./server";

interface SavedWord {
  sense: string;
  headword: string;
  pos: string;
  level: string;
  definition: string;
  sentences: string[];
}

const DICTIONARY = "wordrung-dictionary";

export function registerWords(server: Server): vscode.Disposable[] {
  const changed = new vscode.EventEmitter<void>();
  const list: vscode.TreeDataProvider<SavedWord | string> = {
    onDidChangeTreeData: changed.event,
    getChildren: async (parent) =>
      typeof parent === "object"
        ? parent.sentences
        : parent
          ? []
          : (await server.run<SavedWord[]>("savedWords")).reverse(),
    getTreeItem: (item) =>
      typeof item === "string" ? { label: `“${item}”`, tooltip: item } : wordItem(item),
  };

  return [
    vscode.window.registerTreeDataProvider("wordrung.myWords", list),
    vscode.workspace.registerTextDocumentContentProvider(DICTIONARY, {
      provideTextDocumentContent: (uri) => server.run<string>("lookUp", uri.query),
    }),
    server.onCommand((name) => ["wordrung.saveWord", "wordrung.forgetWord"].includes(name) && changed.fire()),
    command("lookUpWord", async (given?: unknown) => {
      const word = typeof given === "string" ? given : await askForWord();
      if (word) {
        await server.run("lookUp", word); // fails here, with a message, if there is no such word
        const uri = vscode.Uri.from({
          scheme: DICTIONARY,
          path: `/${word.replace(/[^\p{L} '-]/gu, "")}.md`,
          query: word,
        });
        await vscode.commands.executeCommand("markdown.showPreviewToSide", uri);
      }
    }),
    command("saveThisWord", () => {
      const { document, selection } = proseEditor();
      return server.run("saveWord", document.uri.toString(), selection.start.line, selection.start.character);
    }),
    command("removeSavedWord", (word: SavedWord) => server.run("forgetWord", word.sense)),
    command("exportMyWords", async () => {
      const formats = [
        { label: "For a spreadsheet", suffix: "csv" },
        { label: "For Anki", description: "open it there with File > Import", suffix: "txt" },
      ];
      const format = await vscode.window.showQuickPick(formats, { title: "Export my words" });
      const defaultUri = vscode.Uri.file(path.join(os.homedir(), `my words.${format?.suffix}`));
      const target = format && (await vscode.window.showSaveDialog({ defaultUri }));
      if (target) {
        await server.run("exportWords", target.fsPath);
      }
    }),
  ];
}

function askForWord(): Thenable<string | undefined> {
  const editor = vscode.window.activeTextEditor;
  const range = editor?.selection.isEmpty
    ? editor.document.getWordRangeAtPosition(editor.selection.start)
    : editor?.selection;
  return vscode.window.showInputBox({
    prompt: "A word or phrase to look up",
    value: range && editor?.document.getText(range),
  });
}

function wordItem(word: SavedWord): vscode.TreeItem {
  return {
    label: word.headword,
    description: `${word.level} · ${word.definition}`,
    tooltip: `${word.headword} (${word.pos}, ${word.level}): ${word.definition}`,
    iconPath: new vscode.ThemeIcon("circle-filled", new vscode.ThemeColor(`wordrung.level${word.level}`)),
    collapsibleState: vscode.TreeItemCollapsibleState.Collapsed,
    contextValue: "savedWord",
  };
}
