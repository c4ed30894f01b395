<script setup lang="ts">
import { formatCount } from '@shared/text-format'
import { IMPORT_DRAFT_KEY } from '../draft'
import { getElementRuleName, findElementsAt } from '@shared/formats/map/element-groups'
import { sumElements } from '@shared/formats/map/elements'
import type { Point } from '@shared/level/level'
import { computed, inject } from 'vue'
import RoleRow from './RoleRow.vue'

const MAX_ELEMENTS = 3

/** `point` is in map pixels. */
const props = defineProps<{ point: Point }>()
const { builtMap, rules, highlightedGroup, setRole } = inject(IMPORT_DRAFT_KEY)!

const rows = computed(() =>
  findElementsAt(builtMap.value.groups, props.point, builtMap.value.lattice.cellSize / 2)
    .slice(0, MAX_ELEMENTS)
    .flatMap(({ group, element }) => {
      const elementRule = getElementRuleName(element)
      const groupRow = {
        ...group,
        detail: `All ${formatCount(group.count, group.unit)}`,
        defaultRole: group.guessedRole,
      }
      const matchingElements = group.elements.filter((other) => getElementRuleName(other).key === elementRule.key)
      if (elementRule.key === group.key) return [{ ...groupRow, detail: formatCount(group.count, group.unit) }]
      if (matchingElements.length === group.elements.length && !rules.value.roles?.[elementRule.key]) return [groupRow]
      const detail = element.object
        ? 'Only this object'
        : `Only this kind: ${formatCount(sumElements(matchingElements), group.unit)}`
      return [groupRow, { ...group, ...elementRule, elements: matchingElements, detail, defaultRole: group.role }]
    }),
)
</script>

<template>
  <ul v-if="rows.length" class="picked floating" aria-label="What is here" @pointerleave="highlightedGroup = null">
    <RoleRow
      v-for="row in rows"
      :key="row.key"
      :label="row.label"
      :detail="row.detail"
      :is-mechanic="row.guessedRole === 'hatched'"
      :model-value="row.role"
      @update:model-value="setRole(row.key, $event, row.defaultRole)"
      @pointerenter="highlightedGroup = row"
    />
  </ul>
</template>

<style scoped>
.picked {
  position: absolute;
  width: 330px;
  padding: 4px;
}
</style>
