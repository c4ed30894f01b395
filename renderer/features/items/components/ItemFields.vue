<script setup lang="ts">
import { getItemColor, type Entity } from '@shared/level/entities'
import { getAbilityValues } from '@shared/mechanics/ability-presets'
import { useProfiles } from '@renderer/project/profile-store'
import FieldRow from '@renderer/workbench/components/FieldRow.vue'
import SwitchField from '@renderer/workbench/components/SwitchField.vue'
import AbilityFields from './AbilityFields.vue'
import ColourField from './ColourField.vue'
import GoalFields from './GoalFields.vue'
import TeleporterFields from './TeleporterFields.vue'

/** The rows of the entity inspector that depend on the entity's kind. */
defineProps<{ entity: Entity }>()
const emit = defineEmits<{ update: [changes: Partial<Entity>] }>()
const profiles = useProfiles()
</script>

<template>
  <ColourField
    v-if="entity.kind === 'key' || entity.kind === 'switch'"
    label="Colour"
    :model-value="getItemColor(entity)"
    @update:model-value="emit('update', { color: $event })"
  />
  <FieldRow v-if="entity.kind === 'switch'" label="Once" hint="It turns its colour on, and never off again.">
    <SwitchField
      label="Once"
      :model-value="entity.once ?? false"
      @update:model-value="emit('update', { once: $event || undefined })"
    />
  </FieldRow>
  <AbilityFields
    v-else-if="entity.kind === 'ability'"
    :model-value="getAbilityValues(entity, profiles.activeProfile)"
    @update:model-value="emit('update', { values: $event })"
  />
  <TeleporterFields v-else-if="entity.kind === 'teleporter'" :entity="entity" @update="emit('update', $event)" />
  <GoalFields v-else-if="entity.kind === 'goal'" :entity="entity" @update="emit('update', $event)" />
</template>
