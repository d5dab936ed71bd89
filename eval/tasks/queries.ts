import assert from "node:assert/strict";
import { estimateTokens } from "@/lib/chat/prompt/estimate-tokens";
import { orderFiles, revenueBy } from "@/test/support/make-orders";
import { type Outcome, saysNumber, type Task } from "../task";

/** The person sees a query's rows in the chat, so they count as part of the answer. */
function answerWithinBudget({ text, calls }: Outcome) {
  const tokens = estimateTokens(JSON.stringify(calls.map(({ output, errorText }) => output ?? errorText)));
  assert(calls.length <= 6 && tokens <= 5000, `It took ${calls.length} calls and ${tokens} tokens of results.`);
  const rows: unknown[][] = Object(calls.findLast(({ name }) => name === "query_data")?.output).rows ?? [];
  return { text: `${text} ${rows.flat().join(" ")}` };
}

export const tasks: Task[] = [
  {
    name: "revenue by region and month",
    files: orderFiles,
    ask: "Show the revenue (quantity times unit price) by region and month.",
    needs: ["query_data"],
    check(outcome) {
      const answer = answerWithinBudget(outcome);
      const expected = revenueBy(({ customer, day }) => customer.region + day.slice(0, 7));
      for (const [, revenue] of expected) saysNumber(revenue, 1)(answer);
    },
  },
  {
    name: "the top ten customers",
    files: orderFiles,
    ask: "Who are the ten customers with the most revenue (quantity times unit price)? Give their names.",
    needs: ["query_data"],
    check(outcome) {
      const { text } = answerWithinBudget(outcome);
      for (const [name] of revenueBy(({ customer }) => customer.name).slice(0, 10)) {
        assert(new RegExp(`${name}\\b`).test(text), `${name} is missing.`);
      }
    },
  },
];
