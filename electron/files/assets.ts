import { readFile } from 'node:fs/promises'
import { extname, join, resolve } from '@shared/paths'
import { SECURITY_HEADERS } from '@shared/content-policy'
import { isInsideDirectory } from './paths'

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.woff2': 'font/woff2',
}

/** Returns the HTTP response for `urlPath` under `assetDirectory`: 404 for an unknown type or a path outside it. */
export async function readAsset(assetDirectory: string, urlPath: string) {
  const root = resolve(assetDirectory)
  const path = join(root, urlPath === '/' ? 'index.html' : urlPath)
  const contentType = CONTENT_TYPES[extname(path)]
  const body = contentType && isInsideDirectory(root, path) ? await readFile(path).catch(() => null) : null
  return body
    ? { status: 200, headers: { ...SECURITY_HEADERS, 'Content-Type': contentType }, body }
    : { status: 404, headers: SECURITY_HEADERS, body: Buffer.from('Not found') }
}
