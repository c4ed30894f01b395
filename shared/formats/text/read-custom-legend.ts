import type { MapReader } from '../map/game-map'
import { createCharacterGuesser } from './characters'
import { splitGridLines, createSymbolMap } from '../map/symbol-map'

/** Reads text with one character per cell, in any legend. */
export const readCustomLegendMap: MapReader = (text) => {
  const rows = splitGridLines(text.trimEnd(), 2).map((line) => [...line.trimEnd()])
  return createSymbolMap(rows, (counts) => {
    const guessRole = createCharacterGuesser(counts)
    return (char) => ({ id: `char:${char}`, name: JSON.stringify(char), knownRole: guessRole(char) })
  })
}
