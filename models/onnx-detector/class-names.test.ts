import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../build/testing/test-data.ts";
import { createModelStore } from "../model-store.ts";
import { constantModel } from "./testing/constant-detector.ts";

type Files = Record<string, string | Buffer>;

/** The classes of an added two-class model, once the folder that it came from is gone. */
async function classesOf(files: Files, names?: string): Promise<string[]> {
  const [folder, store] = [scratchFolder(), createModelStore(scratchFolder())];
  const model = constantModel([1, 3, 32, 32], [1, 6, 21], { metadata: names ? { names } : {} });
  for (const [name, content] of Object.entries({ ...files, "reef.onnx": model }))
    writeFileSync(join(folder, name), content);
  await store.add(join(folder, "reef.onnx"));
  rmSync(folder, { recursive: true });
  return (await store.resolve("reef")).model.classes;
}

test.each<[string, Files, string?]>([
  ["a Python dictionary", {}, `{0: 'r\\xe9cif', 1: "diver's fin"}`],
  ["a Python list", {}, `['récif', 'diver\\'s fin']`],
  ["JSON", {}, `{"0": "r\\u00e9cif", "1": "diver's fin"}`],
  ["the model's own file, before its metadata", { "reef.txt": "récif\ndiver's fin" }, "['a', 'b']"],
  ["metadata, before the folder's file", { "labels.txt": "a\nb\nc" }, `['récif', "diver's fin"]`],
  ["the folder's file", { "classes.txt": "récif\ndiver's fin\n" }],
  ["a file from Windows", { "reef.names": "\uFEFFrécif \r\n\r\ndiver's\u00A0fin\r\n\r\n" }],
  ["a file from a Mac", { "labels.txt": "re\u0301cif\rdiver's fin\r" }],
])("names come from %s", async (_, files, names) => {
  expect(await classesOf(files, names)).toEqual(["récif", "diver's fin"]);
});

test.each<[string | RegExp, string | Buffer]>([
  [/scores for 2 classes.*labels.txt names 3/, "a\nb\nc"],
  ["labels.txt is empty", "\n"],
  ["labels.txt is not UTF-8", Buffer.from("récif\nb", "latin1")],
  ["labels.txt is not UTF-8", Buffer.from("a\nb", "utf16le")],
  ["labels.txt is over 1 MB", "a\n".repeat(600_000)],
])("a labels file is refused with: %s", async (message, content) => {
  await expect(classesOf({ "labels.txt": content })).rejects.toThrow(message);
});
