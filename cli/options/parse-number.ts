import { InvalidArgumentError } from "commander";

/** Makes the parser of an option that takes one number. */
export const parseNumber =
  ({ whole = false, least = -Infinity, most = Infinity }) =>
  (text: string): number => {
    const number = text.trim() === "" ? NaN : Number(text);
    if (number >= least && number <= most && (!whole || Number.isSafeInteger(number))) return number;
    const limits = (least > -Infinity ? ` from ${least}` : "") + (most < Infinity ? ` to ${most}` : "");
    throw new InvalidArgumentError(`Give a ${whole ? "whole " : ""}number${limits}.`);
  };
