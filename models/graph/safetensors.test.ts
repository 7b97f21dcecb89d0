import { expect, test } from "vitest";
import { safetensorsFile } from "../testing/model-files.ts";
import { readSafetensors } from "./safetensors.ts";

const fileOf = (dtype: string, shape: number[], data: ArrayBufferView, end = data.byteLength) =>
  safetensorsFile({ __metadata__: { format: "pt" }, w: { dtype, shape, data_offsets: [0, end] } }, data);

test.each([
  ["F32", Float32Array.of(1.5, -2), [1.5, -2]],
  [
    "F16",
    Uint16Array.of(0x3e00, 0xc000, 0x0001, 0x7bff, 0xfc00, 0x7e00),
    [1.5, -2, 2 ** -24, 65504, -Infinity, NaN],
  ],
  ["BF16", Uint16Array.of(0x3fc0, 0xc000), [1.5, -2]],
])("reads %s", (dtype, data, values) => {
  const weights = readSafetensors(fileOf(dtype, [1, data.length], data), "a");
  expect(weights.shapeOf("w")).toEqual([1, values.length]);
  expect([...weights.read("w")]).toEqual(values);
});

test("a tensor of another type fails only when it is read", () => {
  const weights = readSafetensors(fileOf("I64", [], BigInt64Array.of(7n)), "a");
  expect(() => weights.read("w")).toThrow("a: the tensor w is I64");
});

const whole = fileOf("F32", [2], Float32Array.of(1, 2));

test.each([
  ["does not start with a header", Buffer.alloc(0)],
  ["does not start with a header", Buffer.from("<html>Not found</html>")],
  ["ends inside its header", whole.subarray(0, 20)],
  ["ends before the tensor w does", whole.subarray(0, -1)],
  ["header claims 4294967295 bytes", Buffer.from([255, 255, 255, 255, 0, 0, 0, 0, 123])],
  ["not a list of tensors", safetensorsFile({ w: { dtype: "F32", shape: [-1], data_offsets: [0, 0] } })],
  ["do not fill its shape [3]", fileOf("F32", [3], Float32Array.of(1, 2))],
])("says when a file %s", (reason, file) => {
  expect(() => readSafetensors(file, "a")).toThrow(reason);
});
