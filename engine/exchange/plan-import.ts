import { readdirSync, statSync } from "node:fs";
import { basename, extname, join, sep } from "node:path";
import type { Reading } from "../../shared/calls/exchange.ts";
import { count } from "../../shared/edits/wording.ts";
import type { Video } from "../../shared/project/records.ts";
import { UserError } from "../../shared/user-error.ts";
import type { ReadOptions } from "../annotation-files/read-annotations.ts";
import { findVideos } from "../video/find-videos.ts";
import type { OpenProject } from "../project/open-project.ts";
import { isProject } from "../project/project-place.ts";
import type { Decoder } from "../video/decoder.ts";
import { isSameFile } from "../write-whole.ts";
import { readFiles, readProject, type ImportPart, type ImportContents } from "./import-source.ts";
import { Targets } from "./import-targets.ts";

/** What was read and where each part of it would go. Nothing has changed yet. */
export interface Plan extends Required<Omit<ImportContents, "parts">> {
  steps: { part: ImportPart; video: Video }[];
  targets: Targets;
}

interface Input {
  path: string;
  /** Its video's name, where that is more than the file's own. */
  name?: string;
}

export async function planImport(
  project: OpenProject | null,
  decoder: Decoder,
  reading: Reading,
  signal: AbortSignal,
): Promise<Plan> {
  const { format, pixelOrigin, frameOffset, scale, videoFolder } = reading;
  const found = videoFolder === undefined ? new Map<string, string>() : await videosIn(videoFolder);
  const inputs = [reading.path].flat().flatMap((path) => inputsOf(path, found));
  const targets = new Targets(project, decoder, found);
  const chosen = reading.video === undefined ? undefined : await targets.counted(reading.video);
  const likely = inputs.length > 1 ? undefined : await targets.likely(reading.likelyVideo);
  const sources: ImportContents[] = [];
  const steps: Plan["steps"] = [];
  const close = () => sources.forEach((source) => source.close?.());

  async function read({ path, name }: Input): Promise<void> {
    const video = chosen ?? (name === undefined ? undefined : await targets.ofFile(name));
    const options = {
      format,
      pixelOrigin,
      frameOffset,
      scale,
      signal,
      video,
      videos: targets.videos,
      size: likely && { width: likely.width, height: likely.height },
    };
    // A batch run leaves an empty file where it found nothing.
    if (name !== undefined && statSync(path).size === 0) return;
    const source = isProject(path) ? readColleague(path, project, reading) : await readFiles(path, options);
    sources.push(source);
    const parts = video ? [partFor(source.parts, video, path)] : source.parts;
    const taken = new Set<Video>();
    for (const part of parts) {
      signal.throwIfAborted();
      const target =
        video ??
        (await targets.of(part, taken, { path, likely, isAlone: parts.length === 1 && inputs.length === 1 }));
      await refuseOverrun(part, target, path, options);
      source.notes.push(...doubtsOnFit(part, target, scale));
      taken.add(target);
      steps.push({ part, video: target });
    }
  }

  try {
    for (const input of inputs) await read(input);
  } catch (error) {
    close();
    throw error;
  }
  const notes = [...new Set([...sources.flatMap((source) => source.notes), ...targets.notes])];
  return {
    format: sources[0]?.format ?? "mot-results",
    pixelOrigin: sources[0]?.pixelOrigin ?? 1,
    notes,
    steps,
    targets,
    close,
  };
}

/** The paths of a folder's videos, by name. */
async function videosIn(folder: string): Promise<Map<string, string>> {
  const videos = await findVideos(folder);
  if (!videos?.length) throw new UserError(`${folder} holds no videos. Is this the right folder?`);
  return new Map(videos.map(({ name, path }) => [name, path]));
}

/** A folder of results that mirrors a folder of videos gives one input for each file. */
function inputsOf(path: string, videos: Map<string, string>): Input[] {
  if (!statSync(path).isDirectory() || videos.size === 0) return [{ path }];
  const results = readdirSync(path, { recursive: true, encoding: "utf8" })
    .filter(
      (file) =>
        extname(file).toLowerCase() === ".txt" && !file.split(sep).some((name) => name.startsWith(".")),
    )
    .sort()
    .map((file) => ({ path: join(path, file), name: file.slice(0, -".txt".length).split(sep).join("/") }));
  return results.some(({ name }) => videos.has(name)) ? results : [{ path }];
}

function readColleague(
  path: string,
  project: OpenProject | null,
  { pixelOrigin, frameOffset, scale }: Reading,
): ImportContents {
  const own = project?.session.file.path;
  if (own && isSameFile(path, own))
    throw new UserError(`${path} is the project itself. Choose another to import.`);
  if ((pixelOrigin ?? frameOffset ?? scale) !== undefined)
    throw new UserError(
      `${path} is a project, whose boxes take no origin, offset or scale. Leave those out.`,
    );
  return readProject(path);
}

/** Of a project's several videos, the one that is meant. */
function partFor(parts: ImportPart[], video: Video, path: string): ImportPart {
  const part =
    parts.find(({ record }) => video.fingerprint !== null && record?.fingerprint === video.fingerprint) ??
    (parts.length === 1 ? parts[0] : parts.find(({ name }) => name === video.name));
  if (!part) throw new UserError(`${path} has ${count(parts.length, "video")}, and none is ${video.name}.`);
  return part;
}

async function refuseOverrun(
  { name, extent, record }: ImportPart,
  video: Video,
  path: string,
  options: ReadOptions,
): Promise<void> {
  if (!extent || extent.last <= video.frames) return;
  // Now that the video is known, reading again finds the line.
  if (!record)
    await readFiles(path, {
      ...options,
      video: statSync(path).isFile() && !/\.zip$/i.test(path) ? video : { ...video, name },
    });
  throw new UserError(
    `${basename(path)}: frame ${extent.last} is past the end of ${video.name} (${video.frames} frames). Is this the right video?`,
  );
}

/** Boxes that were drawn on a copy of another size land in the wrong places. */
function doubtsOnFit({ name, width, height, reach }: ImportPart, video: Video, scale = 1): string[] {
  const size = `${video.name} is ${video.width}×${video.height}`;
  if (width && height && (width !== video.width || height !== video.height))
    return [
      `The boxes of ${name} are for ${width}×${height}, but ${size}. A scale of ${+((scale * video.width) / width).toFixed(4)} would fit its width.`,
    ];
  const isFarOut = reach.width > 1.4 * video.width && reach.height > 1.4 * video.height;
  return isFarOut
    ? [`Boxes reach ${reach.width}×${reach.height}, but ${size}. Were they drawn on a larger copy?`]
    : [];
}
