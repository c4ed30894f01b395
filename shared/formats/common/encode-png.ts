import { encode } from 'fast-png'
import type { RgbaImage } from './picture'

export function encodePng({ width, height, data }: RgbaImage): Uint8Array {
  return encode({ width, height, data, channels: 4, depth: 8 })
}
