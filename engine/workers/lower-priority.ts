import { readdirSync } from "node:fs";
import { constants, setPriority } from "node:os";

/** Makes this process give way to the window and the decoder. */
export function lowerPriority(): void {
  // On Linux each thread has its own priority, and Node's pool of threads has started already.
  const threads = process.platform === "linux" ? readdirSync("/proc/self/task").map(Number) : [process.pid];
  for (const thread of threads)
    try {
      setPriority(thread, constants.priority.PRIORITY_LOW);
    } catch {
      // Refused where the priority is lower already.
    }
}
