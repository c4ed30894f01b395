import { join } from 'node:path'
import sharp from 'sharp'

const OUTPUT_DIRECTORY = 'docs/images'
/** A frame that is repeated in an animation lasts a multiple of this. */
const FRAME_DURATION_MS = 100

/** Writes one image as a palette PNG, or several as the frames of a GIF. Returns the file's size in bytes. */
export async function saveImage(fileName: string, source: Buffer | Buffer[]): Promise<number> {
  const image = Array.isArray(source)
    ? sharp(source, { join: { animated: true } }).gif({
        delay: source.map(() => FRAME_DURATION_MS),
        dither: 0,
        interFrameMaxError: 4,
      })
    : sharp(source).png({ palette: true, dither: 0, effort: 10 })
  const { size } = await image.toFile(join(OUTPUT_DIRECTORY, fileName))
  return size
}
