import { z } from "zod";

/** The Encoding Standard's name for a label such as `latin1` or `Shift-JIS`; undefined when it has none. */
export function encodingNamed(label: string): string | undefined {
  // Windows and Python call the code pages by number.
  const byNumber: Record<string, string> = { 932: "shift_jis", 936: "gbk", 949: "euc-kr", 950: "big5" };
  try {
    return new TextDecoder(byNumber[/^(?:cp|windows)-?(\d+)$/i.exec(label)?.[1] ?? ""] ?? label).encoding;
  } catch {
    return undefined;
  }
}

const encoding = z
  .string()
  .max(40)
  .refine(encodingNamed, "is not an encoding. Give one such as utf-8, windows-1252 or shift_jis")
  .overwrite((label) => encodingNamed(label) ?? label);

/** What a file's bytes leave open about how to read them. It is kept with the file. */
export const readingSchema = z.object({
  encoding: encoding.optional().describe('Text that is not UTF-8: its encoding, such as "windows-1252".'),
  decimalMark: z.enum([".", ","]).optional().describe("Table: settles numbers such as 1.234."),
  dateOrder: z.enum(["dmy", "mdy"]).optional().describe("Table: settles dates such as 01/02/2024."),
});
export type Reading = z.infer<typeof readingSchema>;

/** What `text/csv; charset=latin1` declares. */
export function declaredReading(contentType: string | null | undefined): Reading {
  const encoding = encodingNamed(/;\s*charset\s*=\s*"?([^\s";]+)/i.exec(contentType ?? "")?.[1] ?? "");
  return encoding && encoding !== "utf-8" ? { encoding } : {};
}

/** Whether a text file's bytes are valid as it is read, and how a stretch of it would read in other encodings. */
export type EncodingCheck = {
  encoding: string;
  isValid: boolean;
  samples: { encoding: string; label: string; text: string }[];
};
