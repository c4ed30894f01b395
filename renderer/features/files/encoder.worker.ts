import { formatLevelFile, parseLevelFile } from '@shared/formats/foothold/level-file'
import { formatTextLevel, parseTextLevel } from '@shared/formats/text/text-level'
import type { Level } from '@shared/level/level'
import { expose } from 'comlink'

export type LevelEncoding = 'level' | 'text' | 'snapshot'

/** Unless `encoding` is `snapshot`, parses the output too, and throws if it is invalid. */
function serialiseLevel(level: Level, encoding: LevelEncoding): string {
  const [format, parse] = encoding === 'text' ? [formatTextLevel, parseTextLevel] : [formatLevelFile, parseLevelFile]
  const content = format(level)
  if (encoding !== 'snapshot') parse(content)
  return content
}

export type LevelEncoder = typeof serialiseLevel

expose(serialiseLevel)
