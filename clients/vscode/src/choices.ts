/** The commands that change settings, and the question that is asked once. */
import * as vscode from "vscode";
import { command, LEVELS, proseEditor, settings } from "./commands";
import { Server } from "./server";

const ASKED = "askedForTarget";
const NAMES = ["beginner", "elementary", "intermediate", "upper intermediate", "advanced", "proficient"];
const MENU = {
  setTarget: "$(milestone) Set the target level",
  switchMode: "$(arrow-swap) Switch between writing and reading",
  showReport: "$(graph) Show the report",
  colourAll: "$(symbol-color) Colour every word, or only some",
  toggleLabels: "$(tag) Show or hide level labels",
  setPrompt: "$(question) Give the task's prompt",
  adapt: "$(organization) Adapt this text for a class",
  toggleHelp: "$(eye-closed) Hide or show all help",
};

export function registerChoices(server: Server, context: vscode.ExtensionContext): vscode.Disposable[] {
  const activeUri = () => vscode.window.activeTextEditor?.document.uri.toString() ?? "";
  const current = () => server.statuses.get(activeUri());
  const store = (name: string, value: unknown) =>
    settings().update(name, value, vscode.ConfigurationTarget.Global);
  const forThisText = (values: object) =>
    server.run("configure", proseEditor().document.uri.toString(), values);

  /** A wordrung.toml or a workspace setting may outrank the user's own, so this text is told too. */
  async function choose(name: "target" | "mode", value: string | undefined): Promise<void> {
    if (value) {
      const status = current();
      const isOutranked = status && status[name] !== settings().inspect(name)?.globalValue;
      await store(name, value);
      if (isOutranked) {
        await server.run("configure", status.uri, { [name]: value });
      }
    }
  }

  async function askOnce(): Promise<void> {
    if (!context.globalState.get(ASKED) && settings().inspect("target")?.globalValue === undefined) {
      await context.globalState.update(ASKED, true);
      const question = "Wordrung: which level of English are you working towards?";
      const level = await vscode.window.showInformationMessage(question, ...LEVELS.slice(1));
      if (level) {
        await store("target", level);
      }
    }
  }

  return [
    server.onChange((status) => status && askOnce()),
    command("menu", async () => {
      const items = Object.entries(MENU).map(([name, label]) => ({ name, label }));
      const picked = await vscode.window.showQuickPick(items, { title: "Wordrung" });
      if (picked) {
        await vscode.commands.executeCommand(`wordrung.${picked.name}`);
      }
    }),
    command("setTarget", async () =>
      choose("target", await pickLevel("Which level are you working towards?")),
    ),
    command("switchMode", () =>
      choose("mode", (current()?.mode ?? settings().get("mode")) === "reading" ? "writing" : "reading"),
    ),
    command("colourAll", () => store("colours", settings().get("colours") === "all" ? "target" : "all")),
    command("toggleLabels", () => store("labels", !settings().get("labels"))),
    command("toggleHelp", () => store("hidden", !settings().get("hidden"))),
    command("toggleLlm", () => store("selector", settings().get("selector") === "llm" ? "encoder" : "llm")),
    command("setPrompt", async () => {
      const prompt = await vscode.window.showInputBox({
        prompt: "Paste the task. Words copied from it earn no credit.",
      });
      if (prompt !== undefined) {
        await forThisText({ prompt });
      }
    }),
    command("adapt", async () => {
      const target = await pickLevel("What is the level of your class?");
      if (target) {
        await forThisText({ mode: "reading", target });
      }
    }),
  ];
}

async function pickLevel(title: string): Promise<string | undefined> {
  const items = LEVELS.map((label, at) => ({ label, description: NAMES[at] }));
  return (await vscode.window.showQuickPick(items, { title }))?.label;
}
