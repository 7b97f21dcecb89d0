import { closeSync, openSync, readSync } from "node:fs";
import { access, constants, stat } from "node:fs/promises";
import { describeError, UserError } from "../../shared/user-error.ts";
import type { Bytes } from "../graph/tensor.ts";

/** MixFormer-L, the largest network, takes 2.3 GB when saved with its optimiser's state. */
const MAX_FILE_GB = 4;
/** Electron ends the process on an allocation of 2 GB. Real tensors are under 100 MB. */
const MAX_PIECE_GB = 1;

async function sizeOfModelFile(path: string): Promise<number> {
  const [found] = await Promise.all([stat(path), access(path, constants.R_OK)]).catch((error: unknown) => {
    throw new UserError(describeError(error), { cause: error });
  });
  if (!found.isFile()) throw new UserError(`${path} is not a file. Choose a checkpoint or an ONNX file.`);
  if (found.size === 0) throw new UserError(`${path} is empty. Download or copy it again.`);
  if (found.size > MAX_FILE_GB * 1e9)
    throw new UserError(`${path} is over ${MAX_FILE_GB} GB, too large for a model. Is this the right file?`);
  return found.size;
}

/** A model's file, read piece by piece as it is needed. Nothing is held open. */
export async function fileBytes(path: string): Promise<Bytes> {
  const length = await sizeOfModelFile(path);
  return {
    length,
    subarray(start, end) {
      const size = Math.min(end, length) - start;
      if (size <= 0) return Buffer.alloc(0);
      if (size > MAX_PIECE_GB * 1e9)
        throw new UserError(
          `${path} holds over ${MAX_PIECE_GB} GB in one piece, too large for a model. Is this the right file?`,
        );
      const piece = Buffer.allocUnsafe(size);
      const descriptor = openSync(path, "r");
      try {
        if (readSync(descriptor, piece, 0, size, start) < size)
          throw new UserError(`${path} changed while it was being read. Try again once it is complete.`);
      } finally {
        closeSync(descriptor);
      }
      return piece;
    },
  };
}
