<script setup lang="ts">
import { useProfiles } from '@renderer/project/profile-store'
import { computed } from 'vue'
import SelectField from '@renderer/workbench/components/SelectField.vue'

const profiles = useProfiles()
const options = computed(() =>
  profiles.missingId
    ? [{ value: profiles.missingId, label: `${profiles.missingId} (missing)` }, ...profiles.selectOptions]
    : profiles.selectOptions,
)
</script>

<template>
  <SelectField
    class="picker"
    label="Player profile"
    title="How the player moves in this level"
    :model-value="profiles.selectedId"
    :options="options"
    @update:model-value="profiles.assignProfile"
  />
</template>

<style scoped>
.picker {
  width: 132px;
}
</style>
