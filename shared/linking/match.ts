import { assign } from "../assignment.ts";

export interface Offer<Left, Right> {
  left: Left;
  right: Right;
  /** Above 0. */
  gain: number;
}

/** The offers with the greatest total gain that use nothing twice. Groups that share nothing are solved apart. */
export function match<Left, Right, T extends Offer<Left, Right>>(offers: (T & Offer<Left, Right>)[]): T[] {
  const parents = offers.map((_, index) => index);
  const root = (index: number): number => {
    while (parents[index] !== index) index = parents[index] = parents[parents[index]!]!;
    return index;
  };
  const byLeft = new Map<Left, number>();
  const byRight = new Map<Right, number>();
  offers.forEach(({ left, right }, index) => {
    parents[root(byLeft.get(left) ?? index)] = index;
    parents[root(byRight.get(right) ?? index)] = index;
    byLeft.set(left, index);
    byRight.set(right, index);
  });
  const groups: T[][] = [];
  offers.forEach((offer, index) => (groups[root(index)] ??= []).push(offer));
  return groups.flatMap((group) => (group.length === 1 ? group : solve(group)));
}

function solve<T extends Offer<unknown, unknown>>(offers: T[]): T[] {
  const rows = numbered(offers.map(({ left }) => left));
  const columns = numbered(offers.map(({ right }) => right));
  const cost = new Float64Array(rows.size * columns.size);
  for (const { left, right, gain } of offers)
    cost[rows.get(left)! * columns.size + columns.get(right)!] = -gain;
  const chosen = assign(rows.size, columns.size, cost);
  return offers.filter(({ left, right }) => chosen[rows.get(left)!] === columns.get(right));
}

function numbered<T>(items: T[]): Map<T, number> {
  const numbers = new Map<T, number>();
  for (const item of items) if (!numbers.has(item)) numbers.set(item, numbers.size);
  return numbers;
}
