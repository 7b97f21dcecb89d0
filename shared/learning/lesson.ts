import { centre, clip, contains, type Box, type Point } from "../box.ts";
import { count } from "../edits/wording.ts";
import { motClassFor } from "../formats/mot/mot-classes.ts";
import { frameBoxes, type PlacedBox } from "../project/frame-boxes.ts";
import { byKey, markedFrames, type RecordReader } from "../project/record-set.ts";
import type { ReadChunk } from "../project/chunk.ts";
import type { Key, Region, Video } from "../project/records.ts";
import { regionsAllow } from "../project/regions.ts";
import { indexByFrame } from "../project/track-facts.ts";
import { intersect, subtract, union, type Range } from "../range.ts";
import { UserError } from "../user-error.ts";
import { spreadOver } from "../spread-over.ts";

const FEWEST_BOXES = 3;
/** More frames are seldom drawn on in the time that learning takes. */
const MOST_FRAMES = { withObjects: 60, empty: 6 };
/** Less visible, a box shows whatever hides its object. */
const LEAST_VISIBILITY = 0.15;
/** MOT's vehicles and occluders. Its files flag them as not scored, though it is known that they are no people. */
const SCENERY_CLASSES = [3, 4, 5, 6, 9, 10, 11];

export interface LabelledBox extends Box {
  /** Indexes, from 0. */
  label: number;
  identity: number;
}

/** A frame in which every object has a box. */
export interface LessonFrame {
  video: Key;
  frame: number;
  objects: LabelledBox[];
  /** Boxes that are neither examples nor background. */
  ignored: Box[];
  regions: Region[];
}

export interface Lesson {
  labels: string[];
  /** By video, then in order. */
  frames: LessonFrame[];
  notes: string[];
}

export interface LessonSource extends RecordReader {
  read: ReadChunk;
}

/** Whether a point without an object is known to be background. */
export const isKnown = ({ ignored, regions }: LessonFrame, point: Point): boolean =>
  !ignored.some((box) => contains(box, point)) && regionsAllow(regions, { ...point, width: 0, height: 0 });

const occupied = (project: RecordReader, video: Key) =>
  union(project.ofVideo("track", video).flatMap(({ spans }) => spans));

/** Given frames are taken from every video that has a box in one of them. */
function chosenFrames(project: RecordReader, videos: Video[], given: Range[] | undefined) {
  const all = videos.map((video) => {
    const ranges = intersect(given ? union(given) : markedFrames(project, video.key, "complete"), [
      { first: 1, last: video.frames },
    ]);
    const withObjects = intersect(ranges, occupied(project, video.key));
    return { video, withObjects, empty: subtract(ranges, withObjects) };
  });
  if (!given) return all;
  const last = given.reduce((most, range) => Math.max(most, range.last), 0);
  const longest = videos.reduce((a, b) => (b.frames > a.frames ? b : a));
  if (last > longest.frames)
    throw new UserError(`Frame ${last} is past the end of ${longest.name} (${longest.frames} frames).`);
  return all.filter(({ withObjects }) => withObjects.length > 0);
}

const framesOf = (video: Video, ranges: Range[]) =>
  ranges.flatMap(({ first, last }) =>
    Array.from({ length: last - first + 1 }, (_, index) => ({ video, frame: first + index })),
  );

function placedIn(project: LessonSource, places: { video: Video; frame: number }[]) {
  const labels = byKey(project.all("label"));
  return [...new Set(places.map(({ video }) => video))].flatMap((video) => {
    const tracksAt = indexByFrame(project.ofVideo("track", video.key));
    const regions = project.ofVideo("region", video.key);
    const teaches = ({ box }: PlacedBox) => {
      const [shown, visibility] = [clip(box, video), box.visibility ?? -1];
      if (!shown || box.ignore || (visibility >= 0 && visibility < LEAST_VISIBILITY)) return false;
      return regionsAllow(regions, { ...centre(shown), width: 0, height: 0 });
    };
    const frames = places.filter((place) => place.video === video).map(({ frame }) => frame);
    return frames
      .sort((a, b) => a - b)
      .map((frame) => {
        const all = frameBoxes({ video, labels, read: project.read }, tracksAt(frame), frame);
        return {
          video: video.key,
          frame,
          regions,
          taught: all.filter(teaches),
          others: all.filter((one) => !teaches(one)),
        };
      });
  });
}

const plain = ({ x, y, width, height }: Box): Box => ({ x, y, width, height });

/** What these videos can teach: their complete frames, or the `given` ones. Fails where that is too little. */
export function gatherLesson(project: LessonSource, videos: Video[], given?: Range[]): Lesson {
  const chosen = chosenFrames(project, videos, given);
  const withObjects = chosen.flatMap((one) => framesOf(one.video, one.withObjects));
  const empty = chosen.flatMap((one) => framesOf(one.video, one.empty));
  if (!given && withObjects.length + empty.length === 0)
    throw new UserError(
      "No frame is marked complete. Give every object a box in about five frames, far apart, and mark each of them complete. On the command line, name them with --frames.",
    );
  const placed = placedIn(project, [
    ...spreadOver(withObjects, MOST_FRAMES.withObjects),
    ...spreadOver(empty, MOST_FRAMES.empty),
  ]);
  const taught = placed.flatMap((frame) => frame.taught);
  if (taught.length < FEWEST_BOXES)
    throw new UserError(
      `${given ? "Those" : "The complete"} frames have ${count(taught.length, "box", "boxes")} to learn from, and at least ${FEWEST_BOXES} are needed. Give every object a box in more frames; ignored and hidden ones do not count.`,
    );

  const labels = [...new Set(taught.map(({ track }) => track.label))].sort((a, b) => a - b);
  const identities = new Map(
    [...new Set(taught.map(({ track }) => track.key))].map((key, index) => [key, index]),
  );
  const nameOf = (label: Key) => project.get("label", label)!.name;
  const isScenery = ({ track: { label } }: PlacedBox) =>
    !labels.includes(label) && SCENERY_CLASSES.includes(motClassFor(nameOf(label)) ?? 0);

  const notes = labels.flatMap((label) => {
    const boxes = taught.filter(({ track }) => track.label === label).length;
    return boxes < FEWEST_BOXES
      ? [`${nameOf(label)} has only ${count(boxes, "box", "boxes")}. Label more frames that show it.`]
      : [];
  });
  const offered = withObjects.length + empty.length;
  if (placed.length < offered)
    notes.push(`Used ${placed.length} of the ${count(offered, "frame")}, evenly spread.`);
  return {
    labels: labels.map(nameOf),
    frames: placed.map(({ taught, others, ...frame }) => ({
      ...frame,
      objects: taught.map(({ track, box }) => ({
        ...plain(box),
        label: labels.indexOf(track.label),
        identity: identities.get(track.key)!,
      })),
      ignored: others.filter((other) => !isScenery(other)).map(({ box }) => plain(box)),
    })),
    notes,
  };
}
