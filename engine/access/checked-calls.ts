import { statSync } from "node:fs";
import { resolve } from "node:path";
import { z } from "zod";
import { visitingPaths } from "../../shared/calls/call-group.ts";
import { UserError } from "../../shared/user-error.ts";
import type { Reach } from "./reach.ts";

/**
 * Wraps each handler so that it only ever sees an argument that its schema allows. With a `reach`, every
 * path in the argument is made absolute and must lie within it.
 */
export function checkedCalls<Calls>(
  schemas: Record<string, z.ZodType>,
  handlers: Record<string, (argument: never) => unknown>,
  reach?: Reach,
): Calls {
  const calls = Object.entries(schemas).map(([name, schema]) => [
    name,
    async (argument: unknown) => {
      const paths: string[] = [];
      function note(given: string, mayBeId = false): string {
        if (mayBeId && (/[/\\]/.test(given) || !statSync(given, { throwIfNoEntry: false })?.isFile()))
          return given;
        // The handler gets the very path that was checked: after a link, ".." would lead elsewhere.
        paths.push(mayBeId ? resolve(given) : resolve(reach?.folders[0] ?? "", given));
        return paths.at(-1)!;
      }
      const parse = () => schema.safeParse(argument);
      const { data, error } = reach ? visitingPaths(note, parse) : parse();
      if (error)
        throw new UserError(`That is not allowed: ${z.prettifyError(error).replace(/✖ |\n\s*→/g, "")}.`);
      for (const path of paths) await reach!.require(path);
      return await handlers[name]!(data as never);
    },
  ]);
  // No prototype, so that a caller cannot reach "constructor" and the like.
  return Object.setPrototypeOf(Object.fromEntries(calls), null) as Calls;
}
