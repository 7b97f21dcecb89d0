import type { ResolvedModel } from "../../models/catalogue.ts";
import { sameName } from "../../shared/project/labels.ts";
import { UserError } from "../../shared/user-error.ts";

export const USUAL_CLASS = "person";

/** The classes to track, as the model names them. None stands for all. */
export function chooseClasses(model: ResolvedModel, asked: string[] | undefined): string[] {
  if (asked === undefined)
    return model.network !== "learned" && model.classes.includes(USUAL_CLASS) ? [USUAL_CLASS] : [];
  return asked.map((name) => {
    const known = model.classes.find((other) => sameName(other, name.trim()));
    if (!known)
      throw new UserError(`${model.title} has no class "${name}". It knows: ${model.classes.join(", ")}.`);
    return known;
  });
}
