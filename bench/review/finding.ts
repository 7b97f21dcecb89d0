import { join } from "node:path";
import { testData } from "../../build/testing/paths.ts";
import type { MemoryProject } from "../../shared/edits/testing/memory-project.ts";
import { countFrames, extentOf } from "../../shared/project/track-facts.ts";
import { IDENTITY_KINDS, type Doubt } from "../../shared/review/doubt.ts";
import { peerTracks, readSequence, type Sequence } from "./sequences.ts";
import { printHead, printRow } from "./table.ts";
import { countFound, judge } from "./true-errors.ts";
import { openWorkbench } from "./workbench.ts";

const PUBLISHED = ["MOT17-02-ByteTrack", "MOT17-05-MPNTrack", "PETS09-S2L1-OC-SORT", "TUD-Stadtmitte-sample"];

export const FINDING_HEAD = ["Errors", "Found", "At the very takeover", "Births by length"];

/** True errors, and how many of them each list finds. */
export function countFinds(sequence: Sequence, project: MemoryProject, doubts: Doubt[]): number[] {
  const { errors } = judge(sequence, project.rows());
  const { fps } = sequence.info;
  const pointers = doubts
    .filter(({ kind }) => IDENTITY_KINDS.includes(kind))
    .map(({ frame, tracks }) => ({ frame, ids: tracks.map((key) => project.get("track", key)!.id) }));
  const births = project
    .all("track")
    .filter((track) => extentOf(track).first > fps / 2)
    .sort((a, b) => countFrames(b.spans) - countFrames(a.spans))
    .map((track) => ({ frame: extentOf(track).first, ids: [track.id] }));
  return [
    errors.length,
    countFound(pointers, errors, fps),
    countFound(pointers, errors, fps, true),
    countFound(births, errors, fps),
  ];
}

export function printFinds(title: string, counts: number[][]): void {
  const [errors, ...found] = counts.reduce((sums, own) => sums.map((sum, index) => sum + own[index]!));
  printRow(title, errors!, ...found.map((count) => `${Math.round((100 * count) / errors!)}%`));
}

async function measure(sequence: Sequence, imported?: string): Promise<number[]> {
  const workbench = await openWorkbench(sequence, imported);
  const doubts = await workbench.doubts(100_000).finally(workbench.close);
  return countFinds(sequence, workbench.project, doubts);
}

export async function benchFinding(sequences: Sequence[]): Promise<void> {
  printHead("Finding", "Tracks", ...FINDING_HEAD);
  const [own, peers, published]: [number[][], number[][], number[][]] = [[], [], []];
  for (const sequence of sequences) {
    own.push(await measure(sequence));
    printFinds(sequence.name, own.slice(-1));
  }
  printFinds("Trackbench's, all", own);
  for (const sequence of sequences)
    peers.push(await measure(sequence, peerTracks(sequence, "BoTSORTTracker")));
  printFinds("BoT-SORT's, all", peers);
  for (const folder of PUBLISHED.map((name) => testData("data/metrics", name)))
    published.push(await measure(await readSequence(folder), join(folder, "tracker.txt")));
  printFinds("Four other trackers' files", published);
}
