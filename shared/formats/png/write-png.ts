import { LIMITS } from '../../limits'
import { renderLevelImage, getScaleToFit } from '../common/picture'
import type { LevelWriter } from '../common/writer'
import { encodePng } from '../common/encode-png'

export const writeFiles: LevelWriter = (level, { name }) => {
  const scale = getScaleToFit(level, LIMITS.levelSide, LIMITS.levelSide)
  return [{ name, content: encodePng(renderLevelImage(level, scale, level.art.background ?? undefined)) }]
}
