import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../../build/testing/test-data.ts";
import { formatSeqinfo } from "../../shared/formats/mot/seqinfo.ts";
import { RecordSet } from "../../shared/project/record-set.ts";
import { createEngine } from "../engine.ts";
import { inProcessHost } from "../testing/in-process-host.ts";
import { serve } from "./inference-worker.ts";

/** One object at x = 100 that is away in frames 21 to 80, and one at x = 500 throughout. */
async function twoObjects() {
  const folder = scratchFolder();
  const [seqinfo, detections] = [join(folder, "seqinfo.ini"), join(folder, "det.txt")];
  writeFileSync(seqinfo, formatSeqinfo({ name: "tank", fps: 10, frames: 100, width: 640, height: 480 }));
  const rowsOf = (frame: number) =>
    (frame > 20 && frame <= 80 ? [500] : [100, 500]).map((x) => `${frame},-1,${x},200,40,80,0.9\n`);
  writeFileSync(detections, Array.from({ length: 100 }, (_, index) => rowsOf(index + 1).join("")).join(""));
  const { calls, close } = createEngine(inProcessHost(serve));
  onTestFinished(close);
  await calls.openProject({ path: null, create: true });
  const { key: video } = await calls.addVideo({ path: seqinfo });

  async function run() {
    const { notes } = await calls.autoTrack({ video, detections });
    const records = new RecordSet();
    records.apply((await calls.currentProject())!.records);
    const tracks = records.all("track").sort((a, b) => a.id - b.id);
    return {
      notes,
      tracks,
      spans: tracks.map(({ spans }) => spans.map(({ first, last }) => `${first}-${last}`).join()).sort(),
    };
  }
  return { edit: calls.edit, video, run };
}

test("the roster's count joins an object's visits, and a count that cannot be is told of", async () => {
  const { edit, video, run } = await twoObjects();
  await edit({ type: "saveRoster", video, names: ["Ada"] });
  expect(await run()).toMatchObject({
    spans: ["1-100", "1-20", "81-100"],
    notes: [expect.stringContaining("roster")],
  });
  await edit({ type: "saveRoster", video, names: ["Ada", "Bo"] });
  expect(await run()).toMatchObject({ spans: ["1-100", "1-20,81-100"], notes: [] });
});

test("what is outside the arena gets no track, and takes no place on the roster", async () => {
  const { edit, video, run } = await twoObjects();
  const points = [0, 300, 300, 0].map((x, corner) => ({ x, y: corner < 2 ? 0 : 480 }));
  await edit({ type: "saveRegion", video, kind: "arena", points });
  await edit({ type: "saveRoster", video, names: ["Ada"] });
  expect((await run()).spans).toEqual(["1-20,81-100"]);
});

test("a split holds through the next run", async () => {
  const { edit, run } = await twoObjects();
  const whole = (await run()).tracks.find(({ spans }) => spans[0]!.first === 1 && spans[0]!.last === 100)!;
  await edit({ type: "split", track: whole.key, frame: 51 });
  expect((await run()).spans).toEqual(["1-20", "1-50", "51-100", "81-100"]);
});
