import type { Attribute, NamedValue } from "../../project/records.ts";
import { UserError } from "../../user-error.ts";
import type { LabelFacts } from "../annotations.ts";
import type { FormatName } from "../catalogue.ts";
import { oneLine } from "../table/cells.ts";
import type { Facts } from "../format.ts";
import { MAX_ATTRIBUTES, MAX_LABELS, MAX_ROWS, MAX_SEQUENCES } from "./limits.ts";
import { grouped, quote } from "../text/wording.ts";

const SHARED_LISTS = 10_000;

export interface ReadingOptions {
  format?: FormatName;
  video?: Facts;
  /** Whether a folder or zip was given, and not one file. */
  whole: boolean;
}

/** What the readers of one file, folder or zip find besides rows. It holds them to the limits. */
export class Reading {
  readonly notes = new Set<string>();
  readonly skipped = new Map<string, number>();
  readonly labels = new Map<string, LabelFacts>();
  private readonly spellings = new Map<string, LabelFacts>();
  private readonly lists = new Map<string, readonly NamedValue[]>();
  private rows = 0;
  private sequences = 0;

  constructor(
    readonly source: string,
    readonly options: ReadingOptions,
  ) {}

  note(...notes: string[]): void {
    for (const note of notes) this.notes.add(note);
  }

  skip(shape: string): void {
    const short = oneLine(shape.slice(0, 40));
    const name = short && (this.skipped.size < 20 || this.skipped.has(short)) ? short : "other";
    this.skipped.set(name, (this.skipped.get(name) ?? 0) + 1);
  }

  /** Call before making rows: a few keyframes can stand for any number. */
  countRows(count = 1): void {
    if ((this.rows += count) > MAX_ROWS) throw this.overLimit(MAX_ROWS, "boxes");
  }

  countSequence(): void {
    if (++this.sequences > MAX_SEQUENCES) throw this.overLimit(MAX_SEQUENCES, "videos");
  }

  /** Declares a label. Null for an empty name. */
  label(written: string): LabelFacts | null {
    const seen = this.spellings.get(written);
    if (seen) return seen;
    const name = oneLine(written);
    if (name === "") return null;
    this.refuseGarbled(name);
    if (this.spellings.size >= MAX_LABELS) throw this.overLimit(MAX_LABELS, "labels");
    const label = this.labels.get(name) ?? { name, motClass: null, attributes: [] };
    this.labels.set(name, label);
    this.spellings.set(written, label);
    return label;
  }

  /** For rows, which thereby share one string. */
  labelName = (written: string): string | null => this.label(written)?.name ?? null;

  define(label: LabelFacts, attribute: Attribute): void {
    if (label.attributes.push(attribute) > MAX_ATTRIBUTES)
      throw this.overLimit(MAX_ATTRIBUTES, "attributes for one label");
  }

  /** Lets rows with the same attributes share one list. */
  shared(list: readonly NamedValue[]): readonly NamedValue[] | undefined {
    if (list.length === 0) return undefined;
    if (list.length > MAX_ATTRIBUTES) throw this.overLimit(MAX_ATTRIBUTES, "attributes for one box");
    const key = JSON.stringify(list);
    if (this.lists.size >= SHARED_LISTS) this.lists.clear();
    if (!this.lists.has(key)) {
      for (const { name, value } of list) this.refuseGarbled(`${name} ${value}`);
      // A copy, as a piece of a parser's string would keep the whole of it in memory.
      this.lists.set(key, JSON.parse(key) as NamedValue[]);
    }
    return this.lists.get(key);
  }

  private refuseGarbled(text: string): void {
    if (text.includes("\uFFFD"))
      throw new UserError(`${this.source} has ${quote(text)}, which is not UTF-8 text. Save it as UTF-8.`);
  }

  private overLimit(limit: number, things: string): UserError {
    return new UserError(`${this.source} is over the limit of ${grouped(limit)} ${things}. Split it.`);
  }
}
