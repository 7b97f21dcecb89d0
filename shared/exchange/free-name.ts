import { sameName } from "../project/labels.ts";

/** The name itself, or with the first of -2, -3 and so on that none of the others has. */
export function freeName(others: readonly { name: string }[], name: string): string {
  for (let number = 1; ; number++) {
    const candidate = number === 1 ? name : `${name}-${number}`;
    if (!others.some((other) => sameName(other.name, candidate))) return candidate;
  }
}
