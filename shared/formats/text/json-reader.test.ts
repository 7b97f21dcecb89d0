import fc from "fast-check";
import { expect, test } from "vitest";
import { UserError } from "../../user-error.ts";
import { jsonReader } from "./json-reader.ts";

function entriesOf(text: string, pieceLength = text.length) {
  const found: unknown[] = [];
  const reader = jsonReader("a.json", 2, (entry, key) => found.push([key, entry]));
  for (let at = 0; at < text.length; at += pieceLength) reader.write(text.slice(at, at + pieceLength));
  reader.end();
  return found;
}

const entries = fc.array(fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 2 }), { maxKeys: 3 }), {
  maxLength: 3,
});
const documents = fc.record({ images: entries, version: fc.string(), annotations: entries });

test("gives what JSON.parse gives, wherever the pieces end", () => {
  const property = fc.property(
    documents,
    fc.nat(2),
    fc.integer({ min: 1, max: 30 }),
    (document, indent, length) => {
      const text = JSON.stringify(document, null, indent);
      const parsed = JSON.parse(text);
      const expected = ["images", "annotations"].flatMap((key) =>
        parsed[key].map((entry: unknown) => [key, entry]),
      );
      expect(entriesOf(text, length)).toEqual(expected);
    },
  );
  fc.assert(property, { seed: 3, numRuns: 100 });
});

test("refuses exactly what JSON.parse refuses", () => {
  const property = fc.property(
    documents,
    fc.nat(),
    fc.constantFrom("", ...'{}[],:"\\0'),
    (document, place, mark) => {
      const whole = JSON.stringify(document);
      const at = place % whole.length;
      const text = whole.slice(0, at) + mark + whole.slice(at + (place % 2));
      try {
        JSON.parse(text);
      } catch {
        return void expect(() => entriesOf(text), text).toThrow(UserError);
      }
      expect(() => entriesOf(text), text).not.toThrow();
    },
  );
  fc.assert(property, { seed: 3, numRuns: 1500 });
});
