import type { Box } from "../box.ts";

export interface Sighting {
  /** The model's best guess, even where it thinks that the object is not there. */
  box: Box;
  /** 0 to 1. */
  score: number;
  /** False where the object is hidden or gone. */
  found: boolean;
  /** Where the size is that of a mask, which flickers, or was carried over from the frame before. */
  size?: "outlined" | "carried";
}

/** One object being followed in one direction. */
export interface Pursuit {
  /** How the model itself would box the object on the start frame, where that is not the box given. */
  startBox?: Box;
  /** Frames come one after another, forward or backward, from the one beside the start. */
  step(frame: number): Promise<Sighting>;
  /** Takes the last step back and makes it again, keeping off places that other objects hold. */
  stepAgain?(taken: readonly Box[]): Promise<Sighting>;
}
