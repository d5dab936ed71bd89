import assert from "node:assert/strict";
import { citationsIn } from "@/lib/contract/citation";
import { makePdf } from "@/test/support/make-pdf";
import { says, saysNumber, type Task } from "../task";

const tenants = ["Alder", "Birch", "Cedar", "Elm", "Hazel", "Larch"];

function lease(tenant: string, number: number) {
  const clauses: Record<number, string> = {
    85: `The termination fee is ${4000 + 110 * number} euros.`,
    ...(tenant === "Hazel" && { 61: "The tenant may keep beehives on the roof." }),
  };
  const page = (_: unknown, index: number) => [
    `Lease with ${tenant}, section ${index + 1}`,
    clauses[index + 1] ?? "The tenant keeps the premises in order, and reports any damage at once.",
  ];
  return makePdf(Array.from({ length: 90 }, page));
}

const files = () => Object.fromEntries(tenants.map((tenant, number) => [`${tenant}.pdf`, lease(tenant, number)]));
const needs = ["search_artifacts"];

export const tasks: Task[] = [
  {
    name: "one of six long leases, by a clause",
    files,
    needs,
    ask: "Which lease allows beehives?",
    check: says(/Hazel/),
  },
  {
    name: "a figure from one of six leases",
    files,
    needs,
    ask: "What is Cedar's termination fee?",
    check: saysNumber(4220),
  },
  {
    name: "an answer that cites its page",
    files,
    needs,
    ask: "Where may beehives be kept? Cite the page.",
    check: ({ text }) =>
      assert(
        citationsIn(text).some(({ page }) => page === 61),
        "The reply does not cite page 61.",
      ),
  },
];
