<script setup lang="ts">
import { computed } from 'vue'
import { DEFAULT_PATH_SPEED } from '@shared/editing/path-stops'
import type { Shape, ShapeComponents } from '@shared/level/shapes'
import { LIMITS } from '@shared/limits'
import { useCanvas } from '@renderer/canvas/canvas-store'
import { createDefaultPath, DEFAULT_BOUNCE_SPEED, DEFAULT_CRUMBLE } from '@renderer/features/editing/shape-presets'
import FieldRow from '@renderer/workbench/components/FieldRow.vue'
import NumberField from '@renderer/workbench/components/NumberField.vue'
import SwitchField from '@renderer/workbench/components/SwitchField.vue'

/** In tiles, and in tiles per second. */
const DEFAULT_PATH_LENGTH = 4
const DEFAULT_SPRING_SPEED = 25
const DEFAULT_ENEMY_CRUMBLE = { delaySeconds: 0, respawnSeconds: null }
const SECONDS_FIELD = { min: 0, max: LIMITS.seconds, step: 0.1, unit: 's' }
const SPEED_FIELD = { min: 0.1, max: LIMITS.launchSpeed, unit: 'tiles/s' }
const STANDABLE_ROLES: Shape['role'][] = ['solid', 'oneWay', 'ice', 'conveyorLeft', 'conveyorRight']

const props = defineProps<{ shape: Shape }>()
const emit = defineEmits<{ update: [changes: Partial<ShapeComponents>] }>()
const canvas = useCanvas()
const launch = computed(() => {
  const { role } = props.shape
  if (role === 'spring')
    return {
      field: 'springSpeed',
      label: 'Own speed',
      name: 'Spring speed',
      defaultSpeed: DEFAULT_SPRING_SPEED,
    } as const
  if (role !== 'hazard' && role !== 'hurt') return null
  return {
    field: 'bounceSpeed',
    label: 'Stomp bounce',
    name: 'Bounce speed',
    defaultSpeed: DEFAULT_BOUNCE_SPEED,
  } as const
})

const isEnemy = computed(() => launch.value?.field === 'bounceSpeed' && props.shape.bounceSpeed !== undefined)
const crumbleFields = computed(() =>
  isEnemy.value
    ? { label: 'Defeatable', hint: 'The time from a stomp until it is gone', defaults: DEFAULT_ENEMY_CRUMBLE }
    : { label: 'Crumbles', hint: 'The time from being stood on until it is gone', defaults: DEFAULT_CRUMBLE },
)

function setMoving(isMoving: boolean): void {
  const cellsPerTile = canvas.level?.cellsPerTile ?? 1
  const path = createDefaultPath({ x: DEFAULT_PATH_LENGTH * cellsPerTile, y: 0 }, DEFAULT_PATH_SPEED * cellsPerTile)
  emit('update', isMoving ? { path } : { path: undefined, offsetSeconds: undefined, pathTrigger: undefined })
}

const updateCrumble = (changes: Partial<ShapeComponents['crumble']>) =>
  emit('update', { crumble: { ...props.shape.crumble!, ...changes } })
</script>

<template>
  <FieldRow v-if="launch" :label="launch.label">
    <SwitchField
      :label="launch.label"
      :model-value="shape[launch.field] !== undefined"
      @update:model-value="emit('update', { [launch.field]: $event ? launch.defaultSpeed : undefined })"
    />
    <NumberField
      v-if="shape[launch.field] !== undefined"
      v-bind="SPEED_FIELD"
      :label="launch.name"
      :model-value="shape[launch.field]!"
      @update:model-value="emit('update', { [launch.field]: $event })"
    />
  </FieldRow>
  <FieldRow label="Moves">
    <SwitchField label="Moves" :model-value="Boolean(shape.path)" @update:model-value="setMoving" />
  </FieldRow>
  <FieldRow
    v-if="shape.crumble || isEnemy || STANDABLE_ROLES.includes(shape.role)"
    :label="crumbleFields.label"
    :hint="crumbleFields.hint"
  >
    <SwitchField
      :label="crumbleFields.label"
      :model-value="Boolean(shape.crumble)"
      @update:model-value="emit('update', { crumble: $event ? crumbleFields.defaults : undefined })"
    />
    <NumberField
      v-if="shape.crumble"
      v-bind="SECONDS_FIELD"
      label="Crumble delay"
      :model-value="shape.crumble.delaySeconds"
      @update:model-value="updateCrumble({ delaySeconds: $event })"
    />
  </FieldRow>
  <FieldRow v-if="shape.crumble" label="Respawns" hint="The time for which it is gone">
    <SwitchField
      label="Respawns"
      :model-value="shape.crumble.respawnSeconds !== null"
      @update:model-value="updateCrumble({ respawnSeconds: $event ? DEFAULT_CRUMBLE.respawnSeconds : null })"
    />
    <NumberField
      v-if="shape.crumble.respawnSeconds !== null"
      v-bind="SECONDS_FIELD"
      label="Respawn time"
      :model-value="shape.crumble.respawnSeconds"
      @update:model-value="updateCrumble({ respawnSeconds: $event })"
    />
  </FieldRow>
</template>
