import { writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { createFollowing } from "../engine/following/following.ts";
import { modelStore } from "../engine/model-store.ts";
import { writeWhole } from "../engine/write-whole.ts";
import type { Box } from "../shared/box.ts";
import { count } from "../shared/edits/wording.ts";
import { checkStart } from "../shared/following/check-start.ts";
import { otbLine } from "../shared/formats/otb/otb-lines.ts";
import type { DeviceChoice, Preset, Progress } from "../shared/model-info.ts";
import { UserError } from "../shared/user-error.ts";
import { checkOutputFile } from "./options/check-output.ts";
import { forkHost } from "./fork-host.ts";
import { interruptSignal } from "./terminal/interrupt.ts";
import { note } from "./terminal/print.ts";
import { showProgress } from "./terminal/progress.ts";

interface FollowOptions {
  box: Box;
  out: string;
  frame: number;
  direction: "forward" | "backward" | "both";
  model?: string;
  preset: Preset;
  searchFactor?: number;
  device: DeviceChoice;
  force: boolean;
}

/** These give a box on every frame, as their authors' code does, so that published scores can be reproduced. */
const AS_PUBLISHED = ["mixformer", "transt"];

async function measure(path: string) {
  const video = await (await import("../engine/video/open-video.ts")).openVideo(path);
  await video.indexed.finally(video.close);
  note(video.warning);
  return video.info;
}

export async function followObject(path: string, options: FollowOptions): Promise<void> {
  const { box, out, frame, direction, preset, searchFactor, device, force } = options;
  checkOutputFile(out, force, options.model === undefined ? [path] : [path, options.model]);
  const following = createFollowing(forkHost(["follower"]));
  const [info, store] = await Promise.all([measure(path), modelStore()]);
  const start = { ...box, frame };
  checkStart(start, info);

  const signal = interruptSignal();
  const { model, notes } = await store.resolve(options.model, {
    job: "follow",
    onProgress: showProgress,
    signal,
  });
  note(...notes);
  const keepEveryBox = AS_PUBLISHED.includes(model.network);
  const setup = { video: resolve(path), model, preset, device, searchFactor, keepEveryBox, cache: false };
  const lasts = { forward: [info.frames], backward: [1], both: [info.frames, 1] }[direction];
  const tasks = lasts.map((last) => ({ object: 1, start, last, memories: [] }));
  let [whole, deviceName] = [true, ""];
  const listeners = {
    onProgress(progress: Progress) {
      whole = progress.done === progress.total;
      showProgress(progress);
    },
    onDevice: ({ name }: { name: string }) => void (deviceName = ` on ${name}`),
    onNote: note,
  };
  const results = await following.follow(setup, tasks, listeners, signal).finally(() => following.close());
  signal.throwIfAborted();
  if (!whole) throw new UserError(`Following did not finish, so ${out} was not written.`);

  const boxes = new Map(
    [start, ...results.flatMap(({ boxes }) => boxes)].map((found) => [found.frame, found]),
  );
  const lines = Array.from({ length: info.frames }, (_, index) => otbLine(boxes.get(index + 1)));
  await writeWhole(out, force, (draft) => writeFile(draft, lines.join("")));
  note(
    `Wrote boxes for ${boxes.size} of ${count(info.frames, "frame")} to ${out} (${model.title}${deviceName}).`,
  );
}
