// The demo game's art, as SVG bodies that are rasterised at one pixel for each unit.
import sharp from 'sharp'

export const TILE_SIZE = 16

const DIRT = `<path fill="#6b4a3a" d="M0 0h16v16H0z"/>
  <path fill="#573b30" d="M2 9h3v2H2zM10 12h4v2h-4zM9 5h2v2H9z"/><path fill="#85604a" d="M5 13h2v1H5zM12 8h2v1h-2z"/>`
const GRASS = `${DIRT}<path fill="#3f8f4f" d="M0 0h16v5h-3v1h-3V5H6v2H3V5H0z"/><path fill="#7fd068" d="M0 0h16v2H0z"/>`

const SPRITES = {
  hero: `<path fill="#ffe2b8" d="M4 6h8v8H4z"/><path fill="#4d7cff" d="M4 2h8v2h2v3H3V4h1zM4 11h8v3H4z"/>
    <path fill="#22263a" d="M7 8h1v2H7zM10 8h1v2h-1zM4 14h3v2H4zM9 14h3v2H9z"/>`,
  gem: '<path fill="#38c6d9" d="M8 2l5 6-5 6-5-6z"/><path fill="#c6f8ff" d="M8 2v6H3z"/>',
  spikes: '<path fill="#cfd6e4" d="M0 16l4-9 4 9 4-9 4 9z"/><path fill="#8e99ad" d="M4 7l4 9H4zM12 7l4 9h-4z"/>',
  flag: '<path fill="#e9e4d8" d="M3 0h2v16H3z"/><path fill="#ffb224" d="M5 1l10 4-10 4z"/>',
  toadstool: `<path fill="#f1e6cf" d="M6 9h4v7H6z"/><path fill="#e5484d" d="M1 11a7 7 0 0 1 14 0z"/>
    <path fill="#fff" d="M4 7h2v2H4zM9 6h2v2H9z"/>`,
}

function rasterise(body: string, tileCount = 1): Promise<Buffer> {
  const size = `width="${tileCount * TILE_SIZE}" height="${TILE_SIZE}"`
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${size} shape-rendering="crispEdges">${body}</svg>`
  return sharp(Buffer.from(svg)).png().toBuffer()
}

/** Returns PNG files by path. The atlas `art/ground.png` has grass in column 0 and dirt in column 1. */
export async function createArtFiles(): Promise<Record<string, Buffer>> {
  const files: Record<string, Buffer> = {
    'art/ground.png': await rasterise(`${GRASS}<g transform="translate(${TILE_SIZE})">${DIRT}</g>`, 2),
  }
  for (const [name, body] of Object.entries(SPRITES)) files[`art/${name}.png`] = await rasterise(body)
  return files
}
