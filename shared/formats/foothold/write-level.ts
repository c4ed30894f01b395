import type { LevelWriter } from '../common/writer'
import { formatLevelFile, parseLevelFile } from './level-file'

export const writeFiles: LevelWriter = (level, { name }) => {
  const content = formatLevelFile(level)
  // Throws if `content` does not parse, so that a valid file is never overwritten with an invalid one.
  parseLevelFile(content)
  return [{ name, content }]
}
