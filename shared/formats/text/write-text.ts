import type { LevelWriter } from '../common/writer'
import { formatTextLevel } from './text-level'

export const writeFiles: LevelWriter = (level, { name }) => [{ name, content: formatTextLevel(level) }]
