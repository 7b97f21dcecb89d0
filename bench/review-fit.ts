import { writeFileSync } from "node:fs";
import { format, resolveConfig } from "prettier";
import { inRepository } from "../build/repository.js";
import type { Networks } from "../shared/review/cues/network.ts";
import { Reviewer } from "../shared/review/reviewer.ts";
import { sceneOf } from "../shared/review/scene/scene.ts";
import { finish } from "../shared/review/work.ts";
import { cutExamples, linkExamples, lostExamples, strayExamples } from "./review/examples.ts";
import { countFinds, FINDING_HEAD, printFinds } from "./review/finding.ts";
import { lessonsOf, teachingSequences, type Lesson } from "./review/lessons.ts";
import { groupBy } from "../shared/group-by.ts";
import { printHead } from "./review/table.ts";
import { train } from "./review/train.ts";
import { judge } from "./review/true-errors.ts";

const NETWORKS = inRepository("shared/review/cues/networks.json");
/** Sequences of one scene are left out together. */
const FOLDS = [/17-02|PETS|zebra/, /17-05|MOT20|KITTI/, /17-13|TUD|sample/];
const CUT = { units: 16, draws: 400_000, decay: 0.1 };
const LINK = { units: 16, draws: 100_000, decay: 0.4 };
const SMALL = { units: 6, draws: 100_000, decay: 0.1 };
const HELD_OUT = /^(Trackbench|Trackbench, sparse|BoTSORTTracker|Planted)$/;

function studied(lesson: Lesson) {
  const { sequence, project, colours } = lesson;
  const setting = new Reviewer(colours).settingOf(project, project.video);
  const scene = finish(sceneOf(setting, project.all("track"), { first: 1, last: sequence.info.frames }));
  const verdict = judge(sequence, project.rows());
  return {
    ...lesson,
    scene,
    verdict,
    fold: FOLDS.findIndex((fold) => fold.test(sequence.name)),
    cut: cutExamples(scene, verdict),
    stray: strayExamples(scene, verdict),
    lost: lostExamples(scene, verdict),
  };
}

/** Fits review's networks to all the ground truth and saves them, and measures networks that never saw the sequence. */
export default async function fitReview(): Promise<void> {
  const lessons: ReturnType<typeof studied>[] = [];
  for (const sequence of await teachingSequences()) lessons.push(...(await lessonsOf(sequence)).map(studied));
  const without = (fold: number) => lessons.filter((lesson) => lesson.fold !== fold);
  const cutWithout = (fold: number) => train(without(fold).flatMap(({ cut }) => cut), CUT); // prettier-ignore
  const cuts = FOLDS.map((_, fold) => cutWithout(fold));
  // Links are learned from the cuts of a network that has not seen the footage, as they will be in use.
  const links = new Map(lessons.map((own) => [own, linkExamples(own.scene, own.verdict, cuts[own.fold]!)]));
  const fit = (fold: number): Networks => ({
    cut: cuts[fold] ?? cutWithout(fold),
    link: train(
      without(fold).flatMap((lesson) => links.get(lesson)!),
      LINK,
    ),
    stray: train(
      without(fold).flatMap(({ stray }) => stray),
      SMALL,
    ),
    lost: train(
      without(fold).flatMap(({ lost }) => lost),
      SMALL,
    ),
  });
  const style = { ...(await resolveConfig(NETWORKS)), filepath: NETWORKS };
  writeFileSync(NETWORKS, await format(JSON.stringify(fit(-1)), style));

  printHead("Finding, on sequences that were left out", "Tracks", ...FINDING_HEAD);
  const blind = FOLDS.map((_, fold) => fit(fold));
  for (const [source, own] of groupBy(
    lessons.filter(({ source }) => HELD_OUT.test(source)),
    ({ source }) => source,
  )) {
    const counts = own.map(({ sequence, project, colours, fold }) => {
      const { doubts } = finish(new Reviewer(colours, blind[fold]).queue(project, project.video, 600));
      return countFinds(sequence, project, doubts);
    });
    if (source === "Trackbench")
      own.forEach(({ sequence }, index) => printFinds(sequence.name, [counts[index]!]));
    printFinds(`${source}, all`, counts);
  }
}
