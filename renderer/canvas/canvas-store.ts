import { usePreferredReducedMotion } from '@vueuse/core'
import { defineStore } from 'pinia'
import { computed, shallowRef } from 'vue'
import type { LevelDocument } from '@shared/editing/document'
import type { ArtLayer } from '@shared/level/art'
import type { Entity } from '@shared/level/entities'
import { isSamePoint } from '@shared/level/geometry'
import type { Level, Point, Region } from '@shared/level/level'
import { getProfileScale } from '@shared/physics/profile'
import type { Gesture, ToolEvent } from './tool'
import { useDocuments } from '@renderer/project/document-store'
import { useProfiles } from '@renderer/project/profile-store'
import { usePersistedSetting, useSettings } from '@renderer/workbench/settings-store'

/** The canvas's active level, display options and pointer state. */
export const useCanvas = defineStore('canvas', () => {
  const documents = useDocuments()
  const settings = useSettings()
  const profiles = useProfiles()
  const document = computed(() => documents.activeDocument)
  /** A new shallow copy after each edit, so that reactive readers are notified. */
  const level = computed((): Level | null => {
    void documents.revision
    return document.value && { ...document.value.level }
  })
  const isDark = computed(() => settings.isDark)

  /** Null while the pointer is off the canvas. */
  const pointer = shallowRef<ToolEvent | null>(null)
  /** Changes only when the pointer enters another cell. It may be outside the level. */
  const hoveredCell = computed((previous?: Point | null): Point | null => {
    const cell = pointer.value?.cell ?? null
    return cell && previous && isSamePoint(cell, previous) ? previous : cell
  })
  const gesture = shallowRef<Gesture | null>(null)
  /** The cells that the gesture in progress is painting or dragging. */
  const gestureRegion = shallowRef<Region | null>(null)
  /** Predicate set during a play-test or replay, to hide the start and the collected coins. */
  const isEntityHidden = shallowRef<((entity: Entity) => boolean) | null>(null)
  /** Set while the player is drawn where it comes to rest from the start. */
  const isPlayerStanding = shallowRef(false)
  /** Set while the player is drawn in the start's cell, in place of its sprite. */
  const isStartReplaced = shallowRef(false)
  /** Predicate set during a play-test or replay: whether the colour of a switch entity is on. */
  const isSwitchOn = shallowRef<((entity: Entity) => boolean) | null>(null)
  /** The power-up cells collected in a play-test or replay. Replace the array to change it. */
  const hiddenCells = shallowRef<readonly Point[]>([])
  /** The layers that an edit may paint on. They are drawn without parallax, so that a tile appears where it is put. */
  const pinnedLayers = shallowRef<readonly ArtLayer[]>([])

  const motionPreference = usePreferredReducedMotion()
  /** Null until the user chooses, and the system's preference for reduced motion applies. */
  const tileAnimationSetting = usePersistedSetting<boolean | null>('canvas.tileAnimation', null)
  const animatesTiles = computed({
    get: () => tileAnimationSetting.value ?? motionPreference.value !== 'reduce',
    set: (isAnimated) => (tileAnimationSetting.value = isAnimated),
  })
  const showGrid = usePersistedSetting('canvas.grid', true)
  const showRuler = usePersistedSetting('canvas.ruler', true)
  const showNotes = usePersistedSetting('canvas.notes', true)
  const showMinimap = usePersistedSetting('canvas.minimap', true)
  /** The size of a cell in game pixels, for the rulers and the status bar. */
  const cellPixels = computed(() => {
    if (!level.value) return 0
    const { cellSize, cellsPerTile = 1, art } = level.value
    const { isInPixels, tile } = getProfileScale(profiles.activeProfile)
    return cellSize ?? (isInPixels ? tile / cellsPerTile : art.pixelsPerCell)
  })

  /** Calls `callback` with the active document, if there is one. */
  function editDocument(callback: (document: LevelDocument) => unknown): void {
    if (document.value) callback(document.value)
  }

  return {
    document,
    level,
    isDark,
    pointer,
    hoveredCell,
    gesture,
    gestureRegion,
    isEntityHidden,
    isPlayerStanding,
    isStartReplaced,
    isSwitchOn,
    hiddenCells,
    pinnedLayers,
    animatesTiles,
    showGrid,
    showRuler,
    showNotes,
    showMinimap,
    cellPixels,
    editDocument,
  }
})

export const hasLevel = (): boolean => useCanvas().document !== null
