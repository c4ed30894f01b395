import { getGroupStatus, type ProgressionArea } from '@shared/analysis/progression-map/progression-map'
import type { AreaEmphasis } from './draw-areas'
import { useProgression } from './progression-store'

export function getAreaEmphasis({ itemIndices }: ProgressionArea): AreaEmphasis {
  const { map, excludedIds, reducedReport, hoveredItemIndex } = useProgression()
  const isMissing = (index: number) =>
    excludedIds.includes(map!.items[index].id) ||
    (reducedReport !== null && getGroupStatus(reducedReport, map!.items[index]) === 'unreachable')
  if (itemIndices.some(isMissing)) return 'lost'
  return hoveredItemIndex === null || excludedIds.length > 0 || itemIndices.includes(hoveredItemIndex)
    ? 'normal'
    : 'dimmed'
}
