import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { NotesBanner } from "@/components/viewers/parts/notes-banner";
import { useFetched } from "@/components/viewers/parts/use-fetched";
import { useViewerSource } from "@/lib/client/viewer-host";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { hasEncoding } from "@/lib/contract/format-of";
import type { EncodingCheck } from "@/lib/contract/reading";

const FIRST_SAMPLES = 4;

type Props = { artifact: ArtifactMetadata; onChoose(encoding: string): void; children: ReactNode };

/** Above a text file that is not valid as it is read: how it would read in other encodings, each a click away. */
export function EncodingPicker({ artifact, onChoose, children }: Props) {
  const source = useViewerSource(artifact);
  const mayDiffer = hasEncoding(artifact) && (artifact.body === "bytes" || artifact.body === "uri");
  const { value: check } = useFetched<EncodingCheck>(mayDiffer ? source.viewUrl("encoding") : undefined);
  const isShown = check && (!check.isValid || check.samples.length > 0);
  return (
    <div className={isShown ? "flex h-full flex-col" : "contents"}>
      {isShown && <Samples key={check.encoding} check={check} onChoose={onChoose} />}
      <div className={isShown ? "relative min-h-0 flex-1" : "contents"}>{children}</div>
    </div>
  );
}

function Samples({
  check: { encoding, isValid, samples },
  onChoose,
}: { check: EncodingCheck } & Pick<Props, "onChoose">) {
  const [showsAll, setShowsAll] = useState(false);
  const shown = samples.slice(0, showsAll ? undefined : isValid ? 0 : FIRST_SAMPLES);
  const name = samples.find((sample) => sample.encoding === encoding)?.label ?? encoding.toUpperCase();
  const advice = samples.length > 0 ? "Choose the sample that reads right:" : "Save it again as UTF-8.";
  const notes = isValid
    ? []
    : [`This file is in another encoding than ${name}, so some characters are lost. ${advice}`];
  return (
    <NotesBanner notes={notes}>
      <div className="flex flex-wrap items-center gap-1.5">
        {isValid && <span>Read as {name}.</span>}
        {shown.map((sample) => (
          <Button
            key={sample.encoding}
            size="sm"
            className="max-w-full"
            title={sample.encoding}
            aria-pressed={sample.encoding === encoding}
            onClick={() => onChoose(sample.encoding)}
          >
            <bdi className="max-w-44 truncate">{sample.text}</bdi>
            <span className="font-normal text-muted">{sample.label}</span>
          </Button>
        ))}
        {shown.length < samples.length && (
          <button type="button" className="underline underline-offset-2" onClick={() => setShowsAll(true)}>
            {isValid ? "Change the encoding" : "More encodings"}
          </button>
        )}
      </div>
    </NotesBanner>
  );
}
