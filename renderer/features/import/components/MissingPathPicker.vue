<script setup lang="ts">
import { listMissingPaths } from '@shared/formats/map/missing-paths'
import { getSweptBounds } from '@shared/level/shape-index'
import { expandRegion } from '@shared/level/geometry'
import { computed } from 'vue'
import { useViewport } from '@renderer/canvas/viewport-store'
import { useSelection } from '@renderer/features/editing/selection-store'
import { createDefaultPath } from '@renderer/features/editing/shape-presets'
import { useToolbox } from '@renderer/features/editing/toolbox-store'
import { getSavedRules, saveRules } from '@renderer/features/files/import-rules'
import { applyImportChange } from '@renderer/features/files/linked-maps'
import type { Tab } from '@renderer/project/document-store'
import { useProject } from '@renderer/project/project-store'
import SelectField from '@renderer/workbench/components/SelectField.vue'
import { reportError } from '@renderer/workbench/notifications'
import { createRulesAction } from '../rules-action'

const MAX_OPTIONS = 100
/** The end of the path that an element starts with, in tiles. */
const INITIAL_OFFSET = { x: 3, y: 0 }
/** Around the element that is brought into view, in tiles. */
const VIEW_MARGIN = 10

const { tab, mapPath } = defineProps<{ tab: Tab; mapPath: string }>()
const project = useProject()

const options = computed(() => {
  const missingPaths = tab.guessedMap ? listMissingPaths(tab.guessedMap, getSavedRules(mapPath)) : []
  return missingPaths.slice(0, MAX_OPTIONS).map(({ sourceId, label }) => ({ value: sourceId, label }))
})

/** Gives the element a first path, and selects it so that its waypoints can be dragged. */
async function startPath(sourceId: string): Promise<void> {
  await applyImportChange(tab, async () => {
    const [previousRules, rules] = [project.settings.imports, getSavedRules(mapPath)]
    const paths = { ...rules.paths, [sourceId]: { path: createDefaultPath(INITIAL_OFFSET) } }
    await saveRules(mapPath, { ...rules, paths }, { withProfile: false })
    return { rulesAction: createRulesAction(previousRules, project.settings.imports) }
  })
  const shape = tab.document.level.shapes.find((candidate) => candidate.sourceId === sourceId)
  if (!shape) return
  useViewport().fitRegion(expandRegion(getSweptBounds(shape), VIEW_MARGIN))
  useToolbox().selectTool('select')
  useSelection().inspectShape(shape)
}
</script>

<template>
  <SelectField
    v-if="options.length"
    class="picker"
    label="Draw a path that the map does not give"
    model-value=""
    :options="[{ value: '', label: 'Draw a path…' }, ...options]"
    @update:model-value="startPath($event).catch(reportError)"
  />
</template>

<style scoped>
.picker {
  flex: none;
  width: 128px;
}
</style>
