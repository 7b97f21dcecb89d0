import { centre } from "../../box.ts";
import type { Attribute, NamedValue } from "../../project/records.ts";
import { UserError } from "../../user-error.ts";
import type { LabelFacts } from "../annotations.ts";
import { EXTRAS, liftExtra, valueOf } from "../rows/extras.ts";
import type { Facts, Files, Part } from "../format.ts";
import { fromCorners, ROTATED, upright } from "../rows/geometry.ts";
import { fillTrack } from "../rows/keyframes.ts";
import { idOrNull, padded } from "../rows/numbers.ts";
import { PackedRows } from "../rows/packed-rows.ts";
import { folderOf, sequenceNameOf, stemOf } from "../reading/paths.ts";
import type { Reading } from "../reading/reading.ts";
import { newRow, type Row } from "../row.ts";
import { isClass } from "../rows/row-problems.ts";
import { lineError, quote } from "../text/wording.ts";
import { childNamed, childrenNamed, textIn, type XmlElement, xmlReader } from "../text/xml.ts";

interface Task {
  stated: Facts;
  /** The task has only every Nth frame of its video. */
  step: number;
  /** In a project's file, a task's frames go on from those of the one before. */
  offset: number;
  rows: PackedRows;
  trackAttributes: Map<number, readonly NamedValue[]>;
  lastImage?: Part["lastImage"];
}

const TYPES = new Map<unknown, Attribute["type"]>([
  ["checkbox", "flag"],
  ["number", "number"],
  ["select", "choice"],
  ["radio", "choice"],
]);

const numberIn = (parent: XmlElement | undefined, name: string) => Number(textIn(parent, name) || NaN);
const isSet = (value: string | undefined) => value === "1" || value?.toLowerCase() === "true";

function declareLabels(owner: XmlElement | undefined, reading: Reading): void {
  for (const element of childrenNamed(childNamed(owner, "labels"), "label")) {
    const label = reading.label(textIn(element, "name") ?? "");
    if (!label) continue;
    const motClass = numberIn(element, "mot_class");
    if (isClass(motClass)) label.motClass = motClass;
    for (const attribute of childrenNamed(childNamed(element, "attributes"), "attribute")) {
      const [name = "", type] = [
        textIn(attribute, "name"),
        TYPES.get(textIn(attribute, "input_type")) ?? "text",
      ];
      const isExtra = type !== "choice" && [...EXTRAS, "track_id"].includes(name);
      if (isExtra || label.attributes.some((known) => known.name === name)) continue;
      const choices = type === "choice" ? (textIn(attribute, "values") ?? "").split("\n") : [];
      reading.define(label, { name, type, choices, changesOverTime: isSet(textIn(attribute, "mutable")) });
    }
  }
}

/** The file's tasks by their IDs: the one of a task or job, or all of a project. */
function readMeta(
  meta: XmlElement | undefined,
  name: string,
  reading: Reading,
): Map<string | undefined, Task> {
  const project = childNamed(meta, "project");
  const single = childNamed(meta, "task") ?? childNamed(meta, "job");
  declareLabels(project ?? single, reading);
  const tasks = new Map<string | undefined, Task>();
  const offsets = new Map<string | undefined, number>();
  for (const task of project ? childrenNamed(childNamed(project, "tasks"), "task") : [single]) {
    reading.countSequence();
    const size = childNamed(task, "original_size") ?? childNamed(meta, "original_size");
    const step = Number(/step\s*=\s*(\d+)/.exec(textIn(task, "frame_filter") ?? "")?.[1]) || 1;
    if (step > 1) reading.note(`The task has one frame in ${step}, and only those have boxes.`);
    const end = (numberIn(task, "start_frame") || 0) + step * numberIn(task, "size");
    const source = textIn(task, "source") ?? textIn(meta, "source");
    const stated = {
      name: source?.replace(/\.\w+$/, "") || textIn(task, "name") || name,
      frames: numberIn(task, "stop_frame") + 1 || end - step + 1 || undefined,
      width: numberIn(size, "width") || undefined,
      height: numberIn(size, "height") || undefined,
      fps: numberIn(task, "frame_rate"),
    };
    const offset = offsets.get(textIn(task, "subset")) ?? 0;
    offsets.set(textIn(task, "subset"), offset + (end || 0));
    const rows = new PackedRows();
    tasks.set(project && textIn(task, "id"), { stated, step, offset, rows, trackAttributes: new Map() });
  }
  return tasks;
}

/** Reads CVAT for video 1.1 and, with the tracks that its `track_id` attributes give, CVAT for images. */
export async function readCvat(path: string, files: Files, reading: Reading): Promise<Part[]> {
  const shown = files.shown(path);
  let tasks: Map<string | undefined, Task> | undefined;
  const allTasks = (meta?: XmlElement) => (tasks ??= readMeta(meta, sequenceNameOf(path), reading));

  function number({ name, attributes, line }: XmlElement, key: string): number {
    const text = attributes[key];
    const value = text ? Number(text) : NaN;
    if (Number.isFinite(value)) return value;
    const found = text === undefined ? "missing" : `${quote(text)}, not a number`;
    throw lineError(shown, line, `${key} of the <${name}> is ${found}. Correct it.`);
  }

  function taskOf({ attributes, line }: XmlElement): Task {
    const task = allTasks().get(undefined) ?? allTasks().get(attributes.task_id);
    if (task) return task;
    throw lineError(shown, line, "its task is not among those of the project. Export the project again.");
  }

  /** The box as a row, and apart from it the attributes that do not change along a track. */
  function readBox(box: XmlElement, frame: number, id: number | null, label: LabelFacts | null) {
    const corners = fromCorners(
      number(box, "xtl"),
      number(box, "ytl"),
      number(box, "xbr"),
      number(box, "ybr"),
    );
    const rotation = box.attributes.rotation ? number(box, "rotation") : 0;
    if (rotation) reading.note(ROTATED);
    const row: Row = newRow(
      frame,
      id,
      rotation ? upright(corners, rotation, centre(corners)) : corners,
      label?.name ?? null,
    );
    row.occluded = isSet(box.attributes.occluded);
    row.motClass = label?.motClass ?? null;
    const [own, fixed]: [NamedValue[], NamedValue[]] = [[], []];
    for (const { attributes, text } of box.children) {
      const { name = "" } = attributes;
      const defined = label?.attributes.find((attribute) => attribute.name === name);
      const value = defined?.type === "text" || defined?.type === "choice" ? text : valueOf(text.trim());
      if (name === "track_id" && id === null && typeof value === "number") row.id = idOrNull(value);
      else if (text !== "" && name !== "" && !liftExtra(row, name, value))
        (defined?.changesOverTime === false ? fixed : own).push({ name, value });
    }
    row.attributes = reading.shared(row.id === null ? [...own, ...fixed] : own);
    return { row, fixed };
  }

  function readTrack(track: XmlElement): void {
    const { stated, step, offset, rows, trackAttributes } = taskOf(track);
    const [id, label] = [idOrNull(number(track, "id")), reading.label(track.attributes.label ?? "")];
    const waypoints = [];
    for (const shape of track.children) {
      const present = !isSet(shape.attributes.outside);
      if (shape.name !== "box") {
        if (present) reading.skip(shape.name);
        continue;
      }
      const { row, fixed } = readBox(shape, number(shape, "frame") + 1 - offset, id, label);
      row.keyframe = isSet(shape.attributes.keyframe ?? "1");
      if (id !== null && fixed.length > 0 && !trackAttributes.has(id))
        trackAttributes.set(id, reading.shared(fixed)!);
      waypoints.push({ row, line: shape.line, present, continues: present });
    }
    fillTrack(
      waypoints,
      { lastFrame: stated.frames ?? reading.options.video?.frames ?? 0, step },
      rows,
      reading,
    );
  }

  function readImage(image: XmlElement): void {
    const task = taskOf(image);
    const { stated, offset, rows, trackAttributes } = task;
    const frame = number(image, "id") + 1 - offset;
    task.lastImage = { frame, stem: stemOf(image.attributes.name ?? "") };
    stated.width ??= Number(image.attributes.width);
    stated.height ??= Number(image.attributes.height);
    for (const shape of image.children) {
      if (shape.name !== "box") {
        reading.skip(shape.name);
        continue;
      }
      const label = reading.label(shape.attributes.label ?? "");
      const { row, fixed } = readBox(shape, frame, null, label);
      if (row.id !== null && fixed.length > 0) trackAttributes.set(row.id, reading.shared(fixed)!);
      reading.countRows();
      rows.push(row, shape.line);
    }
  }

  const reader = xmlReader(shown, "annotations", (child) => {
    if (child.name === "meta") allTasks(child);
    else if (child.name === "track") readTrack(child);
    else if (child.name === "image") readImage(child);
    else if (child.name === "tag") reading.skip("tag");
  });
  await files.feed(path, reader);
  if (!tasks?.size) throw new UserError(`${shown} has no task, track or image. Is it an export of CVAT's?`);
  const pictures = tasks.size === 1 ? [`${folderOf(path)}/images`] : [];
  const ofVideo = (frame: number) => ({ frame, stem: `frame_${padded(frame - 1)}` });
  return [...tasks.values()].map(({ stated, rows, trackAttributes, lastImage }) => ({
    ...{ stated, trackAttributes, pictures },
    lastImage: lastImage ?? (stated.frames ? ofVideo(stated.frames) : undefined),
    firstFrame: 0,
    fileOf: () => shown,
    rows: () => rows,
  }));
}
