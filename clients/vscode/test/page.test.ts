import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import * as path from "node:path";
import { after, test } from "node:test";
import { launchBrowser, newHome, ROOT, screenshot, SERVER } from "./editor";

const home = newHome();
const essay = path.join(ROOT, "examples/essay.md");
after(() => fs.rmSync(home, { recursive: true }));

function report(...args: string[]): string {
  return execFileSync(SERVER, ["check", "--format", "html", ...args], {
    encoding: "utf8",
    env: { ...process.env, WORDRUNG_HOME: home },
  });
}

void test("the pages need no network, sort, fit a phone, and show a pupil's markup as text", async (context) => {
  const browser = await launchBrowser();
  context.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 900, height: 700 } });
  const events: string[] = [];
  page
    .on("request", (request) => events.push(request.url()))
    .on("console", (message) => events.push(message.text()));

  await page.setContent(report(essay));
  await screenshot(page, "page-writing", true);
  await page.setContent(report(essay, "--mode", "reading", "--target", "A2"));
  await page.getByRole("heading", { name: "Glossary" }).waitFor();
  await screenshot(page, "page-reading", true);

  const folder = path.join(home, "class");
  fs.mkdirSync(folder);
  fs.copyFileSync(essay, path.join(folder, "1 ana.md"));
  fs.writeFileSync(
    path.join(folder, "2 <b>en.txt"),
    "i like my famly and <img src=x onerror=alert(1)> my dog is good. ".repeat(3),
  );
  await page.setContent(report(folder));
  await page.getByRole("button", { name: "Estimate" }).click();
  assert.deepEqual(await page.locator(".sortable tbody a").allInnerTexts(), ["2 <b>en.txt", "1 ana.md"]);
  await screenshot(page, "page-class");
  await page.setViewportSize({ width: 600, height: 700 });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 600);
  assert.deepEqual(events, []);
});
