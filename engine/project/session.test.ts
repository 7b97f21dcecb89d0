import { expect, test } from "vitest";
import type { EngineEvent } from "../../shared/contract.ts";
import { applyRun } from "../../shared/edits/by-model/apply-run.ts";
import { at, found, MemoryProject } from "../../shared/edits/testing/memory-project.ts";
import { boxAt } from "../../shared/project/box-at.ts";
import { ALL_FRAMES } from "../../shared/range.ts";
import { Session } from "./session.ts";
import { ProjectFile } from "../store/project-file.ts";

async function runningJob() {
  const events: EngineEvent[] = [];
  const session = new Session(ProjectFile.open(null, true), (event) => events.push(event));
  const video = session.file.newKey();
  await session.saveVideo({ ...new MemoryProject().video, key: video });
  const upTo = (last: number) => (draft, preview) => {
    const tracks = [found(1, last, () => at(10)), found(1, last, () => at(200))];
    applyRun(draft, { video, first: 1, last, model: "test", preset: "fast", classes: [] }, tracks, preview);
    return { title: "Auto-tracked" };
  };
  const shown = () =>
    events
      .findLast(({ type }) => type === "provisional")
      .changes.flatMap(({ kind, after }) => (kind === "track" ? [after] : []));
  const saved = () =>
    session.file
      .all("track")
      .sort((a, b) => a.id - b.id)
      .map(({ id, spans }) => `${id}:${spans.map(({ first, last }) => `${first}-${last}`)}`);
  await session.preview(upTo(40));
  return { session, video, upTo, shown, saved };
}

test("a job's tracks show while it runs, keep their keys and IDs, and are saved as one step at its end", async () => {
  const { session, video, upTo, shown, saved } = await runningJob();
  const identities = shown().map(({ key, id }) => ({ key, id }));
  expect(session.readChunk(shown()[0].chunks[0].key)).toHaveLength(40 * 64);
  await session.preview(upTo(70));
  expect([saved(), shown()]).toMatchObject([[], identities]);

  await session.commitJob({ video, frame: null, long: true }, upTo(100));
  expect([saved(), shown()]).toEqual([["1:1-100", "2:1-100"], []]);
  expect(session.file.all("track")).toMatchObject(identities);
  await session.travel("undo");
  expect([saved(), session.file.all("label"), session.file.history().undo]).toEqual([[], [], null]);
});

test("editing a provisional track adopts it, and the job then continues it", async () => {
  const { session, video, upTo, shown, saved } = await runningJob();
  const { key: track } = shown()[0];
  await session.edit({ type: "setBox", track, frame: 5, box: at(13) });
  await session.edit({ type: "setId", track, id: 9, range: ALL_FRAMES });
  expect([saved(), shown().map(({ id }) => id), session.file.all("label").length]).toEqual([
    ["9:1-40"],
    [2],
    1,
  ]);

  await session.commitJob({ video, frame: null, long: true }, upTo(100));
  expect([saved(), session.file.all("label").length]).toEqual([["2:1-100", "9:1-100"], 1]);
  expect(boxAt(session.file.get("track", track), 5, session.file.read)).toMatchObject({
    x: 13,
    source: "drawn",
  });
  await session.travel("undo");
  expect(saved()).toEqual(["9:1-40"]);
});

test("a track drawn during a job gets an ID of its own, and a deleted provisional one stays away", async () => {
  const { session, video, upTo, shown, saved } = await runningJob();
  await session.edit({ type: "draw", video, label: null, frame: 3, box: at(400) });
  await session.edit({ type: "delete", tracks: [shown()[0].key], range: ALL_FRAMES });
  expect(shown().map(({ id }) => id)).toEqual([2]);
  await session.commitJob({ video, frame: null, long: true }, upTo(40));
  expect(saved()).toEqual(["2:1-40", "3:3-3"]);
});
