import { resolve } from '@shared/paths'
import { FileError } from '@shared/file-error'
import { getFileKind } from '@shared/file-kinds'
import { resolveRealPath } from './paths'

const getUncHost = (path: string) => /^[\\/]{2}[^\\/]+/.exec(path)?.[0].slice(2)

/** Throws unless `path`, which the file `referrerPath` refers to, and its symlink target are both of a known kind. */
export async function checkReference(referrerPath: string, path: string): Promise<void> {
  // On Windows, even a `stat` of //host/share makes a network request.
  if (getUncHost(path) && getUncHost(path) !== getUncHost(referrerPath))
    throw new FileError('refused', 'a file may not refer to another computer', path)
  if (!getFileKind(path) || !getFileKind(await resolveRealPath(resolve(path))))
    throw new FileError('refused', 'a file may refer only to a map, a level, a template, a tileset or an image', path)
}
