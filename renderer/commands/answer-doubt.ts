import { answerCard, showCard } from "../state/card.ts";
import { defineCommand, type Context } from "./command.ts";

const showsCard = ({ card, tab, reviewPage }: Context) =>
  card !== null && tab === "Review" && reviewPage === "doubts";

export const acceptFix = defineCommand({
  id: "acceptFix",
  title: "Accept the fix",
  keys: ["Enter"],
  needs: "video",
  when: (context) => showsCard(context) && context.tool.kind === "select",
  edits: true,
  run: ({ card }) => answerCard(card!.doubt, card!.fix),
});

export const leaveUnchanged = defineCommand({
  id: "leaveUnchanged",
  title: "Leave it unchanged",
  keys: ["U"],
  needs: "video",
  when: showsCard,
  edits: true,
  run: ({ card }) => answerCard(card!.doubt, null),
});

export const pickFixes = Array.from({ length: 7 }, (_, index) =>
  defineCommand({
    id: `pickFix${index + 1}`,
    title: `Pick candidate ${index + 1}`,
    keys: [`${index + 1}`],
    needs: "video",
    // Also where there is no such candidate, or the digit would give the card's track an identity of the roster.
    when: showsCard,
    run: ({ card }) => showCard(card!.doubt, card!.doubt.fixes[index] ?? card!.fix),
  }),
);
