import { useState } from "react";
import { cn } from "@/components/ui/cn";

/** The server's picture of a model, which stands in for it until the viewer can draw. */
export function Poster({ url, className }: { url: string; className?: string }) {
  const [isLoaded, setLoaded] = useState(false);
  return (
    <img
      src={url}
      alt=""
      loading="lazy"
      onLoad={() => setLoaded(true)}
      className={cn(
        "pointer-events-none absolute inset-0 size-full object-contain",
        !isLoaded && "opacity-0",
        className,
      )}
    />
  );
}
