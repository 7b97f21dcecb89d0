import { existsSync } from "node:fs";
import { join } from "node:path";
import { inRepository } from "../../build/repository.js";
import { testData } from "../../build/testing/paths.ts";
import { readMotFile } from "../../engine/annotation-files/read-mot-file.ts";
import { readColours } from "../../engine/review/read-colours.ts";
import { writeSample } from "../../engine/sample/write-sample.ts";
import { openVideo } from "../../engine/video/open-video.ts";
import { MemoryProject, VIDEO } from "../../shared/edits/testing/memory-project.ts";
import type { Row } from "../../shared/formats/row.ts";
import { framesFromRows } from "../../shared/linking/detections-file.ts";
import { link } from "../../shared/linking/link.ts";
import { ColourBook, isColoured } from "../../shared/review/scene/colour-book.ts";
import { sampleBoxes, strideOf } from "../../shared/review/scene/sample.ts";
import { plantMistakes, simulateDetections } from "./make-up.ts";
import { PEERS, peerTracks, readSequence, readSequences, type Sequence } from "./sequences.ts";

/** Tracks with mistakes in them, and the truth to tell those by. */
export interface Lesson {
  sequence: Sequence;
  /** Where the tracks came from. */
  source: string;
  project: MemoryProject;
  colours: ColourBook;
}

/** Every sequence that has ground truth. */
export async function teachingSequences(): Promise<Sequence[]> {
  const sample = inRepository(".cache/bench/sample");
  if (!existsSync(sample)) await writeSample(sample);
  const others = ["KITTI-0001", "zebrafish-larvae-01"].map((name) =>
    readSequence(testData("data/mot", name)),
  );
  return [
    ...(await readSequences()),
    ...(await Promise.all([...others, readSequence(sample, join(sample, "sample.mp4"))])),
  ];
}

export async function lessonsOf(sequence: Sequence): Promise<Lesson[]> {
  const { info, detections, video } = sequence;
  const all = { first: 1, last: info.frames };
  const lessons: Lesson[] = [];
  const colours = new ColourBook();
  function add(source: string, own = sequence): MemoryProject {
    const project = new MemoryProject(info.frames, info);
    lessons.push({ sequence: own, source, project, colours: own === sequence ? colours : new ColourBook() });
    return project;
  }
  const track = (rows: Row[]) => link(framesFromRows(rows, "person"), info, all);
  const backward = (rows: Row[]) => rows.map((row) => ({ ...row, frame: info.frames + 1 - row.frame }));
  const sparse = (rows: Row[], phase: number) =>
    rows.filter(({ frame }) => (frame + phase) % Math.max(2, Math.round(info.fps / 6)) === 0);
  const surest = (rows: Row[]) => rows.toSorted((a, b) => b.score! - a.score!).slice(0, 0.8 * rows.length);
  const reversed = { ...sequence, truth: backward(sequence.truth) };

  if (detections) {
    const { rows } = await readMotFile(detections, { expect: "detections" });
    const own = add("Trackbench").run(track(rows));
    add("Trackbench, imported").import(own.rows());
    add("Trackbench, backward", reversed).run(track(backward(rows)));
    add("Trackbench, sparse").run(track(sparse(rows, 0)));
    add("Trackbench, sparse and backward", reversed).run(track(backward(sparse(rows, 1))));
    add("Trackbench, sparse and sure").run(track(surest(sparse(rows, 2))));
    for (const peer of PEERS) add(peer).import((await readMotFile(peerTracks(sequence, peer))).rows);
  }
  const weaker = join(sequence.folder, "det-yolox-nano.txt");
  if (existsSync(weaker))
    add("Trackbench, YOLOX-Nano").run(
      track(sparse((await readMotFile(weaker, { expect: "detections" })).rows, 0)),
    );
  for (let seed = 1; seed <= (detections ? 1 : 4); seed++) {
    add("Trackbench, simulated").run(track(simulateDetections(sequence, seed)));
    add("Planted").import(plantMistakes(sequence, seed));
  }

  if (video) await colourLessons(video, colours, lessons);
  return lessons;
}

async function colourLessons(path: string, book: ColourBook, lessons: Lesson[]): Promise<void> {
  const places = lessons
    .filter(({ colours }) => colours === book)
    .flatMap(({ project }) => {
      const video = project.get("video", VIDEO)!;
      return project
        .all("track")
        .flatMap((track) =>
          sampleBoxes(track, { first: 1, last: video.frames }, strideOf(video), project.read),
        )
        .filter(({ frame }) => isColoured(frame, video));
    })
    .sort((a, b) => a.frame - b.frame);
  const video = await openVideo(path);
  const colours = await readColours(video, places).finally(video.close);
  places.forEach((place, index) => book.add(place, colours[index]!));
}
