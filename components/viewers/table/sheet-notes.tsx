import { Button } from "@/components/ui/button";
import type { Sheet } from "@/lib/contract/table";
import { NotesBanner } from "../parts/notes-banner";
import type { ViewerProps } from "../viewer";

/** What was left out or guessed, with both readings of what can be read two ways. One choice settles the file. */
export function SheetNotes({ sheet, onReading }: { sheet: Sheet } & Pick<ViewerProps, "onReading">) {
  const choices = [...Map.groupBy(sheet.choices, ({ setting }) => setting).values()].flatMap(([first]) => first ?? []);
  if (choices.length === 0 || !onReading) return <NotesBanner notes={sheet.notes} />;
  return (
    <NotesBanner notes={sheet.notes}>
      {choices.map(({ setting, example, options, chosen }) => (
        <fieldset key={setting} aria-label={`Read ${example} as`} className="flex flex-wrap items-center gap-1.5">
          Read {example} as
          {options.map(({ value, reads }) => (
            <Button
              key={value}
              size="sm"
              variant={value === chosen ? "primary" : undefined}
              aria-pressed={value === chosen}
              onClick={() => onReading({ [setting]: value })}
            >
              {setting === "dateOrder" ? spellDate(reads) : reads}
            </Button>
          ))}
        </fieldset>
      ))}
    </NotesBanner>
  );
}

const spellDate = (iso: string) =>
  new Date(iso.slice(0, 10)).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });
