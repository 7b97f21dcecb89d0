/** One hidden layer of rectified units. Each row of `hidden` is a unit's weights and then its bias. */
export interface Network {
  hidden: number[][];
  output: number[];
  bias: number;
}

/** The log odds that a network gives to a list of cues. */
export function oddsOf({ hidden, output, bias }: Network, cues: ArrayLike<number>): number {
  let odds = bias;
  for (let unit = 0; unit < hidden.length; unit++) {
    const weights = hidden[unit]!;
    let sum = weights[cues.length]!;
    for (let cue = 0; cue < cues.length; cue++) sum += weights[cue]! * cues[cue]!;
    if (sum > 0) odds += sum * output[unit]!;
  }
  return odds;
}

/** The judgements that were fitted to ground truth. */
export interface Networks {
  /** Whether a track changes its object at a step. */
  cut: Network;
  /** Whether one track's past and another's future are one object. */
  link: Network;
  /** Whether a track is on no object. */
  stray: Network;
  /** Whether an object goes on unseen beyond its track's end. */
  lost: Network;
}
