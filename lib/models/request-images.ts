import type OpenAI from "openai";
import { AppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import { accountSettings, type ModelAccount } from "./account";
import { requireModel } from "./list-models";
import { providerFailure } from "./provider-failure";
import { reserveUsage } from "./usage";

async function openAiClientOf(account: ModelAccount) {
  const { default: OpenAI } = await import("openai");
  const { baseURL, apiKey } = accountSettings(account);
  // The SDK insists on a key, though local servers need none.
  return new OpenAI({ baseURL, apiKey: apiKey || "none", organization: null, project: null });
}

export type MadeImage = { bytes: Buffer; contentType: string; extension: string };

/** Runs one call of the Images API on the preferred image model, counted against the user's daily limit. */
export async function requestImages(
  services: Services,
  { userId, count }: { userId: string; count: number },
  call: (images: OpenAI["images"], model: string) => Promise<OpenAI.ImagesResponse>,
): Promise<MadeImage[]> {
  const model = await requireModel(services, "image_generation");
  const refund = await reserveUsage(services, { userId, model }, "images", count);
  try {
    const { data = [], output_format: format = "png" } = await call((await openAiClientOf(model)).images, model.model);
    const encoded = data.flatMap((image) => image.b64_json ?? []);
    if (encoded.length === 0) {
      throw new AppError("provider_failed", `${model.label} returned no image. Its server must answer with b64_json.`);
    }
    const extension = format === "jpeg" ? "jpg" : format;
    return encoded.map((text) => ({ bytes: Buffer.from(text, "base64"), contentType: `image/${format}`, extension }));
  } catch (error) {
    await refund();
    throw providerFailure(model, error);
  }
}
