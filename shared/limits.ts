import { InputError } from './errors'

const BYTES_PER_MB = 1024 * 1024

/** Input limits. They are far above practical sizes, and bound the time and memory that a malicious file can use. */
export const LIMITS = {
  levelSide: 4096,
  /** The total over all art layers. Tiles are run-length encoded, so the file size does not bound their count. */
  artTiles: 4 * 4096 * 4096,
  fileBytes: 128 * BYTES_PER_MB,
  decompressedBytes: 64 * BYTES_PER_MB,
  imageSide: 16_384,
  imagePixels: 64 * BYTES_PER_MB,
  shapes: 200_000,
  /** Of one world. */
  rooms: 2000,
  /** Of one outline, and of one path. */
  shapeVertices: 10_000,
  /** In cells. */
  shapeCoordinate: 100_000,
  /** Of one leg of a path, or one timer. */
  seconds: 3600,
  /** Of a spring or a bounce, in tiles per second. */
  launchSpeed: 1000,
  nesting: 64,
  inputTicks: 1_000_000,
} as const

export function checkLevelSize(width: number, height: number): void {
  if (![width, height].every((side) => Number.isInteger(side) && side >= 1 && side <= LIMITS.levelSide))
    throw new InputError(`a level is 1 to ${LIMITS.levelSide} cells each way, and this one is ${width} × ${height}`)
}
