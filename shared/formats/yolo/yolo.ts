import type { Dataset, LabelledRow } from "../annotations.ts";
import type { Format, OutputFile } from "../format.ts";
import { decimal, padded, share } from "../rows/numbers.ts";
import { formatSeqinfo } from "../mot/seqinfo.ts";
import { readYolo } from "./yolo-reader.ts";

/** JSON's strings are YAML's too. */
const dataYaml = ({ labels }: Dataset) =>
  `train: images\nval: images\nnames:\n${labels.map(({ name }, index) => `  ${index}: ${JSON.stringify(name)}\n`).join("")}` +
  `mot_classes: [${labels.map(({ motClass }) => motClass).join(", ")}]\n`;

function* write(dataset: Dataset, notes: Set<string>): Iterable<OutputFile> {
  const classes = new Map(dataset.labels.map(({ name }, index) => [name, index]));
  yield { path: "data.yaml", text: dataYaml(dataset), side: true };
  for (const sequence of dataset.sequences) {
    const { name, width, height } = sequence;
    // It gives the picture's size to a reader that has no images.
    yield { path: `labels/${name}/seqinfo.ini`, text: formatSeqinfo(sequence), side: true };
    const line = (row: LabelledRow) => {
      const index = classes.get(row.label)!;
      if (row.motClass !== dataset.labels[index]!.motClass)
        notes.add("Where a box's MOT class is not its label's, the label's was kept.");
      const centre = [share(row.x + row.width / 2, width, 1), share(row.y + row.height / 2, height, 1)];
      const box = [...centre, share(row.width, width, 1), share(row.height, height, 1)]
        .map(decimal)
        .join(" ");
      const score = row.score === null ? "" : ` ${decimal(row.score)}`;
      return `${index} ${box}${score} ${row.id ?? -1}\n`;
    };
    let [frame, text] = [1, ""];
    for (const row of sequence.rows) {
      if (row.frame !== frame) {
        // Even with no boxes, the first frame's file shows that the count begins at 1.
        yield { path: `labels/${name}/${padded(frame)}.txt`, text };
        [frame, text] = [row.frame, ""];
      }
      text += line(row);
    }
    yield { path: `labels/${name}/${padded(frame)}.txt`, text };
  }
}

export const yolo: Format = {
  read: readYolo,
  write,
  lacks: ["ignore", "visibility", "occluded", "attributes"],
  looseBoxes: true,
  imagePath: (name, frame) => `images/${name}/${padded(frame)}.jpg`,
  replaces: (name) => ["labels", name, /^\d+\.txt$/],
};
