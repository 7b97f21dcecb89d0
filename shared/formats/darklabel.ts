import { cellText, textCell } from "./table/cells.ts";
import { DARKLABEL } from "./table/dialects.ts";
import { eachFile, type Format, linesOf } from "./format.ts";
import { readMot } from "./mot/mot.ts";
import { decimal, idOrNull } from "./rows/numbers.ts";
import { readTable } from "./table/read-table.ts";
import { firstRows } from "./reading/recognise.ts";
import { newRow } from "./row.ts";

export const darkLabel: Format = {
  read: eachFile(async (path, files, reading) => {
    const [first] = firstRows(await files.head(path)).rows;
    // Its other layout is MOT's, with no label.
    if (first && first.cells.length !== DARKLABEL.required) return readMot(path, files, reading);
    const { part } = await readTable(path, DARKLABEL, files, reading, (values, { all, layout }) => {
      const box = { x: values[3]!, y: values[4]!, width: values[5]!, height: values[6]! };
      const label = reading.labelName(cellText(all[layout.cellOf[1]!]!));
      return newRow(values[0]! + 1, idOrNull(values[2]!), box, label);
    });
    reading.note("Read as DarkLabel's, whose frames and pixels count from 0.");
    return part;
  }),
  lacks: ["ignore", "score", "motClass", "visibility", "occluded", "attributes"],
  looseBoxes: true,
  write: ({ sequences }) =>
    sequences.map(({ name, rows }) => ({
      path: `${name}.csv`,
      text: linesOf(rows, ({ frame, label, id, x, y, width, height }) => {
        const box = `${decimal(x)},${decimal(y)},${decimal(width)},${decimal(height)}`;
        return `${frame - 1},${textCell(label)},${id ?? -1},${box}\n`;
      }),
    })),
};
