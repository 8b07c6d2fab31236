import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import * as fs from "node:fs";
import { createServer } from "node:http";
import { AddressInfo } from "node:net";
import * as path from "node:path";
import { after, test } from "node:test";
import { fetchUv, programIn } from "../src/environment";
import { Editor } from "./editor";

const editor = new Editor();
after(() => editor.stop("set-up"));

void test("with no server installed, the extension asks once and sets one up from its wheel", async () => {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const PATH = folders.filter((folder) => !fs.existsSync(path.join(folder, "wordrung"))).join(path.delimiter);
  editor.write("a.txt", "The plan worked.");
  await editor.start({ "wordrung.target": "B1" }, {}, { PATH, PYTHONPATH: "" });
  await editor.open("a.txt");
  await editor.button("Set Up").click();
  await editor.page.getByText("Setting up Wordrung").first().waitFor();
  await editor.status.getByText("Writing for B1").waitFor({ timeout: 400_000 });
  await editor.hover("worked", /B1 · work/);
});

void test("programs are found where each system puts them", () => {
  assert.equal(
    programIn("C:\\Users\\Ana B\\server", "wordrung", "win32"),
    "C:\\Users\\Ana B\\server\\Scripts\\wordrung.exe",
  );
  assert.equal(
    programIn("/Users/ana/Application Support/server", "python", "darwin"),
    "/Users/ana/Application Support/server/bin/python",
  );
});

void test("uv is unpacked only if its checksum is right", async (context) => {
  editor.write("uv-release/uv", "the program");
  const archive = execFileSync("tar", ["-cz", "-C", editor.folder, "uv-release"]);
  let checksum = "0".repeat(64);
  const releases = createServer((request, response) =>
    response.end(request.url?.endsWith(".sha256") ? checksum : archive),
  );
  context.after(() => releases.close());
  await once(releases.listen(0, "127.0.0.1"), "listening");
  const fetch = () =>
    fetchUv(editor.home, () => undefined, `http://127.0.0.1:${(releases.address() as AddressInfo).port}`);
  await assert.rejects(fetch, /damaged/);
  checksum = `${createHash("sha256").update(archive).digest("hex")}  uv.tar.gz`;
  assert.equal(fs.readFileSync(await fetch(), "utf8"), "the program");
});
