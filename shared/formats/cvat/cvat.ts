import type { Attribute, NamedValue } from "../../project/records.ts";
import type { Dataset, LabelledRow, OutSequence } from "../annotations.ts";
import { readCvat } from "./cvat-reader.ts";
import { extrasOf } from "../rows/extras.ts";
import { eachFile, type Format, ownFolder } from "../format.ts";
import { corners } from "../rows/geometry.ts";
import { byTrack, endsRun, needsKeyframe } from "../rows/keyframes.ts";
import { padded } from "../rows/numbers.ts";
import { escapeXml } from "../text/xml.ts";

type Label = Dataset["labels"][number];

const INPUTS = { choice: "select", flag: "checkbox", number: "number", text: "text" };

const element = (name: string, text: string | number) => `<${name}>${escapeXml(String(text))}</${name}>`;

function attributeXml({ name, type, choices, changesOverTime }: Attribute): string {
  // CVAT wants the least, the most and the step of a number.
  const values = {
    choice: choices,
    flag: ["false"],
    number: ["-1000000000", "1000000000", "0.001"],
    text: [""],
  }[type];
  const parts = [
    element("name", name),
    element("mutable", changesOverTime ? "True" : "False"),
    element("input_type", INPUTS[type]),
    element("default_value", type === "number" ? 0 : (values[0] ?? "")),
    element("values", values.join("\n")),
  ];
  return `            <attribute>${parts.join("")}</attribute>\n`;
}

const labelXml = ({ name, motClass, attributes }: Label, extras: Attribute[]) => `        <label>
          ${element("name", name)}
          <type>rectangle</type>
          ${element("mot_class", motClass)}
          <attributes>
${[...attributes, ...extras.filter((extra) => !attributes.some((own) => own.name === extra.name))].map(attributeXml).join("")}          </attributes>
        </label>
`;

const head = (
  { name, frames, width, height, fps }: OutSequence,
  labels: string[],
) => `<?xml version="1.0" encoding="utf-8"?>
<annotations>
  <version>1.1</version>
  <meta>
    <task>
      ${element("name", name)}
      <size>${frames}</size>
      <mode>interpolation</mode>
      <overlap>0</overlap>
      <start_frame>0</start_frame>
      <stop_frame>${frames - 1}</stop_frame>
      <frame_filter></frame_filter>
      <frame_rate>${fps}</frame_rate>
      <labels>
${labels.join("")}      </labels>
      <original_size>
        <width>${width}</width>
        <height>${height}</height>
      </original_size>
    </task>
  </meta>
`;

const valuesXml = (list: readonly NamedValue[] = []) =>
  list
    .map(({ name, value }) => `<attribute name="${escapeXml(name)}">${escapeXml(String(value))}</attribute>`)
    .join("");

function* lines({ labels }: Dataset, sequence: OutSequence): Iterable<string> {
  const classes = new Map(labels.map(({ name, motClass }) => [name, motClass]));
  const extrasIn = (row: LabelledRow) =>
    extrasOf(row, classes.get(row.label)!).filter(({ name }) => name !== "occluded");
  const used = new Map<string, Attribute>();
  function* noting(rows: Iterable<LabelledRow>) {
    for (const row of rows) {
      for (const { name, value } of extrasIn(row))
        if (!used.has(name))
          used.set(name, {
            name,
            type: value === true ? "flag" : "number",
            choices: [],
            changesOverTime: true,
          });
      yield row;
    }
  }
  const tracks = byTrack(noting(sequence.rows));
  yield head(
    sequence,
    labels.map((label) => labelXml(label, [...used.values()])),
  );

  for (const track of tracks) {
    const { id, label, motClass } = track[0]!;
    const fixed = valuesXml(sequence.trackAttributes.get(id!));
    // CVAT carries an attribute on until a keyframe sets it again, so a return to the usual must be said.
    const anyIgnored = track.some(({ ignore }) => ignore);
    const anyClass = track.some((row) => row.motClass !== motClass);
    yield `  <track id="${id}" label="${escapeXml(label)}" source="manual">\n`;
    for (const [index, row] of track.entries()) {
      const extras = extrasIn(row);
      if (anyIgnored && !row.ignore) extras.push({ name: "ignored", value: false });
      if (anyClass && row.motClass === classes.get(label))
        extras.push({ name: "mot_class", value: row.motClass });
      const [left, top, right, bottom] = corners(row);
      let values = row.attributes ? fixed + valuesXml(row.attributes) : fixed;
      for (const { name, value } of extras) values += `<attribute name="${name}">${value}</attribute>`;
      const rest = `occluded="${row.occluded ? 1 : 0}" xtl="${left}" ytl="${top}" xbr="${right}" ybr="${bottom}" z_order="0">${values}</box>\n`;
      yield `    <box frame="${row.frame - 1}" keyframe="${+needsKeyframe(track, index)}" outside="0" ${rest}`;
      if (endsRun(track, index) && row.frame < sequence.frames)
        yield `    <box frame="${row.frame}" keyframe="1" outside="1" ${rest}`;
    }
    yield "  </track>\n";
  }
  yield "</annotations>\n";
}

export const cvat: Format = {
  read: eachFile(readCvat),
  write: (dataset) =>
    dataset.sequences.map((sequence) => ({
      path: `${ownFolder(sequence.name, dataset.sequences.length === 1)}annotations.xml`,
      text: lines(dataset, sequence),
    })),
  lacks: [],
  looseBoxes: false,
  imagePath: (name, frame, alone) => `${ownFolder(name, alone)}images/frame_${padded(frame - 1)}.png`,
};
