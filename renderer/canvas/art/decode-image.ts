import { InputError } from '@shared/errors'
import { LIMITS } from '@shared/limits'
import { createOffscreenContext } from '../draw'

function applyColourKey(image: ImageBitmap, colour: string): Promise<ImageBitmap> {
  const context = createOffscreenContext(image.width, image.height, { willReadFrequently: true })
  context.fillStyle = colour
  context.fillRect(0, 0, 1, 1)
  const [colourKey] = new Uint32Array(context.getImageData(0, 0, 1, 1).data.buffer)
  context.clearRect(0, 0, 1, 1)
  context.drawImage(image, 0, 0)
  const imageData = context.getImageData(0, 0, image.width, image.height)
  const pixels = new Uint32Array(imageData.data.buffer)
  for (let index = 0; index < pixels.length; index++) if (pixels[index] === colourKey) pixels[index] = 0
  return createImageBitmap(imageData)
}

/** Loads `blob` into an image element, which reads the dimensions from the header without decoding the pixels. */
function loadImageElement(blob: Blob, file: string): Promise<HTMLImageElement> {
  const src = URL.createObjectURL(blob)
  return new Promise<HTMLImageElement>((resolve, reject) => {
    const onerror = () => reject(new InputError('this is not an image that can be shown, or it is damaged', { file }))
    const element: HTMLImageElement = Object.assign(new Image(), { onload: () => resolve(element), onerror, src })
  }).finally(() => URL.revokeObjectURL(src))
}

export async function decodeImage(bytes: Uint8Array, file: string, transparentColour?: string): Promise<ImageBitmap> {
  const blob = new Blob([bytes as Uint8Array<ArrayBuffer>], { type: /\.svg$/i.test(file) ? 'image/svg+xml' : '' })
  const element = await loadImageElement(blob, file)
  const { width, height } = element
  if (Math.max(width, height) > LIMITS.imageSide || width * height > LIMITS.imagePixels)
    throw new InputError(`the image is too large, at ${width} × ${height} pixels`, { file })
  const image = await createImageBitmap(blob.type ? element : blob, { colorSpaceConversion: 'none' })
  return transparentColour ? applyColourKey(image, transparentColour) : image
}
