import type { Example } from "../../models/learning/example.ts";
import { inputSize } from "../../models/learning/layout.ts";
import { trainModel } from "../../models/learning/train-model.ts";
import { workingPixels } from "../../models/learning/working-pixels.ts";
import { readModelWeights } from "../../models/store/read-model-file.ts";
import type { Size } from "../../shared/box.ts";
import { isKnown, type LessonFrame } from "../../shared/learning/lesson.ts";
import { connect, type Channel } from "../../shared/rpc.ts";
import type { Picture } from "../../shared/video.ts";
import { homePath } from "../home.ts";
import { openVideo } from "../video/open-video.ts";
import type { LearnerCalls, LearnerNews, LearnRequest } from "./protocol.ts";

function exampleOf(frame: LessonFrame, video: Size, picture: Picture): Example {
  const [across, down] = [picture.width / video.width, picture.height / video.height];
  return {
    picture,
    objects: frame.objects.map(({ x, y, width, height, ...rest }) => ({
      ...rest,
      x: x * across,
      y: y * down,
      width: width * across,
      height: height * down,
    })),
    isKnown: ({ x, y }) => isKnown(frame, { x: x / across, y: y / down }),
  };
}

async function learn({ lesson, videos, architecture, trunk }: LearnRequest, news: LearnerNews) {
  const { frames, labels } = lesson;
  const videoOf = (frame: LessonFrame) => videos.find(({ key }) => key === frame.video)!;
  const pixels = workingPixels(frames.map((frame) => ({ video: videoOf(frame), objects: frame.objects })));
  const examples = new Map<LessonFrame, Example>();
  for (const video of videos) {
    const source = await openVideo(video.path, { indexFolder: homePath("cache", "index") });
    for (const frame of frames.filter((frame) => frame.video === video.key)) {
      news.onProgress({
        stage: "Reading the frames",
        done: examples.size,
        total: frames.length,
        unit: "frames",
      });
      examples.set(frame, exampleOf(frame, video, await source.read(frame.frame, inputSize(video, pixels))));
    }
    await source.close();
  }

  const withObjects = frames.filter(({ objects }) => objects.length > 0);
  const leftOut = withObjects.length > 1 ? withObjects[withObjects.length >> 1] : undefined;
  return trainModel(
    {
      architecture,
      labels,
      pixels,
      examples: [...examples.values()],
      leftOut: leftOut && examples.get(leftOut),
      trunk: await readModelWeights(trunk),
    },
    {
      onViews: (done, total) =>
        news.onProgress({ stage: "Studying the frames", done, total, unit: "pictures" }),
      onStep: (loss, steps) => news.onStep(loss, steps),
      onScore: (score) => news.onScore({ ...score, video: leftOut!.video, frame: leftOut!.frame }),
    },
  );
}

/** The learning process. It writes no model, so it can be ended at any moment. */
export function serve(channel: Channel): void {
  const calls: LearnerCalls = { learn: (request) => learn(request, news) };
  const engine = connect<LearnerNews>(channel, calls, "Learning was stopped.");
  const unheard = () => undefined;
  const news: LearnerNews = {
    onProgress: (progress) => void engine.onProgress.asEvent(progress).catch(unheard),
    onStep: (loss, steps) => void engine.onStep.asEvent(loss, steps).catch(unheard),
    onScore: (score) => void engine.onScore.asEvent(score).catch(unheard),
  };
}
