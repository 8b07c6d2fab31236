/** Real VS Code (code-server) with the packaged extension, driven through Chromium. */
import { ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { Browser, chromium, FrameLocator, Locator, Page } from "playwright-core";
import { onPath } from "../src/environment";

export const ROOT = path.resolve(__dirname, "../../..");
export const SERVER = process.env.WORDRUNG_SERVER ?? path.join(ROOT, ".venv/bin/wordrung");
const SCREENSHOTS = path.resolve(__dirname, "../screenshots");
const PATIENCE = Number(process.env.WORDRUNG_PATIENCE ?? 90); // seconds
const QUIET = {
  "workbench.startupEditor": "none",
  "workbench.colorTheme": "Light Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "telemetry.telemetryLevel": "off",
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "workbench.editor.empty.hint": "hidden",
  "editor.quickSuggestions": { other: "off", comments: "off", strings: "off" },
  "editor.occurrencesHighlight": "off",
  "editor.fontSize": 15,
  "security.workspace.trust.startupPrompt": "never",
  "security.workspace.trust.banner": "never",
};

export function launchBrowser(): Promise<Browser> {
  const args = [
    "--disable-background-networking",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ];
  return chromium.launch({ executablePath: onPath("chromium"), args });
}

export function screenshot(page: Page, name: string, fullPage = false): Promise<Buffer> {
  return page.screenshot({ path: path.join(SCREENSHOTS, `${name}.png`), fullPage });
}

export async function eventually<T>(
  look: () => Promise<T>,
  isWanted: (seen: T) => boolean,
  seconds = PATIENCE,
): Promise<T> {
  for (const deadline = Date.now() + seconds * 1000; ; await new Promise((wake) => setTimeout(wake, 150))) {
    const seen = await look();
    if (isWanted(seen)) {
      return seen;
    }
    if (Date.now() > deadline) {
      throw new Error(`still seeing ${JSON.stringify(seen)} at ${isWanted.toString()}`);
    }
  }
}

/** A folder for the user's data, whose cache starts with what the user's real one holds. */
export function newHome(): string {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), "wordrung-"));
  const warm = path.join(os.tmpdir(), "wordrung-editor-tests");
  execFileSync(SERVER, ["check", path.join(ROOT, "examples/essay.md")], {
    env: { ...process.env, WORDRUNG_HOME: warm },
  });
  fs.cpSync(path.join(warm, "cache"), path.join(home, "cache"), { recursive: true });
  return home;
}

export class Editor {
  readonly home = newHome();
  readonly folder = path.join(this.home, "my essays");
  page!: Page;
  private browser?: Browser;
  private process?: ChildProcess;

  /** The folder is left untrusted, as it is for a learner who has dismissed the question. */
  async start(settings: object, machineSettings: object, environment: NodeJS.ProcessEnv = {}): Promise<void> {
    const data = path.join(this.home, "vscode");
    const folders = [
      "--user-data-dir",
      data,
      "--extensions-dir",
      path.join(data, "extensions"),
      "--config",
      path.join(data, "config.yaml"),
    ];
    const env = { ...process.env, EXTENSIONS_GALLERY: "{}", WORDRUNG_HOME: this.home, ...environment };
    const codeServer = onPath("code-server") ?? "code-server";
    fs.mkdirSync(this.folder, { recursive: true });
    for (const [scope, values] of Object.entries({
      User: { ...QUIET, ...settings },
      Machine: machineSettings,
    })) {
      fs.mkdirSync(path.join(data, scope), { recursive: true });
      fs.writeFileSync(path.join(data, scope, "settings.json"), JSON.stringify(values));
    }
    execFileSync(
      codeServer,
      [...folders, "--install-extension", path.resolve(__dirname, "../wordrung.vsix")],
      { env },
    );
    const options = [
      "--bind-addr",
      "127.0.0.1:0",
      "--auth",
      "none",
      "--disable-telemetry",
      "--disable-update-check",
    ];
    const child = (this.process = spawn(codeServer, [...folders, ...options], { env, detached: true }));
    let output = "";
    child.stdout.on("data", (text: Buffer) => (output += text.toString()));
    child.stderr.resume();
    const address = await eventually(
      () => Promise.resolve(/http:\/\/127\.0\.0\.1:\d+/.exec(output)?.[0]),
      Boolean,
    );
    this.browser = await launchBrowser();
    this.page = await this.browser.newPage({ viewport: { width: 1200, height: 720 } });
    this.page.setDefaultTimeout(PATIENCE * 1000);
    await this.page.goto(`${address}/?folder=${encodeURIComponent(this.folder)}`);
    await this.page.locator(".explorer-folders-view").waitFor();
  }

  async stop(name: string): Promise<void> {
    if (this.page) {
      await screenshot(this.page, `${name}-last`);
    }
    await this.browser?.close();
    if (this.process?.pid) {
      process.kill(-this.process.pid, "SIGKILL");
      await once(this.process, "exit");
    }
    fs.rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }

  write(name: string, text: string): string {
    const file = path.join(this.folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text);
    return file;
  }

  async open(name: string): Promise<void> {
    await this.page.getByRole("treeitem", { name }).dblclick();
    await this.page.locator(".editor-instance .view-line").first().waitFor();
  }

  async command(title: string): Promise<void> {
    await this.page.keyboard.press("F1");
    await this.page.locator(".quick-input-box input").fill(`>${title}`);
    await this.pick(title);
  }

  pick(label: string): Promise<void> {
    return this.page.locator(".quick-input-list .monaco-list-row", { hasText: label }).first().click();
  }

  button(name: string): Locator {
    return this.page.locator(".notifications-toasts").getByRole("button", { name, exact: true });
  }

  async retype(text: string): Promise<void> {
    await this.page
      .locator(".editor-instance .view-lines")
      .first()
      .click({ position: { x: 5, y: 5 } });
    await this.page.keyboard.press("Control+A");
    await this.page.keyboard.type(text, { delay: 15 });
  }

  async text(): Promise<string> {
    return (await this.page.locator(".editor-instance .view-lines").first().innerText()).replaceAll(
      "\u00a0",
      " ",
    );
  }

  get status(): Locator {
    return this.page.locator('[id="wordrung.wordrung.wordrung"]');
  }

  get panel(): FrameLocator {
    return this.page.frameLocator("iframe.webview >> visible=true").frameLocator("#active-frame");
  }

  /** Where the word is on screen, and its colour. */
  word(word: string): Promise<{ x: number; y: number; colour: string } | undefined> {
    return this.page.evaluate((wanted) => {
      for (const span of Array.from(document.querySelectorAll(".editor-instance .view-line > span > span"))) {
        const at = span.textContent?.indexOf(wanted) ?? -1;
        if (at >= 0 && span.firstChild) {
          const range = document.createRange();
          range.setStart(span.firstChild, at);
          range.setEnd(span.firstChild, at + wanted.length);
          const box = range.getBoundingClientRect();
          return {
            x: box.x + box.width / 2,
            y: box.y + box.height / 2,
            colour: getComputedStyle(span).color,
          };
        }
      }
      return undefined;
    }, word);
  }

  async hover(word: string, expected: RegExp): Promise<void> {
    const look = async () => {
      const { x = 0, y = 0 } = (await this.word(word)) ?? {};
      await this.page.keyboard.press("Escape");
      await this.page.mouse.move(600, 20);
      await this.page.mouse.move(x, y, { steps: 4 });
      await this.page.waitForTimeout(800);
      return (await this.page.locator(".monaco-hover:visible").allInnerTexts()).join();
    };
    await eventually(look, (text) => expected.test(text), 2 * PATIENCE);
  }

  async quickFix(word: string, title: string): Promise<void> {
    const { x = 0, y = 0 } = (await eventually(() => this.word(word), Boolean)) ?? {};
    await this.page.keyboard.press("Escape");
    await this.page.mouse.click(x, y);
    await this.page.keyboard.press("Control+.");
    const rows = this.page.locator(".action-widget .monaco-list-row");
    await rows.filter({ hasText: title }).first().waitFor();
    while (!(await rows.and(this.page.locator(".focused")).innerText()).includes(title)) {
      await this.page.keyboard.press("ArrowDown");
    }
    await this.page.keyboard.press("Enter");
  }
}
