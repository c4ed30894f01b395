<script setup lang="ts">
import { IMPORT_DRAFT_KEY } from '../draft'
import type { PlayerScale } from '../player-scale'
import { useProfiles } from '@renderer/project/profile-store'
import { formatNumber } from '@shared/feel/number-format'
import { getDeclaredTileSize } from '@shared/formats/map/to-level/build-level'
import { markStandIn } from '@shared/physics/assumed-player'
import { getProfileScale } from '@shared/physics/profile'
import { computed, inject } from 'vue'
import BaseButton from '@renderer/workbench/components/BaseButton.vue'
import FieldRow from '@renderer/workbench/components/FieldRow.vue'
import NumberField from '@renderer/workbench/components/NumberField.vue'
import SelectField from '@renderer/workbench/components/SelectField.vue'

const props = defineProps<{ player: PlayerScale | null; errorMessage: string | null }>()
defineEmits<{ gameNumbers: [] }>()
const { guessedMap, builtMap, rules, changeRules } = inject(IMPORT_DRAFT_KEY)!
const profiles = useProfiles()

const profile = computed(() => profiles.getLevelProfile(builtMap.value.level))
const scale = computed(() => getProfileScale(profile.value))
const isUnchosen = computed(() => markStandIn(profile.value, builtMap.value.level).isStandIn)
const options = computed(() => [
  ...(isUnchosen.value ? [{ value: '', label: 'Not chosen' }] : []),
  ...profiles.allProfiles.map(({ id, name }) => ({ value: id, label: name })),
])
const tileSize = computed(() => {
  const override = rules.value.tileSize
  const declaredSize = override === undefined ? getDeclaredTileSize(guessedMap.value.map) : override
  return declaredSize ?? scale.value.tile
})

const summary = computed(() => {
  if (!props.player) return props.errorMessage
  const { width, height, apex, distance } = props.player
  const [widthText, heightText, apexText, distanceText] = [width, height, apex, distance].map((cellCount) =>
    formatNumber(cellCount / (builtMap.value.level.cellsPerTile ?? 1), 2),
  )
  return `Body ${widthText} × ${heightText} tiles; jumps ${apexText} high, ${distanceText} across.`
})
</script>

<template>
  <FieldRow label="Player">
    <SelectField
      label="Player"
      :options="options"
      :model-value="isUnchosen ? '' : profile.id"
      @update:model-value="changeRules({ profile: $event })"
    />
  </FieldRow>
  <FieldRow
    v-if="scale.isInPixels"
    label="A tile in the game"
    hint="Half the map's tile, if the game draws it at half size"
  >
    <NumberField
      label="A tile in the game"
      unit="px"
      :min="1"
      :max="4096"
      :model-value="tileSize"
      @update:model-value="changeRules({ tileSize: $event })"
    />
  </FieldRow>
  <p :class="player ? 'muted' : 'error-message'">{{ summary }}</p>
  <BaseButton @click="$emit('gameNumbers')">Enter my game’s numbers…</BaseButton>
</template>

<style scoped>
.error-message {
  color: var(--warn);
}
</style>
