/**
 * Path operations with forward slashes that keep a Windows volume: a drive (`C:`) or a UNC share (`//nas/share`).
 * `pathe` alone resolves a share to a path on the current drive, so it is given only the part after the volume.
 */
import * as pathe from 'pathe'

export { basename, extname, isAbsolute } from 'pathe'

const VOLUME_PATTERN = /^(?:[a-z]:(?=\/|$)|\/\/[^/]+\/[^/]+)/i

/** `volume` is empty for a POSIX path or a relative one. After a volume, `rest` is absolute. */
function splitVolume(path: string): { volume: string; rest: string } {
  const slashedPath = path.replaceAll('\\', '/')
  const volume = VOLUME_PATTERN.exec(slashedPath)?.[0]
  if (!volume) return { volume: '', rest: slashedPath }
  return {
    volume: volume.startsWith('/') ? volume : volume.toUpperCase(),
    rest: slashedPath.slice(volume.length).replace(/^\/*/, '/'),
  }
}

/** The window and its workers have no `process`. */
const getWorkingDirectory = (): string => (globalThis as { process?: { cwd(): string } }).process?.cwd() ?? '/'

export function resolve(...segments: string[]): string {
  let volume = ''
  let rest = '/'
  for (const segment of [getWorkingDirectory(), ...segments].map(splitVolume)) {
    volume = segment.volume || volume
    rest = pathe.resolve(rest, segment.rest)
  }
  return volume + rest
}

export function join(...segments: string[]): string {
  const [first = '', ...others] = segments.filter(Boolean)
  const { volume, rest } = splitVolume(first)
  return volume + pathe.join(rest, ...others)
}

export const normalize = (path: string): string => join(path)

/** The root of a volume is its own parent. */
export function dirname(path: string): string {
  const { volume, rest } = splitVolume(path)
  return volume + pathe.dirname(rest)
}

/** Returns `to` as an absolute path if it is on another volume than `from`. */
export function relative(from: string, to: string): string {
  const source = splitVolume(resolve(from))
  const target = splitVolume(resolve(to))
  const isSameVolume = source.volume.toLowerCase() === target.volume.toLowerCase()
  return isSameVolume ? pathe.relative(source.rest, target.rest) : target.volume + target.rest
}
