import { findLinkTarget, linkItem, type LinkTarget } from '@shared/editing/item-links'
import type { Entity } from '@shared/level/entities'
import { getCellRegion, isSamePoint } from '@shared/level/geometry'
import type { Point } from '@shared/level/level'
import { drawLabel, drawOutline } from '@renderer/canvas/draw'
import { drawLink } from '@renderer/canvas/sprites/links'
import type { Gesture } from '@renderer/canvas/tool'
import { useSelection } from '../selection-store'
import { inspectEntity } from './entity-drag'

const TARGET_HINTS: Partial<Record<Entity['kind'], string>> = {
  key: 'Drop on a shape, a goal or a mark',
  switch: 'Drop on a shape',
  ability: 'Drop on a mark',
  teleporter: 'Drop on a free cell',
}

function formatLinkEffect(source: Entity, target: LinkTarget | undefined): string {
  if (!target) return TARGET_HINTS[source.kind] ?? ''
  if (target.kind === 'destination') return `Leads to ${target.region.x}, ${target.region.y}`
  if (target.kind === 'goal') return 'This goal needs the key'
  if (target.kind === 'mark') return `Enter only with the ${source.kind}`
  if (source.kind === 'key') return 'The key opens this'
  return target.shape.path && !target.shape.switch ? 'The switch starts this' : 'The switch toggles this'
}

/** Drags a link from the item `source`, and attaches it on release. A release without a move inspects `source`. */
export function createLinkGesture(source: Entity): Gesture {
  let pointer: Point | null = null
  useSelection().setSelection(source)
  return {
    label: 'Link',
    onMove({ point, cell }) {
      if (pointer || !isSamePoint(cell, source)) pointer = point
    },
    onRelease({ document, point }) {
      if (!pointer) return inspectEntity(source)
      const target = findLinkTarget(document.level, source, point)
      if (target) linkItem(document, source, target)
    },
    paint(frame) {
      if (!pointer) return
      const target = findLinkTarget(frame.level, source, pointer)
      drawOutline(frame, target?.region ?? getCellRegion(source))
      drawLink(frame, source, target?.region ?? { ...pointer, width: 0, height: 0 }, true)
      drawLabel(frame, formatLinkEffect(source, target), pointer, { anchor: { x: 0.5, y: -1.2 } })
    },
  }
}
