import type { App, LaunchOptions } from "./app.ts";
import { launchBrowser } from "./launch-browser.ts";
import { launchElectron } from "./launch-electron.ts";

/** Starts the built workbench, for a test, a benchmark or a script. */
export function launch({ size = { width: 1440, height: 900 }, ...options }: LaunchOptions): Promise<App> {
  const env = { TRACKBENCH_HOME: options.home, ...options.env };
  return (options.host === "electron" ? launchElectron : launchBrowser)({ ...options, size, env });
}
