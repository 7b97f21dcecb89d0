import { z } from "zod";
import { countOf, showShape } from "../graph/tensor.ts";
import { Storage } from "./container.ts";
import { Inert, itemsOf } from "./unpickle.ts";
import { Unreadable } from "./unreadable.ts";

/** Where training scripts put the weights, beside the optimiser's state and the like. */
const WRAPPER_KEYS = ["state_dict", "net", "model", "model_state_dict"];

/** Real networks have under 5,000 tensors and modules, at most 10 deep, with names under 100 characters. */
const MAX_ENTRIES = 100_000;
const MAX_DEPTH = 50;
const MAX_NAME_LENGTH = 1000;
const MAX_AXES = 8;

/** A view of a storage. Offset, strides and span count elements. */
export interface StoredTensor {
  storage: Storage;
  offset: number;
  shape: number[];
  strides: number[];
  /** From its first element to past its last. */
  span: number;
}

const count = z.int().nonnegative();
const axes = z.custom((list) => Array.isArray(list) && list.length <= MAX_AXES).pipe(z.array(count));
const viewSchema = z.tuple([z.instanceof(Storage), count, axes, axes]);

const isCallOf = (value: unknown, name: string): value is Inert =>
  value instanceof Inert && value.name.startsWith(`torch._utils.${name}`);

function tensorOf(value: unknown, name: string): StoredTensor | undefined {
  const call = isCallOf(value, "_rebuild_parameter") ? value.args[0] : value;
  if (!isCallOf(call, "_rebuild_tensor")) return undefined;
  const { data } = viewSchema.safeParse(call.args.slice(0, 4));
  if (!data || data[2].length !== data[3].length) throw new Unreadable(`the tensor ${name} is damaged`);
  const [storage, offset, shape, strides] = data;
  const span = countOf(shape) && shape.reduce((sum, side, axis) => sum + (side - 1) * strides[axis]!, 1);
  if (!(countOf(shape) <= span && offset + span <= storage.elements))
    throw new Unreadable(`the values of ${name} do not fill its shape ${showShape(shape)}`);
  return { storage, offset, shape, strides, span };
}

/** A pickled module's weights and children, or a dictionary's items. */
function partsOf(value: unknown): Map<unknown, unknown>[] {
  const state = value instanceof Inert ? itemsOf(value.state) : undefined;
  const parts = state?.has("_modules")
    ? ["_parameters", "_buffers", "_modules"].map((key) => state.get(key))
    : [value];
  return parts.flatMap((part) => itemsOf(part) ?? []);
}

/** The weights in a saved value, under the names that `state_dict()` gives, less DataParallel's "module.". */
export function stateDictOf(saved: unknown): Map<string, StoredTensor> {
  const tensors = new Map<string, StoredTensor>();
  let entries = 0;

  function collect(parent: unknown, prefix: string, depth: number): void {
    if (depth > MAX_DEPTH) throw new Unreadable(`its modules are nested over ${MAX_DEPTH} deep`);
    for (const part of partsOf(parent))
      for (const [key, value] of part) {
        if (++entries > MAX_ENTRIES)
          throw new Unreadable(`it has over ${MAX_ENTRIES.toLocaleString("en")} tensors and modules`);
        if (typeof key !== "string") continue;
        const name = prefix + key;
        if (name.length > MAX_NAME_LENGTH)
          throw new Unreadable(`it has a name of over ${MAX_NAME_LENGTH} characters`);
        const tensor = tensorOf(value, name);
        if (tensor) tensors.set(name.replace(/^module\./, ""), tensor);
        else collect(value, `${name}.`, depth + 1);
      }
  }

  for (const weights of [...WRAPPER_KEYS.map((key) => itemsOf(saved)?.get(key)), saved]) {
    collect(weights, "", 0);
    if (tensors.size) return tensors;
  }
  throw new Unreadable("it holds no named tensors");
}
