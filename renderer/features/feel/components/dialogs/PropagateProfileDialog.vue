<script setup lang="ts">
import { listLevelProfileRefs, propagateProfile } from '@renderer/features/files/propagate-profile'
import { useProfiles } from '@renderer/project/profile-store'
import { useProject } from '@renderer/project/project-store'
import { reportError } from '@renderer/workbench/notifications'
import { findSourcePreset } from '@shared/physics/presets'
import { formatCount } from '@shared/text-format'
import { computedAsync } from '@vueuse/core'
import { computed, ref } from 'vue'
import FieldRow from '@renderer/workbench/components/FieldRow.vue'
import FormDialog from '@renderer/workbench/components/FormDialog.vue'
import SelectField from '@renderer/workbench/components/SelectField.vue'

const emit = defineEmits<{ close: [] }>()
const profiles = useProfiles()
const { id, name } = profiles.activeProfile
const otherLevels = computedAsync(
  async () => (await listLevelProfileRefs()).filter(({ profileId }) => profileId !== id),
  null,
)
const hasOtherFiles = useProject().levels.some(({ kind }) => kind !== 'level')
const replacedProfileId = ref(findSourcePreset(id)?.id ?? '')

const listLevelsUsingProfile = (targetProfileId: string) =>
  otherLevels.value?.filter(({ profileId }) => profileId === targetProfileId) ?? []
const affectedLevels = computed(() => listLevelsUsingProfile(replacedProfileId.value))
const options = computed(() => [
  { value: '', label: 'Choose a profile' },
  ...[...new Set(otherLevels.value?.map(({ profileId }) => profileId))].map((value) => ({
    value,
    label: `${profiles.findProfile(value)?.name ?? value} (${formatCount(listLevelsUsingProfile(value).length, 'level')})`,
  })),
])

function applyProfile(): void {
  propagateProfile(affectedLevels.value).catch(reportError)
  emit('close')
}
</script>

<template>
  <FormDialog
    :title="`Use “${name}” in other levels`"
    :submit-label="`Change ${formatCount(affectedLevels.length, 'level')}`"
    :disabled="!affectedLevels.length"
    @submit="applyProfile"
    @close="emit('close')"
  >
    <p v-if="!otherLevels" class="muted">Reading the levels…</p>
    <p v-else-if="!otherLevels.length">Every .level.json in the project uses it already.</p>
    <template v-else>
      <FieldRow label="In place of">
        <SelectField
          :model-value="affectedLevels.length ? replacedProfileId : ''"
          label="In place of"
          :options="options"
          @update:model-value="replacedProfileId = $event"
        />
      </FieldRow>
      <p class="names">{{ affectedLevels.map((level) => level.name).join(', ') }}</p>
      <p class="muted">
        Open levels get an edit that you can undo. The others are saved at once, and so is the profile.
      </p>
    </template>
    <p v-if="hasOtherFiles" class="muted">
      Maps and text levels are not changed. Choose a map’s player in its import settings.
    </p>
  </FormDialog>
</template>

<style scoped>
.names {
  max-height: 160px;
  overflow-y: auto;
}
</style>
