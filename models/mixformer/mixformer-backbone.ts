import type { Value } from "../graph/graph.ts";
import { add, attend, concat, keepInFloat, quickGelu, reshape, toMap, toTokens } from "../graph/operators.ts";
import type { Scope } from "../graph/scope.ts";

const EMBEDDINGS = [
  { kernel: 7, stride: 4, padding: 2 },
  { kernel: 3, stride: 2 },
  { kernel: 3, stride: 2 },
];
export const STRIDE = 16;
const HEAD_WIDTH = 64;

/** Each is [1, tokens, channels]. */
export interface KeyValues {
  key: Value;
  value: Value;
}

/** Given a block's own keys and values, which lie `stride` pixels apart, gives all that it attends to. */
export type Mix = (own: KeyValues, stride: number) => KeyValues;

/** The authors' code scales by the whole width, where the paper has a head's. */
export const attention = (query: Value, { key, value }: KeyValues): Value =>
  attend(query, key, value, query.channels / HEAD_WIDTH, query.channels ** -0.5);

export const joinKeyValues = (a: KeyValues, b: KeyValues): KeyValues => ({
  key: concat([a.key, b.key], 1),
  value: concat([a.value, b.value], 1),
});

/** The tokens of all pictures in one sequence, so that they attend to each other. */
const joinedTokens = (maps: Value) => reshape(toTokens(maps), [1, -1, maps.channels]);

/** The mixed attention module. Convolutions stay within a picture, and halve the keys and values each way. */
function mixedAttention(net: Scope, maps: Value, mix: (own: KeyValues) => KeyValues): Value {
  const { channels } = maps;
  function project(role: "q" | "k" | "v", stride: number): Value {
    const depthwise = { channels, groups: channels, kernel: 3, stride, norm: net.at(`conv_proj_${role}.bn`) };
    const local = keepInFloat(net.at(`conv_proj_${role}.conv`).conv(maps, depthwise));
    return net.at(`proj_${role}`).linear(joinedTokens(local));
  }
  const query = project("q", 1);
  return net.at("proj").linear(attention(query, mix({ key: project("k", 2), value: project("v", 2) })));
}

const feedForward = (net: Scope, x: Value): Value =>
  net.at("fc2").linear(quickGelu(net.at("fc1").linear(x, 4 * x.channels)), x.channels);

/** Three stages of convolutional attention on square pictures. Gives the last stage's tokens. */
export function backbone(net: Scope, pictures: Value, side: number, mix: Mix): Value {
  let x = keepInFloat(pictures);
  let stride = 1;
  for (const [index, embedding] of EMBEDDINGS.entries()) {
    const stage = net.at(`stage${index}`);
    const patches = stage.at("patch_embed.proj");
    x = patches.conv(index ? toMap(x, side / stride) : x, { channels: patches.width, ...embedding });
    x = stage.at("patch_embed.norm").layerNorm(joinedTokens(keepInFloat(x)));
    stride *= embedding.stride;
    for (const block of stage.at("blocks").layers("norm1.weight", "mlp.fc2.weight")) {
      const maps = toMap(block.at("norm1").layerNorm(x), side / stride);
      x = add(
        x,
        mixedAttention(block.at("attn"), maps, (own) => mix(own, 2 * stride)),
      );
      x = add(x, feedForward(block.at("mlp"), block.at("norm2").layerNorm(x)));
    }
  }
  return x;
}
