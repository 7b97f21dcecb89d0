import { randomUUID } from "node:crypto";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { openSession, type Backend, type Session } from "./session.ts";

/**
 * Opens the ONNX file at `path`, and builds it first if it is missing or does not load. The file only saves
 * time, so a full or read-only disk does not stop the network from running.
 */
export async function openCachedSession<Output extends string>(
  path: string,
  backend: Backend,
  build: () => Promise<Uint8Array>,
): Promise<Session<Output>> {
  const cached = await openSession<Output>(path, backend).catch(() => undefined);
  if (cached) return cached;

  const model = await build();
  const draft = `${path}.${randomUUID()}`;
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(draft, model, { flush: true });
    await rename(draft, path);
  } catch {
    await rm(draft, { force: true }).catch(() => undefined);
  }
  return openSession(model, backend);
}
