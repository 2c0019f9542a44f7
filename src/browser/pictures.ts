import { loadAsset } from "./assets.ts";

const pictures = new Map<string, Promise<ImageBitmap>>();

/** A picture among the game's assets. It is fetched once. */
export function loadPicture(name: string): Promise<ImageBitmap> {
  if (!pictures.has(name))
    pictures.set(
      name,
      loadAsset(name, (file) => createImageBitmap(file)),
    );
  return pictures.get(name) as Promise<ImageBitmap>;
}

/** Red, green, blue and alpha, from the top left, of a picture stretched to a square. */
export function pixelsOf(picture: ImageBitmap, side: number): Uint8ClampedArray {
  const context = new OffscreenCanvas(side, side).getContext("2d", {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;
  context.imageSmoothingEnabled = Math.min(picture.width, picture.height) > side;
  context.drawImage(picture, 0, 0, side, side);
  return context.getImageData(0, 0, side, side).data;
}
