import type { Box } from "../../box.ts";
import { frames, MemoryProject, row, VIDEO } from "../../edits/testing/memory-project.ts";
import type { Row } from "../../formats/row.ts";
import { answerEdit, type Doubt } from "../doubt.ts";
import { Reviewer } from "../reviewer.ts";
import { finish } from "../work.ts";

/** Someone who walks across at this height, to the right or to the left, and is in the middle in frame 60. */
export const walker =
  (y: number, way = 1) =>
  (frame: number): Box => ({ x: 300 + 2 * way * (frame - 60), y, width: 30, height: 80 });

export const rowsOf = (
  id: number,
  first: number,
  last: number,
  place: (frame: number) => Box,
  fields: Partial<Row> = {},
) => frames(first, last).map((frame) => row(frame, id, { ...place(frame), ...fields }));

/** Imported tracks, and the means to review them. */
export function street(rows: Row[][], length = 120) {
  const project = new MemoryProject(length);
  project.import(rows.flat());
  const reviewer = new Reviewer();
  const queue = () => finish(reviewer.queue(project, project.get("video", VIDEO)!, 1000)).doubts;
  return {
    project,
    reviewer,
    queue,
    kinds: () => queue().map(({ kind }) => kind),
    first: (kind: Doubt["kind"]) => queue().find((doubt) => doubt.kind === kind)!,
    idsOf: ({ tracks }: Pick<Doubt, "tracks">) => tracks.map((key) => project.get("track", key)!.id),
    accept: (doubt: Doubt) => project.edit(answerEdit(doubt, doubt.fixes[0]!)),
    leave: (doubt: Doubt) => project.edit(answerEdit(doubt, null)),
  };
}
