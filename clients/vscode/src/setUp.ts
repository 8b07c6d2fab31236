/** Finding the server, and asking before installing anything. */
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import { messageOf, settings } from "./commands";
import { install, onPath, programIn, succeeds } from "./environment";

const ANSWER = "setUpAnswer";
const UV_HELP = vscode.Uri.parse("https://docs.astral.sh/uv/getting-started/installation/");

let isInstalling = false;

function wheel(context: vscode.ExtensionContext): string {
  const folder = context.asAbsolutePath("wheel");
  return path.join(folder, fs.readdirSync(folder)[0] ?? "");
}

function environment(context: vscode.ExtensionContext): string {
  return path.join(context.globalStorageUri.fsPath, "server");
}

/** Written last, so that an install that was cut short, or is of an older wheel, is done again. */
function receipt(context: vscode.ExtensionContext): string {
  return path.join(environment(context), `${path.basename(wheel(context))}.installed`);
}

export function findServer(context: vscode.ExtensionContext): string | undefined {
  const chosen = settings()
    .get<string>("serverPath")
    ?.replace(/^~(?=[\\/])/, os.homedir());
  if (chosen && !(path.isAbsolute(chosen) && fs.existsSync(chosen))) {
    throw new Error(
      `the setting wordrung.serverPath names ${chosen}, which is not the full path of a program`,
    );
  }
  const own = fs.existsSync(receipt(context)) ? programIn(environment(context), "wordrung") : undefined;
  return chosen || own || onPath("wordrung");
}

export async function offerSetUp(
  context: vscode.ExtensionContext,
  log: vscode.OutputChannel,
  insist: boolean,
): Promise<boolean> {
  let answer = context.globalState.get<string>(ANSWER);
  if (answer === undefined || (insist && answer !== "Set Up")) {
    answer = await vscode.window.showInformationMessage(
      "Wordrung needs to download its language tools once (about 150 MB). Your writing stays on this computer.",
      "Set Up",
      "Not Now",
    );
    await context.globalState.update(ANSWER, answer ?? "Not Now");
  }
  if (answer !== "Set Up" || isInstalling) {
    return false;
  }
  isInstalling = true;
  return installWheel(context, log, "").finally(() => (isInstalling = false));
}

/** Resolves to whether the server was stopped for an install, and so must be started again. */
export async function offerLlm(
  context: vscode.ExtensionContext,
  log: vscode.OutputChannel,
  stopServer: () => Promise<void>,
): Promise<boolean> {
  const program = findServer(context);
  if (!program || (await succeeds(program, ["serve", "--has-llm"]))) {
    return false;
  }
  const answer = await vscode.window.showInformationMessage(
    "The LLM selector needs torch and transformers, a download of up to 3 GB. Install them in Wordrung's own folder?",
    "Install",
  );
  if (answer) {
    await stopServer(); // Windows cannot replace the files of a running program
    await installWheel(context, log, "[llm]");
  }
  return answer !== undefined;
}

async function installWheel(
  context: vscode.ExtensionContext,
  log: vscode.OutputChannel,
  extra: string,
): Promise<boolean> {
  try {
    const options = { location: vscode.ProgressLocation.Notification, title: "Setting up Wordrung" };
    await vscode.window.withProgress(options, (progress) =>
      install(context.globalStorageUri.fsPath, environment(context), wheel(context) + extra, (text) => {
        log.append(text);
        progress.report({ message: text.trim().split("\n").pop()?.slice(0, 60) });
      }),
    );
    fs.writeFileSync(receipt(context), "");
    return true;
  } catch (error) {
    log.show(true);
    const answer = await vscode.window.showErrorMessage(
      `Wordrung could not be set up: ${messageOf(error)}. Check your connection and try again, ` +
        "or install uv yourself and restart VS Code.",
      "Try Again",
      "How to Install uv",
    );
    if (answer === "How to Install uv") {
      await vscode.env.openExternal(UV_HELP);
    }
    return answer === "Try Again" && installWheel(context, log, extra);
  }
}
