import { join } from '@shared/paths'
import { InputError } from '@shared/errors'
import type { OutputFile } from '@shared/formats/common/writer'
import { readBytesIfExists } from '../../electron/files/read'
import { writeFileAtomically } from '../../electron/files/write'

/** Writes `files` and prints their paths. Without `force`, it writes none if any would overwrite different content. */
export async function writeFiles(outputDirectory: string, files: OutputFile[], force = false): Promise<void> {
  for (const { name, content } of force ? [] : files) {
    const file = join(outputDirectory, name)
    const existingBytes = await readBytesIfExists(file)
    if (existingBytes && !existingBytes.equals(Buffer.from(content)))
      throw new InputError('it already exists; add --force to replace it', { file })
  }
  for (const { name, content } of files) {
    await writeFileAtomically(join(outputDirectory, name), content)
    console.log(join(outputDirectory, name))
  }
}
