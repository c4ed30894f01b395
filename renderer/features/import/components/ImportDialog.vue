<script setup lang="ts">
import { getErrorMessage } from '@shared/errors'
import { IMPORT_DRAFT_KEY, type ImportDraft } from '../draft'
import { tabsAwaitingProfile } from '@renderer/features/files/linked-maps'
import { computePlayerScale } from '../player-scale'
import { useCommands } from '@renderer/workbench/command-store'
import { useDocuments } from '@renderer/project/document-store'
import { useProfiles } from '@renderer/project/profile-store'
import { promptConfirmation, reportError } from '@renderer/workbench/notifications'
import { Flag, PersonStanding, TriangleAlert, Undo2 } from '@lucide/vue'
import { basename } from 'pathe'
import { computed, provide, ref } from 'vue'
import BaseButton from '@renderer/workbench/components/BaseButton.vue'
import BaseDialog from '@renderer/workbench/components/BaseDialog.vue'
import IconButton from '@renderer/workbench/components/IconButton.vue'
import SelectField from '@renderer/workbench/components/SelectField.vue'
import SwitchField from '@renderer/workbench/components/SwitchField.vue'
import MapPreview from './MapPreview.vue'
import ElementGroupList from './ElementGroupList.vue'
import ScaleSettings from './ScaleSettings.vue'
import WinSettings from './WinSettings.vue'

const MARKERS = [
  { kind: 'start', icon: PersonStanding },
  { kind: 'goal', icon: Flag },
] as const

const { draft } = defineProps<{ draft: ImportDraft }>()
const emit = defineEmits<{ close: [] }>()
provide(IMPORT_DRAFT_KEY, draft)
const { guessedMap, builtMap, missingFiles, markerPositions } = draft
const profiles = useProfiles()
const commands = useCommands()

const hasEntity = (kind: string) => builtMap.value.level.entities.some((entity) => entity.kind === kind)
const pendingMarker = ref<'start' | 'goal' | null>(draft.requestedMarker ?? (hasEntity('start') ? null : 'start'))
const appliesToDirectory = ref(false)
const levelChoice = computed(() => guessedMap.value.map.levelSelection)
const levelOptions = computed(() =>
  (levelChoice.value?.levels ?? []).map((value) => ({ value, label: value.replace(/\+$/, ' and its neighbours') })),
)

const scaleProps = computed(() => {
  try {
    return {
      player: computePlayerScale(profiles.getLevelProfile(builtMap.value.level), builtMap.value.level),
      errorMessage: null,
    }
  } catch (error) {
    return { player: null, errorMessage: getErrorMessage(error) }
  }
})

async function applyDraft(): Promise<void> {
  await draft.applyDraft(appliesToDirectory.value)
  emit('close')
}

/** Handles Esc and the close button, which, unlike Cancel, do not state that they discard the corrections. */
async function confirmClose(): Promise<void> {
  const confirmation = { title: 'Discard your corrections?', action: 'Discard', isDestructive: true }
  if (!draft.hasCorrections.value || (await promptConfirmation(confirmation))) emit('close')
}

async function enterGameNumbers(): Promise<void> {
  await applyDraft()
  const tab = useDocuments().activeTab
  if (tab) tabsAwaitingProfile.add(tab)
  commands.runCommand('feel.gameNumbers')
}
</script>

<template>
  <BaseDialog :open="true" :title="`Import ${basename(draft.path)}`" :width="1180" @update:open="confirmClose">
    <div class="columns">
      <div class="column">
        <div class="row">
          <template v-for="{ kind, icon } in MARKERS" :key="kind">
            <BaseButton
              :icon="icon"
              :variant="pendingMarker === kind ? 'primary' : undefined"
              :aria-pressed="pendingMarker === kind"
              @click="pendingMarker = pendingMarker === kind ? null : kind"
            >
              {{ hasEntity(kind) ? 'Move' : 'Place' }} the {{ kind }}
            </BaseButton>
            <IconButton
              v-if="markerPositions[kind]"
              :icon="Undo2"
              :label="`Remove the ${kind} that you placed`"
              @click="draft.placeMarker(kind)"
            />
          </template>
          <p class="muted grow truncate hint">
            {{ pendingMarker ? `Click where the ${pendingMarker} is.` : 'Click anything to correct it.' }}
          </p>
          <SelectField
            v-if="levelChoice"
            class="levels"
            label="Level"
            :options="levelOptions"
            :model-value="levelChoice.level"
            @update:model-value="draft.changeRules({ level: $event })"
          />
        </div>
        <MapPreview v-model:pending-marker="pendingMarker" :player="scaleProps.player" />
        <WinSettings />
      </div>
      <div class="column">
        <div v-if="missingFiles.length" class="missing row" role="alert">
          <TriangleAlert :size="15" />
          <p class="grow truncate" :title="missingFiles.join('\n')">
            Missing: {{ basename(missingFiles[0])
            }}{{ missingFiles.length > 1 ? ` and ${missingFiles.length - 1} more` : '' }}
          </p>
          <BaseButton @click="draft.relinkFile(missingFiles[0]).catch(reportError)">Relink…</BaseButton>
        </div>
        <h3 class="caption">What is what</h3>
        <ElementGroupList class="parts" />
        <h3 class="caption">Scale</h3>
        <ScaleSettings v-bind="scaleProps" @game-numbers="enterGameNumbers().catch(reportError)" />
      </div>
    </div>
    <template #footer>
      <label class="row grow muted">
        <SwitchField v-model="appliesToDirectory" label="Use for every map in its directory" /> Use for every map in its
        directory
      </label>
      <BaseButton @click="emit('close')">Cancel</BaseButton>
      <BaseButton variant="primary" @click="applyDraft().catch(reportError)">Apply</BaseButton>
    </template>
  </BaseDialog>
</template>

<style scoped>
.columns {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 340px;
  gap: 18px;
  height: min(680px, 100vh - 180px);
}
.column {
  display: flex;
  flex-direction: column;
  gap: 8px;
  min-height: 0;
}
.hint {
  padding-left: 6px;
}
.levels {
  max-width: 230px;
}
.parts {
  flex: 1;
  margin: 0 -6px 4px;
  overflow-y: auto;
}
.missing {
  padding: 5px 5px 5px 10px;
  border-radius: var(--radius);
  background: color-mix(in srgb, var(--warn) 14%, var(--panel));
}
.missing > svg {
  color: var(--warn);
}
</style>
