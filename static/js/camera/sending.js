// Shrinks a photo on the phone, and has the server read it.
import { element } from "../dom.js";

const LONGER_SIDE = 1920;
const JPEG_QUALITY = 0.88;
const PATIENCE_MS = 45000;
const NO_ANSWER = "The photo did not get through. Check the Wi-Fi, or tap the cards in.";

// An upright canvas, which the content policy lets a page show. Null if the phone cannot open it.
export async function shrunk(file) {
  const bitmap = await createImageBitmap(file).catch(() => null);
  if (!bitmap) return null;
  const scale = Math.min(1, LONGER_SIDE / Math.max(bitmap.width, bitmap.height));
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.ceil(side * scale));
  const canvas = element("canvas", { width, height });
  const pen = canvas.getContext("2d");
  Object.assign(pen, { fillStyle: "#fff", imageSmoothingQuality: "high" });
  pen.fillRect(0, 0, width, height);
  pen.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return canvas;
}

export const asJpeg = (canvas) =>
  new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", JPEG_QUALITY));

// The API's answer, or its `error`.
export async function read(file, { address, csrf }) {
  const body = new FormData();
  body.append("file", file, "photo");
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    const headers = { "X-CSRFToken": csrf };
    const response = await fetch(address, {
      method: "POST",
      headers,
      body,
      signal: patience.signal,
    });
    return await response.json();
  } catch {
    return { error: NO_ANSWER };
  }
}
