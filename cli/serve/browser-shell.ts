import { basename, relative, resolve } from '@shared/paths'
import { FileError } from '@shared/file-error'
import { FILE_FILTERS } from '@shared/file-kinds'
import type { HostCalls, HostEvent, HostPrompt } from '@shared/ipc'
import { scanDirectory } from '../../electron/files/listing'
import { isInsideDirectory, resolveRealPath } from '../../electron/files/paths'
import type { HostShell } from '../../electron/files/session'
import { hasDirectoryEntry } from '../../electron/files/write'
import { Trash } from './trash'

/** Implements `HostShell` with in-page prompts and a trash directory, restricted to `servedDirectory`. */
export class BrowserShell implements HostShell {
  private readonly pendingPrompts = new Map<number, (text: string | null) => void>()
  private promptCount = 0

  constructor(
    private readonly servedDirectory: string,
    readonly emitEvent: (event: HostEvent) => void,
  ) {}

  answerPrompt: HostCalls['answerPrompt'] = async ({ id, text }) => {
    this.pendingPrompts.get(id)?.(text)
    this.pendingPrompts.delete(id)
  }

  pickDirectory: HostShell['pickDirectory'] = async ({ title }) =>
    this.choosePath(title, (await this.scanServedDirectory()).directories)

  pickFiles: HostShell['pickFiles'] = async ({ title, filter }) => {
    const { files } = await this.scanServedDirectory()
    // The extension alone does not tell a level from a Godot scene or a JSON file of another kind.
    const candidates =
      filter === FILE_FILTERS.openable
        ? files.filter(({ kind }) => !['part', 'trace', 'recording'].includes(kind))
        : files
    const paths = candidates.map(({ path }) => path)
    const matchesFilter = (path: string) =>
      filter.extensions.some((extension) => path.toLowerCase().endsWith(`.${extension}`))
    const chosenPath = await this.choosePath(title, paths.filter(matchesFilter))
    return chosenPath ? [chosenPath] : []
  }

  pickSavePath: HostShell['pickSavePath'] = async ({ suggested }) => {
    const value = isInsideDirectory(this.servedDirectory, suggested)
      ? relative(this.servedDirectory, suggested)
      : basename(suggested)
    const name = await this.showPrompt({ kind: 'name', title: 'Save as', value })
    if (!name) return null
    const path = await this.resolveServedPath(name)
    return !(await hasDirectoryEntry(path)) || (await this.confirmOverwrite([name])) ? path : null
  }

  async confirmOverwrite(names: string[]): Promise<boolean> {
    return (await this.showPrompt({ kind: 'replace', names })) !== null
  }

  moveToTrash: HostShell['moveToTrash'] = (path) => new Trash(this.servedDirectory).addFile(path)

  revealFile(path: string): void {
    throw new FileError('refused', 'a browser cannot open the file manager', path)
  }

  /** An export's directory and a recorded trace are often ignored by Git. */
  private scanServedDirectory() {
    return scanDirectory(this.servedDirectory, { includeIgnored: true })
  }

  private async choosePath(title: string, paths: string[]): Promise<string | null> {
    const choices = paths.map((path) => relative(this.servedDirectory, path) || '.')
    const choice = await this.showPrompt({ kind: 'choose', title, choices })
    return choice && this.resolveServedPath(choice)
  }

  private async resolveServedPath(name: string): Promise<string> {
    const path = resolve(this.servedDirectory, name)
    if (!isInsideDirectory(this.servedDirectory, await resolveRealPath(path)))
      throw new FileError('refused', 'it is outside the served directory', name)
    return path
  }

  private showPrompt(prompt: HostPrompt): Promise<string | null> {
    const id = ++this.promptCount
    this.emitEvent({ name: 'prompt', payload: { id, prompt } })
    return new Promise((resolvePrompt) => this.pendingPrompts.set(id, resolvePrompt))
  }
}
