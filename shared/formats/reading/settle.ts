import type { Size } from "../../box.ts";
import type { Attribute, NamedValue } from "../../project/records.ts";
import { UserError } from "../../user-error.ts";
import { type Adjustments, adjustRow } from "./adjustments.ts";
import type { LabelFacts, Sequence } from "../annotations.ts";
import type { Facts, Part } from "../format.ts";
import { findRepeatedId } from "../rows/frame-groups.ts";
import { MAX_FRAMES } from "./limits.ts";
import type { Reading } from "./reading.ts";
import type { Row } from "../row.ts";
import { pastTheEnd, rowProblem } from "../rows/row-problems.ts";
import { grouped, lineError } from "../text/wording.ts";

export interface Fitting extends Adjustments {
  /** The picture's size for sequences that state none and have no video. */
  size?: Size;
}

/** Makes a sequence of a part: fitted to its video if it has one, adjusted, and with every row checked. */
export function settle(
  part: Part,
  video: Facts | undefined,
  fitting: Fitting,
  reading: Reading,
): Omit<Sequence, "pictures"> {
  const { pixelOrigin = 0, trackAttributes = new Map<number, readonly NamedValue[]>() } = part;
  const { frameOffset = 0, scale = 1 } = fitting;
  const adjusted = frameOffset !== 0 || scale !== 1 || (fitting.pixelOrigin ?? pixelOrigin) !== pixelOrigin;
  const known = knownFacts(part, video, fitting, reading);
  // Boxes that are parts of the picture must fit it once they are scaled.
  const unscaled = (side?: number) => side && side / scale;
  const rows = part.rows({ ...known, width: unscaled(known.width), height: unscaled(known.height) });
  // An offset may carry boxes past the length that their own file states.
  const latest =
    video?.frames ?? (known.frames && Math.min(known.frames + Math.max(0, frameOffset), MAX_FRAMES));
  const bounds = { name: known.name, frames: latest };
  const labels = labelWatcher(reading);
  let [anyId, allScored, lastFrame] = [false, rows.length > 0, 0];

  for (let index = 0; index < rows.length; index++) {
    let row = rows.at(index);
    const written = row.frame + part.firstFrame - 1;
    if (adjusted) rows.set(index, (row = adjustRow(row, pixelOrigin, fitting)));
    const problem = frameProblem(row.frame, written, bounds) ?? rowProblem(row);
    if (problem) throw lineError(part.fileOf(row), rows.lineAt(index), problem);
    labels(row, row.id === null ? undefined : trackAttributes.get(row.id));
    lastFrame = Math.max(lastFrame, row.frame);
    anyId ||= row.id !== null;
    allScored &&= row.score !== null;
  }
  const repeated = findRepeatedId(rows, part.firstFrame);
  if (repeated)
    throw lineError(part.fileOf(rows.at(repeated.index)), rows.lineAt(repeated.index), repeated.problem);

  const frames = known.frames ? Math.max(known.frames, lastFrame) : null;
  const { name, width = null, height = null, fps = null } = known;
  const kind = part.kind ?? (!allScored ? "ground-truth" : anyId ? "results" : "detections");
  return { name, frames, width, height, fps, kind, pixelOrigin, rows, trackAttributes };
}

/** The video's word counts above the file's. */
function knownFacts(
  part: Part,
  video: Facts | undefined,
  { scale = 1, size }: Fitting,
  reading: Reading,
): Facts {
  const { stated } = part;
  const above0 = (value?: number) =>
    value !== undefined && value > 0 && value < 2 ** 31 ? value : undefined;
  const whole = (value?: number) => above0(value && Math.round(value));
  const [width, height] = [stated.width, stated.height].map((side) => whole(side && side * scale));
  if (video?.width && width && height && (video.width !== width || video.height !== height)) {
    const sizes = `${width}×${height} pixels, and ${video.name} has ${video.width}×${video.height}`;
    reading.note(`${part.fileOf()} is for ${sizes}. Check that the boxes fit.`);
  }
  const frames = video?.frames ?? whole(stated.frames);
  if (frames && frames > MAX_FRAMES)
    throw new UserError(`${part.fileOf()} is for a video over the limit of ${grouped(MAX_FRAMES)} frames.`);
  return {
    name: video?.name || stated.name,
    frames,
    width: video?.width ?? width ?? size?.width,
    height: video?.height ?? height ?? size?.height,
    fps: video?.fps ?? above0(stated.fps),
  };
}

function frameProblem(frame: number, written: number, { name, frames }: Facts): string | null {
  if (Number.isInteger(frame) && frame >= 1 && frame <= (frames ?? MAX_FRAMES)) return null;
  if (!Number.isInteger(frame)) return `${written} is not a frame number. Use a whole number.`;
  const which = written === frame ? `frame ${frame}` : `frame ${written}, which is frame ${frame} here,`;
  if (frame < 1) return `${which} is before the first frame. Correct it, or set a frame offset.`;
  if (frames) return pastTheEnd(which, { name, frames });
  return `${which} is over the limit of ${grouped(MAX_FRAMES)} frames. Correct it.`;
}

const typeOf = ({ value }: NamedValue): Attribute["type"] =>
  typeof value === "boolean" ? "flag" : typeof value === "number" ? "number" : "text";

/** Completes each label from its rows: its MOT class where they all have one, and its attributes. */
function labelWatcher(reading: Reading) {
  const seen = new Map<LabelFacts, { declared: boolean; lists: WeakSet<object> }>();

  function define(label: LabelFacts, list: readonly NamedValue[] | undefined, changesOverTime: boolean) {
    const { lists } = seen.get(label)!;
    if (!list || lists.has(list)) return;
    lists.add(list);
    for (const entry of list) {
      const [type, known] = [typeOf(entry), label.attributes.find(({ name }) => name === entry.name)];
      if (!known) reading.define(label, { name: entry.name, type, choices: [], changesOverTime });
      else {
        known.changesOverTime ||= changesOverTime;
        const fits =
          known.type === "choice" ? known.choices.includes(String(entry.value)) : known.type === type;
        if (!fits) Object.assign(known, { type: "text", choices: [] });
      }
    }
  }

  return (row: Row, ofTrack: readonly NamedValue[] | undefined) => {
    const label = row.label === null ? null : reading.label(row.label);
    if (!label) return;
    if (!seen.has(label)) {
      seen.set(label, { declared: label.motClass !== null, lists: new WeakSet() });
      label.motClass ??= row.motClass;
    }
    if (row.motClass === null && !seen.get(label)!.declared) label.motClass = null;
    define(label, row.attributes, true);
    define(label, ofTrack, false);
  };
}
