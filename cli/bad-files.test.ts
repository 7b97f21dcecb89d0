import { expect, test } from "vitest";
import { expectFailure, sandbox } from "./testing/sandbox.ts";
import { DETECTIONS, GROUND_TRUTH, SEQINFO } from "./testing/walkers.ts";

const FILES = { missing: null, empty: "", wrong: "Dear all,\nthe meeting is on Tuesday.\n" };

/** `canBeEmpty` marks files where no rows is a true answer. */
const USES = [
  { line: "info FILE --json", name: "bad.mp4" },
  { line: "frames FILE --out out", name: "bad.mp4" },
  { line: "track FILE --model motion --out rows.txt --project new.trackbench", name: "bad.mp4" },
  { line: "track --seqinfo FILE --detections det.txt --project new.trackbench", name: "bad.ini" },
  {
    line: "track --seqinfo seqinfo.ini --detections FILE --project new.trackbench",
    name: "bad.txt",
    canBeEmpty: true,
  },
  { line: "import FILE --video seqinfo.ini --project new.trackbench", name: "bad.txt" },
  { line: "export FILE --format mot --out out", name: "bad.trackbench" },
  { line: "eval --gt FILE --tracks gt.txt", name: "bad.txt" },
  { line: "models add FILE", name: "bad.onnx" },
];

test.each(USES)(
  "`$line` names a missing, empty or wrong file, and changes nothing",
  async ({ line, name, canBeEmpty }) => {
    const kinds = Object.entries(FILES).filter(([kind]) => !(canBeEmpty && kind === "empty"));
    await Promise.all(
      kinds.map(async ([kind, contents]) => {
        const { run, write, read, list } = sandbox();
        write("seqinfo.ini", SEQINFO);
        write("det.txt", DETECTIONS);
        write("gt.txt", GROUND_TRUTH);
        if (contents !== null) write(name, contents);
        const before = list();
        expectFailure(await run(...line.replace("FILE", name).split(" ")), name);
        expect(list(), kind).toEqual(before);
        if (contents !== null) expect(read(name)).toBe(contents);
      }),
    );
  },
);
