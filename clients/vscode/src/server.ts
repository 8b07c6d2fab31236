import * as os from "node:os";
import * as vscode from "vscode";
import { LanguageClient, State } from "vscode-languageclient/node";
import { command, LANGUAGES, messageOf, settings } from "./commands";
import { findServer, offerLlm, offerSetUp } from "./setUp";

/** The server's `wordrung/status` notification. */
export interface Status {
  uri: string;
  mode: "writing" | "reading";
  target: string;
  hidden: boolean;
  busy: boolean;
  selector: string | null;
  /** How many words the LLM has been asked about, if it is on. */
  asked: number | null;
  notices: string[];
  coverage?: number;
  estimate?: string;
}

/** The language server: finding it, running it, and what it last said of each document. */
export class Server {
  client: LanguageClient | undefined;
  readonly statuses = new Map<string, Status>();
  private readonly changed = new vscode.EventEmitter<Status | undefined>();
  readonly onChange = this.changed.event;
  private readonly commandRun = new vscode.EventEmitter<string>();
  readonly onCommand = this.commandRun.event;
  private readonly log = vscode.window.createOutputChannel("Wordrung");
  private starting = Promise.resolve();

  constructor(private readonly context: vscode.ExtensionContext) {}

  register(): vscode.Disposable[] {
    return [
      this.log,
      command("setUp", () => this.start({ insist: true })),
      vscode.workspace.onDidCloseTextDocument((closed) => this.statuses.delete(closed.uri.toString())),
      vscode.workspace.onDidChangeConfiguration(async (event) => {
        const wantsLlm =
          event.affectsConfiguration("wordrung.selector") && settings().get("selector") === "llm";
        if (
          event.affectsConfiguration("wordrung.serverPath") ||
          (wantsLlm && (await offerLlm(this.context, this.log, () => this.stop())))
        ) {
          await this.start();
        }
      }),
    ];
  }

  /** `insist` asks about setting up even if the user has declined before. */
  start({ insist = false } = {}): Promise<void> {
    this.starting = this.starting
      .then(() => this.launch(insist))
      .catch((error) => void vscode.window.showErrorMessage(`Wordrung could not start: ${messageOf(error)}`));
    return this.starting;
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    await client?.dispose().catch(() => undefined); // it may have died already
  }

  async run<T>(name: string, ...args: unknown[]): Promise<T> {
    await this.starting;
    if (!this.client?.isRunning()) {
      throw new Error("the server is not running: use “Wordrung: Set Up or Restart the Server”");
    }
    const params = { command: `wordrung.${name}`, arguments: args };
    const result = await this.client.sendRequest<T>("workspace/executeCommand", params);
    this.commandRun.fire(params.command);
    return result;
  }

  private async launch(insist: boolean): Promise<void> {
    await this.stop();
    const program = findServer(this.context);
    if (!program) {
      // Not awaited: a question that is never answered must not block a later attempt.
      void offerSetUp(this.context, this.log, insist).then((isSetUp) => (isSetUp ? this.start() : undefined));
      return;
    }
    // Started outside the workspace, so that no file in a pupil's folder can be taken for code.
    const serverOptions = { command: program, args: ["serve"], options: { cwd: os.homedir() } };
    // The client's own error handler restarts a server that crashes, up to five times in a row.
    const client = new LanguageClient("wordrung", "Wordrung", serverOptions, {
      documentSelector: ["file", "untitled"].flatMap((scheme) =>
        LANGUAGES.map((language) => ({ scheme, language })),
      ),
      initializationOptions: () => ({ ...(JSON.parse(JSON.stringify(settings())) as object), status: true }),
      synchronize: { configurationSection: "wordrung" },
      outputChannel: this.log,
      middleware: {
        // Themes have no colours for these tokens, so colours.ts paints them instead.
        provideDocumentSemanticTokens: () => null,
        provideDocumentRangeSemanticTokens: () => null,
        executeCommand: (name, args) =>
          this.run(name.replace("wordrung.", ""), ...(args as unknown[])).catch(
            (error) => void vscode.window.showErrorMessage(`Wordrung: ${messageOf(error)}`),
          ),
      },
    });
    client.onNotification("wordrung/status", (status: Status) => {
      this.statuses.set(status.uri, status);
      this.changed.fire(status);
    });
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Stopped) {
        this.statuses.clear();
      }
      this.changed.fire(undefined);
    });
    this.client = client;
    await client.start();
  }
}
