import { UserError } from "../../shared/user-error.ts";
import { decodeFloats } from "../graph/float-types.ts";
import { looksLikeSafetensors, readSafetensors } from "../graph/safetensors.ts";
import { countOf, gathered, type Bytes, type Weights } from "../graph/tensor.ts";
import { fileBytes } from "./file-bytes.ts";
import { looksLikeLegacy, openLegacy } from "./legacy-container.ts";
import { stateDictOf, type StoredTensor } from "./state-dict.ts";
import { Unreadable } from "./unreadable.ts";

const looksLikeZip = (file: Bytes): boolean => file.subarray(0, 4).toString("latin1") === "PK\x03\x04";

export const looksLikeWeights = (file: Bytes): boolean =>
  looksLikeSafetensors(file) || looksLikeZip(file) || looksLikeLegacy(file);

function inRowMajorOrder(stored: Float32Array, { shape, strides }: StoredTensor): Float32Array {
  const isInOrder = shape.every(
    (side, axis) => side === 1 || strides[axis] === countOf(shape.slice(axis + 1)),
  );
  return isInOrder ? stored : gathered(stored, shape, strides).data;
}

async function readCheckpoint(file: Bytes, path: string): Promise<Weights> {
  const container = looksLikeZip(file)
    ? await (await import("./zip-container.ts")).openZip(file, path)
    : openLegacy(file);
  const tensors = stateDictOf(container.saved);
  return {
    source: path,
    shapeOf: (name) => tensors.get(name)?.shape,
    read(name) {
      const tensor = tensors.get(name)!;
      const { storage, offset, span } = tensor;
      const stored = container.read(
        storage,
        offset * storage.elementBytes,
        (offset + span) * storage.elementBytes,
      );
      return inRowMajorOrder(decodeFloats(stored, storage.dtype, path, name), tensor);
    },
  };
}

/**
 * The tensors of a safetensors file or a PyTorch checkpoint, whatever its name. Only their list is read
 * now, and each tensor when it is asked for. Nothing in the file is ever run.
 */
export async function readWeights(path: string): Promise<Weights> {
  const file = await fileBytes(path);
  if (!looksLikeWeights(file))
    throw new UserError(
      `${path} is neither a PyTorch checkpoint nor a safetensors file. Is it the right file?`,
    );
  if (looksLikeSafetensors(file)) return readSafetensors(file, path);
  return readCheckpoint(file, path).catch((error: unknown) => {
    if (!(error instanceof Unreadable)) throw error;
    throw new UserError(
      `${path} cannot be read as a PyTorch checkpoint: ${error.message}. Check that it is the right file, or download it again.`,
    );
  });
}
