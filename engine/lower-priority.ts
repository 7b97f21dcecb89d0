import { constants, setPriority } from "node:os";

/** Makes this process give way to the window and the decoder. */
export function lowerPriority(): void {
  try {
    setPriority(constants.priority.PRIORITY_BELOW_NORMAL);
  } catch {
    // Refused where the priority is lower already.
  }
}
