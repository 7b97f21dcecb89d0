import { existsSync, statSync } from "node:fs";
import { basename, dirname, extname, relative, resolve, sep } from "node:path";
import { freeName } from "../../shared/exchange/free-name.ts";
import type { Key, Video } from "../../shared/project/records.ts";
import { UserError } from "../../shared/user-error.ts";
import { ASSUMED_FPS } from "../../shared/video.ts";
import { readSeqinfo } from "../annotation-files/read-seqinfo.ts";
import type { Session } from "./session.ts";
import type { Probe } from "../video/decoder-calls.ts";
import type { Decoder } from "../video/decoder.ts";

/** A video's path as a project stores it, so that the two can be moved together. */
export const storedPath = (project: string | null, video: string): string =>
  (project === null ? resolve(video) : relative(dirname(project), resolve(video))).split(sep).join("/");

/** What every sequence that has no video has in common. */
export const WITHOUT_PICTURES = {
  pixelAspect: 1,
  path: null,
  folder: false,
  fingerprint: null,
  warning: null,
  counted: true,
};

/** Ties a project's videos to their files: adding, finding again, and making sure that they are the same. */
export class VideoFiles {
  private readonly verified = new Map<string, Promise<void>>();

  constructor(
    private readonly session: Session,
    private readonly decoder: Decoder,
  ) {}

  /** Returns as soon as the first frames can be shown; `counted` waits for the true number of frames. */
  async add(path: string, probed?: Probe): Promise<Video> {
    if (extname(path).toLowerCase() === ".ini") return this.addSequence(path);
    const { name, fingerprint, info, warning, exact } = probed ?? (await this.probe(resolve(path), false));
    const known = this.session.file.all("video").find((video) => video.fingerprint === fingerprint);
    const facts = known ?? {
      ...info,
      key: this.session.file.newKey(),
      name: freeName(this.session.file.all("video"), name),
      fingerprint,
      warning,
      counted: exact,
    };
    // Looking at a file decodes its first frame, which is worth doing only once.
    this.verified.set(`${facts.key} ${resolve(path)}`, Promise.resolve());
    return known && existsSync(this.pathOf(known)) ? known : this.save({ ...facts, ...this.placeOf(path) });
  }

  /** Adds a sequence that has no pictures, or returns the one of that name and size. */
  async addSequence(seqinfoPath: string): Promise<Video> {
    const { name, seqLength: frames, imWidth: width, imHeight: height, frameRate } = readSeqinfo(seqinfoPath);
    if (!frames || !width || !height)
      throw new UserError(`${seqinfoPath} needs seqLength, imWidth and imHeight.`);
    return this.addBare({
      name: name || basename(dirname(resolve(seqinfoPath))),
      frames,
      width,
      height,
      fps: frameRate,
    });
  }

  async addBare({
    name,
    fps,
    ...size
  }: Pick<Video, "name" | "frames" | "width" | "height"> & { fps?: number }): Promise<Video> {
    const known = this.session.file
      .all("video")
      .find((video) => video.name === name && video.frames === size.frames && video.width === size.width);
    const sequence = {
      ...size,
      fps: fps ?? ASSUMED_FPS,
      ...WITHOUT_PICTURES,
    };
    return (
      known ??
      this.save({
        ...sequence,
        key: this.session.file.newKey(),
        name: freeName(this.session.file.all("video"), name),
      })
    );
  }

  /** Points a video at the place where its file is now, or gives a bare sequence its pictures. */
  async relink(key: Key, path: string): Promise<void> {
    const video = this.session.video(key);
    const { fingerprint, info, warning } = await this.probe(resolve(path), true);
    const fits = video.fingerprint === null ? info.frames >= video.frames : fingerprint === video.fingerprint;
    if (!fits)
      throw new UserError(`${path} is not the video that ${video.name} was annotated on. Choose that one.`);
    await this.save({
      ...video,
      ...info,
      fingerprint,
      warning,
      counted: true,
      ...this.placeOf(path),
    });
  }

  /** The file of a video, once it is known to be the one that was annotated. */
  async locate(key: Key): Promise<string> {
    const video = this.session.video(key);
    if (video.path === null) throw new UserError(`${video.name} has no pictures in this project.`);
    const path = this.pathOf(video);
    const name = `${key} ${path}`;
    if (!this.verified.has(name)) this.verified.set(name, this.verify(video, path));
    await this.verified.get(name)!.catch((error: unknown) => {
      this.verified.delete(name);
      throw error;
    });
    return path;
  }

  /** The video with its true number of frames. */
  async counted(key: Key): Promise<Video> {
    const video = this.session.video(key);
    if (video.counted) return video;
    const { info, warning } = await this.probe(await this.locate(key), true);
    return this.save({ ...this.session.video(key), ...info, warning, counted: true });
  }

  pathOf({ path }: Video): string {
    return resolve(dirname(this.session.file.path ?? "."), path ?? "");
  }

  private async verify(video: Video, path: string): Promise<void> {
    if (!existsSync(path))
      throw new UserError(
        `${video.name} is no longer at ${path}. Locate it to see its pictures; its tracks are safe.`,
      );
    if ((await this.probe(path, false)).fingerprint !== video.fingerprint)
      throw new UserError(`${path} is not the video that ${video.name} was annotated on. Locate that one.`);
  }

  private placeOf(path: string): Pick<Video, "path" | "folder"> {
    return { path: storedPath(this.session.file.path, path), folder: statSync(path).isDirectory() };
  }

  private probe(path: string, exact: boolean) {
    return this.decoder.probe(path, { exact, cacheIndex: this.session.file.path !== null });
  }

  private async save(video: Video): Promise<Video> {
    await this.session.saveVideo(video);
    return video;
  }
}
