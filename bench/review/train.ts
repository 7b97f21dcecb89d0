import { seeded } from "../../shared/metrics/testing/seeded.ts";
import type { Network } from "../../shared/review/cues/network.ts";

/** Options of which some, or none, are right. A yes-or-no question has one option. */
export interface Example {
  options: number[][];
  right: boolean[];
  weight: number;
}

export interface Recipe {
  units: number;
  /** How many examples are drawn in all. */
  draws: number;
  /** Higher gives a smoother network, which carries over to other footage better and fits this footage less. */
  decay: number;
}

const BATCH = 64;
const RATE = 0.01;

/** Fits by AdamW, so that a softmax over the options' log odds and a 0 for "none" favours the right ones. */
export function train(examples: Example[], { units, draws, decay }: Recipe): Network {
  const random = seeded(1);
  const cues = examples[0]!.options[0]!.length;
  const means = Float64Array.from({ length: cues }, (_, cue) =>
    examples.reduce((sum, { options }) => sum + options[0]![cue]! / examples.length, 0),
  );
  // A row for each unit: its weights, its bias and its output weight. The last number is the output's bias.
  const row = cues + 2;
  const weights = Float64Array.from({ length: units * row + 1 }, () => (random() - 0.5) * 0.3);
  const [gradient, first, second] = [0, 1, 2].map(() => new Float64Array(weights.length)) as Triple;
  const scratch = Array.from({ length: 16 }, () => ({
    input: new Float64Array(cues),
    sums: new Float64Array(units),
  }));

  function forward(option: number[], index: number): number {
    const { input, sums } = scratch[index]!;
    for (let cue = 0; cue < cues; cue++) input[cue] = option[cue]! - means[cue]!;
    let odds = weights[units * row]!;
    for (let unit = 0, at = 0; unit < units; unit++, at += row) {
      let sum = weights[at + cues]!;
      for (let cue = 0; cue < cues; cue++) sum += weights[at + cue]! * input[cue]!;
      sums[unit] = sum;
      if (sum > 0) odds += sum * weights[at + cues + 1]!;
    }
    return odds;
  }

  function backward(error: number, index: number): void {
    const { input, sums } = scratch[index]!;
    gradient[units * row]! += error;
    for (let unit = 0, at = 0; unit < units; unit++, at += row) {
      if (sums[unit]! <= 0) continue;
      const own = error * weights[at + cues + 1]!;
      for (let cue = 0; cue < cues; cue++) gradient[at + cue]! += own * input[cue]!;
      gradient[at + cues]! += own;
      gradient[at + cues + 1]! += error * sums[unit]!;
    }
  }

  const steps = Math.ceil(draws / BATCH);
  for (let step = 1; step <= steps; step++) {
    gradient.fill(0);
    for (let drawn = 0; drawn < BATCH; drawn++) {
      const { options, right, weight } = examples[Math.floor(random() * examples.length)]!;
      const odds = options.map((option, index) => Math.exp(forward(option, index)));
      const all = odds.reduce((sum, own) => sum + own, 1);
      const wanted = odds.reduce((sum, own, index) => sum + (right[index] ? own : 0), 0);
      odds.forEach((own, index) => {
        const error = own / all - (right[index] ? own / wanted : 0);
        if (Math.abs(error) > 1e-4) backward(weight * error, index);
      });
    }
    const rate = RATE * Math.min(step / 50, 1 - step / steps);
    for (let at = 0; at < weights.length; at++) {
      first[at] = 0.9 * first[at]! + 0.1 * gradient[at]!;
      second[at] = 0.99 * second[at]! + 0.01 * gradient[at]! ** 2;
      const isBias = at % row === cues || at === units * row;
      weights[at]! -=
        rate * (first[at]! / (Math.sqrt(second[at]!) + 1e-8) + (isBias ? 0 : decay * weights[at]!));
    }
  }

  const rounded = (value: number) => Math.round(value * 1000) / 1000;
  const rows = Array.from({ length: units }, (_, unit) => [
    ...weights.subarray(unit * row, (unit + 1) * row),
  ]);
  return {
    hidden: rows.map((own) => {
      const inputs = own.slice(0, cues).map(rounded);
      return [
        ...inputs,
        rounded(inputs.reduce((bias, weight, cue) => bias - weight * means[cue]!, own[cues]!)),
      ];
    }),
    output: rows.map((own) => rounded(own[cues + 1]!)),
    bias: rounded(weights[units * row]!),
  };
}

type Triple = [Float64Array, Float64Array, Float64Array];
