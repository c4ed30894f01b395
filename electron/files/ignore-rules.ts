import { existsSync } from 'node:fs'
import ignore, { type Ignore } from 'ignore'
import { decodeText } from '@shared/formats/common/source'
import { dirname, join } from '@shared/paths'
import { PROJECT_FILE } from '@shared/file-kinds'
import { findAncestorContaining } from './paths'
import { readBytes } from './read'

/** Both have the syntax of `.gitignore`. A later file's patterns override an earlier one's. */
export const IGNORE_FILE_NAMES = ['.gitignore', '.footholdignore']

/** The patterns of one directory's ignore files. A list of these is ordered from the outermost directory inward. */
export interface IgnoreRules {
  /** The directory's path, with a trailing slash. */
  pathPrefix: string
  matcher: Ignore
}

/** Returns `outerRules`, followed by the rules of `directory` if it has any. */
export async function appendIgnoreRules(outerRules: IgnoreRules[], directory: string): Promise<IgnoreRules[]> {
  const paths = IGNORE_FILE_NAMES.map((name) => join(directory, name)).filter(existsSync)
  if (paths.length === 0) return outerRules
  const patterns = await Promise.all(
    paths.map((path) =>
      readBytes(path)
        .then(decodeText)
        .catch(() => ''),
    ),
  )
  const matcher = ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns.join('\n'))
  return [...outerRules, { pathPrefix: join(directory, '/'), matcher }]
}

/** As in Git, the innermost directory with a matching pattern decides. */
export function isIgnored(rules: IgnoreRules[], path: string, isDirectory: boolean): boolean {
  for (const { pathPrefix, matcher } of [...rules].reverse()) {
    const { ignored, unignored } = matcher.test(path.slice(pathPrefix.length) + (isDirectory ? '/' : ''))
    if (ignored || unignored) return ignored
  }
  return false
}

/**
 * The rules that `directory` inherits from the directories above it in its repository or project. Rules that exclude
 * `directory` itself are dropped, because the user named it.
 */
export async function loadInheritedIgnoreRules(directory: string): Promise<IgnoreRules[]> {
  const topDirectory = findAncestorContaining('.git', directory) ?? findAncestorContaining(PROJECT_FILE, directory)
  if (!topDirectory || topDirectory === directory) return []
  const parent = dirname(directory)
  const rules = await appendIgnoreRules(await loadInheritedIgnoreRules(parent), parent)
  return isIgnored(rules, directory, true) ? [] : rules
}
