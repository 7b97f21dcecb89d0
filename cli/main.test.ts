import { chmodSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { expectFailure, sandbox } from "./testing/sandbox.ts";

test("help names every command and succeeds", async () => {
  const { stdout } = await sandbox().ok("--help");
  for (const name of ["serve", "sample", "info", "frames", "track", "import", "export", "eval", "models"])
    expect(stdout).toMatch(new RegExp(`^  ${name} `, "m"));
});

test.each([
  ["trak clip.mp4 --out rows.txt", "Did you mean track?"],
  ["srve", "Did you mean serve?"],
  ["info", "missing required argument"],
  ["models lst", "lst"],
  ["serve --port 70000", "0 to 65535"],
  ["frames clip.mp4", "--out"],
  ["frames clip.mp4 --out x --frames 0", "Frames count from 1"],
  ["frames clip.mp4 --out x --frames 3,,4", "neither a frame"],
  ["track clip.mp4 --frames 9-3", "ends before it starts"],
  ["track clip.mp4 --linker sideways", "offline"],
  ["track --out rows.txt", "give a video"],
  ["track --seqinfo seqinfo.ini", "needs --detections"],
  ["track a.mp4 b.mp4", "need --out or --project"],
  ["track a.mp4 --detections det.txt --model detr", "cannot be used with"],
  ["export p.trackbench --format word --out x", "mot, mot-results"],
])("`%s` is wrong usage", async (line, message) => {
  const { run, list } = sandbox();
  const { status, stdout, stderr } = await run(...line.split(" "));
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toContain(message);
  expect(list()).toEqual([]);
});

describe.runIf(process.platform === "linux")("the bare command", () => {
  test("names a path that is missing", async () => {
    expectFailure(await sandbox().run("lobby.mp4"), /lobby\.mp4: There is no such file/);
  });

  test("serves the workbench where there is no display", async () => {
    const { firstLine, pressCtrlC, ended } = sandbox().start();
    expect((await fetch(await firstLine())).status).toBe(200);
    pressCtrlC();
    expect(await ended).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/^There is no display, so .*browser/),
    });
  });

  test("serves the workbench where Electron cannot start, and says why", async () => {
    const broken = sandbox();
    const complaint =
      "electron: error while loading shared libraries: libnss3.so: cannot open shared object file";
    broken.write("electron", `#!/bin/sh\necho "${complaint}" >&2\nexit 127\n`);
    chmodSync(join(broken.folder, "electron"), 0o755);
    const { firstLine, pressCtrlC, ended } = sandbox({
      DISPLAY: ":0",
      ELECTRON_OVERRIDE_DIST_PATH: broken.folder,
    }).start();
    expect((await fetch(await firstLine())).status).toBe(200);
    pressCtrlC();
    expect((await ended).stderr).toMatch(/^Electron could not start \(libnss3.so: .*browser/);
  });
});
