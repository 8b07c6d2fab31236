import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import * as path from "node:path";
import { after, afterEach, before, test } from "node:test";
import { Editor, eventually, ROOT, screenshot, SERVER } from "./editor";

const B1_ON_LIGHT = "rgb(11, 102, 194)";
const B1_ON_DARK = "rgb(98, 180, 255)";
const ESSAY = fs.readFileSync(path.join(ROOT, "examples/essay.md"), "utf8");
const editor = new Editor();

before(async () => {
  editor.write("essay.md", ESSAY);
  editor.write("class/ana.txt", ESSAY);
  editor.write("class/ben.txt", "i like my famly. my famly is big and my dog is good. ".repeat(3));
  await editor.start({}, { "wordrung.serverPath": SERVER });
});
afterEach((context) => screenshot(editor.page, `after ${context.name.slice(0, 20)}`));
after(() => editor.stop("writing"));

void test("in an untitled tab, the colour, the diagnostic and the hover follow the meaning", async () => {
  await editor.command("File: New Untitled Text File");
  await editor.button("A2").click();
  await editor.page.getByText("Restricted Mode").first().waitFor();
  await editor.retype("The plan worked");
  await eventually(
    () => editor.word("worked"),
    (word) => word?.colour === B1_ON_LIGHT,
  );
  await editor.page.locator(".squiggly-hint").waitFor();
  await editor.hover("worked", /B1 · work[^]*Other senses/);
  await screenshot(editor.page, "plan-worked");

  await editor.retype("My dad worked in a shop");
  await eventually(
    () => editor.word("worked"),
    (word) => word !== undefined && word.colour !== B1_ON_LIGHT,
  );
  await editor.page.locator(".squiggly-hint").waitFor({ state: "detached" });
  await editor.hover("worked", /A1 · work/);
});

void test("the status bar switches the target, and a suggestion is one undo", async () => {
  await editor.status.click();
  await editor.pick("Set the target level");
  await editor.pick("B1");
  await editor.status.getByText("Writing for B1").waitFor();
  await editor.retype("They live in a very big house. ");
  await editor.quickFix("big", "Use “enormous”");
  await eventually(
    () => editor.text(),
    (text) => text.includes("in an enormous house"),
  );
  await editor.page.keyboard.press("Control+Z");
  await eventually(
    () => editor.text(),
    (text) => text.includes("in a very big house"),
  );
});

void test("a corrected sense and a saved word are still there after the server crashes", async () => {
  await editor.retype("The plan worked well. ");
  await editor.quickFix("worked", "I meant “work” (A2)");
  await editor.hover("worked", /A2 · work/);
  await editor.quickFix("plan", "Save “plan”");
  const servers = () =>
    execFileSync("pgrep", ["-f", "wordrung serve"], { encoding: "utf8" })
      .trim()
      .split("\n")
      .filter((id) => fs.readFileSync(`/proc/${id}/environ`, "utf8").includes(editor.home));
  const [crashed] = servers();
  process.kill(Number(crashed), "SIGKILL");
  await editor.page.waitForTimeout(1000);
  await editor.hover("worked", /A2 · work/);
  assert.notEqual(servers()[0], crashed);
  await editor.command("Focus on My Words View");
  await editor.page.getByRole("treeitem", { name: /^plan/ }).waitFor();
  await screenshot(editor.page, "my-words");
  await editor.command("View: Show Explorer");
});

void test("an essay has colours in every kind of theme", async () => {
  await editor.open("essay.md");
  await editor.command("Notifications: Clear All Notifications");
  await editor.command("Toggle Primary Side Bar Visibility");
  await editor.status.getByText("about").waitFor();
  await editor.hover("worked", /B1 · work/);
  await screenshot(editor.page, "typing");
  await editor.page.keyboard.press("Escape");
  for (const [theme, colour] of [
    ["Dark Modern", B1_ON_DARK],
    ["Dark High Contrast", B1_ON_DARK],
    ["Light Modern", B1_ON_LIGHT],
  ] as const) {
    await editor.command("Preferences: Color Theme");
    await editor.page.locator(".quick-input-box input").fill(theme);
    await editor.pick(theme);
    await eventually(
      () => editor.word("worked"),
      (word) => word?.colour === colour,
    );
    await screenshot(editor.page, theme);
  }
});

void test("the report is live, and a click in it jumps to the word", async () => {
  await editor.command("Wordrung: Show Report");
  await editor.panel.getByText(/about [AB]/).waitFor();
  await editor.page.mouse.move(300, 650);
  await screenshot(editor.page, "report");
  await editor.panel.locator(".text").getByText("outweigh").click();
  await editor.page.getByText("(8 selected)").waitFor();
  await editor.page.keyboard.type("exceed");
  await editor.panel.locator(".text").getByText("exceed").waitFor();
  await editor.command("View: Close Editors in Other Groups");
});

void test("a teacher adapts a text, hides help, and checks a class", async () => {
  await editor.command("Adapt This Text for a Class");
  await editor.pick("A2");
  await editor.status.getByText(/Reading at A2 · \d+% known/).waitFor();
  await editor.command("Show or Hide Level Labels");
  await eventually(
    () => editor.text(),
    (text) => /worked\W*B1/.test(text),
  );
  await screenshot(editor.page, "reading");
  await editor.command("Hide or Show All Help");
  await eventually(
    () => editor.word("worked"),
    (word) => word?.colour !== B1_ON_LIGHT,
  );
  await editor.command("Hide or Show All Help");

  await editor.command("View: Show Explorer");
  await editor.page.getByRole("treeitem", { name: "class" }).click({ button: "right" });
  await editor.page.getByRole("menuitem", { name: "Check This Class's Essays" }).hover();
  await editor.page.waitForTimeout(300);
  await editor.page.keyboard.press("Enter");
  await editor.panel.getByRole("button", { name: "Estimate" }).click();
  assert.deepEqual(await editor.panel.locator(".sortable tbody a").allInnerTexts(), ["ben.txt", "ana.txt"]);
});
