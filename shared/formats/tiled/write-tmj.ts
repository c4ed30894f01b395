import type { LevelWriter } from '../common/writer'
import { createTiledMap } from './write-map'

export const writeFiles: LevelWriter = (level, target) => {
  const { map, sheet } = createTiledMap(level, target)
  // Indentation would put each tile on its own line, so grids are serialised as strings and then unquoted.
  const replaceGridWithText = (_: string, value: unknown) =>
    value instanceof Uint32Array ? `[${value.join()}]` : value
  const json = JSON.stringify({ type: 'map', ...map }, replaceGridWithText, 1).replace(/^( +"data": )"(.*)"/gm, '$1$2')
  return [{ name: target.name, content: `${json}\n` }, sheet]
}
