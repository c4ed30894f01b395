import { formatLevelFile, parseLevelFile } from '@shared/formats/foothold/level-file'
import { decodeText } from '@shared/formats/common/source'
import type { Level } from '@shared/level/level'
import { host } from '@renderer/host'
import { useDocuments } from '@renderer/project/document-store'

/** Rewrites only the file, so an open tab's edits stay unsaved. Returns false if `transform` returns null. */
export async function rewriteLevelFile(
  path: string,
  transform: (level: Level) => Level | null | Promise<Level | null>,
): Promise<boolean> {
  const file = await host.readFile({ path })
  const level = await transform(parseLevelFile(decodeText(file.bytes)))
  if (!level) return false
  const { status, hash } = await host.saveFile({ path, content: formatLevelFile(level), baseHash: file.hash })
  if (status === 'conflict') return rewriteLevelFile(path, transform)
  const tab = useDocuments().findTab(path)
  if (tab?.hash === file.hash) tab.hash = hash
  return true
}
