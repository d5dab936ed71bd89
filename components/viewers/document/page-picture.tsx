import { useState } from "react";
import { LoadingState } from "@/components/ui/states";

type Props = { src: string; label: string; onError(): void; className: string };

/** A slide or a scanned page, which the server may first have to draw. `className` must position it. */
export function PagePicture({ src, label, onError, className }: Props) {
  const [isLoaded, setIsLoaded] = useState(false);
  return (
    <div className={className}>
      {!isLoaded && <LoadingState className="absolute inset-0" />}
      <img
        loading="lazy"
        src={src}
        alt={label}
        // Until it loads, this keeps a place for it, so that only the pictures in view are asked for.
        width={1600}
        height={900}
        onLoad={() => setIsLoaded(true)}
        onError={onError}
        className="size-full object-contain"
      />
    </div>
  );
}
