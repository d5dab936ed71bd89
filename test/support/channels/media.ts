import { createCipheriv } from "node:crypto";
import { BufferTarget, EncodedPacket, EncodedVideoPacketSource, Mp4OutputFormat, Output } from "mediabunny";
import sharp from "sharp";

export const picture = (width = 64, height = 64, background = "#d03020") =>
  sharp({ create: { width, height, channels: 3, background } });

/** The same incompressible bytes on every run. */
export const noise = (length) =>
  createCipheriv("aes-128-ctr", Buffer.alloc(16), Buffer.alloc(16)).update(Buffer.alloc(length));

export const noisyPicture = (width, height) =>
  sharp(noise(width * height * 3), { raw: { width, height, channels: 3 } });

export function animatedGif() {
  const frames = Buffer.concat([Buffer.alloc(300, 20), Buffer.alloc(300, 220)]);
  return sharp(frames, { raw: { width: 10, height: 20, channels: 3, pageHeight: 10 } })
    .gif({ delay: [100, 100] })
    .toBuffer();
}

const codecs = {
  avc: { codec: "avc1.42001e", description: Uint8Array.of(1, 0x42, 0, 0x1e, 0xff, 0xe0, 0) },
  vp9: { codec: "vp09.00.10.08" },
};

/** A true MP4 container around frames that are only noise. */
export async function mp4({ seconds = 4, width = 720, height = 1280, fps = 30, codec = "avc", frameBytes = 16 } = {}) {
  const output = new Output({ format: new Mp4OutputFormat({ fastStart: "in-memory" }), target: new BufferTarget() });
  const source = new EncodedVideoPacketSource(codec);
  output.addVideoTrack(source);
  await output.start();
  const decoderConfig = { ...codecs[codec], codedWidth: width, codedHeight: height };
  const data = noise(frameBytes);
  for (let frame = 0; frame < seconds * fps; frame++) {
    await source.add(new EncodedPacket(data, "key", frame / fps, 1 / fps), { decoderConfig });
  }
  await output.finalize();
  return Buffer.from(output.target.buffer);
}
