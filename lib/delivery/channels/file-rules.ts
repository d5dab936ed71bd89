import type { ImageRules } from "@/lib/formats/media/fit-image";
import type { MediaFacts } from "@/lib/formats/media/probe-media";

export type MediaRules = {
  seconds?: { min: number; max: number };
  videoCodecs?: string[];
  audioCodecs?: string[];
  maxAudioTracks?: number;
  maxChannels?: number;
  framesPerSecond?: { min: number; max: number };
  maxWidth?: number;
  /** The longer side over the shorter. */
  maxStretch?: number;
};

/** What one tool can send. */
export type FileRules = {
  /** Completes "{service} takes …". */
  takes: string;
  /** Other ways to send what it does not take, beside a share link. */
  otherwise?: string;
  /** Images are converted to meet these. */
  image?: ImageRules;
  /** Other files go out as they are, under the first entry that matches their type. */
  asIs?: { types: RegExp; maxBytes: number; media?: MediaRules }[];
  /** Who fetches the file from us, where it is not uploaded. */
  byLink?: "service" | "reader";
};

export const SHARE_LINK_DAYS = 30;

export const anyFile: FileRules = { takes: "any file", asIs: [{ types: /./, maxBytes: Infinity }] };

const codecNames: Record<string, string> = { avc: "H.264", hevc: "HEVC", opus: "Opus" };
const codecName = (codec: string | null) => (codec ? (codecNames[codec] ?? codec.toUpperCase()) : "an unknown codec");

/** The first rule that a video or recording breaks, as a sentence about "it". */
export function mediaProblem({ seconds, video, audio }: MediaFacts, rules: MediaRules): string | undefined {
  const outside = (value: number, range?: { min: number; max: number }) =>
    range && (value < range.min || value > range.max) ? `from ${range.min} to ${range.max}` : undefined;
  const wrongCodec = (codec: string | null, allowed?: string[]) =>
    allowed && !allowed.includes(codec ?? "")
      ? `It is encoded with ${codecName(codec)}, and must be ${allowed.map(codecName).join(" or ")}.`
      : undefined;

  const length = outside(seconds, rules.seconds);
  if (length) return `It lasts ${Number(seconds.toFixed(1))} seconds, and must last ${length}.`;
  if (audio.length > (rules.maxAudioTracks ?? audio.length)) return "It has more than one audio track.";
  for (const { codec, channels } of audio) {
    if (channels > (rules.maxChannels ?? channels)) return `It has ${channels} channels, and must be mono.`;
    const problem = wrongCodec(codec, rules.audioCodecs);
    if (problem) return problem;
  }
  if (!video) return rules.videoCodecs && "It has no picture.";

  const { width, height } = video;
  const rate = Math.round(video.framesPerSecond);
  const rates = outside(rate, rules.framesPerSecond);
  if (rates) return `It has ${rate} frames a second, and must have ${rates}.`;
  if (width > (rules.maxWidth ?? width)) return `It is ${width} pixels wide, and may be at most ${rules.maxWidth}.`;
  if (rules.maxStretch && Math.max(width / height, height / width) > rules.maxStretch) {
    return `It is ${width} × ${height}, and one side may be at most ${rules.maxStretch} times the other.`;
  }
  return wrongCodec(video.codec, rules.videoCodecs);
}
