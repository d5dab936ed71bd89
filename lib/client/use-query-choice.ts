import { useSearchParams } from "next/navigation";

/** One of `choices`, kept in the address so that it survives a reload and can be linked to. The first is the default. */
export function useQueryChoice<Choice extends string>(name: string, choices: readonly [Choice, ...Choice[]]) {
  const given = useSearchParams().get(name);
  const choose = (choice: string) => history.replaceState(null, "", `?${new URLSearchParams({ [name]: choice })}`);
  return [choices.find((choice) => choice === given) ?? choices[0], choose] as const;
}
