import type { Device, DeviceChoice } from "../../shared/model-info.ts";
import { describeError, UserError } from "../../shared/user-error.ts";
import { findGpu } from "./device.ts";
import { CPU, type Backend, type Session } from "./session.ts";

export interface Network<Output extends string> extends Session<Output> {
  /** Changes to the CPU if the GPU fails. */
  readonly device: Device;
}

export interface Placement {
  device: DeviceChoice;
  onNote: (note: string) => void;
}

/** Opens a network where the user asked. If the GPU fails, then or later, the CPU takes over with a note. */
export async function openNetwork<Output extends string>(
  open: (backend: Backend) => Promise<Session<Output>>,
  { device, onNote }: Placement,
): Promise<Network<Output>> {
  const gpu = device === "cpu" ? undefined : await findGpu(device);
  if (device === "gpu" && !gpu)
    throw new UserError("No working GPU was found. Check its driver, or run on the CPU with --device cpu.");

  let backend = gpu ?? CPU;
  let session = open(backend);

  async function attempt<Result>(work: (session: Session<Output>) => Promise<Result>): Promise<Result> {
    const [tried, triedOn] = [session, backend];
    try {
      return await work(await tried);
    } catch (error) {
      if (triedOn === CPU || error instanceof UserError) throw error;
      // Several runs may be under way, and only the first to fail makes the change.
      if (backend !== CPU) {
        onNote(`The GPU (${backend.device.name}) failed, so the CPU takes over: ${describeError(error)}`);
        backend = CPU;
        session = open(CPU);
        tried.then((failed) => failed.close()).catch(() => undefined);
      }
      return work(await session);
    }
  }

  await attempt(() => Promise.resolve());
  return {
    get device() {
      return backend.device;
    },
    run: (inputs) => attempt((opened) => opened.run(inputs)),
    close: () =>
      session.then(
        (opened) => opened.close(),
        () => undefined,
      ),
  };
}
