import { resolve } from '@shared/paths'
import { FileError } from '@shared/file-error'
import { getFileKind } from '@shared/file-kinds'
import { isInsideDirectory, resolveRealPath } from './paths'
import { checkReference } from './references'

const WRITABLE_KINDS = new Set<string | null>(['level', 'profile', 'text', 'project', 'recording'])

export interface AccessOptions {
  /**
   * Paths outside this directory are rejected, even if the user picked them. It must be a real path, without symlinks.
   */
  rootDirectory?: string
  /** Writes inside this directory are rejected. */
  readOnlyDirectory?: string
}

/** Per-window path allowlist. Each `check` method returns the normalised path, or throws a `refused` FileError. */
export class PathAccessPolicy {
  private readonly projectRoots = new Set<string>()
  private readonly pickedPaths = new Set<string>()
  private readonly saveTargetPaths = new Set<string>()
  private readonly referencedPaths = new Set<string>()

  constructor(private readonly options: AccessOptions) {}

  async allowProject(directory: string): Promise<string> {
    return this.allowPath(this.projectRoots, directory)
  }

  async allowPickedFile(file: string): Promise<string> {
    return this.allowPath(this.pickedPaths, file)
  }

  /** Makes `file` writable whatever its kind, because the user chose it in a save dialog. */
  async allowSaveTarget(file: string): Promise<string> {
    return this.allowPath(this.saveTargetPaths, file)
  }

  async checkDirectory(requestedPath: string): Promise<string> {
    const path = resolve(requestedPath)
    if (!this.isInProject(path)) throw new FileError('refused', 'it is not in an open project', path)
    return this.checkWithinRoot(path)
  }

  async checkReadable(requestedPath: string): Promise<string> {
    const path = resolve(requestedPath)
    if (this.pickedPaths.has(path) || this.saveTargetPaths.has(path) || this.referencedPaths.has(path))
      return this.checkWithinRoot(path)
    if (!this.isInProject(path)) throw new FileError('refused', 'it is not in an open project', path)
    if (!getFileKind(path) || !getFileKind(await resolveRealPath(path)))
      throw new FileError('refused', 'it is not a kind of file that Foothold reads', path)
    return this.checkWithinRoot(path)
  }

  /** Resolves `requestedPath` against the file `sourcePath`, and grants read access only. */
  async resolveReference(sourcePath: string, requestedPath: string): Promise<string> {
    const referrerPath = await this.checkReadable(sourcePath)
    const path = resolve(referrerPath, '..', requestedPath)
    await checkReference(referrerPath, path)
    return this.allowPath(this.referencedPaths, path)
  }

  /**
   * Checks `requestedPath` for a rename or a move to the trash. Neither changes the contents, so any kind is allowed.
   */
  async checkMovable(requestedPath: string): Promise<string> {
    const path = await this.checkReadable(requestedPath)
    if (!this.isInProject(path) && !this.pickedPaths.has(path) && !this.saveTargetPaths.has(path))
      throw new FileError('refused', 'it is not in an open project', path)
    return this.checkModifiable(path)
  }

  async checkWritable(requestedPath: string): Promise<string> {
    const path = await this.checkMovable(requestedPath)
    if (this.saveTargetPaths.has(path)) return path
    const kind = getFileKind(path)
    if (!WRITABLE_KINDS.has(kind)) throw new FileError('refused', 'Foothold does not write to this kind of file', path)
    if (getFileKind(await resolveRealPath(path)) !== kind)
      throw new FileError('refused', 'it is a link to another kind of file', path)
    return path
  }

  async checkModifiable(path: string): Promise<string> {
    if (
      this.options.readOnlyDirectory &&
      isInsideDirectory(this.options.readOnlyDirectory, await resolveRealPath(path))
    )
      throw new FileError('refused', 'it is part of the installed sample project; save a copy elsewhere', path)
    return this.checkWithinRoot(path)
  }

  async isWithinRoot(path: string): Promise<boolean> {
    const { rootDirectory } = this.options
    return (
      !rootDirectory ||
      (isInsideDirectory(rootDirectory, path) && isInsideDirectory(rootDirectory, await resolveRealPath(path)))
    )
  }

  private async checkWithinRoot(path: string): Promise<string> {
    if (!(await this.isWithinRoot(path))) throw new FileError('refused', 'it is outside the served directory', path)
    return path
  }

  private async allowPath(allowedPaths: Set<string>, requestedPath: string): Promise<string> {
    const path = await this.checkWithinRoot(resolve(requestedPath))
    allowedPaths.add(path)
    return path
  }

  private isInProject(path: string): boolean {
    return [...this.projectRoots].some((project) => isInsideDirectory(project, path))
  }
}
