import { expandRegion, getCellRegion, intersectRegions, isSamePoint, uniteRegions } from '@shared/level/geometry'
import { useCanvas } from '@renderer/canvas/canvas-store'
import { definePainter, type PaintFrame } from '@renderer/canvas/painter'
import { TELEPORTER_COLOUR } from '@renderer/canvas/sprites/items'
import { drawLink } from '@renderer/canvas/sprites/links'
import { useSelection } from '@renderer/features/editing/selection-store'
import { usePlaytest } from '@renderer/features/playtest/playtest-store'
import { useItemLinks, type ItemLink } from '../item-links-store'

/** CSS pixels per cell below which only active links are drawn. */
const MIN_INACTIVE_LINK_SCALE = 5
const MAX_LINK_COUNT = 200
/** How far a link's arch may leave the bounding box of its ends, in cells. */
const ARCH_MARGIN = 3

/** The links of the hovered or selected item, and of the hovered door, block or goal. */
function listActiveLinks(): ItemLink[] {
  const { hoveredCell, gesture } = useCanvas()
  const { entity } = useSelection()
  const hoveredRegion = hoveredCell && !gesture ? getCellRegion(hoveredCell) : null
  return useItemLinks().groups.flatMap(({ sources, targets }) => [
    ...sources
      .filter((source) => source === entity || (hoveredRegion && isSamePoint(source, hoveredRegion)))
      .flatMap((source) => targets.map((target) => ({ source, target }))),
    ...targets
      .filter(({ kind, region }) => kind !== 'mark' && hoveredRegion && intersectRegions(region, hoveredRegion))
      .flatMap((target) => sources.map((source) => ({ source, target }))),
  ])
}

function drawLinks(frame: PaintFrame, links: ItemLink[], isActive: boolean): void {
  const { context, pixelSize } = frame
  const view = expandRegion(frame.visibleRegion, ARCH_MARGIN)
  const visibleLinks = links.filter(({ source, target }) =>
    intersectRegions(uniteRegions(getCellRegion(source), target.region), view),
  )
  for (const { source, target } of visibleLinks.slice(0, MAX_LINK_COUNT)) {
    drawLink(frame, source, target.region, isActive)
    if (target.kind !== 'destination') continue
    context.beginPath()
    context.ellipse(target.region.x + 0.5, target.region.y + 0.5, 0.36, 0.46, 0, 0, 2 * Math.PI)
    Object.assign(context, { strokeStyle: TELEPORTER_COLOUR, lineWidth: 2 * pixelSize })
    context.stroke()
  }
}

export default definePainter({
  layer: 'overlay',
  order: 8,
  isActive: ({ views }) => views.entities.visible && useItemLinks().groups.length > 0 && usePlaytest().mode === 'off',
  paint(frame) {
    const { showLinks, nearestLinks } = useItemLinks()
    const activeLinks = listActiveLinks()
    const isInactive = ({ source, target }: ItemLink) =>
      target.kind !== 'mark' && !activeLinks.some((link) => link.source === source && link.target === target)
    if (showLinks && frame.scale >= MIN_INACTIVE_LINK_SCALE) drawLinks(frame, nearestLinks.filter(isInactive), false)
    drawLinks(frame, activeLinks, true)
  },
})
