import { chromium } from "@playwright/test";
import { flipFuses, FuseV1Options, FuseVersion, getCurrentFuseWire } from "@electron/fuses";
import { spawn } from "node:child_process";
import { on, once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { runStep } from "../build/run-step.js";
import { displayVariables } from "./harness/display.ts";
import { expect, testWithData as test } from "./harness/test.ts";
import { annotateTud, linkVideo } from "./tud.ts";

test.skip(({ host }) => host !== "electron" || process.platform !== "linux", "needs Electron on Linux");

/** Starts the app just as it was built, which allows a debugger on the page but none on its Node. */
async function expectPictureAsBuilt(program: string, video: string, home: string) {
  const app = spawn(program, ["--no-sandbox", "--remote-debugging-port=0", "--inspect=0", video], {
    env: { ...process.env, ...(await displayVariables()), TRACKBENCH_HOME: home, ELECTRON_RUN_AS_NODE: "1" },
  });
  const ended = once(app, "exit");
  try {
    let log = "";
    for await (const [text] of on(app.stderr, "data", { close: ["end"] }))
      if (/DevTools listening on ws.*\n/.test((log += text))) break;
    const [context] = (await chromium.connectOverCDP(/DevTools listening on (\S+)/.exec(log)[1])).contexts();
    const page = context.pages()[0] ?? (await context.waitForEvent("page"));
    await expect(page.getByRole("img", { name: "Video frame" })).toHaveAttribute("data-frame", "1");
    expect(log).not.toContain("Debugger listening");
  } finally {
    app.kill();
    await ended;
  }
}

test("the packaged app, outside the checkout, is locked down and does the whole job", async ({
  launch,
  folder,
  home,
}) => {
  runStep(process.execPath, ["build/installers.js", "--unpacked", "--out", join(folder, "opt")]);
  const installed = join(
    folder,
    "opt",
    process.arch === "x64" ? "linux-unpacked" : `linux-${process.arch}-unpacked`,
  );
  const program = join(installed, "trackbench-desktop");

  const files = readdirSync(join(installed, "resources"), { recursive: true, encoding: "utf8" });
  const binaries = files.filter((name) => /\.(node|dll|dylib|so\.1)$/.test(name));
  expect(binaries.filter((name) => !new RegExp(`linux[/-]${process.arch}(-gnu)?/`).test(name))).toEqual([]);
  expect(readFileSync(join(installed, "THIRD-PARTY-NOTICES.txt"), "utf8")).toMatch(
    /FFmpeg[^]*GNU GENERAL PUBLIC LICENSE[^]*\nreact /,
  );
  const [OFF, ON] = [..."01"].map((digit) => digit.charCodeAt(0));
  expect(await getCurrentFuseWire(program)).toMatchObject({
    [FuseV1Options.RunAsNode]: OFF,
    [FuseV1Options.EnableNodeOptionsEnvironmentVariable]: OFF,
    [FuseV1Options.EnableNodeCliInspectArguments]: OFF,
    [FuseV1Options.GrantFileProtocolExtraPrivileges]: OFF,
    [FuseV1Options.EnableEmbeddedAsarIntegrityValidation]: ON,
    [FuseV1Options.OnlyLoadAppFromAsar]: ON,
  });
  await expectPictureAsBuilt(program, linkVideo(folder, "MOT17-13"), home);

  // Playwright answers native dialogs through Node's debugger, so this copy is given that back.
  await flipFuses(program, { version: FuseVersion.V1, [FuseV1Options.EnableNodeCliInspectArguments]: true });
  await annotateTud((options) => launch({ ...options, program }), folder);
});
