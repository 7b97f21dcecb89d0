import type { Value } from "./graph.ts";
import { add, maxPool, relu } from "./operators.ts";
import type { Scope } from "./scope.ts";

/** The stride and the dilation are those of the first block alone. */
export interface Stage {
  blocks: number;
  stride?: number;
  dilation?: number;
}

const STAGES: readonly Stage[] = [
  { blocks: 3 },
  { blocks: 4, stride: 2 },
  { blocks: 6, stride: 2 },
  { blocks: 3, stride: 2 },
];

function bottleneck(
  net: Scope,
  x: Value,
  width: number,
  { stride = 1, dilation = 1 }: Partial<Stage>,
): Value {
  const channels = 4 * width;
  let y = relu(net.at("conv1").conv(x, { channels: width, norm: net.at("bn1") }));
  y = relu(net.at("conv2").conv(y, { channels: width, kernel: 3, stride, dilation, norm: net.at("bn2") }));
  y = net.at("conv3").conv(y, { channels, norm: net.at("bn3") });
  if (x.channels === channels) return relu(add(y, x));
  return relu(add(y, net.at("downsample.0").conv(x, { channels, stride, norm: net.at("downsample.1") })));
}

function basicBlock(net: Scope, x: Value, channels: number): Value {
  const stride = x.channels === channels ? 1 : 2;
  let y = relu(net.at("conv1").conv(x, { channels, kernel: 3, stride, norm: net.at("bn1") }));
  y = net.at("conv2").conv(y, { channels, kernel: 3, norm: net.at("bn2") });
  if (stride === 1) return relu(add(y, x));
  return relu(add(y, net.at("downsample.0").conv(x, { channels, stride, norm: net.at("downsample.1") })));
}

function stem(net: Scope, image: Value): Value {
  const x = relu(net.at("conv1").conv(image, { channels: 64, kernel: 7, stride: 2, norm: net.at("bn1") }));
  return maxPool(x, { kernel: 3, stride: 2 });
}

/** The maps after ResNet-18's first three stages: 64, 128 and 256 channels at strides of 4, 8 and 16. */
export function resNet18(net: Scope, image: Value): Value[] {
  let x = stem(net, image);
  return [0, 1, 2].map((stage) => {
    for (const block of [0, 1]) x = basicBlock(net.at(`layer${stage + 1}.${block}`), x, 64 << stage);
    return x;
  });
}

/** He et al., 2015, with torchvision's names. Its own stages give 2048 channels at a stride of 32. */
export function resNet50(net: Scope, image: Value, stages = STAGES): Value {
  let x = stem(net, image);
  for (const [index, stage] of stages.entries())
    for (let block = 0; block < stage.blocks; block++)
      x = bottleneck(net.at(`layer${index + 1}.${block}`), x, 64 << index, block === 0 ? stage : {});
  return x;
}
