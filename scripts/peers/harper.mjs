// harper.js, the WASM build of the Harper grammar checker, as a minimal language server on stdio.
import { LocalLinter } from "harper.js";
import { binary } from "harper.js/binary";
import lsp from "vscode-languageserver/node.js";
import { TextDocument } from "vscode-languageserver-textdocument";

const linter = new LocalLinter({ binary });
const connection = lsp.createConnection(process.stdin, process.stdout);
const documents = new lsp.TextDocuments(TextDocument);

connection.onInitialize(() => ({ capabilities: { textDocumentSync: lsp.TextDocumentSyncKind.Incremental } }));
documents.onDidChangeContent(async ({ document }) => {
  const { uri, version } = document;
  const diagnostics = (await linter.lint(document.getText())).map((lint) => ({
    message: lint.message(),
    range: { start: document.positionAt(lint.span().start), end: document.positionAt(lint.span().end) },
  }));
  connection.sendDiagnostics({ uri, version, diagnostics });
});
documents.listen(connection);
connection.listen();
