/** A private Python environment for the server. Nothing here knows VS Code. */
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import * as path from "node:path";

export type Log = (text: string) => void;

const UV_RELEASES = "https://github.com/astral-sh/uv/releases/latest/download";
const UV_SYSTEMS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "apple-darwin.tar.gz",
  linux: "unknown-linux-gnu.tar.gz",
  win32: "pc-windows-msvc.zip",
};

export function programIn(environment: string, name: string, platform = process.platform): string {
  return platform === "win32"
    ? path.win32.join(environment, "Scripts", `${name}.exe`)
    : path.posix.join(environment, "bin", name);
}

function executable(name: string): string {
  return process.platform === "win32" ? `${name}.exe` : name;
}

export function onPath(name: string): string | undefined {
  return (process.env.PATH ?? "")
    .split(path.delimiter)
    .filter((folder) => path.isAbsolute(folder))
    .map((folder) => path.join(folder, executable(name)))
    .find((program) => fs.existsSync(program));
}

export function run(program: string, args: string[], log: Log = () => undefined): Promise<void> {
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, { cwd: path.dirname(program), windowsHide: true });
    let lastLine = "";
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (data: Buffer) => {
        lastLine = data.toString().trim().split("\n").pop() || lastLine;
        log(data.toString());
      });
    }
    child.on("error", reject);
    child.on("close", (code) =>
      code === 0 ? resolve() : reject(new Error(lastLine || `${program} failed`)),
    );
  });
}

export function succeeds(program: string, args: string[]): Promise<boolean> {
  return run(program, args).then(
    () => true,
    () => false,
  );
}

/** Uses uv if it is there, then a recent Python, and otherwise fetches uv, which brings Python. */
export async function install(
  storage: string,
  environment: string,
  requirement: string,
  log: Log,
): Promise<void> {
  const python = onPath("uv") ? undefined : await recentPython();
  const own = programIn(environment, "python");
  if (python) {
    await run(python, ["-m", "venv", environment], log);
    await run(own, ["-m", "pip", "install", "--disable-pip-version-check", requirement], log);
  } else {
    const uv = onPath("uv") ?? (await fetchUv(storage, log));
    await run(uv, ["venv", "--allow-existing", "--python", ">=3.11,<3.14", environment], log);
    await run(uv, ["pip", "install", "--compile-bytecode", "--python", own, requirement], log);
  }
}

async function recentPython(): Promise<string | undefined> {
  const check = "import ensurepip, sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14))";
  for (const python of ["python3", "python", "py"].map(onPath)) {
    if (python && (await succeeds(python, ["-c", check]))) {
      return python;
    }
  }
  return undefined;
}

export async function fetchUv(storage: string, log: Log, releases = UV_RELEASES): Promise<string> {
  const name = `uv-${process.arch === "arm64" ? "aarch64" : "x86_64"}-${UV_SYSTEMS[process.platform]}`;
  log(`Downloading ${name}\n`);
  const [archive, checksum] = await Promise.all([
    download(`${releases}/${name}`),
    download(`${releases}/${name}.sha256`),
  ]);
  if (!checksum.toString().startsWith(createHash("sha256").update(archive).digest("hex"))) {
    throw new Error(`${name} arrived damaged`);
  }
  const folder = path.join(storage, "uv");
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(path.join(folder, name), archive);
  // Windows has a tar of its own that reads .zip; only the other archives have a top folder.
  const isZip = name.endsWith(".zip");
  const tar = isZip
    ? path.join(process.env.SystemRoot ?? "C:\\Windows", "System32", "tar.exe")
    : onPath("tar");
  const strip = isZip ? [] : ["--strip-components=1"];
  await run(tar ?? "/usr/bin/tar", ["-xf", path.join(folder, name), "-C", folder, ...strip], log);
  return path.join(folder, executable("uv"));
}

async function download(url: string): Promise<Buffer> {
  const response = await fetch(url);
  if (!response.ok) {
    throw new Error(`${url} answered ${response.status}`);
  }
  return Buffer.from(await response.arrayBuffer());
}
