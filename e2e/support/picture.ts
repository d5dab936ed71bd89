import { expect } from "@playwright/test";
import sharp from "sharp";

/** A small PNG of hills under a sun. */
export function makePicture() {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="640" height="400">
    <rect width="640" height="400" fill="#dcebe6"/><circle cx="470" cy="130" r="52" fill="#f0c674"/>
    <path d="M0 400V270l170-130 190 170 110-70 170 110v50z" fill="#17685c"/></svg>`;
  return sharp(Buffer.from(svg)).png().toBuffer();
}

/** Scrolls to a card, and waits until its image has been decoded. */
export async function expectPicture(card) {
  await card.scrollIntoViewIfNeeded();
  const image = card.locator("img");
  await expect(image).toHaveAttribute("src", /^blob:/);
  await expect(image).toHaveJSProperty("naturalWidth", 640);
}
