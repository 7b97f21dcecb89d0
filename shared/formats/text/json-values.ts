import type { NamedValue } from "../../project/records.ts";
import { quote } from "./wording.ts";

export type JsonObject = Record<string, unknown>;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const objectsIn = (value: unknown): JsonObject[] =>
  Array.isArray(value) ? value.filter(isObject) : [];

/** A number, even one that was saved in quotes; undefined for anything else. */
export function numberOf(value: unknown): number | undefined {
  const number = typeof value === "string" && value.trim() !== "" ? Number(value) : value;
  return typeof number === "number" && Number.isFinite(number) ? number : undefined;
}

export const textOf = (value: unknown): string | undefined =>
  typeof value === "string" || typeof value === "number" ? String(value) : undefined;

export const isSet = (value: unknown): boolean => value === true || value === "true" || numberOf(value) === 1;

/** For a message about a value that should have been something else. */
export const shownValue = (value: unknown): string =>
  value === undefined ? "missing" : quote(textOf(value) ?? JSON.stringify(value));

/** The plain values of an object, as attributes. */
export const namedValues = (value: unknown): NamedValue[] =>
  Object.entries(isObject(value) ? value : {})
    .filter(([, one]) => typeof one === "string" || typeof one === "boolean" || Number.isFinite(one))
    .map(([name, one]) => ({ name, value: one as NamedValue["value"] }));

export const asObject = (list: readonly NamedValue[] | undefined): JsonObject | undefined =>
  list?.length ? Object.fromEntries(list.map(({ name, value }) => [name, value])) : undefined;
