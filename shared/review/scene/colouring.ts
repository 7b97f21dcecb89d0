import type { ProjectState } from "../../project/record-set.ts";
import type { Anchor, Video } from "../../project/records.ts";
import { isColoured, type ColourBook } from "./colour-book.ts";
import { sampleBoxes, strideOf } from "./sample.ts";
import { stretchesOf, type Stretch } from "./stretches.ts";
import type { Work } from "../work.ts";

/** Keeps count of the stretches of a video that have boxes whose colours are still to be read. */
export class Colouring {
  private readonly known = new Map<number, { content: string; isDone: boolean }>();

  constructor(readonly book: ColourBook) {}

  /** The share of the stretches that are done, and the first that is not. */
  *survey(project: ProjectState, video: Video): Work<{ share: number; next: Stretch | undefined }> {
    const stretches = stretchesOf(video, project.ofVideo("track", video.key));
    for (const stretch of stretches) {
      const { core, content } = stretch;
      if (this.known.get(core.first)?.content === content) continue;
      this.known.set(core.first, { content, isDone: this.wanted(stretch, project, video).length === 0 });
      yield;
    }
    const pending = stretches.filter(({ core }) => !this.known.get(core.first)!.isDone);
    this.book.awaited = pending.map(({ core }) => core);
    return { share: 1 - pending.length / (stretches.length || 1), next: pending[0] };
  }

  /** In frame order. */
  wanted({ core, tracks }: Stretch, project: ProjectState, video: Video): Anchor[] {
    const range = { ...core, last: Math.min(core.last, video.frames) };
    return tracks
      .flatMap((track) => sampleBoxes(track, range, strideOf(video), project.read))
      .filter((box) => isColoured(box.frame, video) && !this.book.get(box))
      .map(({ frame, x, y, width, height }) => ({ frame, x, y, width, height }))
      .sort((a, b) => a.frame - b.frame);
  }

  /** Also for a stretch whose pictures could not be read, so that it is not tried again and again. */
  markDone({ core, content }: Stretch): void {
    this.known.set(core.first, { content, isDone: true });
  }
}
