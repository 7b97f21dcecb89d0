import { Graph, type Operation } from "./graph.ts";
import { quantiseFilters, quantiseMatrix } from "./quantise-weights.ts";
import { floats, type Tensor } from "./tensor.ts";

/** Runs a graph on typical inputs and gives its outputs, once for each. */
export type Calibrate = (graph: Graph) => Promise<Record<string, Tensor>[]>;

/** Feed-forward layers are larger than this. Attention and output layers, smaller, save little and lose much. */
const SMALLEST_MATRIX = 2 ** 18;

/** How ONNX leaves out an optional input. */
const OMITTED = { name: "" };

interface Range {
  low: number;
  high: number;
}

/** How far each feature map reaches on typical inputs, by the name of its value. */
export type Ranges = Map<string, Range>;

/** Bytes that stand for (byte − zero) × step. */
interface Quantised {
  name: string;
  step: number;
  zero: number;
}

const scaleOf = ({ step, zero }: Omit<Quantised, "name">) => [
  floats([step], []),
  { shape: [], data: Uint8Array.of(zero) },
];

function spread({ low, high }: Range): Omit<Quantised, "name"> {
  const step = (high - low) / 255 || 1;
  return { step, zero: Math.round(-low / step) };
}

function onlyReader({ operations, outputs }: Graph, value: string): Operation | undefined {
  const readers = operations.filter(({ inputs }) => inputs.includes(value));
  return readers.length === 1 && ![...outputs.values()].includes(value) ? readers[0] : undefined;
}

/**
 * The operations that run on bytes: convolutions, and the sums, joins, pools and ReLUs between them. Each comes with
 * the value whose range its output takes. Where that is a ReLU's, clamping to bytes does the ReLU's work.
 */
function planBytes(source: Graph): Map<string, string> {
  const { operations, keptInFloat } = source;
  const plan = new Map<string, string>();
  for (const { type, inputs, output } of operations) {
    if (keptInFloat.has(output)) continue;
    const onBytes = inputs.every((input) => plan.has(input));
    if (["MaxPool", "LeakyRelu", "Concat"].includes(type) && onBytes) plan.set(output, output);
    if (type !== "Conv" && !(type === "Add" && onBytes)) continue;
    const reader = onlyReader(source, output);
    const result = reader?.type === "Relu" ? reader.output : output;
    plan.set(output, result).set(result, result);
  }
  return plan;
}

export async function measureRanges(source: Graph, calibrate: Calibrate): Promise<Ranges> {
  const plan = planBytes(source);
  const entering = source.operations
    .filter(({ type, output }) => type === "Conv" && plan.has(output))
    .map(({ inputs }) => inputs[0]!);
  const values = new Set([...plan.values(), ...entering]);
  const probe = new Graph();
  probe.inputs.push(...source.inputs);
  probe.operations.push(...source.operations);
  for (const [name, tensor] of source.constants) probe.constants.set(name, tensor);
  for (const [name, value] of source.outputs) probe.outputs.set(name, value);
  for (const value of values) {
    probe.outputs.set(`${value} low`, probe.add("ReduceMin", [value]));
    probe.outputs.set(`${value} high`, probe.add("ReduceMax", [value]));
  }
  const runs = await calibrate(probe);
  const seen = (output: string) => runs.map((run) => run[output]!.data[0]!);
  return new Map(
    [...values].map((value) => [
      value,
      { low: Math.min(0, ...seen(`${value} low`)), high: Math.max(0, ...seen(`${value} high`)) },
    ]),
  );
}

/**
 * The same network for a CPU, about twice as fast. Weights have a scale for each channel. Feature maps have
 * one fixed by calibration, and the tokens that enter a large linear layer are scaled as they come.
 */
export async function toEightBit(
  source: Graph,
  calibrate: Calibrate,
  smallestMatrix = SMALLEST_MATRIX,
): Promise<Graph> {
  return withinRanges(source, await measureRanges(source, calibrate), smallestMatrix);
}

/** `toEightBit` for ranges that were measured before. */
export function withinRanges(source: Graph, ranges: Ranges, smallestMatrix = SMALLEST_MATRIX): Graph {
  const plan = planBytes(source);
  const graph = new Graph();
  graph.inputs.push(...source.inputs);
  const real = new Map([...source.inputs, OMITTED].map(({ name }) => [name, name]));
  const quantised = new Map<string, Quantised>();
  const weightsOf = (name = "") => source.constants.get(name) as Tensor | undefined;

  function asReal(value: string): string {
    if (!real.has(value)) {
      const constant = source.constants.get(value);
      real.set(value, constant ? graph.constant(constant) : graph.add("DequantizeLinear", operands(value)));
    }
    return real.get(value)!;
  }

  function asBytes(value: string): Quantised {
    if (!quantised.has(value)) {
      const scale = spread(ranges.get(value)!);
      quantised.set(value, {
        ...scale,
        name: graph.add("QuantizeLinear", [asReal(value), ...scaleOf(scale)]),
      });
    }
    return quantised.get(value)!;
  }

  const operands = (value: string) => [asBytes(value).name, ...scaleOf(asBytes(value))];

  function onBytes({ type, inputs: all, output, attributes }: Operation): Quantised {
    const [x = "", y = "", bias] = all;
    if (type === "Relu") return asBytes(x);
    if (type === "MaxPool") return { ...asBytes(x), name: graph.add(type, [asBytes(x).name], attributes) };
    const scale = spread(ranges.get(plan.get(output)!)!);
    if (type !== "Conv") {
      const [from, to] = [all.flatMap(operands), scaleOf(scale)];
      const inputs = type === "Concat" ? [...to, ...from] : [...from, ...to];
      return { ...scale, name: graph.add(`com.microsoft.QLinear${type}`, inputs, attributes) };
    }
    const filters = quantiseFilters(weightsOf(y)!, weightsOf(bias)!, asBytes(x).step);
    const inputs = [...operands(x), ...filters.operands, ...scaleOf(scale), filters.bias];
    return { ...scale, name: graph.add("QLinearConv", inputs, attributes) };
  }

  function onReals({ type, inputs, output, attributes }: Operation): string {
    const matrix = type === "MatMul" && weightsOf(inputs[1]);
    const sum = matrix ? onlyReader(source, output) : undefined;
    const bias = sum?.type === "Add" && weightsOf(sum.inputs[1]);
    const layer =
      bias && bias.shape.length === 1 ? { output: sum.output, bias: [bias] } : { output, bias: [] };
    if (!matrix || matrix.data.length < smallestMatrix || source.keptInFloat.has(layer.output))
      return graph.add(type, inputs.map(asReal), attributes);
    const factors = [asReal(inputs[0]!), ...quantiseMatrix(matrix)];
    real.set(layer.output, graph.add("com.microsoft.DynamicQuantizeMatMul", [...factors, ...layer.bias]));
    return real.get(layer.output)!;
  }

  for (const operation of source.operations)
    if (plan.has(operation.output)) quantised.set(operation.output, onBytes(operation));
    else if (!real.has(operation.output)) real.set(operation.output, onReals(operation));
  for (const [name, value] of source.outputs) graph.outputs.set(name, asReal(value));
  return graph;
}
