import { formatTextLevel } from '../text/text-level'
import type { LevelWriter } from '../common/writer'
import { CHAR_BY_CODE } from './cell-codes'

const CODE_BY_CHAR = new Map([...CHAR_BY_CODE].map(([code, char]) => [char, code]))

export const writeFiles: LevelWriter = (level, { name }) => {
  const content = formatTextLevel(level).replace(/.+/g, (row) =>
    Array.from(row, (char) => CODE_BY_CHAR.get(char)).join(),
  )
  return [{ name, content }]
}
