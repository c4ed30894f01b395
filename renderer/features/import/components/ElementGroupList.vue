<script setup lang="ts">
import { formatCount } from '@shared/text-format'
import { IMPORT_DRAFT_KEY } from '../draft'
import type { MapElementGroup } from '@shared/formats/map/element-groups'
import { ROLES } from '@shared/formats/map/roles'
import { computed, inject } from 'vue'
import RoleRow from './RoleRow.vue'

/** Further groups are not listed. They can be selected by clicking on the map. */
const MAX_ROWS = 300

const { builtMap, highlightedGroup, setRole } = inject(IMPORT_DRAFT_KEY)!

/** Sorted by `guessedRole`, so that a row keeps its position when its role is overridden. */
const groups = computed(() =>
  [...builtMap.value.groups]
    .sort((a, b) => ROLES.indexOf(a.guessedRole) - ROLES.indexOf(b.guessedRole))
    .slice(0, MAX_ROWS),
)

const formatDetail = (group: MapElementGroup) =>
  `${formatCount(group.count, group.unit)} · ${group.isOverridden ? 'your choice' : group.reason}`
</script>

<template>
  <ul aria-label="Parts of the map" @pointerleave="highlightedGroup = null">
    <RoleRow
      v-for="group in groups"
      :key="`${group.key} ${group.guessedRole}`"
      :label="group.label"
      :detail="formatDetail(group)"
      :is-mechanic="group.guessedRole === 'hatched'"
      :aria-current="group.key === highlightedGroup?.key"
      :model-value="group.role"
      @update:model-value="setRole(group.key, $event, group.guessedRole)"
      @pointerenter="highlightedGroup = group"
      @focusin="highlightedGroup = group"
    />
  </ul>
</template>
