import { chmodSync, readdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { scratchFolder } from "../../build/testing/test-data.ts";
import { readBackupOffer } from "../../shared/backup-offer.ts";
import { at } from "../../shared/edits/testing/memory-project.ts";
import { projectWithSequence, testEngine } from "../testing/test-engine.ts";
import { hasBackup } from "./backups.ts";

afterEach(() => void vi.useRealTimers().unstubAllEnvs());

async function drawnProject() {
  vi.stubEnv("TRACKBENCH_HOME", scratchFolder());
  const folder = scratchFolder();
  const { engine, path, video } = await projectWithSequence(folder, 100);
  const draw = (on = engine) => on.edit({ type: "draw", video, label: null, frame: 1, box: at(0) });
  await draw();
  return { engine, path, folder, draw };
}

function overwrite(path: string, find: (bytes: Buffer) => number, length: number) {
  const bytes = readFileSync(path);
  writeFileSync(path, bytes.fill(0xff, find(bytes), find(bytes) + length));
}

/** The table of boxes has the file's third page, which opening does not otherwise read. */
const spoilBoxes = (path: string) => overwrite(path, () => 2 * 4096, 100);

test.each([
  ["cut off", (path) => truncateSync(path, 6000)],
  ["emptied", (path) => truncateSync(path, 0)],
  ["without its header", (path) => overwrite(path, () => 0, 100)],
  ["with a garbled table", (path) => overwrite(path, (bytes) => bytes.indexOf("last_key"), 3)],
  ["with a garbled record", (path) => overwrite(path, (bytes) => bytes.indexOf('"spans"'), 10)],
  ["with a page of boxes lost", spoilBoxes],
])("a project %s offers its backup, and is kept beside it", async (_name, spoil) => {
  const { engine, path, folder } = await drawnProject();
  await engine.closeProject();
  spoil(path);
  const damaged = readFileSync(path);
  const refusal = await engine.openProject({ path, create: true }).catch(({ message }) => message);
  expect(readBackupOffer(refusal)).toEqual({
    problem: expect.stringContaining("automatic backup from"),
    project: path,
  });

  await engine.restoreBackup({ path });
  await engine.open({ path });
  expect(engine.window.records.all("track")).toHaveLength(1);
  await engine.close();
  expect(readFileSync(join(folder, "test damaged.trackbench")).equals(damaged)).toBe(true);
  expect(readdirSync(folder)).toHaveLength(3);
});

test("a backup is made two minutes after an edit, and a damaged file never replaces it", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const { engine, path, draw } = await drawnProject();
  expect(hasBackup(path)).toBe(false);
  await vi.advanceTimersByTimeAsync(120_000);
  await draw();
  expect(hasBackup(path)).toBe(true);

  spoilBoxes(path);
  await engine.closeProject();
  await engine.restoreBackup({ path });
  await engine.open({ path });
  expect(engine.window.records.all("track")).toHaveLength(1);
});

test("a project that is open elsewhere is not replaced", async () => {
  const { engine, path } = await drawnProject();
  await engine.closeProject();
  await engine.open({ path });
  await expect(testEngine().restoreBackup({ path })).rejects.toThrow("is open in another window");
});

test("a read-only project opens, says that it cannot be saved, and can be copied", async () => {
  const { engine, path, folder, draw } = await drawnProject();
  await engine.closeProject();
  chmodSync(path, 0o444);
  await engine.open({ path });
  await expect(engine.checkSaving()).rejects.toThrow("Could not save to");
  await expect(draw()).rejects.toThrow("Could not save to");
  await engine.saveCopy({ path: join(folder, "copy.trackbench"), force: false });
  await engine.open({ path: join(folder, "copy.trackbench") });
  await draw();
  expect(engine.window.records.all("track")).toHaveLength(2);
});
