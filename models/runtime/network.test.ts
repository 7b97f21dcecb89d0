import { expect, test, vi } from "vitest";
import { floats } from "../graph/tensor.ts";
import { findGpu } from "./device.ts";
import { openNetwork } from "./network.ts";
import { CPU, type Backend, type Session } from "./session.ts";

vi.mock("./device.ts", async (original) => ({ ...(await original<object>()), findGpu: vi.fn() }));

const GPU: Backend = { device: { kind: "gpu", name: "WebGPU" }, options: {} };
const answer = { y: floats([1]) };
const working: Session<"y"> = { run: () => Promise.resolve(answer), close: () => Promise.resolve() };
const fail = () => Promise.reject(new Error("device lost"));
const NOTE = "The GPU (WebGPU) failed, so the CPU takes over: device lost";

function place(gpu: Backend | undefined, device: "auto" | "cpu" | "gpu", onGpu: () => Promise<Session<"y">>) {
  vi.mocked(findGpu).mockResolvedValue(gpu);
  const notes: string[] = [];
  const open = (backend: Backend) => (backend === CPU ? Promise.resolve(working) : onGpu());
  return { notes, opening: openNetwork(open, { device, onNote: (note) => notes.push(note) }) };
}

test.each([
  [GPU, "auto", "WebGPU"],
  [GPU, "cpu", "CPU"],
  [undefined, "auto", "CPU"],
] as const)("chooses the device without a note (%#)", async (gpu, device, name) => {
  const { opening, notes } = place(gpu, device, () => Promise.resolve(working));
  expect([(await opening).device.name, notes]).toEqual([name, []]);
});

test("asking for a GPU where there is none is an error", async () => {
  await expect(place(undefined, "gpu", fail).opening).rejects.toThrow("No working GPU was found");
});

test("the CPU takes over from a GPU that cannot open the network", async () => {
  const { opening, notes } = place(GPU, "auto", fail);
  expect([(await opening).device.name, notes]).toEqual(["CPU", [NOTE]]);
});

test("runs that are under way when the GPU fails are repeated on the CPU, with one note", async () => {
  const { opening, notes } = place(GPU, "auto", () => Promise.resolve({ ...working, run: fail }));
  const network = await opening;
  expect(await Promise.all([network.run({}), network.run({})])).toEqual([answer, answer]);
  expect([network.device.name, notes]).toEqual(["CPU", [NOTE]]);
});
