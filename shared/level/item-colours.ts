import type { Level } from './level'

/** The colours that the editor offers. Any other string is a valid colour too. */
export const STANDARD_COLOURS = ['red', 'blue', 'green', 'yellow', 'purple', 'orange', 'cyan', 'pink'] as const
export type StandardColour = (typeof STANDARD_COLOURS)[number]

export const isStandardColour = (colour: string): colour is StandardColour =>
  (STANDARD_COLOURS as readonly string[]).includes(colour)

/** The colours other than `STANDARD_COLOURS` that `level` uses, sorted. */
export function listCustomColours({ entities, shapes }: Pick<Level, 'entities' | 'shapes'>): string[] {
  const colours = new Set<string | undefined>()
  for (const { kind, color, requiredKey } of entities) {
    if (kind === 'key' || kind === 'switch') colours.add(color)
    if (kind === 'goal') colours.add(requiredKey)
  }
  for (const shape of shapes) {
    colours.add(shape.lock?.color).add(shape.switch?.color)
    if (shape.pathTrigger?.kind === 'switch') colours.add(shape.pathTrigger.color)
  }
  return [...colours].filter((colour): colour is string => colour !== undefined && !isStandardColour(colour)).sort()
}

const getInitial = (colour: string) => /\p{L}/u.exec(colour)?.[0].toUpperCase() ?? ''

/** A short text for `colour` that is unique among `customColours`: its initial, numbered if others share it. */
export function getColourMonogram(colour: string, customColours: readonly string[]): string {
  const initial = getInitial(colour)
  const peers = customColours.filter((other) => getInitial(other) === initial)
  if (!peers.includes(colour)) peers.push(colour)
  return initial && peers.length === 1 ? initial : `${initial}${peers.indexOf(colour) + 1}`
}
