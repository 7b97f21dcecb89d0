import { Unreadable } from "./unreadable.ts";

/** Real checkpoints describe their tensors in under 1 MB and 200,000 steps. */
export const MAX_PICKLE_BYTES = 16_000_000;
const MAX_STEPS = 1_000_000;

/** A class or function that a pickle names, or a call of one. It is only ever a record: nothing is run. */
export class Inert {
  state: unknown;
  /** For dictionaries of any class. */
  readonly items = new Map<unknown, unknown>();

  constructor(
    readonly name: string,
    readonly args: unknown[] = [],
  ) {}
}

export const itemsOf = (value: unknown): Map<unknown, unknown> | undefined =>
  value instanceof Inert ? value.items : value instanceof Map ? value : undefined;

const malformed = () => new Unreadable("its list of tensors is damaged");

/** Python's pickles, protocols 2 to 5, one after another. Lists, tuples and sets all become arrays. */
export class Unpickler {
  position = 0;
  private stack: unknown[] = [];
  private readonly outerStacks: unknown[][] = [];
  private readonly memo = new Map<number, unknown>();

  constructor(
    private readonly bytes: Buffer,
    private readonly loadPersistent: (id: unknown) => unknown,
  ) {}

  next(): unknown {
    this.memo.clear();
    for (let steps = 0; steps < MAX_STEPS; steps++) {
      const opcode = this.take(1).toString("latin1");
      if (opcode === ".") return this.pop();
      const value = this.step(opcode);
      if (value !== undefined) this.stack.push(value);
    }
    throw new Unreadable(`its list of tensors has over ${MAX_STEPS.toLocaleString("en")} parts`);
  }

  /** Returns the value to push, if any. The names are those of Python's `pickletools`. */
  // prettier-ignore
  private step(opcode: string): unknown {
    switch (opcode) {
      case "\x80": /* PROTO */ return void this.take(1);
      case "\x95": /* FRAME */ return void this.take(8);
      case "(": /* MARK */ return this.mark();
      case "0": /* POP */ return void this.pop();
      case "1": /* POP_MARK */ return void this.popMarked();

      case "N": /* NONE */ return null;
      case "\x88": /* NEWTRUE */ return true;
      case "\x89": /* NEWFALSE */ return false;
      case "K": /* BININT1 */ return this.count(1);
      case "M": /* BININT2 */ return this.count(2);
      case "J": /* BININT */ return this.take(4).readInt32LE();
      case "\x8a": /* LONG1 */ return this.long(this.count(1));
      case "G": /* BINFLOAT */ return this.take(8).readDoubleBE();
      case "U": case "\x8c": /* SHORT_BINSTRING, SHORT_BINUNICODE */ return this.take(this.count(1)).toString();
      case "T": case "X": /* BINSTRING, BINUNICODE */ return this.take(this.count(4)).toString();
      case "C": /* SHORT_BINBYTES */ return this.take(this.count(1));
      case "B": /* BINBYTES */ return this.take(this.count(4));

      case ")": case "]": case "\x8f": /* EMPTY_TUPLE, EMPTY_LIST, EMPTY_SET */ return [];
      case "t": case "\x91": /* TUPLE, FROZENSET */ return this.popMarked();
      case "\x85": /* TUPLE1 */ return this.popSome(1);
      case "\x86": /* TUPLE2 */ return this.popSome(2);
      case "\x87": /* TUPLE3 */ return this.popSome(3);
      case "a": /* APPEND */ return this.append(this.popSome(1));
      case "e": case "\x90": /* APPENDS, ADDITEMS */ return this.append(this.popMarked());
      case "}": /* EMPTY_DICT */ return new Map();
      case "s": /* SETITEM */ return this.setItems(this.popSome(2));
      case "u": /* SETITEMS */ return this.setItems(this.popMarked());

      case "q": /* BINPUT */ return this.remember(this.count(1));
      case "r": /* LONG_BINPUT */ return this.remember(this.count(4));
      case "\x94": /* MEMOIZE */ return this.remember(this.memo.size);
      case "h": /* BINGET */ return this.recall(this.count(1));
      case "j": /* LONG_BINGET */ return this.recall(this.count(4));

      case "c": /* GLOBAL */ return this.global([this.line(), this.line()]);
      case "\x93": /* STACK_GLOBAL */ return this.global(this.popSome(2));
      case "R": case "\x81": /* REDUCE, NEWOBJ */ return this.call(this.popSome(2));
      case "\x92": /* NEWOBJ_EX */ return this.call(this.popSome(3));
      case "b": /* BUILD */ return this.build(this.popSome(2));
      case "Q": /* BINPERSID */ return this.loadPersistent(this.pop());
      default: throw malformed();
    }
  }

  private take(length: number): Buffer {
    if (this.position + length <= this.bytes.length)
      return this.bytes.subarray(this.position, (this.position += length));
    throw new Unreadable(
      this.bytes.length < MAX_PICKLE_BYTES
        ? "it ends inside its list of tensors"
        : `its list of tensors is damaged, or takes over ${MAX_PICKLE_BYTES / 1e6} MB`,
    );
  }

  private count(length: number): number {
    return this.take(length).readUIntLE(0, length);
  }

  /** Exact up to 2⁵³, which covers every size. Larger numbers are seeds and the like. */
  private long(length: number): number {
    const digits = this.take(length);
    return digits.reduceRight((sum, digit) => sum * 256 + digit, (digits.at(-1) ?? 0) > 127 ? -1 : 0);
  }

  private line(): string {
    const end = this.bytes.indexOf("\n", this.position);
    return this.take(end < 0 ? Infinity : end + 1 - this.position)
      .toString()
      .trimEnd();
  }

  private mark(): void {
    this.outerStacks.push(this.stack);
    this.stack = [];
  }

  private popMarked(): unknown[] {
    const [marked, outer] = [this.stack, this.outerStacks.pop()];
    if (!outer) throw malformed();
    this.stack = outer;
    return marked;
  }

  private popSome(count: number): unknown[] {
    if (this.stack.length < count) throw malformed();
    return this.stack.splice(-count);
  }

  private pop(): unknown {
    return this.popSome(1)[0];
  }

  private append(values: unknown[]): void {
    const list = this.stack.at(-1);
    if (Array.isArray(list)) for (const value of values) list.push(value);
    else if (!(list instanceof Inert)) throw malformed();
  }

  private setItems(pairs: unknown[]): void {
    const items = itemsOf(this.stack.at(-1));
    if (!items || pairs.length % 2) throw malformed();
    for (let i = 0; i < pairs.length; i += 2) items.set(pairs[i], pairs[i + 1]);
  }

  private remember(slot: number): void {
    this.memo.set(slot, this.stack.at(-1));
  }

  private recall(slot: number): unknown {
    const value = this.memo.get(slot);
    if (value === undefined) throw malformed();
    return value;
  }

  private global([module, name]: unknown[]): Inert {
    if (typeof module !== "string" || typeof name !== "string") throw malformed();
    return new Inert(`${module}.${name}`);
  }

  private call([callee, args]: unknown[]): Inert {
    if (!(callee instanceof Inert) || !Array.isArray(args)) throw malformed();
    return new Inert(callee.name, args);
  }

  private build([target, state]: unknown[]): Inert {
    if (!(target instanceof Inert)) throw malformed();
    target.state = state;
    return target;
  }
}
