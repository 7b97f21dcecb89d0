import { createWriteStream, existsSync, statSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { Split } from "../../shared/exchange/export-formats.ts";
import { UserError } from "../../shared/user-error.ts";
import { safeNames } from "../annotation-files/write-annotations.ts";
import type { OpenProject } from "../open-project.ts";
import type { MarkedFrame, Shot } from "../video/decoder-calls.ts";
import type { Decoder } from "../video/decoder.ts";
import { listImages } from "../video/images/list-images.ts";
import { refuseExisting } from "../write-whole.ts";
import type { Clip } from "./clip.ts";

/** The videos of one split; null where there are no splits. */
export interface Group {
  split: Split | null;
  clips: Clip[];
}

export interface Tally {
  boxes: number;
  notes: string[];
}

interface Place {
  /** Where the files are written, and where they go once all are there. */
  draft: string;
  out: string;
  force: boolean;
  signal: AbortSignal;
  /** Gains the folders in which an earlier export's numbered files must not remain. */
  series: string[];
}

/** An export while it is written. Every place in it is given from its top. */
export class ExportFolder {
  /** What each video is called in the files. */
  readonly names = new Map<Clip, string>();
  readonly draft: string;
  readonly out: string;
  readonly force: boolean;
  readonly signal: AbortSignal;
  readonly series: string[];

  constructor(
    private readonly project: OpenProject,
    private readonly decoder: Decoder,
    place: Place,
  ) {
    ({
      draft: this.draft,
      out: this.out,
      force: this.force,
      signal: this.signal,
      series: this.series,
    } = place);
  }

  pathOf = (...place: string[]): string => join(this.draft, ...place);

  /** Gives the videos names that are safe in a path, and unlike each other. */
  nameAll(groups: Group[], change = (name: string) => name): void {
    const clips = groups.flatMap((group) => group.clips);
    const names = safeNames(clips.map(({ video }) => change(video.name)));
    for (const [index, clip] of clips.entries()) this.names.set(clip, names[index]!);
  }

  async writeText(place: string, text: Iterable<string>): Promise<void> {
    await mkdir(dirname(this.pathOf(place)), { recursive: true });
    await pipeline(text, createWriteStream(this.pathOf(place)), { signal: this.signal });
  }

  /** Writes every frame of a clip as an image. */
  async writeFrames(clip: Clip, placeOf: (frame: number) => string): Promise<void> {
    await this.claim(placeOf(1), dirname(placeOf(1)));
    this.series.push(dirname(placeOf(1)));
    const pathOf = (frame: number) => this.pathOf(placeOf(frame));
    function* shots() {
      for (const { frame, source } of clip.numbers("Writing the images of"))
        yield { frame: source, images: [{ path: pathOf(frame) }] };
    }
    await this.writeImages(clip, shots());
  }

  async writeImages({ video }: Clip, shots: Iterable<Shot>): Promise<void> {
    await this.decoder.writeImages(await this.project.files.locate(video.key), shots, this.signal);
  }

  async writeFilm({ video, sampling }: Clip, frames: Iterable<MarkedFrame>, place: string): Promise<void> {
    await this.claim(place, place);
    await mkdir(dirname(this.pathOf(place)), { recursive: true });
    const film = { path: this.pathOf(place), fps: sampling.fps };
    await this.decoder.writeFilm(await this.project.files.locate(video.key), frames, film, this.signal);
  }

  /** Fails before the long work if `first` is in the way, or if `whole` is footage, which not even force replaces. */
  private async claim(first: string, whole: string): Promise<void> {
    const { session, files } = this.project;
    const target = statOf(join(this.out, whole));
    if (!target) return;
    for (const video of session.file.all("video")) {
      const path = files.pathOf(video);
      if (video.path === null || !statOf(path)) continue;
      const footage = statSync(video.folder ? dirname((await listImages(path)).files[0]!) : path);
      if (footage.ino === target.ino && footage.dev === target.dev)
        throw new UserError(
          `${join(this.out, whole)} is the footage of ${video.name}. Export to another place.`,
        );
    }
    refuseExisting(join(this.out, first), this.force);
  }
}

function statOf(path: string) {
  // Below a zip that is about to be replaced, the error is not the one for a missing file.
  return existsSync(path) ? statSync(path) : undefined;
}
