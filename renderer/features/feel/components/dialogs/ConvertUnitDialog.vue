<script setup lang="ts">
import { catchInputError, useFeel } from '../../feel-store'
import { useProfiles } from '@renderer/project/profile-store'
import { measureFeel, formatScaleLine } from '@shared/feel/measure'
import { convertUnit } from '@shared/feel/units'
import { updateProfileValues, type Profile } from '@shared/physics/profile'
import { computed, ref } from 'vue'
import BaseButton from '@renderer/workbench/components/BaseButton.vue'
import FieldRow from '@renderer/workbench/components/FieldRow.vue'
import NumberField from '@renderer/workbench/components/NumberField.vue'
import FormDialog from '@renderer/workbench/components/FormDialog.vue'

const DEFAULT_TILE_PIXELS = 32

const emit = defineEmits<{ close: [] }>()
const profiles = useProfiles()
const feel = useFeel()
const { values } = profiles.activeProfile
const unit = values.unit === 'metres' ? 'pixels' : 'metres'
const tileSize = Number(values.tileSize)
const pixelsPerMetre = ref(
  unit === 'pixels' ? (feel.cellSize ?? DEFAULT_TILE_PIXELS) / tileSize : (feel.cellSize ?? tileSize),
)

const convertProfile = (profile: Profile) => convertUnit(profile, pixelsPerMetre.value, feel.cellSize)
const preview = computed(() =>
  catchInputError(() => formatScaleLine(measureFeel(convertProfile(profiles.activeProfile), feel.conditions))),
)

function applyChange(transform: (profile: Profile) => Profile): void {
  if (feel.tuneProfile(`Change to ${unit}`, transform)) emit('close')
}
</script>

<template>
  <FormDialog
    :title="`Convert to ${unit}`"
    submit-label="Convert"
    :error-message="preview.errorMessage"
    @submit="applyChange(convertProfile)"
    @close="emit('close')"
  >
    <p class="muted">Every length, speed and acceleration is converted, so the player moves as before.</p>
    <FieldRow label="Pixels in a metre">
      <NumberField v-model="pixelsPerMetre" label="Pixels in a metre" :min="0.01" :max="4096" />
    </FieldRow>
    <p v-if="preview.result">{{ preview.result }}</p>
    <template #actions>
      <BaseButton
        :title="`For numbers that were in ${unit} all along`"
        @click="applyChange((profile) => updateProfileValues(profile, { unit }))"
      >
        Keep the numbers
      </BaseButton>
    </template>
  </FormDialog>
</template>
