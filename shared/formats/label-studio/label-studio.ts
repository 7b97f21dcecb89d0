import type { Dataset, LabelledRow, OutSequence } from "../annotations.ts";
import { extrasOf } from "../rows/extras.ts";
import { eachFile, type Format } from "../format.ts";
import { asObject } from "../text/json-values.ts";
import { byTrack, endsRun, isStraight, needsKeyframe } from "../rows/keyframes.ts";
import { readLabelStudio, regionId } from "./label-studio-reader.ts";
import { share, tidy } from "../rows/numbers.ts";
import { escapeXml } from "../text/xml.ts";

/** The keyframes, and marked `auto` those boxes between them that interpolation would not give back exactly. */
function* keyframeLines(track: LabelledRow[], { width, height, fps }: OutSequence): Iterable<string> {
  const item = (index: number, auto: boolean) => {
    const row = track[index]!;
    const box = `"x":${share(row.x, width, 100)},"y":${share(row.y, height, 100)},"width":${share(row.width, width, 100)},"height":${share(row.height, height, 100)}`;
    const extras = extrasOf(row, track[0]!.motClass).map(({ name, value }) => `,"${name}":${value}`);
    if (row.attributes?.length) extras.push(`,"attributes":${JSON.stringify(asObject(row.attributes))}`);
    if (auto) extras.push(`,"auto":true`);
    const time = Math.round((row.frame / fps) * 1e4) / 1e4;
    return `${index > 0 ? "," : ""}\n{"frame":${row.frame},"enabled":${!endsRun(track, index)},${box},"rotation":0,"time":${time}${extras.join("")}}`;
  };
  let last = 0;
  for (let index = 0; index < track.length; index++) {
    if (!needsKeyframe(track, index)) continue;
    if (index > last + 1 && !isStraight(track.slice(last, index + 1)))
      while (++last < index) yield item(last, true);
    yield item((last = index), false);
  }
}

function* lines({ sequences }: Dataset): Iterable<string> {
  yield "[";
  for (const [index, sequence] of sequences.entries()) {
    const { name, width, height, frames, fps, rows, trackAttributes } = sequence;
    const data = JSON.stringify({ video: name, width, height, frames, fps });
    yield `${index > 0 ? "," : ""}\n{"data":${data},"annotations":[{"result":[`;
    const parts = new Map<number | null, number>();
    for (const track of byTrack(rows)) {
      const { id, label, motClass } = track[0]!;
      const separator = parts.size > 0 ? "," : "";
      parts.set(id, (parts.get(id) ?? 0) + 1);
      const attributes = asObject(trackAttributes.get(id!));
      const value = {
        labels: [label],
        framesCount: frames,
        duration: tidy(frames / fps),
        mot_class: motClass,
        attributes,
      };
      const region = {
        id: regionId(id, parts.get(id)!),
        type: "videorectangle",
        from_name: "box",
        to_name: "video",
        value,
      };
      // The keyframes stream into the value, so its two braces are closed later.
      yield `${separator}\n${JSON.stringify(region).slice(0, -2)},"sequence":[`;
      yield* keyframeLines(track, sequence);
      yield "]}}";
    }
    yield "]}]}";
  }
  yield "\n]\n";
}

/** Label Studio counts frames at the rate that this gives, and at 24 a second without it. */
const labelConfig = ({ labels }: Dataset) => `<View>
  <Labels name="videoLabels" toName="video" allowEmpty="true">
${labels.map(({ name }) => `    <Label value="${escapeXml(name)}"/>\n`).join("")}  </Labels>
  <Video name="video" value="$video" frameRate="$fps"/>
  <VideoRectangle name="box" toName="video"/>
</View>
`;

export const labelStudio: Format = {
  read: eachFile(readLabelStudio),
  write(dataset, notes) {
    notes.add(
      `In Label Studio, set each task's "video" to its address, and the Video tag's frameRate to "$fps".`,
    );
    return [
      { path: "tasks.json", text: lines(dataset) },
      { path: "label-config.xml", text: labelConfig(dataset), side: true },
    ];
  },
  lacks: [],
  looseBoxes: false,
};
