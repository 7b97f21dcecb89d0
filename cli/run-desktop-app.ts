import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { join } from "node:path";
import { promisify } from "node:util";
import { onInterrupt } from "./terminal/interrupt.ts";
import { note } from "./terminal/print.ts";

export const hasDisplay = (): boolean =>
  process.platform !== "linux" || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

/** An install from npm has it only if the user added it. */
function electronPackage(): string | null {
  try {
    return createRequire(import.meta.url).resolve("electron");
  } catch {
    return null;
  }
}

/** Electron's package downloads its program when first asked, and prints stack traces, so it is asked apart. */
async function electronProgram(electron: string): Promise<string | null> {
  const slow = setTimeout(() => note("Downloading Electron, which is needed only once."), 2000);
  try {
    const { stdout } = await promisify(execFile)(process.execPath, [
      "-p",
      "require(process.argv[1])",
      electron,
    ]);
    return stdout.trim().split("\n").at(-1)!;
  } catch {
    return null;
  } finally {
    clearTimeout(slow);
  }
}

/** The line of Electron's log that says most about why it stopped, without Chromium's prefix. */
function causeIn(log: string): string | undefined {
  const lines = log
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
  const line = lines.find((text) => /FATAL|error while loading|Missing X server/.test(text)) ?? lines.at(-1);
  return line?.replace(/^\[.*?\] |^.*error while loading shared libraries: /, "").replace(/\.$/, "");
}

/** Runs the desktop app until it is closed, and returns null; or returns at once why it cannot run. */
export async function runDesktopApp(path: string | undefined): Promise<string | null> {
  if (!hasDisplay()) return "There is no display";
  const electron = electronPackage();
  if (!electron) return 'The package "electron" is not installed';
  const program = await electronProgram(electron);
  if (!program) return "Electron could not be downloaded";

  // Chromium refuses to start as root with its sandbox on.
  const flags = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  const app = spawn(
    program,
    [join(import.meta.dirname, "../electron/main.js"), ...flags, ...(path ? [path] : [])],
    {
      stdio: ["ignore", "ignore", "pipe", "ipc"],
      // Editors that are built on Electron set this in their terminals, and it would turn the app into Node.
      env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined },
    },
  );
  let log = "";
  let starting = true;
  app.stderr?.setEncoding("utf8").on("data", (text: string) => (log = (log + text).slice(-10_000)));
  app.once("message", () => {
    starting = false;
    app.disconnect();
  });
  onInterrupt(() => {
    starting = false;
    app.kill();
  });

  try {
    const [code] = (await once(app, "exit")) as [number | null];
    if (code === 0) return null;
    if (!starting) {
      process.exitCode = 1;
      return null;
    }
    if (app.stderr?.readable)
      await once(app.stderr, "close", { signal: AbortSignal.timeout(500) }).catch(() => null);
    return `Electron could not start (${causeIn(log) ?? `exit code ${code}`})`;
  } catch (error) {
    return `Electron could not start (${(error as Error).message})`;
  }
}
