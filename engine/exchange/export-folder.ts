import { createWriteStream, existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { Split } from "../../shared/exchange/export-formats.ts";
import type { FilePattern } from "../../shared/formats/format.ts";
import { UserError } from "../../shared/user-error.ts";
import { safeNames } from "../annotation-files/write-annotations.ts";
import type { OpenProject } from "../project/open-project.ts";
import type { MarkedFrame, Shot } from "../video/decoder-calls.ts";
import type { Decoder } from "../video/decoder.ts";
import { imageFolderOf } from "../video/images/list-images.ts";
import { isSameFile, refuseExisting } from "../write-whole.ts";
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
  /** Gains the files that must not stay from an earlier export. */
  replaces: FilePattern[];
}

/** An export while it is written. Every place in it is given from its top. */
export class ExportFolder {
  /** What each video is called in the files. */
  readonly names = new Map<Clip, string>();
  readonly draft: string;
  readonly out: string;
  readonly force: boolean;
  readonly signal: AbortSignal;
  readonly replaces: FilePattern[];
  private footage?: { name: string; path: string }[];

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
      replaces: this.replaces,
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
    this.claim(placeOf(1), dirname(placeOf(1)));
    const shapeOf = (path: string) => basename(path).replace(/\d+/, "0");
    this.replaces.push([dirname(placeOf(1)), { test: (name) => shapeOf(name) === shapeOf(placeOf(1)) }]);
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
    this.claim(place, place);
    await mkdir(dirname(this.pathOf(place)), { recursive: true });
    const film = { path: this.pathOf(place), fps: sampling.fps };
    await this.decoder.writeFilm(await this.project.files.locate(video.key), frames, film, this.signal);
  }

  /** Fails before the long work if `first` is in the way, or if `whole` is footage, which not even force replaces. */
  private claim(first: string, whole: string): void {
    const target = join(this.out, whole);
    if (!existsSync(target)) return;
    const own = (this.footage ??= listFootage(this.project)).find(({ path }) => isSameFile(path, target));
    if (own) throw new UserError(`${target} is the footage of ${own.name}. Export to another place.`);
    refuseExisting(join(this.out, first), this.force);
  }
}

/** Each video's file, or the folder that its images are in. */
const listFootage = ({ session, files }: OpenProject) =>
  session.file
    .all("video")
    .filter(({ path }) => path !== null)
    .map((video) => ({
      name: video.name,
      path: video.folder ? imageFolderOf(files.pathOf(video)) : files.pathOf(video),
    }));
