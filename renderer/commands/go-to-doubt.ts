import { showSkippedCard, skipCard } from "../state/card.ts";
import { defineCommand } from "./command.ts";

const seeker = (id: string, title: string, key: string, run: () => void) =>
  defineCommand({ id, title, keys: [key], needs: "video", run });

export const previousDoubt = seeker("previousDoubt", "Previous doubt", "[", showSkippedCard);
export const nextDoubt = seeker("nextDoubt", "Next doubt", "]", skipCard);
