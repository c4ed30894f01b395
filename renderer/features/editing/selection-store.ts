import { dequal } from 'dequal'
import { defineStore } from 'pinia'
import { computed, shallowRef, watch } from 'vue'
import { isEditable } from '@shared/editing/art'
import type { LevelDocument } from '@shared/editing/document'
import { replaceEntity } from '@shared/editing/entities'
import {
  createCutSelection,
  moveFloatingSelection,
  placeFloatingSelection,
  type FloatingSelection,
} from '@shared/editing/floating-selection'
import { getBoundsRegion, containsRegion, intersectRegions, isSamePoint, translateShape } from '@shared/level/geometry'
import type { Entity } from '@shared/level/entities'
import type { Point, Region } from '@shared/level/level'
import { clamp } from '@shared/numbers'
import { showToast } from '@renderer/workbench/notifications'
import { useCanvas } from '@renderer/canvas/canvas-store'
import { onEdit } from '@renderer/project/document-store'
import type { Shape } from '@shared/level/shapes'
import { useSettings } from '@renderer/workbench/settings-store'

/** The selection in the active level: a region, an entity, a shape or null. */
export const useSelection = defineStore('selection', () => {
  const canvas = useCanvas()
  const selectedTarget = shallowRef<Region | Entity | null>(null)

  const region = computed(() =>
    selectedTarget.value && !('kind' in selectedTarget.value) && canvas.level
      ? intersectRegions(selectedTarget.value, getBoundsRegion(canvas.level))
      : null,
  )
  /** Looked up by kind and position, because each edit and undo replaces the entity object. */
  const entity = computed(() => {
    const target = selectedTarget.value
    if (!target || !('kind' in target) || !canvas.level || !isEditable(canvas.level.views.entities)) return null
    return canvas.level.entities.findLast((other) => isSamePoint(other, target) && other.kind === target.kind) ?? null
  })
  /** An edit or an undo that replaces the shape in its position in the list keeps it selected. */
  const selectedShape = shallowRef<{ shape: Shape; shapes: Shape[] } | null>(null)
  const shape = computed(() => {
    const { level } = canvas
    if (!selectedShape.value || !level || level.views.collision.locked) return null
    const { shape: previousShape, shapes: previousShapes } = selectedShape.value
    if (level.shapes.includes(previousShape)) return previousShape
    return level.shapes.length === previousShapes.length ? level.shapes[previousShapes.indexOf(previousShape)] : null
  })
  const isEmpty = computed(() => !region.value && !entity.value && !shape.value)

  /**
   * The floating selection at each document version, so that undo restores it. Null marks the version before a paste.
   */
  const floatingByVersion = new Map<number, FloatingSelection | null>()

  /** The entity that `moveBy` has moved, at each document version, so that undo keeps it selected. */
  const entityByVersion = new Map<number, Entity>()

  /** Returns null unless the selection has been pasted, moved or flipped. */
  const getFloatingSelection = (): FloatingSelection | null =>
    (canvas.document && region.value && floatingByVersion.get(canvas.document.version)) ?? null

  function setSelection(target: Region | Entity | Shape | null): void {
    floatingByVersion.clear()
    entityByVersion.clear()
    const isShape = target !== null && 'role' in target && !('kind' in target)
    const shapes = canvas.document?.level.shapes ?? []
    // `addShapes` keeps an equal shape that the level already has.
    const levelShape = isShape && (shapes.includes(target) ? target : shapes.findLast((other) => dequal(other, target)))
    selectedShape.value = levelShape ? { shape: levelShape, shapes } : null
    selectedTarget.value = isShape ? null : (target as Region | Entity | null)
  }

  /** Selects `target` and shows the panel with its properties. */
  function inspectShape(target: Shape): void {
    setSelection(target)
    useSettings().showPanel('level')
  }

  function applyFloatingSelection(document: LevelDocument, nextSelection: FloatingSelection, label: string): void {
    const applied = placeFloatingSelection(document, nextSelection, label)
    floatingByVersion.set(document.version, applied)
    selectedTarget.value = applied.region
  }

  /** Writes `floatingSelection` to the level, and selects it. */
  function pasteSelection(floatingSelection: FloatingSelection): void {
    setSelection(null)
    canvas.editDocument((document) => {
      floatingByVersion.set(document.version, null)
      applyFloatingSelection(document, floatingSelection, 'Paste')
    })
  }

  /** Replaces the floating selection with the result of `transform`. During a gesture, this revises its last step. */
  function transformSelection(
    label: string,
    transform: (floatingSelection: FloatingSelection) => FloatingSelection,
  ): void {
    const { document } = canvas
    const selectedRegion = region.value
    if (!document || !selectedRegion) return
    const lastMoveVersion = document.version
    const applyTransform = () => {
      if (document.version !== lastMoveVersion) floatingByVersion.delete(lastMoveVersion)
      const floatingSelection =
        floatingByVersion.get(document.version) ?? createCutSelection(document.level, selectedRegion)
      floatingByVersion.set(document.version, floatingSelection)
      const nextSelection = transform(floatingSelection)
      if (nextSelection !== floatingSelection) applyFloatingSelection(document, nextSelection, label)
    }
    if (document.hasOpenGesture) document.reviseGesture(applyTransform)
    else applyTransform()
  }

  /** Moves the selected region to (`x`, `y`), clamped to the level's bounds so that no cell is lost. */
  function moveTo({ x, y }: Point): void {
    const { width, height } = canvas.level!
    const currentRegion = region.value
    const destination = currentRegion && {
      x: clamp(x, 0, width - currentRegion.width),
      y: clamp(y, 0, height - currentRegion.height),
    }
    if (!currentRegion || !destination || isSamePoint(destination, currentRegion)) return
    transformSelection('Move selection', (floatingSelection) =>
      isSamePoint(floatingSelection.region, destination)
        ? floatingSelection
        : moveFloatingSelection(floatingSelection, destination),
    )
  }

  function moveBy(dx: number, dy: number): void {
    const selectedEntity = entity.value
    const { document } = canvas
    if (!document) return
    if (region.value) {
      const movedRegion = translateShape(region.value, dx, dy)
      if (containsRegion(getBoundsRegion(document.level), movedRegion)) return moveTo(movedRegion)
      return showToast('The selection stops at the level’s edge. Select less, or insert rows or columns to make room.')
    }
    if (!selectedEntity) return
    const destination = translateShape(selectedEntity, dx, dy)
    entityByVersion.set(document.version, selectedEntity)
    if (replaceEntity(document, selectedEntity, destination)) {
      selectedTarget.value = destination
      entityByVersion.set(document.version, destination)
    } else showToast('A wall, another entity or the level’s edge is in the way.')
  }

  watch(
    () => canvas.document,
    () => setSelection(null),
  )
  onEdit(({ fields }, { level }) => {
    if (!selectedShape.value || !fields.includes('shapes')) return
    selectedShape.value = shape.value && { shape: shape.value, shapes: level.shapes }
  })
  onEdit((_, { version }) => (selectedTarget.value = entityByVersion.get(version) ?? selectedTarget.value))
  // An edit that is not in `floatingByVersion` ends the floating selection, and clears the selection.
  onEdit((_, { version }) => {
    if (floatingByVersion.size) selectedTarget.value = floatingByVersion.get(version)?.region ?? null
  })

  return {
    region,
    entity,
    shape,
    isEmpty,
    getFloatingSelection,
    setSelection,
    inspectShape,
    pasteSelection,
    transformSelection,
    moveTo,
    moveBy,
  }
})
