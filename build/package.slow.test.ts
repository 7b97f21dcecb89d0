import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished } from "vitest";
import { inRepository, repository } from "./repository.js";
import { scratchFolder, testData, testWithData as test } from "./testing/test-data.ts";

const VIDEO = testData("data/mot/TUD-Stadtmitte/video.mp4");
const MODEL = testData("models/yolox_nano.onnx");

/** Without the settings that `npm run` passes down, such as this checkout's ignore-scripts. */
function userIn(cwd: string) {
  const own = Object.entries(process.env).filter(
    ([name]) => !/^(npm_config_(ignore|local)|npm_package|TRACKBENCH)/.test(name),
  );
  const options = { cwd, env: { ...Object.fromEntries(own), TRACKBENCH_HOME: join(cwd, "home") } };
  const run = (program: string, ...args: string[]) =>
    execFileSync(program, args, { ...options, encoding: "utf8" });
  return { run, options };
}

async function expectWorkingInstall(spec: string) {
  const folder = scratchFolder();
  const { run, options } = userIn(folder);
  writeFileSync(join(folder, "package.json"), "{}");
  run("npm", "install", "--no-audit", "--no-fund", spec);
  for (const name of ["onnxruntime-node", "node-av"])
    expect(existsSync(join(folder, "node_modules", name))).toBe(false);

  const command = join(folder, "node_modules/.bin/trackbench");
  expect(run(command, "track", VIDEO, "--model", MODEL, "--frames", "1-10")).toMatch(/^1,\d+,.*\n(.*\n)*10,/);
  const server = spawn(command, ["serve"], options);
  onTestFinished(() => void server.kill());
  const [address] = await once(createInterface(server.stdout), "line");
  expect((await fetch(address.replace("/?", "/main.js?"))).status).toBe(200);
  return { folder, run };
}

test("the tarball of the last commit gives the command and the typed API", async () => {
  const clone = scratchFolder();
  const maker = userIn(clone);
  maker.run("git", "clone", "--quiet", repository, ".");
  symlinkSync(inRepository("node_modules"), join(clone, "node_modules"), "junction");
  maker.run("npm", "run", "build");
  const { folder, run } = await expectWorkingInstall(
    join(clone, maker.run("npm", "pack", "--silent").trim()),
  );

  copyFileSync(
    join(folder, "node_modules/trackbench/examples/distance-moved.mjs"),
    join(folder, "example.mjs"),
  );
  expect(run(process.execPath, "example.mjs", VIDEO, MODEL)).toMatch(/^Track \d+: [1-9]\d* pixels/);
  expect(readFileSync(join(folder, "tracks.txt"), "utf8")).toMatch(/^1,/);

  const wrong = `import { openProject } from "trackbench";
    // @ts-expect-error
    await (await openProject(null)).edit({ type: "split", track: 1 });`;
  writeFileSync(join(folder, "wrong.mts"), wrong);
  const flags = "--noEmit --strict --checkJs --module nodenext --types node --typeRoots".split(" ");
  run(
    inRepository("node_modules/.bin/tsc"),
    ...flags,
    inRepository("node_modules/@types"),
    "example.mjs",
    "wrong.mts",
  );
});

test("its git address gives the command", async () => {
  await expectWorkingInstall(`git+${pathToFileURL(repository).href}`);
});
