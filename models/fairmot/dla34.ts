import type { Value } from "../graph/graph.ts";
import { add, concatChannels, maxPool, relu } from "../graph/operators.ts";
import type { Scope } from "../graph/scope.ts";

const halve = (x: Value): Value => maxPool(x, { kernel: 2, stride: 2, padding: 0 });

function block(net: Scope, x: Value, shortcut: Value, stride: number): Value {
  const { channels } = shortcut;
  const y = relu(net.at("conv1").conv(x, { channels, kernel: 3, stride, norm: net.at("bn1") }));
  return relu(add(net.at("conv2").conv(y, { channels, kernel: 3, norm: net.at("bn2") }), shortcut));
}

/** Two blocks, whose root aggregates both with the extras. Given `x` halved, they halve it and double its channels. */
function pair(net: Scope, x: Value, extras: Value[], halved?: Value): Value {
  const channels = halved ? 2 * x.channels : x.channels;
  const shortcut = halved ? net.at("project.0").conv(halved, { channels, norm: net.at("project.1") }) : x;
  const a = block(net.at("tree1"), x, shortcut, halved ? 2 : 1);
  const b = block(net.at("tree2"), a, a, 1);
  return relu(
    net.at("root.conv").conv(concatChannels([b, a, ...extras]), { channels, norm: net.at("root.bn") }),
  );
}

function tree(net: Scope, x: Value): Value {
  const halved = halve(x);
  const first = pair(net.at("tree1"), x, [], halved);
  return pair(net.at("tree2"), first, [halved, first]);
}

/** Deep Layer Aggregation (Yu et al., 2018). Gives 64, 128, 256 and 512 channels at strides 4 to 32. */
export function dla34(net: Scope, image: Value): [Value, Value, Value, Value] {
  const plain = (name: string, x: Value, channels: number, kernel: number, stride: number) =>
    relu(net.at(`${name}.0`).conv(x, { channels, kernel, stride, norm: net.at(`${name}.1`) }));
  const level0 = plain("level0", plain("base_layer", image, 16, 7, 1), 16, 3, 1);
  const level1 = plain("level1", level0, 32, 3, 2);
  const level2 = pair(net.at("level2"), level1, [], halve(level1));
  const level3 = tree(net.at("level3"), level2);
  const level4 = tree(net.at("level4"), level3);
  const halved = halve(level4);
  return [level2, level3, level4, pair(net.at("level5"), level4, [halved], halved)];
}
