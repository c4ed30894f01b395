import { defineStore } from 'pinia'
import { computed } from 'vue'
import { getColourMonogram, isStandardColour, listCustomColours, type StandardColour } from '@shared/level/item-colours'
import { useCanvas } from './canvas-store'

/** How the keys, doors, switches and blocks of one colour are drawn. */
export interface ItemStyle {
  /** As `#rrggbb`. */
  fill: string
  /** An SVG path within ±1 of the origin, or a monogram. It identifies the colour without colour vision. */
  symbol: { path: string } | { text: string }
}

const STANDARD_STYLES: Record<StandardColour, ItemStyle> = {
  red: { fill: '#f2555a', symbol: { path: 'M0 -1L1 .75H-1Z' } },
  blue: { fill: '#4c9bff', symbol: { path: 'M0 -.85A.85 .85 0 1 0 0 .85A.85 .85 0 1 0 0 -.85Z' } },
  green: { fill: '#3fc773', symbol: { path: 'M-.75 -.75H.75V.75H-.75Z' } },
  yellow: {
    fill: '#f7cb3c',
    symbol: { path: 'M0 -1.05L.3 -.36L1 -.3L.47 .2L.63 .92L0 .54L-.63 .92L-.47 .2L-1 -.3L-.3 -.36Z' },
  },
  purple: { fill: '#ab7df8', symbol: { path: 'M0 -1L.85 0L0 1L-.85 0Z' } },
  orange: { fill: '#ff9138', symbol: { path: 'M-.3 -.9H.3V-.3H.9V.3H.3V.9H-.3V.3H-.9V-.3H-.3Z' } },
  cyan: { fill: '#39d0dd', symbol: { path: 'M.3 -.9A.92 .92 0 1 0 .85 .45A.75 .75 0 0 1 .3 -.9Z' } },
  pink: { fill: '#f986c5', symbol: { path: 'M0 .95C-1.7 -.2 -.6 -1.4 0 -.45C.6 -1.4 1.7 -.2 0 .95Z' } },
}

const FILLS_BY_WORD: Record<string, string> = {
  ...Object.fromEntries(Object.entries(STANDARD_STYLES).map(([name, { fill }]) => [name, fill])),
  gold: '#e6b422',
  silver: '#c3cad6',
  bronze: '#c98a4b',
  white: '#f2f4f8',
  black: '#7b8293',
}
/** For a colour that names none of the above. */
const FALLBACK_FILLS = ['#d9a679', '#8fd3b6', '#b5c94c', '#7fb2d9', '#d98fa8', '#a9a3f0', '#e0c98a', '#6fc2bd']

function getCustomFill(colour: string): string {
  if (/^#[\da-f]{6}$/i.test(colour)) return colour
  const word = colour
    .toLowerCase()
    .split(/[^a-z]+/)
    .find((candidate) => Object.hasOwn(FILLS_BY_WORD, candidate))
  if (word) return FILLS_BY_WORD[word]
  const checksum = [...colour].reduce((sum, character) => sum + character.codePointAt(0)!, 0)
  return FALLBACK_FILLS[checksum % FALLBACK_FILLS.length]
}

export const useItemColours = defineStore('itemColours', () => {
  const canvas = useCanvas()
  const customColours = computed(() => (canvas.level ? listCustomColours(canvas.level) : []))
  return { customColours }
})

export function getItemStyle(colour: string): ItemStyle {
  if (isStandardColour(colour)) return STANDARD_STYLES[colour]
  return { fill: getCustomFill(colour), symbol: { text: getColourMonogram(colour, useItemColours().customColours) } }
}
