import Database from "libsql";
import { copyFileSync, readdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../build/testing/test-data.ts";
import { applyEdit } from "../../shared/edits/apply-edit.ts";
import { Draft } from "../../shared/edits/draft.ts";
import { importRows } from "../../shared/edits/import-rows.ts";
import { at, frames, row } from "../../shared/edits/testing/memory-project.ts";
import { fromFrame } from "../../shared/range.ts";
import { projectWithSequence, testEngine } from "../testing/test-engine.ts";
import { select } from "./database.ts";
import { ProjectFile } from "./project-file.ts";

const STEP = { title: "Test", video: null, frame: null };
const countChunks = (path: string) =>
  select<{ n: number }>(new Database(path), "SELECT count(*) AS n FROM chunks")[0].n;

async function drawnProject() {
  const folder = scratchFolder();
  const opened = await projectWithSequence(folder, 100);
  const draw = (engine = opened.engine) =>
    engine.edit({ type: "draw", video: opened.video, label: null, frame: 1, box: at(0) });
  await draw();
  return { ...opened, folder, draw };
}

/** A patch of a thousand tracks, which is large enough to be staged in batches. */
function largeImport(file: ProjectFile, video: number) {
  const draft = new Draft(file);
  const rows = frames(10, 1009).flatMap((id) => frames(1, 100).map((frame) => row(frame, id)));
  importRows(draft, rows, { video, source: "imported" });
  return draft.patch();
}

test("an edit is in the one file as soon as it returns, and undo and redo outlast a restart", async () => {
  const { folder, path, draw } = await drawnProject();
  await draw();
  copyFileSync(path, join(folder, "copy.trackbench"));
  const engine = testEngine();
  const reopen = () =>
    engine
      .closeProject()
      .then(() => engine.openProject({ path: join(folder, "copy.trackbench"), create: false }));
  await reopen();
  expect(await engine.undo()).toMatchObject({ title: "Drew track 2", frame: 1 });
  await reopen();
  expect(engine.window.records.all("track")).toHaveLength(1);
  await engine.redo();
  expect(engine.window.records.all("track")).toHaveLength(2);
});

test("closing leaves nothing beside the project", async () => {
  const { engine, folder } = await drawnProject();
  await engine.close();
  expect(readdirSync(folder).sort()).toEqual(["seqinfo.ini", "test.trackbench"]);
});

test("a new edit ends redo, and frees the boxes that only it needed", async () => {
  const { engine, path, draw } = await drawnProject();
  await engine.undo();
  await draw();
  expect([await engine.redo(), countChunks(path)]).toEqual([null, 1]);
});

test("one edit in a large project writes only the change", async () => {
  const { engine, path, video } = await drawnProject();
  await engine.close();
  const file = ProjectFile.open(path, false);
  await file.commit(largeImport(file, video), STEP);
  const before = readFileSync(path);
  const [, a, b] = file.all("track");
  await file.commit(
    applyEdit(file, { type: "swap", tracks: [a.key, b.key], range: fromFrame(50) }, "").patch,
    STEP,
  );
  const after = readFileSync(path);
  file.close();
  const page = (bytes: Buffer, number: number) => bytes.subarray(number * 4096, (number + 1) * 4096);
  const changed = frames(0, after.length / 4096 - 1).filter(
    (number) => !page(before, number).equals(page(after, number)),
  );
  expect(before.length / 4096).toBeGreaterThan(1500);
  expect(changed.length).toBeLessThan(30);
});

test("a second writer is refused while the first is open, may read, and cannot write over what it has not seen", async () => {
  const { engine, path, draw } = await drawnProject();
  const second = testEngine();
  await second.openProject({ path, create: false });
  expect(second.window.records.all("track")).toHaveLength(1);
  await expect(draw(second)).rejects.toThrow("is open in another window or command");
  await draw();
  await engine.close();
  await expect(draw(second)).rejects.toThrow("was changed by another window or command");
});

test("a full disk is named, changes nothing, and leaves the project usable, also after a restart", async () => {
  const { engine, path, video } = await drawnProject();
  await engine.close();
  const full = ProjectFile.open(path, false);
  // SQLite reports this limit exactly as it does a full disk. The first batch fits under it.
  full["sql"].exec("PRAGMA max_page_count = 1200");
  await expect(full.commit(largeImport(full, video), STEP)).rejects.toThrow(
    /Could not save to .*The disk is full/,
  );
  expect([full.all("track").length, full.history().undo.title, countChunks(path)]).toEqual([
    1,
    "Drew track 1",
    501,
  ]);
  full.close();

  const again = ProjectFile.open(path, false);
  await again.commit(largeImport(again, video), STEP);
  expect([again.all("track").length, countChunks(path)]).toEqual([1001, 1001]);
  again.close();
});

test.each([
  ["text", (path) => writeFileSync(path, "frame,id\n".repeat(100)), "is not a Trackbench project"],
  ["an empty file", (path) => writeFileSync(path, ""), "is empty"],
  [
    "another program's database",
    (path) => new Database(path).exec("PRAGMA application_id = 1"),
    "is not a Trackbench project",
  ],
  [
    "a newer version's project",
    (path) => new Database(path).exec("PRAGMA user_version = 99"),
    "saved by a newer Trackbench",
  ],
  ["a cut-off project", (path) => truncateSync(path, 6000), "is damaged or cut off"],
])("%s is refused, and left as it is", async (_name, spoil, message) => {
  const { engine, path } = await drawnProject();
  await engine.close();
  spoil(path);
  const before = readFileSync(path);
  expect(() => ProjectFile.open(path, false)).toThrow(message);
  expect(readFileSync(path).equals(before)).toBe(true);
});
