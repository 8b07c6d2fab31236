import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Editor, eventually } from "./editor";

const LLM_SERVER = process.env.WORDRUNG_LLM_SERVER;
const editor = new Editor();
after(() => editor.stop("llm"));

async function asked(): Promise<number> {
  const label = await editor.status.getAttribute("aria-label");
  return Number(/put to the LLM: (\d+)/.exec(label ?? "")?.[1] ?? -1);
}

void test(
  "with an imported list and the LLM on, only an edited sentence is asked about, and only once",
  { skip: !LLM_SERVER && "WORDRUNG_LLM_SERVER must name a wordrung that has the llm extra" },
  async () => {
    editor.write("a.txt", "The cat sleeps.\n\nHello.");
    editor.write("evp.csv", "Base Word,Guideword,Level,Part of Speech\ncat,,C2,noun\n");
    await editor.start(
      { "wordrung.target": "B1" },
      { "wordrung.serverPath": LLM_SERVER, "wordrung.model": "HuggingFaceTB/SmolLM2-135M-Instruct" },
    );
    await editor.open("a.txt");
    await editor.hover("cat", /A1 · cat/);
    await editor.command("Import the EVP");
    await editor.pick("evp.csv");
    await editor.page.getByText("A name for this lexicon").waitFor();
    await editor.page.keyboard.press("Enter");
    await editor.hover("cat", /C2 · cat[^]*your lexicon “evp”/);

    await editor.command("Turn the LLM On or Off");
    await eventually(asked, (count) => count >= 0, 180);
    await editor.page.waitForTimeout(2000);
    const before = await asked();
    await editor.page.locator(".editor-instance .view-lines").click();
    await editor.page.keyboard.press("Control+End");
    await editor.page.keyboard.insertText(" Draft.");
    await editor.hover("Draft", /The LLM has had its say/);
    assert.equal(await eventually(asked, (count) => count > before), before + 1);

    await editor.command("Set Up or Restart the Server");
    await eventually(asked, (count) => count === 0);
    await editor.hover("Draft", /The LLM has had its say/);
    assert.equal(await asked(), 0);
  },
);
