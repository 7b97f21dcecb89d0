import { convolve, permuted, type Filters } from "../graph/filters.ts";
import type { Value } from "../graph/graph.ts";
import { add, concatChannels, leakyRelu, maxPool, upsample } from "../graph/operators.ts";
import type { Scope } from "../graph/scope.ts";
import { floats } from "../graph/tensor.ts";

const EPSILON = 1e-3;

export const leaky = (x: Value): Value => leakyRelu(x, 0.1);

export const unitFilters = (net: Scope, inputs: number, channels: number, kernel: number): Filters =>
  net.at("conv").filters(inputs, { channels, kernel, norm: net.at("bn"), epsilon: EPSILON });

export const unit = (net: Scope, x: Value, channels: number, kernel = 1, stride = 1): Value =>
  leaky(convolve(x, unitFilters(net, x.channels, channels, kernel), stride));

const double = (x: Value): Value => upsample(x, 2, "nearest");

/** A 3 × 3 unit on the picture's four half-size samplings is a 6 × 6 one on the picture, at a stride of 2. */
function focus(net: Scope, image: Value, channels: number): Value {
  const [weight, bias] = unitFilters(net.at("conv"), 12, channels, 3);
  // The samplings are stacked by column, then row, then colour.
  const interleaved = permuted({ ...weight, shape: [channels, 2, 2, 3, 3, 3] }, [0, 3, 4, 2, 5, 1]);
  return leaky(convolve(image, [{ ...interleaved, shape: [channels, 3, 6, 6] }, bias], 2, 2));
}

/** Cross-stage partial block: half of the channels go through the bottlenecks, and half go around. */
function csp(net: Scope, x: Value, channels: number, depth: number, shortcuts = false): Value {
  const half = channels / 2;
  let y = unit(net.at("cv1"), x, half);
  for (let index = 0; index < depth; index++) {
    const bottleneck = net.at(`m.${index}`);
    const update = unit(bottleneck.at("cv2"), unit(bottleneck.at("cv1"), y, half), half, 3);
    y = shortcuts ? add(y, update) : update;
  }
  // The normalisation of the joined halves is folded into the convolution before each.
  const { gains, offsets } = net.at("bn").batchNorm(channels, EPSILON);
  function branch(name: string, from: Value, first: number): Value {
    const { shape, data } = net.at(name).tensor("weight", [half, from.channels, 1, 1]);
    const scaled = data.map((weight, i) => weight * gains[first + Math.floor(i / from.channels)]!);
    return convolve(from, [{ shape, data: scaled }, floats(offsets.subarray(first, first + half))]);
  }
  const halves = concatChannels([branch("cv3", y, 0), branch("cv2", x, half)]);
  return unit(net.at("cv4"), leaky(halves), channels);
}

/** Spatial pyramid pooling. Pooling by 5 again and again gives the maxima over 9 and 13. */
function spp(net: Scope, x: Value): Value {
  const pool = (map: Value) => maxPool(map, { kernel: 5, stride: 1 });
  const y = unit(net.at("cv1"), x, x.channels / 2);
  const over5 = pool(y);
  const over9 = pool(over5);
  return unit(net.at("cv2"), concatChannels([y, over5, over9, pool(over9)]), x.channels);
}

/** YOLOv5-L as of mid-2020, without its head. Gives 256, 512 and 1024 channels at strides 8, 16 and 32. */
export function yolov5(net: Scope, image: Value): Value[] {
  const halve = (layer: number, x: Value, channels: number) => unit(net.at(layer), x, channels, 3, 2);
  const at4 = csp(net.at(2), halve(1, focus(net.at(0), image, 64), 128), 128, 3, true);
  const at8 = csp(net.at(4), halve(3, at4, 256), 256, 9, true);
  const at16 = csp(net.at(6), halve(5, at8, 512), 512, 9, true);
  const at32 = csp(net.at(9), spp(net.at(8), halve(7, at16, 1024)), 1024, 3);

  const down32 = unit(net.at(10), at32, 512);
  const down16 = unit(net.at(14), csp(net.at(13), concatChannels([double(down32), at16]), 512, 3), 256);
  const up8 = csp(net.at(17), concatChannels([double(down16), at8]), 256, 3);
  const up16 = csp(net.at(20), concatChannels([halve(18, up8, 256), down16]), 512, 3);
  const up32 = csp(net.at(23), concatChannels([halve(21, up16, 512), down32]), 1024, 3);
  return [up8, up16, up32];
}
