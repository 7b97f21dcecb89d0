import Database from "libsql";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { expect } from "vitest";
import { WebSocket } from "ws";
import { select } from "../../engine/store/database.ts";
import { ProjectFile } from "../../engine/store/project-file.ts";
import { h264, makeClip, range } from "../../engine/video/testing/make-clip.ts";
import type { Box } from "../../shared/box.ts";
import type { EngineCalls, EngineEvent } from "../../shared/contract.ts";
import type { Outcome } from "../../shared/edits/edit.ts";
import { boxAt } from "../../shared/project/box-at.ts";
import { RecordSet } from "../../shared/project/record-set.ts";
import { connect } from "../../shared/rpc.ts";
import { socketChannel } from "../server/socket-channel.ts";
import { sandbox } from "./sandbox.ts";

const GONE = "The server is gone.";
const FRAMES = 40;
/** Each kill meets what the ones before it left, until a new project keeps the rounds short. */
const KILLS_A_PROJECT = 10;

const upTo = (limit: number) => 1 + Math.floor(Math.random() * limit);
const contentsOf = (records: RecordSet) => records.asChanges().sort((a, b) => a.key - b.key);

/** Connects as the page does, and knows only what a page would show. */
async function openWindow(address: string) {
  const { host, search } = new URL(address);
  const socket = new WebSocket(`ws://${host}/calls${search}`);
  await once(socket, "open");
  const shown = new RecordSet();
  const state = { job: "none" };
  function notify(event: EngineEvent) {
    if (event.type === "changed") shown.apply(event.changes);
    if (event.type === "job") state.job = event.job?.kind ?? "none";
  }
  const engine = connect<EngineCalls>(socketChannel(socket), { notify }, GONE);
  shown.apply((await engine.currentProject())!.records);
  return { engine, shown, state, drawn: new Map<number, Box>() };
}

type Window = Awaited<ReturnType<typeof openWindow>>;

async function untilKilled(work: () => Promise<unknown>): Promise<void> {
  try {
    for (;;) await work();
  } catch (error) {
    if ((error as Error).message !== GONE) throw error;
  }
}

async function edit({ engine, shown, drawn }: Window, canUndo: boolean) {
  const [video] = shown.all("video");
  const box = { x: upTo(100), y: upTo(50), width: 20, height: 30 };
  const outcome = await engine.edit({ type: "draw", video: video!.key, label: null, frame: 1, box });
  const track = (outcome as Outcome).select![0]!;
  drawn.set(track, box);
  await engine.edit({ type: "setBox", track, frame: 20, box: { ...box, x: 0 } });
  await engine.edit({ type: "split", track, frame: 10 });
  if (canUndo) await engine.undo();
}

function expectNothingLost(path: string, { shown, drawn }: Window): void {
  const file = ProjectFile.open(path, false);
  try {
    const sql = new Database(path);
    expect(select(sql, "PRAGMA integrity_check")).toEqual([{ integrity_check: "ok" }]);
    sql.close();
    for (const { chunks } of file.all("track")) for (const { key } of chunks) file.read(key);
    for (const [track, box] of drawn)
      expect(boxAt(file.get("track", track)!, 1, file.read)).toMatchObject(box);

    // An edit, a job's result or an undo may have been saved, whole, with no time left to say so.
    const isAsShown = () => isDeepStrictEqual(contentsOf(file), contentsOf(shown));
    if (isAsShown() || (file.travel("redo") && isAsShown())) return;
    for (let steps = 0; steps < 2; steps++) if (file.travel("undo") && isAsShown()) return;
    expect.fail("The project is not as the window last showed it.");
  } finally {
    file.close();
  }
}

/** Kills the real server and its workers while a window edits, imports and tracks. Returns what the kills met. */
export async function killAtRandom(kills: number) {
  const { start, write, folder } = sandbox();
  const clip = readFileSync(await makeClip("clip.mp4", h264(), range(1, FRAMES)));
  // So many tracks that they are written in more than one transaction.
  const rowsOf = (id: number) => [1, 2].map((frame) => `${frame},${id},${id % 90},9,20,30,1,1,1\n`);
  write("gt.txt", range(1, 520).flatMap(rowsOf).join(""));
  const met: Record<string, number> = {};
  const tally = (name: string, amount = 1) => (met[name] = (met[name] ?? 0) + amount);

  for (let round = 0; round < kills; round++) {
    const name = `clip-${Math.floor(round / KILLS_A_PROJECT)}`;
    if (round % KILLS_A_PROJECT === 0) write(`${name}.mp4`, clip);
    const server = start("serve", `${name}.mp4`);
    const window = await openWindow(await server.firstLine());
    const { engine, shown } = window;
    const video = shown.all("video")[0]!.key;
    const jobs = [
      null,
      () => engine.importFile({ path: join(folder, "gt.txt"), video, existing: "renumber" }),
      () => engine.autoTrack({ video, model: "motion", device: "cpu" }),
    ];
    const job = jobs[round % jobs.length];
    const work = Promise.all([untilKilled(() => edit(window, !job)), job && untilKilled(job)]);
    await Promise.race([work, sleep(upTo(job === jobs[2] ? 900 : 300))]);
    process.kill(-server.child.pid!, "SIGKILL");
    await Promise.all([work, server.ended]);

    const path = join(folder, `${name}.trackbench`);
    tally(`kills with job ${window.state.job}`);
    tally("kills inside a transaction", +existsSync(`${path}-journal`));
    tally("tracks drawn", window.drawn.size);
    expectNothingLost(path, window);
  }
  return met;
}
