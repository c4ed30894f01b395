import { defineStore } from 'pinia'
import { computed, ref, shallowRef, watch, watchEffect } from 'vue'
import { listItemGroups } from '@shared/level/item-groups'
import type { ProgressionMap } from '@shared/analysis/progression-map/progression-map'
import type { Report } from '@shared/analysis/report/report'
import { startJob } from '@renderer/analysis-worker/client'
import { useCanvas } from '@renderer/canvas/canvas-store'
import { useAnalysis } from '@renderer/features/analysis/analysis-store'
import { usePlaytest } from '@renderer/features/playtest/playtest-store'
import { onEdit } from '@renderer/project/document-store'
import { useWorlds } from '@renderer/project/world-store'
import { useSettings } from '@renderer/workbench/settings-store'

export const PROGRESSION_PANEL_ID = 'progression'

/** The progression map of the active level. It is computed only while its panel is open. */
export const useProgression = defineStore('progression', () => {
  const analysis = useAnalysis()
  const canvas = useCanvas()
  const playtest = usePlaytest()
  const settings = useSettings()
  const worlds = useWorlds()

  const isPanelOpen = computed(
    () => settings.isDockOpen && settings.activePanelId === PROGRESSION_PANEL_ID && !worlds.activeWorldPath,
  )
  const itemGroups = computed(() => (isPanelOpen.value && canvas.level ? listItemGroups(canvas.level.entities) : []))
  const map = shallowRef<ProgressionMap | null>(null)
  const mapRevision = ref(-1)
  const isStale = computed(() => mapRevision.value !== analysis.revision)
  const isShown = computed(
    () => itemGroups.value.length > 0 && map.value !== null && !analysis.errorMessage && playtest.mode === 'off',
  )

  const toggledIds = shallowRef<string[]>([])
  /** The groups of the level that the user has switched off. */
  const excludedIds = computed(() => toggledIds.value.filter((id) => itemGroups.value.some((group) => group.id === id)))
  /** The verdicts without `excludedIds`. Null while there are none, or while it is computed. */
  const reducedReport = shallowRef<Report | null>(null)
  /** The item under the pointer in the graph. */
  const hoveredItemIndex = ref<number | null>(null)

  function toggleItem(id: string): void {
    const otherIds = toggledIds.value.filter((other) => other !== id)
    toggledIds.value = otherIds.length < toggledIds.value.length ? otherIds : [...otherIds, id]
  }

  /** The revision that the worker has settled, or null if no job should run. */
  const readyRevision = computed(() =>
    itemGroups.value.length > 0 && analysis.isSettled && analysis.viewModel ? analysis.revision : null,
  )
  const clearMap = () => (map.value = null)
  watch(
    readyRevision,
    (revision, _, onCleanup) => {
      if (revision === null || revision === mapRevision.value) return
      function onResponse(result: ProgressionMap): void {
        map.value = result
        mapRevision.value = revision!
      }
      onCleanup(startJob('mapProgression', undefined, { onResponse, onError: clearMap }))
    },
    { immediate: true },
  )
  watch([readyRevision, () => JSON.stringify(excludedIds.value)], ([revision], _, onCleanup) => {
    reducedReport.value = null
    if (revision === null || !excludedIds.value.length) return
    const onResponse = (report: Report) => (reducedReport.value = report)
    onCleanup(startJob('analyseWithoutItems', excludedIds.value, { onResponse, onError: clearMap }))
  })
  watch(
    () => canvas.document,
    () => {
      clearMap()
      toggledIds.value = []
    },
    { flush: 'sync' },
  )
  onEdit(({ fields }) => (fields.includes('width') || fields.includes('height')) && clearMap())
  watchEffect(() => (analysis.isOverlayReplaced = isShown.value))

  return { itemGroups, map, isStale, isShown, excludedIds, reducedReport, hoveredItemIndex, toggleItem }
})
