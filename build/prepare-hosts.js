import { spawnSync } from "node:child_process";
import which from "which";
import { findElectron } from "./electron-runtime.js";
import { findChromium } from "./find-chromium.js";
import { runStep } from "./run-step.js";

const ELECTRON_LIBRARIES = ["libgtk-3-0", "libnss3", "libasound2", "libgbm1", "libxss1"];

const has = (program) => which.sync(program, { nothrow: true }) !== null;

function missingPackages(hosts, electron) {
  const missing = hosts.includes("browser") && !findChromium() ? ["chromium"] : [];
  if (process.platform !== "linux") return missing;
  if (!has("ps")) missing.push("procps");
  if (!electron) return missing;
  if (spawnSync("ldd", [electron], { encoding: "utf8" }).stdout?.includes("not found"))
    missing.push(...ELECTRON_LIBRARIES);
  if (!process.env.DISPLAY && !process.env.WAYLAND_DISPLAY && !has("Xvfb")) missing.push("xvfb");
  return missing;
}

function install(packages) {
  if (process.getuid?.() === 0 && has("apt-get")) {
    const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
    runStep("apt-get", ["update", "-qq"], { env });
    runStep("apt-get", ["install", "-qq", "--yes", "--no-install-recommends", ...packages], { env });
    return;
  }
  const remedy = has("apt-get")
    ? `Run this, then test again:\n  sudo apt-get install ${packages.join(" ")}`
    : `Install what Debian calls ${packages.join(", ")}, then test again.`;
  console.error(`The end-to-end tests need software that is missing. ${remedy}`);
  process.exit(1);
}

/** The hosts that end-to-end tests will drive, with what they need installed: Electron, else Chromium; in CI both. */
export function prepareHosts() {
  const electron = findElectron();
  const hosts = electron ? ["electron", ...(process.env.CI ? ["browser"] : [])] : ["browser"];
  const missing = missingPackages(hosts, electron);
  if (missing.length > 0) install(missing);
  return hosts;
}
