import { setTimeout as sleep } from "node:timers/promises";
import type { Looked } from "../../shared/calls/review.ts";
import type { ProjectState } from "../../shared/project/record-set.ts";
import type { Video } from "../../shared/project/records.ts";
import { Colouring } from "../../shared/review/scene/colouring.ts";
import { connect, type Channel } from "../../shared/rpc.ts";
import { describeError } from "../../shared/user-error.ts";
import type { Host } from "../workers/host.ts";
import { saveColours } from "./colour-cache.ts";
import type { ColourCalls } from "./colours-worker.ts";
import type { VideoReview } from "./video-review.ts";

/** A video of few stretches is read within this time, and is then reviewed once instead of twice. */
const WAIT_MILLISECONDS = 2000;
const FEW_STRETCHES = 2;

/** Reads the colours of a video's boxes in the background, a stretch at a time. */
export class ColourReader {
  private colouring: Colouring;
  private path: string | undefined;
  private reading: Promise<void> | null = null;
  private channel: Channel | undefined;
  private failure: string | undefined;

  /** Reading stops whenever `mayRead` says no, and goes on when it is next asked to. */
  constructor(
    private readonly review: VideoReview,
    private readonly host: Host,
    private readonly isOpen: () => boolean,
    private readonly mayRead: () => boolean,
  ) {
    this.colouring = new Colouring(review.reviewer.colours);
  }

  /** Starts on whatever is unread, waits a little for it or with `wait` to its end, and says how far that is. */
  async catchUp(wait: boolean): Promise<Looked> {
    const { path } = this.review.project.session.video(this.review.key);
    if (path === null) return { looked: 1 };
    // Once a lost video has been located, what could not be read is tried again.
    if (path !== this.path)
      [this.path, this.failure, this.colouring] = [path, undefined, new Colouring(this.colouring.book)];
    const { share } = await this.survey();
    const starts = share < 1 && !this.reading && this.mayRead();
    if (starts) this.reading = this.read().finally(() => (this.reading = null));
    if (share === 1 || (starts && !wait && this.colouring.book.awaited.length > FEW_STRETCHES))
      return { looked: share, warning: this.failure };
    // Also while reading has to pause, since the window asks again at once.
    await (wait ? this.reading : Promise.race([this.reading ?? [], sleep(WAIT_MILLISECONDS)].flat()));
    return { looked: (await this.survey()).share, warning: this.failure };
  }

  async close(): Promise<void> {
    this.channel?.close();
    await this.reading;
  }

  private survey() {
    const { colouring } = this;
    return this.review.run(function* (project: ProjectState, video: Video) {
      const { share, next } = yield* colouring.survey(project, video);
      return {
        share,
        video,
        next: next && { stretch: next, places: colouring.wanted(next, project, video) },
      };
    }, this.isOpen);
  }

  private async read(): Promise<void> {
    const { book } = this.colouring;
    let worker: ColourCalls | undefined;
    let grown: Video | undefined;
    while (this.isOpen() && this.mayRead()) {
      const { next, video } = (await this.survey().catch(() => undefined)) ?? {};
      if (!next || !video) break;
      try {
        const path = await this.review.project.files.locate(video.key);
        if (!this.isOpen()) break;
        worker ??= connect<ColourCalls>(
          (this.channel = this.host.startWorker("colours")),
          {},
          "The decoder stopped.",
        );
        const colours = await worker.read(path, next.places);
        next.places.forEach((place, index) => book.add(place, colours[index]!));
        grown = video;
      } catch (error) {
        this.failure = `Some doubts rest on motion alone. ${describeError(error)}`;
      }
      this.colouring.markDone(next.stretch);
    }
    this.channel?.close();
    if (grown) await saveColours(grown, book);
  }
}
