<script setup lang="ts">
import { ROLE_STYLES, type ImportRole } from '@shared/formats/map/roles'
import { intersectRegions } from '@shared/level/geometry'
import { SCRIPT_TYPE_PREFIX } from '@shared/level/level'
import { computed } from 'vue'
import { useViewport } from '@renderer/canvas/viewport-store'
import { useAnalysis } from '@renderer/features/analysis/analysis-store'
import { applyImportChange, getMapPath } from '@renderer/features/files/linked-maps'
import { usePlaytest } from '@renderer/features/playtest/playtest-store'
import { useDocuments } from '@renderer/project/document-store'
import { useProject } from '@renderer/project/project-store'
import { useCommands } from '@renderer/workbench/command-store'
import BaseButton from '@renderer/workbench/components/BaseButton.vue'
import { reportError } from '@renderer/workbench/notifications'
import { openImportDialog } from '../open-import'
import { createRulesAction } from '../rules-action'
import { saveUnrecognisedRole } from '../unrecognised-role'

const SUGGESTED_ROLES: readonly ImportRole[] = ['ignored', 'spring', 'hazard', 'coin', 'goal']
/** In CSS pixels: the space that the card needs below and beside its anchor. */
const CARD_MARGIN = { x: 220, y: 130 }

const analysis = useAnalysis()
const documents = useDocuments()
const playtest = usePlaytest()
const project = useProject()
const viewport = useViewport()

/** The first visible object whose role a verdict depends on. */
const question = computed(() => {
  if (playtest.mode !== 'off' || !analysis.showOverlay || !documents.activeTab?.guessedMap) return null
  const problem = analysis.viewModel?.problems.find(
    ({ kind, region }) => kind === 'unrecognised' && region && intersectRegions(region, viewport.visible),
  )
  if (!problem?.region || !problem.name) return null
  const { x, y, width, height } = problem.region
  const anchor = viewport.toScreen({ x: x + width / 2, y: y + height })
  const left = Math.max(CARD_MARGIN.x, Math.min(anchor.x, viewport.width - CARD_MARGIN.x))
  const top = Math.min(anchor.y, viewport.height - CARD_MARGIN.y)
  return { name: problem.name, style: { left: `${left}px`, top: `${top}px` } }
})

/** Gives `role` to all the unrecognised objects that are labelled `name`. */
async function assignRole(name: string, role: ImportRole): Promise<void> {
  const tab = documents.activeTab
  const mapPath = getMapPath(tab)
  if (!tab?.guessedMap || !mapPath) return
  const { elements } = tab.guessedMap
  await applyImportChange(tab, async () => {
    const previousRules = project.settings.imports
    await saveUnrecognisedRole(mapPath, elements, name, role)
    return { rulesAction: createRulesAction(previousRules, project.settings.imports) }
  })
}
</script>

<template>
  <div v-if="question" class="question floating" role="group" aria-label="Unrecognised object" :style="question.style">
    <p class="truncate">What is “{{ question.name }}”?</p>
    <div v-if="question.name.startsWith(SCRIPT_TYPE_PREFIX)" class="row">
      <BaseButton variant="ghost" @click="useCommands().runCommand('engine.record')">Record it in Godot</BaseButton>
      <BaseButton variant="ghost" @click="assignRole(question.name, 'ignored').catch(reportError)"
        >It opens no way</BaseButton
      >
    </div>
    <div v-else class="row">
      <BaseButton
        v-for="role in SUGGESTED_ROLES"
        :key="role"
        variant="ghost"
        @click="assignRole(question.name, role).catch(reportError)"
        >{{ role === 'ignored' ? 'Scenery' : ROLE_STYLES[role].label }}</BaseButton
      >
      <BaseButton variant="ghost" @click="openImportDialog">Other…</BaseButton>
    </div>
  </div>
</template>

<style scoped>
.question {
  position: absolute;
  width: max-content;
  max-width: 430px;
  padding: 6px 4px 3px;
  translate: -50% 6px;
}
p {
  padding: 0 8px 2px;
}
</style>
