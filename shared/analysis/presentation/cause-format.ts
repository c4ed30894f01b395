import { getAbilityName } from '../../level/entities'
import type { Shape } from '../../level/shapes'
import { capitaliseFirstLetter, formatCount } from '../../text-format'
import type { Cause, NeededItem } from '../diagnosis/causes'
import { formatCell, formatShape, formatTileCount } from '../diagnosis/format'

/** One sentence on `items`, which are all the level's keys or switches of one colour. `unmetText` is for a reachable one. */
function formatItems(name: string, items: NeededItem[], unmetText: string): string {
  if (items.length === 0) return `The level has no ${name}.`
  if (items.some(({ status }) => status === 'reachable'))
    return `A ${name} can be reached, but no run was found that ${unmetText}.`
  const isRuledOut = items.every(({ status }) => status === 'unreachable')
  if (items.length > 1) return isRuledOut ? `Every ${name} is unreachable.` : `No way to a ${name} was found.`
  const subject = `${name} at ${formatCell(items[0])}`
  return isRuledOut ? `The ${subject} is unreachable.` : `No way to the ${subject} was found.`
}

function formatBlockingShape(shape: Shape, items: NeededItem[]): string {
  const { lock, switch: block, pathTrigger, breakable } = shape
  const name = formatShape(shape)
  const subject = capitaliseFirstLetter(name)
  if (lock) return `${subject} is in the way. ${formatItems(`${lock.color} key`, items, 'still holds one there')}`
  const formatSwitches = (color: string) => formatItems(`${color} switch`, items, 'has it set as it is needed there')
  if (block)
    return `The way depends on ${name}, which is there only while ${block.color} is ${block.presentWhen}. ${formatSwitches(block.color)}`
  if (breakable) return `${subject} is in the way. Only a Big player breaks it, from below.`
  if (pathTrigger?.kind === 'switch' && shape.role !== 'hazard' && shape.role !== 'hurt')
    return `${subject} moves only while ${pathTrigger.color} is on. ${formatSwitches(pathTrigger.color)}`
  return `${subject} is in the way, and no timing was found that gets past it.`
}

function formatGoalCoins(requiredCount: number, coins: NeededItem[]): string {
  const need = `The goal needs ${formatCount(requiredCount, 'coin')}`
  const reachableCount = coins.filter(({ status }) => status === 'reachable').length
  if (coins.length < requiredCount) return `${need}, and the level has ${coins.length}.`
  if (reachableCount < requiredCount) return `${need}, and a way was found to ${reachableCount}.`
  return `${need}. Each can be reached, but no run was found that brings enough of them.`
}

export function formatCause(cause: Cause): string {
  switch (cause.kind) {
    case 'shape':
      return formatBlockingShape(cause.shape, cause.items)
    case 'ability': {
      const name = JSON.stringify(getAbilityName(cause.ability))
      return `There is a way with ${name}. ${formatItems('pickup', cause.items, 'brings it there')}`
    }
    case 'goalKey':
      return `The goal needs the ${cause.color} key. ${formatItems(`${cause.color} key`, cause.items, 'still holds one there')}`
    case 'goalCoins':
      return formatGoalCoins(cause.requiredCount, cause.items)
    case 'outOfStep': {
      const [first, second] = cause.shapes.map(formatShape)
      return `${capitaliseFirstLetter(first)} and ${second} are out of step: they never come closer than ${formatTileCount(cause.minDistance, cause)}.`
    }
  }
}
