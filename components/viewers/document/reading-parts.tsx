import { Fragment, type ReactNode, useEffect, useRef, useState } from "react";
import { ErrorState, LoadingState } from "@/components/ui/states";
import type { ViewerSource } from "@/lib/client/viewer-host";
import type { TextPart } from "@/lib/formats/text/text-parts";
import { type Reading, useReading } from "./use-reading";

type Props = { source: ViewerSource; children(part: TextPart): ReactNode };

function LaterParts({ offset, ...props }: Props & { offset: number }) {
  const [error, setError] = useState<unknown>();
  const { reading } = useReading(props.source, { offset, onError: setError });
  if (error) return <ErrorState error={error} />;
  return reading ? <ReadingParts reading={reading} {...props} /> : <LoadingState className="min-h-24" />;
}

function WhenNear({ children }: { children: ReactNode }) {
  const marker = useRef<HTMLDivElement>(null);
  const [isNear, setIsNear] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => entries.some((one) => one.isIntersecting) && setIsNear(true),
    );
    if (marker.current) observer.observe(marker.current);
    return () => observer.disconnect();
  }, []);
  return isNear ? children : <div ref={marker} data-more className="h-24" />;
}

/** Draws each part, and fetches more as the end comes into view. */
export function ReadingParts({ reading: { parts, nextOffset }, ...props }: Props & { reading: Reading }) {
  return (
    <>
      {parts.map((part, at) => (
        <Fragment key={at}>{props.children(part)}</Fragment>
      ))}
      {nextOffset !== null && (
        <WhenNear>
          <LaterParts offset={nextOffset} {...props} />
        </WhenNear>
      )}
    </>
  );
}
