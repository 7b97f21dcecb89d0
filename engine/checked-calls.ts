import { z } from "zod";
import { UserError } from "../shared/user-error.ts";

/** Wraps each handler so that it only ever sees an argument that its schema allows. */
export function checkedCalls<Calls>(
  schemas: Record<string, z.ZodType>,
  handlers: Record<string, (argument: never) => unknown>,
): Calls {
  const calls = Object.entries(schemas).map(([name, schema]) => [
    name,
    async (argument: unknown) => {
      const { data, error } = schema.safeParse(argument);
      if (error)
        throw new UserError(`That is not allowed: ${z.prettifyError(error).replace(/✖ |\n\s*→/g, "")}.`);
      return await handlers[name]!(data as never);
    },
  ]);
  // No prototype, so that a caller cannot reach "constructor" and the like.
  return Object.setPrototypeOf(Object.fromEntries(calls), null) as Calls;
}
