"use client";

import { type SyntheticEvent, useEffect, useRef, useState } from "react";
import { cn } from "@/components/ui/cn";
import { Notice } from "@/components/ui/states";
import { hasFormat } from "@/lib/contract/format-of";
import { useSignedUrl } from "../use-signed-url";
import type { ViewerProps } from "../viewer";

/** A link that fails this soon after it was renewed was not the trouble. */
const FRESH_LINK_MS = 60_000;

/** Plays video and sound straight from the signed link, so that they seek. */
export default function MediaViewer({ artifact, mode, onError }: ViewerProps) {
  const signedUrl = useSignedUrl(artifact);
  const [src, setSrc] = useState<string>();
  const [lacksPicture, setLacksPicture] = useState(false);
  const renewal = useRef({ at: 0, position: 0, playing: false });

  useEffect(() => {
    signedUrl().then(setSrc, onError);
  }, [signedUrl, onError]);

  async function renew({ currentTarget: player }: SyntheticEvent<HTMLMediaElement>) {
    if (Date.now() - renewal.current.at < FRESH_LINK_MS) {
      throw new Error("This browser cannot play the file. It is damaged, or its codec is not supported.");
    }
    renewal.current = { at: Date.now(), position: player.currentTime, playing: !player.paused };
    player.src = await signedUrl({ renew: true });
  }

  function carryOn({ currentTarget: player }: SyntheticEvent<HTMLMediaElement>) {
    player.currentTime = renewal.current.position;
    player.autoplay = renewal.current.playing;
    // A browser that lacks the picture's codec reports no error, and plays the sound.
    setLacksPicture(player instanceof HTMLVideoElement && player.videoWidth === 0);
  }

  const isVideoFile = hasFormat(artifact, "video");
  const video = isVideoFile && !lacksPicture;
  const Player = isVideoFile ? "video" : "audio";
  return (
    <div
      className={cn(
        "flex flex-col items-center justify-center gap-2",
        video ? "bg-black" : "p-2",
        mode === "full" && "h-full",
      )}
    >
      {lacksPicture && (
        <Notice tone="warning" className="w-full max-w-xl">
          Only the sound plays here. The video has no picture, or one that this browser cannot show, such as HEVC
          (H.265). Download it to watch it in a video player.
        </Notice>
      )}
      <Player
        src={src}
        controls
        preload="metadata"
        aria-label={artifact.fileName}
        onError={(event) => renew(event).catch(onError)}
        onLoadedMetadata={carryOn}
        className={cn(
          "w-full",
          !video && (lacksPicture ? "h-20 max-w-xl" : "h-10 max-w-xl"),
          video && (mode === "full" ? "max-h-full" : "max-h-80"),
        )}
      />
    </div>
  );
}
