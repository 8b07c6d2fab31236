/** Paints the server's semantic tokens in colours that every theme gets by default. */
import * as vscode from "vscode";
import { SemanticTokensRangeRequest } from "vscode-languageclient/node";
import { LANGUAGES, LEVELS } from "./commands";
import { Server } from "./server";

/** A second signal, so that colour is never the only one. */
const UNDERLINES: Record<string, string> = { B2: "solid", C1: "dashed", C2: "double" };
const MARGIN = 40; // lines painted beyond what is visible

export function registerColours(server: Server): vscode.Disposable[] {
  const styles = LEVELS.map((level) =>
    vscode.window.createTextEditorDecorationType({
      color: new vscode.ThemeColor(`wordrung.level${level}`),
      textDecoration: UNDERLINES[level] && `underline ${UNDERLINES[level]} 1px; text-underline-offset: 2px`,
      rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
    }),
  );

  async function paint(editor: vscode.TextEditor): Promise<void> {
    const { document, visibleRanges } = editor;
    if (!LANGUAGES.includes(document.languageId)) {
      return styles.forEach((style) => editor.setDecorations(style, []));
    }
    const version = document.version;
    const range = {
      start: { line: Math.max((visibleRanges[0]?.start.line ?? 0) - MARGIN, 0), character: 0 },
      end: { line: (visibleRanges.at(-1)?.end.line ?? 0) + MARGIN, character: 0 },
    };
    const params = { textDocument: { uri: document.uri.toString() }, range };
    const client = server.client?.isRunning() ? server.client : undefined;
    const tokens = await client?.sendRequest(SemanticTokensRangeRequest.type, params).catch(() => null);
    if (document.version === version) {
      const ranges = rangesByLevel(tokens?.data ?? []);
      styles.forEach((style, level) => editor.setDecorations(style, ranges[level] ?? []));
    }
  }

  function paintVisible(uri?: string): void {
    const editors = vscode.window.visibleTextEditors;
    editors
      .filter((editor) => !uri || editor.document.uri.toString() === uri)
      .forEach((editor) => void paint(editor));
  }

  return [
    ...styles,
    server.onChange((status) => paintVisible(status?.uri)),
    // After the language client's own listener, so that the edit reaches the server first.
    vscode.workspace.onDidChangeTextDocument(({ document }) =>
      setTimeout(() => paintVisible(document.uri.toString())),
    ),
    vscode.window.onDidChangeVisibleTextEditors(() => paintVisible()),
    vscode.window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => paint(textEditor)),
  ];
}

function rangesByLevel(data: number[]): vscode.Range[][] {
  const ranges = LEVELS.map((): vscode.Range[] => []);
  let [line, column] = [0, 0];
  for (let at = 0; at < data.length; at += 5) {
    const [down = 0, across = 0, length = 0, level = 0] = data.slice(at, at + 4);
    line += down;
    column = down ? across : column + across;
    ranges[level]?.push(new vscode.Range(line, column, line, column + length));
  }
  return ranges;
}
