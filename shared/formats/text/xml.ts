import { SaxesParser } from "saxes";
import { MAX_NESTING, MAX_TOKEN_LENGTH } from "../reading/limits.ts";
import type { TextReader } from "./lines.ts";
import { grouped, lineError } from "./wording.ts";

/** In one child of the root. A track of a million boxes is far past real use, and this is three times that. */
const MAX_ELEMENTS = 3_000_000;

export interface XmlElement {
  name: string;
  attributes: Record<string, string | undefined>;
  children: XmlElement[];
  text: string;
  line: number;
}

export const childrenNamed = (parent: XmlElement | undefined, name: string): XmlElement[] =>
  parent?.children.filter((child) => child.name === name) ?? [];

export const childNamed = (parent: XmlElement | undefined, name: string): XmlElement | undefined =>
  parent?.children.find((child) => child.name === name);

export const textIn = (parent: XmlElement | undefined, name: string): string | undefined =>
  childNamed(parent, name)?.text.trim();

/** Streams the children of the root, and keeps none. Only XML's five own entities are known. */
export function xmlReader(
  fileName: string,
  root: string,
  onChild: (child: XmlElement) => void,
): TextReader<void> {
  const parser = new SaxesParser();
  const open: XmlElement[] = [];
  let [elements, sinceTag, started] = [0, 0, false];
  const refusal = (problem: string) => lineError(fileName, parser.line, problem);
  const addText = (text: string) => void (open.length > 1 && (open.at(-1)!.text += text));

  parser.on("error", ({ message }) => {
    throw refusal(
      `this is not valid XML: ${message.replace(/^\d+:\d+: /, "").slice(0, 80)} Is the file whole?`,
    );
  });
  parser.on("doctype", (text) => {
    if (text.includes("<!ENTITY"))
      throw refusal("it defines XML entities, which are not expanded. Remove its DOCTYPE.");
  });
  parser.on("opentag", ({ name, attributes }) => {
    sinceTag = 0;
    if (open.length === 0 && name !== root)
      throw refusal(`it does not begin with <${root}>. Is this the right file?`);
    if (open.length >= MAX_NESTING) throw refusal(`nested deeper than the limit of ${MAX_NESTING} levels.`);
    if (++elements > MAX_ELEMENTS)
      throw refusal(`over the limit of ${grouped(MAX_ELEMENTS)} elements in one.`);
    const element = { name, attributes, children: [], text: "", line: parser.line };
    if (open.length > 1) open.at(-1)!.children.push(element);
    open.push(element);
  });
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("closetag", () => {
    const element = open.pop()!;
    if (open.length !== 1) return;
    elements = 0;
    onChild(element);
  });

  function write(piece: string): void {
    if ((sinceTag += piece.length) > MAX_TOKEN_LENGTH)
      throw refusal(`a tag or text is longer than the limit of ${grouped(MAX_TOKEN_LENGTH)} characters.`);
    // XML allows nothing before its declaration, but a paste often leaves a blank line there.
    parser.write(started ? piece : piece.replace(/^(\s*)<\?xml\s[^>]*>/, "$1"));
    started = true;
  }

  return { write, end: () => void parser.close() };
}

const SPECIAL = /[<>&"\p{Cc}\uFFFE\uFFFF]/gu;
const ESCAPES: Record<string, string> = {
  "<": "&lt;",
  ">": "&gt;",
  "&": "&amp;",
  '"': "&quot;",
  "\t": "&#9;",
  "\n": "&#10;",
  "\r": "&#13;",
};

/** A user's text for an element or an attribute. What XML cannot hold at all becomes a space. */
export const escapeXml = (text: string): string => text.replace(SPECIAL, (mark) => ESCAPES[mark] ?? " ");
