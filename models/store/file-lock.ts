import { mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import lockfile from "proper-lockfile";

const RETRY_MILLISECONDS = 200;

/**
 * Does `work` while no other process works on `path`, waiting for as long as one does. The lock of a
 * process that died runs out in ten seconds. The signal given to `work` also aborts if the lock is lost.
 */
export async function withFileLock<Result>(
  path: string,
  work: (signal: AbortSignal) => Promise<Result>,
  { signal, onWait }: { signal?: AbortSignal; onWait?: () => void } = {},
): Promise<Result> {
  await mkdir(dirname(path), { recursive: true });
  const lost = new AbortController();
  const onCompromised = () => lost.abort(new Error(`Another program took over ${path}. Try again.`));
  for (;;) {
    signal?.throwIfAborted();
    const release = await lockfile.lock(path, { realpath: false, onCompromised }).catch((error: unknown) => {
      if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw error;
    });
    if (release)
      return work(signal ? AbortSignal.any([signal, lost.signal]) : lost.signal).finally(() =>
        release().catch(() => undefined),
      );
    onWait?.();
    await sleep(RETRY_MILLISECONDS);
  }
}
