import { mkdir } from 'node:fs/promises'
import { dirname, extname, join, relative, resolve } from '@shared/paths'
import { FILE_FILTERS } from '@shared/file-kinds'
import type { HostCalls, CallRequest } from '@shared/ipc'
import { authorisePaths } from './open-paths'
import { readBytes } from './read'
import type { FileSession } from './session'
import { hasDirectoryEntry, writeFileAtomically } from './write'

type ExportedFile = CallRequest<'exportFiles'>['files'][number]

/** Whether `path` already has exactly `content`. Such a file is not a conflict, and is not rewritten. */
const hasSameContent = (path: string, { content }: ExportedFile): Promise<boolean> =>
  readBytes(path).then(
    (existingBytes) => existingBytes.equals(Buffer.from(content)),
    () => false,
  )

/** Creates the host calls that show a file dialog. */
export function createDialogCalls(session: FileSession) {
  const { access, shell, authoriseFile } = session

  async function pickExportPaths(files: ExportedFile[]): Promise<string[] | null> {
    const names = files.map(({ name }) => name)
    if (names.length === 1) {
      const extension = extname(names[0]).slice(1)
      const filters = [{ name: `${extension.toUpperCase()} files`, extensions: [extension] }]
      const path = await shell.pickSavePath({ suggested: join(session.projectRoot ?? '', names[0]), filters })
      return path ? [resolve(path)] : null
    }
    const directory = await shell.pickDirectory({ title: 'Export to directory', startDirectory: session.projectRoot })
    if (!directory) return null
    const paths = await Promise.all(
      files.map(({ name, subdirectory = '' }) => access.checkModifiable(resolve(directory, subdirectory, name))),
    )
    const conflictFlags = await Promise.all(
      paths.map(async (path, index) => (await hasDirectoryEntry(path)) && !(await hasSameContent(path, files[index]))),
    )
    const conflictingPaths = paths.filter((_, index) => conflictFlags[index]).map((path) => relative(directory, path))
    return conflictingPaths.length === 0 || (await shell.confirmOverwrite(conflictingPaths)) ? paths : null
  }

  return {
    async pickProject() {
      const directory = await shell.pickDirectory({
        title: 'Open project directory',
        startDirectory: session.projectRoot,
      })
      return directory ? authorisePaths(session, [directory]) : null
    },

    async pickDocuments() {
      const filter = FILE_FILTERS.openable
      const files = await shell.pickFiles({
        title: 'Open',
        startDirectory: session.projectRoot,
        filter,
        allowsMultiple: true,
      })
      return files.length > 0 ? authorisePaths(session, files) : null
    },

    async pickFile({ kind, title = 'Choose a file' }) {
      const filter = FILE_FILTERS[kind]
      const [file] = await shell.pickFiles({
        title,
        startDirectory: session.projectRoot,
        filter,
        allowsMultiple: false,
      })
      return file ? authoriseFile(file) : null
    },

    async pickSavePath({ suggested, filters = [] }) {
      const path = await shell.pickSavePath({ suggested: resolve(session.projectRoot ?? '', suggested), filters })
      if (!path) return null
      // With no project open, the directory of the first saved file becomes one.
      if (!session.projectRoot) await access.allowProject(dirname(path))
      return authoriseFile(await access.allowSaveTarget(path))
    },

    async exportFiles({ files }) {
      const paths = await pickExportPaths(files)
      for (const [index, path] of paths?.entries() ?? [])
        if (!(await hasSameContent(path, files[index])))
          await session.state.enqueue(async () => {
            await access.checkModifiable(path)
            if (files[index].subdirectory) await mkdir(dirname(path), { recursive: true })
            await writeFileAtomically(path, files[index].content)
          })
      return paths
    },
  } satisfies Partial<HostCalls>
}
