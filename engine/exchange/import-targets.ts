import { statSync } from "node:fs";
import { count } from "../../shared/edits/wording.ts";
import { foldName, nameOutside } from "../../shared/exchange/free-name.ts";
import type { Key, Video } from "../../shared/project/records.ts";
import { describeError, UserError } from "../../shared/user-error.ts";
import { ASSUMED_FPS } from "../../shared/video.ts";
import type { OpenProject } from "../project/open-project.ts";
import type { Probe } from "../video/decoder-calls.ts";
import type { Decoder } from "../video/decoder.ts";
import { WITHOUT_PICTURES } from "../project/video-files.ts";
import type { ImportPart } from "./import-source.ts";

interface Setting {
  path: string;
  likely: Video | undefined;
  /** Whether the part is all that is imported. */
  isAlone: boolean;
}

/** Works out which video each part of an import belongs to, and describes those that the project lacks. */
export class Targets {
  private readonly byName: Map<string, Video>;
  /** The new ones. Until they are saved they have no key, and their paths are absolute. */
  readonly added = new Set<Video>();
  readonly notes: string[] = [];

  constructor(
    private readonly project: OpenProject | null,
    private readonly decoder: Decoder,
    /** Files of videos, by name. */
    private readonly found: Map<string, string>,
  ) {
    this.byName = new Map(project?.session.file.all("video").map((video) => [foldName(video.name), video]));
  }

  /** The project's, and then the new ones. */
  get videos(): Video[] {
    return [...this.byName.values()];
  }

  async counted(key: Key): Promise<Video> {
    if (!this.project) throw new UserError("No project is open.");
    const video = await this.project.files.counted(key);
    this.byName.set(foldName(video.name), video);
    return video;
  }

  async likely(key = this.videos.length === 1 ? this.videos[0]!.key : undefined): Promise<Video | undefined> {
    return key === undefined ? undefined : this.counted(key);
  }

  /** The video of a result file in a batch. */
  async ofFile(name: string): Promise<Video> {
    const path = this.found.get(name);
    if (path === undefined) throw new UserError(`There is no video for ${name}.txt in the folder of videos.`);
    const probe = await this.probe(path);
    const twins = this.videos.filter(
      (video) => !this.added.has(video) && video.fingerprint === probe.fingerprint,
    );
    const known = twins.find((video) => video.name === name) ?? twins[0];
    return known ? this.counted(known.key) : this.addFootage(name, path, probe);
  }

  /** `taken` are those that the file's other parts go to. */
  async of(part: ImportPart, taken: Set<Video>, { path, likely, isAlone }: Setting): Promise<Video> {
    const pictures = this.found.get(part.name) ?? part.pictures;
    const probe = pictures === null || part.record ? undefined : await this.usable(pictures, part);
    const { fingerprint = null } = part.record ?? probe ?? {};
    const frames = probe?.info.frames ?? part.record?.frames;
    const named = this.byName.get(foldName(part.name));
    const namesake = named && !taken.has(named) ? named : undefined;
    const twins =
      fingerprint === null
        ? []
        : this.videos.filter((video) => video.fingerprint === fingerprint && !taken.has(video));
    // Other footage of the same name and length is a copy in another form, such as its frames as images.
    const fits = (video: Video | undefined) =>
      video?.path === null || (frames ?? video?.frames) === video?.frames;
    const isLikely = isAlone && !part.record && (likely?.path === null ? part.frames === null : fits(likely));
    const known =
      twins.find((twin) => twin === namesake) ??
      twins[0] ??
      (fits(namesake) ? namesake : undefined) ??
      (isLikely ? likely : undefined);
    if (known) return known.counted ? known : this.counted(known.key);

    if (part.record) return this.add({ ...part.record, path: pictures });
    if (probe) return this.addFootage(part.name, pictures!, probe);
    if (isAlone && part.frames === null && this.videos.length > 1)
      throw new UserError(
        `The project has ${count(this.videos.length, "video")}. Say which one ${path} belongs to, with --video.`,
      );
    if (part.picturesProblem) this.noteUnused(part.name, part.picturesProblem);
    if (this.found.size > 0) this.notes.push(`The folder of videos has none called ${part.name}.`);
    return this.addBare(part);
  }

  private probe(path: string): Promise<Probe> {
    return this.decoder.probe(path, { exact: true, cacheIndex: true });
  }

  /** Pictures that only happen to lie with the annotations must not keep them from being imported. */
  private async usable(path: string, { name, extent }: ImportPart): Promise<Probe | undefined> {
    if (this.found.has(name)) return this.probe(path);
    const probe = await this.probe(path).catch(describeError);
    if (typeof probe !== "string" && probe.info.frames >= (extent?.last ?? 0)) return probe;
    const cause =
      typeof probe === "string" ? probe : `${path} has only ${count(probe.info.frames, "frame")}.`;
    this.noteUnused(name, cause);
    return undefined;
  }

  private noteUnused(name: string, cause: string): void {
    this.notes.push(`The pictures that lie with ${name} were not used. ${cause}`);
  }

  private addFootage(name: string, path: string, { info, fingerprint, warning }: Probe): Video {
    if (warning) this.notes.push(warning);
    return this.add({
      ...info,
      name,
      path,
      folder: statSync(path).isDirectory(),
      fingerprint,
      warning,
      counted: true,
    });
  }

  private addBare({ name, frames, width, height, fps, extent, reach }: ImportPart): Video {
    if (frames === null || width === null || height === null)
      this.notes.push(
        "With no video and no seqinfo.ini, the length and picture size are those that the boxes reach.",
      );
    return this.add({
      name,
      frames: frames ?? extent?.last ?? 1,
      width: width ?? reach.width,
      height: height ?? reach.height,
      fps: fps ?? ASSUMED_FPS,
      ...WITHOUT_PICTURES,
    });
  }

  private add(facts: Omit<Video, "key">): Video {
    const video = { ...facts, key: 0, name: nameOutside(this.byName, facts.name) };
    this.byName.set(foldName(video.name), video);
    this.added.add(video);
    return video;
  }
}
