import { useEffect, useLayoutEffect, useRef, useState } from "react";

const NEAR_END_PX = 48;

/** Keeps a thread at its end while it grows, until the reader scrolls up, and in place when older messages arrive. */
export function useThreadScroll(firstId: string | undefined) {
  const viewport = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const place = useRef({ following: true, top: 0, fromEnd: 0 });
  const [following, setFollowing] = useState(true);

  function follow(next: boolean) {
    place.current.following = next;
    setFollowing(next);
    if (next) viewport.current?.scrollTo({ top: viewport.current.scrollHeight });
  }

  function onScroll() {
    if (!viewport.current) return;
    const { scrollTop, scrollHeight, clientHeight } = viewport.current;
    const gap = scrollHeight - scrollTop - clientHeight;
    const movedUp = scrollTop < place.current.top && gap > 1;
    const next = !movedUp && (place.current.following || gap < NEAR_END_PX);
    place.current = { following: next, top: scrollTop, fromEnd: scrollHeight - scrollTop };
    setFollowing(next);
  }

  useEffect(() => {
    const box = viewport.current;
    if (!box || !content.current) return;
    const observer = new ResizeObserver(() => {
      if (place.current.following) box.scrollTop = box.scrollHeight;
      place.current = { ...place.current, top: box.scrollTop, fromEnd: box.scrollHeight - box.scrollTop };
    });
    observer.observe(content.current);
    observer.observe(box);
    return () => observer.disconnect();
  }, []);

  // The server's HTML opens at its end by being a reversed column, in which `scrollTop` counts back from the end.
  // From here on it is an ordinary box, at the place to which the reader has scrolled meanwhile.
  useLayoutEffect(() => {
    const box = viewport.current;
    if (!box || "placed" in box.dataset) return;
    const gap = -box.scrollTop;
    box.dataset.placed = "";
    place.current = { following: gap < NEAR_END_PX, top: 0, fromEnd: gap + box.clientHeight };
    setFollowing(place.current.following);
  }, []);

  useLayoutEffect(() => {
    const box = viewport.current;
    if (box && firstId) box.scrollTop = box.scrollHeight - (place.current.following ? 0 : place.current.fromEnd);
  }, [firstId]);

  return { viewport, content, onScroll, following, follow };
}
