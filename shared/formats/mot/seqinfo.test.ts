import { expect, test } from "vitest";
import { formatSeqinfo, parseSeqinfo } from "./seqinfo.ts";

const VIDEO = { name: "lobby", fps: 29.97, frames: 900, width: 640, height: 480 };

test("writes exactly the seven keys", () => {
  expect(formatSeqinfo(VIDEO)).toBe(
    "[Sequence]\nname=lobby\nimDir=img1\nframeRate=30\nseqLength=900\nimWidth=640\nimHeight=480\nimExt=.jpg\n",
  );
  expect(formatSeqinfo({ ...VIDEO, fps: 0.1 })).toContain("frameRate=1\n");
});

test("a name stays text", () => {
  const info = parseSeqinfo(formatSeqinfo({ ...VIDEO, name: "50% #1; a\nseqLength=2" }), "seqinfo.ini");
  expect(info).toMatchObject({ name: "50% #1; a seqLength=2", seqLength: 900 });
});

test("reads a file as people save it", () => {
  const text =
    '\uFEFF; note\r\n[sequence]\r\n NAME = "007"  # checked\r\nframerate: 29,97\r\nseqLength=9 ; cut\r\nimExt=\r\n[Other]\r\nname=x';
  expect(parseSeqinfo(text, "seqinfo.ini")).toEqual({ name: "007", frameRate: 29.97, seqLength: 9 });
});

test.each([
  ["[Sequence]\nframeRate=fast", 'line 2: frameRate is "fast"'],
  ["[Sequence]\nframeRate=0", 'line 2: frameRate is "0"'],
  ["[Sequence]\nimWidth=1.920", 'line 2: imWidth is "1.920"'],
  ["[Sequence]\nseqLength=1.000", 'line 2: seqLength is "1.000"'],
  ["[Sequence]\nseqLength=5\nseqlength=6", "line 3: seqLength is given twice"],
  ["", "has no [Sequence] section"],
])("refuses %j", (text, message) => expect(() => parseSeqinfo(text, "seqinfo.ini")).toThrow(message));
