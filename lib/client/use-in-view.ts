import { type RefObject, useEffect, useState } from "react";

const SETTLE_MS = 120;

/** Whether an element is on or near the screen. What is only scrolled past never counts. */
export function useInView(ref: RefObject<Element | null>): boolean {
  const [inView, setInView] = useState(false);
  useEffect(() => {
    if (!ref.current) return;
    let timer: number | undefined;
    const observer = new IntersectionObserver(
      (entries) => {
        clearTimeout(timer);
        timer = window.setTimeout(() => setInView(Boolean(entries.at(-1)?.isIntersecting)), SETTLE_MS);
      },
      { rootMargin: "150px", scrollMargin: "150px" },
    );
    observer.observe(ref.current);
    return () => {
      clearTimeout(timer);
      observer.disconnect();
    };
  }, [ref]);
  return inView;
}
