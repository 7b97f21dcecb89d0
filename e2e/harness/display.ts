import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Socket } from "node:net";

let virtual: Promise<string> | undefined;

async function startXvfb(): Promise<string> {
  const server = spawn(
    "Xvfb",
    ["-displayfd", "1", "-screen", "0", "1920x1200x24", "-nolisten", "tcp", "-noreset"],
    {
      stdio: ["ignore", "pipe", "ignore"],
    },
  );
  process.once("exit", () => server.kill());
  const failed = once(server, "exit").then(() => Promise.reject(new Error("Xvfb could not start.")));
  const [number] = await Promise.race([once(server.stdout, "data"), failed]);
  server.unref();
  (server.stdout as Socket).unref();
  return `:${String(number).trim()}`;
}

/** The variables that give a program a screen: the user's, else a virtual one that ends with this process. */
export async function displayVariables(): Promise<{ DISPLAY?: string }> {
  if (process.platform !== "linux" || process.env.DISPLAY || process.env.WAYLAND_DISPLAY) return {};
  return { DISPLAY: await (virtual ??= startXvfb()) };
}
