import { ADTS, FilePathSource, Input, MP3, MP4, OGG, QTFF } from "mediabunny";

export type MediaFacts = {
  seconds: number;
  video?: { codec: string | null; width: number; height: number; framesPerSecond: number };
  audio: { codec: string | null; channels: number; sampleRate: number }[];
};

/** Reads a video's or a recording's headers. Gives null for a container that it cannot read. */
export async function probeMedia({ path }: { path: string }): Promise<MediaFacts | null> {
  const input = new Input({ source: new FilePathSource(path), formats: [MP4, QTFF, OGG, MP3, ADTS] });
  try {
    const video = await input.getPrimaryVideoTrack();
    const audio = await input.getAudioTracks();
    if (!video && audio.length === 0) return null;
    return {
      seconds: await input.computeDuration(),
      video: video
        ? {
            codec: await video.getCodec(),
            width: await video.getDisplayWidth(),
            height: await video.getDisplayHeight(),
            framesPerSecond: (await video.computePacketStats(300)).averagePacketRate,
          }
        : undefined,
      audio: await Promise.all(
        audio.map(async (track) => ({
          codec: await track.getCodec(),
          channels: await track.getNumberOfChannels(),
          sampleRate: await track.getSampleRate(),
        })),
      ),
    };
  } catch {
    return null;
  } finally {
    input.dispose();
  }
}
