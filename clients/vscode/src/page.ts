/** A panel that shows one of the server's HTML reports, and keeps its place when that changes. */
import * as os from "node:os";
import * as vscode from "vscode";

type Message = { kind: "ready" } | { kind: "save" } | { kind: "jump"; start: number; end: number };

export class Page {
  isOpen = true;
  private readonly panel: vscode.WebviewPanel;
  private content: { html: string } | { text: string } = { text: "Reading…" };
  private jump?: (start: number, end: number) => unknown;

  constructor(context: vscode.ExtensionContext, title: string, viewColumn: vscode.ViewColumn) {
    const media = vscode.Uri.joinPath(context.extensionUri, "media");
    const options = { enableScripts: true, localResourceRoots: [media] };
    this.panel = vscode.window.createWebviewPanel(
      "wordrung.report",
      title,
      { viewColumn, preserveFocus: true },
      options,
    );
    this.panel.onDidDispose(() => (this.isOpen = false));
    const { webview } = this.panel;
    webview.onDidReceiveMessage((message: Message) => this.receive(message));
    webview.html = `<!doctype html>
      <meta http-equiv="Content-Security-Policy"
        content="default-src 'none'; style-src 'unsafe-inline'; script-src ${webview.cspSource}">
      <style id="report-style"></style>
      <body><script src="${webview.asWebviewUri(vscode.Uri.joinPath(media, "page.js")).toString()}"></script>
      <script src="${webview.asWebviewUri(vscode.Uri.joinPath(media, "report.js")).toString()}"></script>`;
  }

  onJump(listener: (start: number, end: number) => unknown): void {
    this.jump = listener;
  }

  show(html: string): void {
    this.content = { html };
    this.send();
  }

  say(text: string): void {
    this.content = { text };
    this.send();
  }

  close(): void {
    this.panel.dispose();
  }

  private send(): void {
    if (this.isOpen) {
      void this.panel.webview.postMessage(this.content);
    }
  }

  private async receive(message: Message): Promise<void> {
    if (message.kind === "ready") {
      this.send();
    } else if (message.kind === "jump") {
      await this.jump?.(message.start, message.end);
    } else if ("html" in this.content) {
      const page = Buffer.from(this.content.html);
      const defaultUri = vscode.Uri.joinPath(vscode.Uri.file(os.homedir()), "report.html");
      const target = await vscode.window.showSaveDialog({ defaultUri, filters: { "Web page": ["html"] } });
      if (target) {
        await vscode.workspace.fs.writeFile(target, page);
      }
    }
  }
}
