import type { Graph } from "../../models/graph/graph.ts";
import type { Inputs } from "../../models/runtime/session.ts";

/** What a network does for each frame, at full size and on seeded weights. */
export interface NetworkCase {
  title: string;
  prepare(): Promise<{
    /** PyTorch runs this too, so each operator needs a converter: see peers/run_pytorch.py. */
    float: Graph;
    /** The same work for PyTorch, where `float` has an operator that it cannot take. */
    peer?: Graph;
    /** As `--preset fast` runs it on a CPU. */
    fast: Graph;
    inputs: Inputs;
  }>;
}
