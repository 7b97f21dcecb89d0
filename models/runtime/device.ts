import { existsSync, readdirSync } from "node:fs";
import type { Device, DeviceChoice } from "../../shared/model-info.ts";
import type { Backend } from "./session.ts";

/** On Linux a GPU shows in /dev: as a render node, as NVIDIA's control node, or as WSL's bridge to Windows. */
const mayHaveGpu = (): boolean =>
  process.platform !== "linux" ||
  ["/dev/nvidiactl", "/dev/dxg"].some(existsSync) ||
  (existsSync("/dev/dri") && readdirSync("/dev/dri").some((name) => name.startsWith("renderD")));

const searches: Partial<Record<DeviceChoice, Promise<Backend | undefined>>> = {};

/** The first GPU back end that works here. Without a GPU, the answer comes at once and loads nothing. */
export const findGpu = (choice: "auto" | "gpu" = "auto"): Promise<Backend | undefined> =>
  (searches[choice] ??= mayHaveGpu()
    ? import("./working-gpu.ts").then(({ firstWorkingGpu }) => firstWorkingGpu(choice === "gpu"))
    : Promise.resolve(undefined));

export const CPU_DEVICE: Device = { kind: "cpu", name: "CPU" };

/** Where networks run by default. It may load a graphics driver, so call it in the inference process. */
export const findDevice = async (): Promise<Device> => (await findGpu())?.device ?? CPU_DEVICE;
