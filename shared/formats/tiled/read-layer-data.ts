import { Decompress } from 'fflate'
import { decompress as decompressZstd } from 'fzstd'
import { toUint8Array } from 'js-base64'
import { InputError } from '../../errors'
import type { TiledLayer } from './tiled-schema'

/** Deflate expands by about 1,000× at most, so oversized output is detected within a few megabytes. */
const INFLATE_CHUNK_BYTES = 4096
const MAX_GID = 0xffffffff
const GID_BYTES = Uint32Array.BYTES_PER_ELEMENT

function createLengthError(actualCount: number | 'more', expectedCount: number): InputError {
  return new InputError(
    actualCount === 'more'
      ? `it has more than its ${expectedCount} tiles`
      : `it has ${actualCount} tiles, and should have ${expectedCount}`,
  )
}

function decompressDeflate(compressed: Uint8Array, bytes: Uint8Array): number {
  let length = 0
  const stream = new Decompress((chunk) => {
    if (length + chunk.length > bytes.length) throw createLengthError('more', bytes.length / GID_BYTES)
    bytes.set(chunk, length)
    length += chunk.length
  })
  for (let offset = 0; offset < compressed.length; offset += INFLATE_CHUNK_BYTES)
    stream.push(
      compressed.subarray(offset, offset + INFLATE_CHUNK_BYTES),
      offset + INFLATE_CHUNK_BYTES >= compressed.length,
    )
  return length
}

/**
 * fzstd does not return the output length, so it is inferred from sentinel bytes in the last tile and one extra tile.
 */
function decompressZstandard(compressed: Uint8Array, bytes: Uint8Array): number {
  const UNWRITTEN = 0xfe
  const paddedBuffer = new Uint8Array(bytes.length + GID_BYTES).fill(UNWRITTEN, bytes.length - GID_BYTES)
  decompressZstd(compressed, paddedBuffer)
  const isWritten = (offset: number) =>
    paddedBuffer.subarray(offset, offset + GID_BYTES).some((byte) => byte !== UNWRITTEN)
  if (isWritten(bytes.length)) throw createLengthError('more', bytes.length / GID_BYTES)
  if (!isWritten(bytes.length - GID_BYTES))
    throw new InputError(`it has fewer than its ${bytes.length / GID_BYTES} tiles`)
  bytes.set(paddedBuffer.subarray(0, bytes.length))
  return bytes.length
}

function copyUncompressed(compressed: Uint8Array, bytes: Uint8Array): number {
  bytes.set(compressed.subarray(0, bytes.length))
  return compressed.length
}

const DECOMPRESSORS = new Map([
  ['', copyUncompressed],
  ['zlib', decompressDeflate],
  ['gzip', decompressDeflate],
  ['zstd', decompressZstandard],
])

function decodeBase64Gids(data: string, compression: string, gids: Uint32Array): void {
  const decompress = DECOMPRESSORS.get(compression)
  if (!decompress) throw new InputError(`its compression, ${JSON.stringify(compression)}, is not zlib, gzip or zstd`)
  try {
    const length = decompress(toUint8Array(data), new Uint8Array(gids.buffer))
    if (length !== gids.byteLength) throw createLengthError(Math.floor(length / GID_BYTES), gids.length)
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(`its ${compression || 'base64'} data is damaged`)
  }
}

/** Fills `gids` from a layer's or a chunk's data, in any of Tiled's encodings. */
export function decodeGids(data: string | unknown[], { encoding, compression }: TiledLayer, gids: Uint32Array): void {
  if (typeof data === 'string' && encoding === 'base64') return decodeBase64Gids(data, compression, gids)
  const splitCsv = (csv: string) =>
    csv
      .trim()
      .replace(/,$/, '')
      .split(',', gids.length + 1)
  const values = typeof data === 'string' ? splitCsv(data) : data
  if (values.length !== gids.length)
    throw createLengthError(values.length > gids.length ? 'more' : values.length, gids.length)
  for (let index = 0; index < gids.length; index++) {
    const gid = Number(values[index])
    // Some exporters write flipped tiles as signed numbers.
    if (!Number.isInteger(gid) || Math.abs(gid) > MAX_GID)
      throw new InputError(
        `tile ${index + 1} is ${JSON.stringify(String(values[index]).trim().slice(0, 20))}, not a tile number`,
      )
    gids[index] = gid
  }
}
