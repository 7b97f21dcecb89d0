import { UserError } from "../../user-error.ts";
import type { Dialect } from "./dialects.ts";
import type { Files, Part } from "../format.ts";
import { PackedRows } from "../rows/packed-rows.ts";
import { sequenceNameOf } from "../reading/paths.ts";
import type { Reading } from "../reading/reading.ts";
import type { Row } from "../row.ts";
import { type Cells, tableReader } from "./table-reader.ts";

/** Reads a delimited file that holds one sequence, and whose frames count from 0. */
export async function readTable(
  path: string,
  dialect: Dialect,
  files: Files,
  reading: Reading,
  toRow: (values: Float64Array, cells: Cells, line: number) => Row,
) {
  const shown = files.shown(path);
  const rows = new PackedRows();
  const reader = tableReader(shown, dialect, { allowNan: false }, (values, line, cells) => {
    reading.countRows();
    rows.push(toRow(values, cells, line), line);
  });
  const { layout, above, notes } = await files.feed(path, reader);
  if (!layout && above.length === 0 && !reading.options.whole)
    throw new UserError(`${shown} is empty: it has no rows of ${dialect.shape}. Is this the right file?`);
  reading.note(...notes);
  const part: Part = {
    stated: { name: sequenceNameOf(path) },
    fileOf: () => shown,
    rows: () => rows,
    firstFrame: 0,
  };
  return { part, rows, above };
}
