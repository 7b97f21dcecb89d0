import type { Value } from "./graph.ts";
import { add, maxPool, relu } from "./operators.ts";
import type { Scope } from "./scope.ts";

function bottleneck(net: Scope, x: Value, width: number, stride: number): Value {
  const channels = 4 * width;
  let y = relu(net.at("conv1").conv(x, { channels: width, norm: net.at("bn1") }));
  y = relu(net.at("conv2").conv(y, { channels: width, kernel: 3, stride, norm: net.at("bn2") }));
  y = net.at("conv3").conv(y, { channels, norm: net.at("bn3") });
  if (x.channels === channels) return relu(add(y, x));
  return relu(add(y, net.at("downsample.0").conv(x, { channels, stride, norm: net.at("downsample.1") })));
}

/** He et al., 2015, with torchvision's names. Gives 2048 channels at a stride of 32. */
export function resNet50(net: Scope, image: Value): Value {
  let x = relu(net.at("conv1").conv(image, { channels: 64, kernel: 7, stride: 2, norm: net.at("bn1") }));
  x = maxPool(x, { kernel: 3, stride: 2 });
  for (const [stage, blocks] of [3, 4, 6, 3].entries())
    for (let block = 0; block < blocks; block++)
      x = bottleneck(net.at(`layer${stage + 1}.${block}`), x, 64 << stage, stage > 0 && block === 0 ? 2 : 1);
  return x;
}
