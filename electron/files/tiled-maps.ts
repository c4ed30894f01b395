import { open } from 'node:fs/promises'

const SAMPLE_BYTE_COUNT = 4096

/** Reads the first and last `SAMPLE_BYTE_COUNT` bytes. Tiled sorts keys, so the identifying ones are at either end. */
async function readHeadAndTail(path: string, size: number): Promise<string> {
  const file = await open(path)
  try {
    const sample = Buffer.alloc(2 * SAMPLE_BYTE_COUNT)
    await file.read(sample, 0, SAMPLE_BYTE_COUNT, 0)
    await file.read(sample, SAMPLE_BYTE_COUNT, SAMPLE_BYTE_COUNT, Math.max(SAMPLE_BYTE_COUNT, size - SAMPLE_BYTE_COUNT))
    return sample.toString('latin1')
  } finally {
    await file.close()
  }
}

/** Whether a plain `.json` or `.xml` file is a Tiled map, and not a tileset or some other data of the game. */
export async function isTiledMap(path: string, size: number): Promise<boolean> {
  if (!/\.(json|xml)$/i.test(path)) return false
  const sample = await readHeadAndTail(path, size).catch(() => '')
  return /\btilewidth\b/.test(sample) && /<map\s|"layers"\s*:\s*\[|"type"\s*:\s*"map"/.test(sample)
}
