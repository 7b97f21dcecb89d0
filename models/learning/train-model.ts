import { centre } from "../../shared/box.ts";
import type { Architecture } from "../../shared/learning/architectures.ts";
import { scoreDetections, type DetectionScore } from "../../shared/learning/score-detections.ts";
import { spreadOver } from "../../shared/spread-over.ts";
import { UserError } from "../../shared/user-error.ts";
import type { Picture } from "../../shared/video.ts";
import { crop } from "../crop.ts";
import { withinRanges } from "../graph/eight-bit.ts";
import { encodeOnnx } from "../graph/encode-onnx.ts";
import { seededRandom, type Random } from "../graph/seeded-random.ts";
import type { Weights } from "../graph/tensor.ts";
import { pixelsOf } from "../pixels-of.ts";
import { CPU, openSession } from "../runtime/session.ts";
import { drawBatch, hardestCells, type View } from "./batches.ts";
import { cellTargets } from "./cell-targets.ts";
import { decodeLearned } from "./decode-learned.ts";
import type { Example } from "./example.ts";
import { addHeads } from "./heads.ts";
import { encodeLearned } from "./learned-file.ts";
import { RECIPE } from "./recipe.ts";
import { createTrainer } from "./trainer.ts";
import { buildTrunk, type Trunk } from "./trunk.ts";
import { viewMaker } from "./views.ts";

/** CSTrack's attention is worked out for each view of a batch, so it draws on fewer. */
const VIEWS_IN_A_BATCH: Record<Architecture, number> = { fairmot: 32, cstrack: 4 };
/** When the hard background is looked for again, as shares of the steps. */
const MINING = [0.1, 0.25, 0.45, 0.7];
/** Features take 28 bytes a pixel. Frames past this serve only in mosaics. */
const MOST_WHOLE_PIXELS = 12e6;
const MEASURED_SIDE = 768;

export interface Training {
  architecture: Architecture;
  labels: string[];
  /** What their pictures were scaled to. */
  pixels: number;
  examples: Example[];
  /** One of them, which is scored before it is trained on. */
  leftOut: Example | undefined;
  trunk: Weights;
}

export interface TrainingNews {
  onViews(done: number, total: number): void;
  onStep(loss: number, total: number): void;
  onScore(score: DetectionScore): void;
}

/** Each is made when it is asked for, so that only its features are kept. */
function planViews({ examples, leftOut, pixels }: Training, random: Random) {
  const maker = viewMaker(
    examples.flatMap(({ objects }) => objects),
    random,
  );
  const kept = examples.filter((example) => example !== leftOut);
  const wholes = [...spreadOver(kept, MOST_WHOLE_PIXELS / pixels), ...(leftOut ? [leftOut] : [])];
  const changed = Math.max(
    Math.min(Math.round(RECIPE.wholePixels / pixels), 4 * wholes.length) - wholes.length,
    0,
  );
  const mosaics = Math.round(RECIPE.mosaicPixels / maker.mosaicPixels);
  const leftOutMosaics = leftOut ? Math.min(Math.ceil(mosaics / examples.length), mosaics / 2) : 0;
  return [
    ...wholes.map((source) => ({ sources: [source], make: () => source })),
    ...Array.from({ length: changed }, (_, index) => {
      const source = wholes[index % wholes.length]!;
      return { sources: [source], make: () => maker.whole(source) };
    }),
    ...Array.from({ length: mosaics }, (_, index) => {
      const sources = index < leftOutMosaics ? [leftOut!] : kept;
      return { sources, make: () => maker.mosaic(sources) };
    }),
  ];
}

/** The trunk is measured in floats, where a large picture would take seconds and gigabytes. */
function middleOf(picture: Picture): Picture {
  const [width, height] = [Math.min(picture.width, MEASURED_SIDE), Math.min(picture.height, MEASURED_SIDE)];
  const window = { x: (picture.width - width) / 2, y: (picture.height - height) / 2, width, height };
  return crop(picture, window, window, { fill: [0, 0, 0], sampling: "bilinear" });
}

/** In 8 bits, as when the model tracks on a CPU. */
function openTrunk({ graph, features, context, ranges }: Trunk) {
  graph.outputs.set("features", features.name).set("context", context.name);
  return openSession<"features" | "context">(encodeOnnx(withinRanges(graph, ranges)), CPU);
}

const rateAt = (step: number) =>
  RECIPE.learningRate *
  Math.min((step + 1) / RECIPE.warmUpSteps, 1) *
  Math.cos((Math.PI / 2) * (step / RECIPE.steps)) ** 2;

/** Trains heads on the frozen trunk, and returns the whole network as an ONNX file. The same examples give the same file. */
export async function trainModel(training: Training, news: TrainingNews): Promise<Uint8Array> {
  const { architecture, labels, examples, leftOut } = training;
  const random = seededRandom(1);
  const planned = planViews(training, random);
  news.onViews(0, planned.length);
  const typical = [planned[0]!, planned.at(-1)!].map(({ make }) => middleOf(make().picture));
  const trunk = await buildTrunk(training.trunk, typical);

  const session = await openTrunk(trunk);
  const [seen, unseen]: [View[], View[]] = [[], []];
  for (const { sources, make } of planned) {
    const example = make();
    const view = { ...cellTargets(example), ...(await session.run(pixelsOf(example.picture))), hard: [] };
    (sources[0] === leftOut ? unseen : seen).push(view);
    news.onViews(seen.length + unseen.length, planned.length);
  }
  await session.close();

  const tracks = new Set(examples.flatMap(({ objects }) => objects.map(({ identity }) => identity)));
  // FairMOT scales embeddings by ln(tracks − 1), which takes three to be above 0.
  const shape = {
    views: VIEWS_IN_A_BATCH[architecture],
    labels: labels.length,
    identities: Math.max(tracks.size, 3),
  };
  const trainer = createTrainer(architecture, shape);
  const stepAt = (share: number) => Math.round(share * RECIPE.steps);
  for (let step = 0; step < RECIPE.steps; step++) {
    if (leftOut && step === stepAt(RECIPE.leftOutShare)) {
      await trainer.look(unseen.slice(0, 1), (_, maps) => {
        const truth = leftOut.objects.map((box) => ({ ...box, label: labels[box.label]! }));
        const detections = decodeLearned(maps, labels, leftOut.picture).filter((box) =>
          leftOut.isKnown(centre(box)),
        );
        news.onScore(scoreDetections([{ truth, detections }]));
      });
      seen.push(...unseen);
    }
    if (MINING.some((share) => step === stepAt(share)))
      await trainer.look(seen, (view, { heat }) => (view.hard = hardestCells(view, heat)));
    const loss = trainer.step(drawBatch(seen, shape, random), rateAt(step));
    if (!Number.isFinite(loss))
      throw new UserError(
        "Learning went astray. Check the complete frames for boxes of a wrong size, and learn again.",
      );
    news.onStep(loss, RECIPE.steps);
  }

  const { features: cells, context } = trunk;
  addHeads(architecture, trainer.net, { cells, objects: cells, context }, labels.length);
  return encodeLearned(trunk.graph, { architecture, labels, pixels: training.pixels, ranges: trunk.ranges });
}
