<script setup lang="ts">
import { GAME_BUTTONS, type GameButton, type InputActions } from '@shared/engine/game-session'
import type { GameSetup } from '@shared/engine/game-setup'
import { ref, watch } from 'vue'
import { useProject } from '@renderer/project/project-store'
import FieldRow from '@renderer/workbench/components/FieldRow.vue'
import FormDialog from '@renderer/workbench/components/FormDialog.vue'
import SelectField from '@renderer/workbench/components/SelectField.vue'
import { reportError } from '@renderer/workbench/notifications'
import { useEngineStore } from '../engine-store'

const engine = useEngineStore()
const project = useProject()
const actions = ref<InputActions>({})
watch(
  () => engine.editedSetup,
  (setup) => (actions.value = { ...setup?.configuredActions }),
)

const formatLabel = (button: GameButton) => button[0].toUpperCase() + button.slice(1)

/** The value null stands for the guess. */
function listOptions({ actionNames, guessedActions, configuredActions }: GameSetup, button: GameButton) {
  const names = new Set([...actionNames, ...Object.values(configuredActions).filter(Boolean)])
  return [
    { value: null, label: `Guessed: ${guessedActions[button] ?? 'none'}` },
    { value: '', label: 'None' },
    ...[...names].map((name) => ({ value: name, label: name })),
  ]
}

function setAction(button: GameButton, action: string | null): void {
  if (action === null) delete actions.value[button]
  else actions.value[button] = action
}

function saveActions(): void {
  engine.editedSetup = null
  project.updateSettings({ godot: { ...project.settings.godot, actions: { ...actions.value } } }).catch(reportError)
}
</script>

<template>
  <FormDialog
    v-if="engine.editedSetup"
    title="Input actions"
    submit-label="Save"
    @submit="saveActions"
    @close="engine.editedSetup = null"
  >
    <p class="muted">What Foothold presses when it runs your game in Godot.</p>
    <FieldRow v-for="button in GAME_BUTTONS" :key="button" :label="formatLabel(button)">
      <SelectField
        :label="formatLabel(button)"
        :model-value="actions[button] ?? null"
        :options="listOptions(engine.editedSetup, button)"
        @update:model-value="setAction(button, $event)"
      />
    </FieldRow>
  </FormDialog>
</template>
