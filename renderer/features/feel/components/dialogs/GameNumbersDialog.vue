<script setup lang="ts">
import { catchInputError, useFeel } from '../../feel-store'
import { useProfiles } from '@renderer/project/profile-store'
import { usePersistedSetting, useSettings } from '@renderer/workbench/settings-store'
import {
  ENGINE_CONVENTIONS,
  createProfileFromGame,
  type GameNumbers,
  type EngineConvention,
} from '@shared/feel/game-numbers'
import { measureFeel, formatScaleLine, type FeelMeasurements } from '@shared/feel/measure'
import { kinematicParameters } from '@shared/physics/models/kinematic-parameters'
import { computed } from 'vue'
import FieldRow from '@renderer/workbench/components/FieldRow.vue'
import SegmentedField from '@renderer/workbench/components/SegmentedField.vue'
import SelectField from '@renderer/workbench/components/SelectField.vue'
import SwitchField from '@renderer/workbench/components/SwitchField.vue'
import TextField from '@renderer/workbench/components/TextField.vue'
import CurvePlot from '../plots/CurvePlot.vue'
import FormDialog from '@renderer/workbench/components/FormDialog.vue'
import GameNumberRow from './GameNumberRow.vue'
import { ACCELERATION_KEYS, useGameNumbersForm } from './game-numbers-form'
import { createSelectOptions } from '../../options'
import type { Curve } from '../plots/plot'
import { useProfileName } from './profile-name'

const DEFAULT_TILE_PIXELS = 32
const UNIT_OPTIONS = [
  { value: 'pixels', label: 'Pixels' },
  { value: 'metres', label: 'Metres or tiles' },
] as const
const JUMP_STYLE_OPTIONS = [
  { value: 'launch', label: 'Speed and gravity' },
  { value: 'targets', label: 'Height and times' },
] as const
const INTEGRATION_OPTIONS = createSelectOptions(kinematicParameters.integration.choices)
const SCALE_KEYS = ['tileSize', 'bodyWidth', 'bodyHeight', 'tickRate'] as const

const emit = defineEmits<{ close: [] }>()
const feel = useFeel()
const { name, identity, errorMessage } = useProfileName('My game')

type Engine = keyof typeof ENGINE_CONVENTIONS
const engineOptions = Object.entries(ENGINE_CONVENTIONS).map(([value, { label }]) => ({
  value: value as Engine,
  label,
}))
const engine = usePersistedSetting<Engine>('feel.engine', 'godot')
const convention = computed((): EngineConvention => ENGINE_CONVENTIONS[engine.value])
const getDefaultTileSize = (unit: GameNumbers['unit']) =>
  unit === 'pixels' ? (feel.cellSize ?? DEFAULT_TILE_PIXELS) : 1
const { numbers, enteredNames, previewValue, setValue } = useGameNumbersForm(convention, getDefaultTileSize)

const jumpKeys = computed(() => {
  const gravityScaleKeys = 'gravityScale' in convention.value.names ? (['gravityScale'] as const) : []
  return numbers.value.jumpStyle === 'targets'
    ? (['jumpHeight', 'riseTime', 'fallTime', 'terminalVelocity'] as const)
    : (['jumpSpeed', 'gravity', ...gravityScaleKeys, 'fallMultiplier', 'terminalVelocity'] as const)
})
type NumericName = { [Name in keyof GameNumbers]: GameNumbers[Name] extends number ? Name : never }[keyof GameNumbers]
const getRowProps = (key: NumericName) => ({
  name: key,
  value: numbers.value[key],
  unit: numbers.value.unit,
  engineParameterName: convention.value.names[key],
  onInput: (value: number) => previewValue(key, value),
  onCommit: (value: number) => setValue(key, value),
})
const createCurves = ({ jumps }: FeelMeasurements): Curve[] => [
  { points: jumps.running.path, colour: 'var(--accent)', style: 'filled' },
]

const preview = computed(() =>
  catchInputError(() => {
    const profile = createProfileFromGame(identity.value, numbers.value, enteredNames.value)
    return { profile, measurements: measureFeel(profile, feel.conditions) }
  }),
)
const isTileSizeOverridden = computed(
  () => preview.value.result && preview.value.result.measurements.tileSize !== numbers.value.tileSize,
)

function createProfile(): void {
  if (preview.value.result) useProfiles().addProfile(preview.value.result.profile, 'Enter my game’s numbers')
  useSettings().showPanel('feel')
  emit('close')
}
</script>

<template>
  <FormDialog
    title="Enter my game’s numbers"
    submit-label="Create profile"
    :width="760"
    :error-message="errorMessage || preview.errorMessage"
    @submit="createProfile"
    @close="emit('close')"
  >
    <div class="sheet">
      <SegmentedField v-model="engine" label="Engine" :options="engineOptions" />
      <FieldRow label="Name"><TextField v-model="name" live label="Name" /></FieldRow>
      <div class="side">
        <h3 class="caption">Scale</h3>
        <FieldRow label="Unit">
          <SelectField
            :model-value="numbers.unit"
            label="Unit"
            :options="UNIT_OPTIONS"
            @update:model-value="setValue('unit', $event)"
          />
        </FieldRow>
        <GameNumberRow v-for="key in SCALE_KEYS" :key="key" v-bind="getRowProps(key)" />
        <FieldRow label="Each tick"
          ><SelectField
            :model-value="numbers.integration"
            @update:model-value="setValue('integration', $event)"
            label="Order"
            :options="INTEGRATION_OPTIONS"
        /></FieldRow>
        <h3 class="caption">Running</h3>
        <GameNumberRow v-bind="getRowProps('topSpeed')" />
        <FieldRow label="Instant start and stop">
          <SwitchField
            :model-value="numbers.instant"
            @update:model-value="setValue('instant', $event)"
            label="Instant start and stop"
          />
        </FieldRow>
        <GameNumberRow v-for="key in numbers.instant ? [] : ACCELERATION_KEYS" :key="key" v-bind="getRowProps(key)" />
      </div>
      <div class="side">
        <h3 class="caption">Jump</h3>
        <FieldRow label="Stated as"
          ><SelectField
            :model-value="numbers.jumpStyle"
            @update:model-value="setValue('jumpStyle', $event)"
            label="Stated as"
            :options="JUMP_STYLE_OPTIONS"
        /></FieldRow>
        <GameNumberRow v-for="key in jumpKeys" :key="key" v-bind="getRowProps(key)" />
        <FieldRow label="It limits rising too">
          <SwitchField
            :model-value="numbers.limitsRising"
            @update:model-value="setValue('limitsRising', $event)"
            label="It limits rising too"
          />
        </FieldRow>
        <template v-if="preview.result">
          <CurvePlot
            label="The jump, in tiles"
            uses-tile-units
            hide-legend
            :height="130"
            :curves="createCurves(preview.result.measurements)"
          />
          <p>{{ formatScaleLine(preview.result.measurements) }}</p>
          <p v-if="isTileSizeOverridden" class="muted">This level states its own cell size, which comes first.</p>
        </template>
      </div>
    </div>
  </FormDialog>
</template>

<style scoped>
.sheet {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  gap: 4px 28px;
}
.side {
  display: flex;
  flex-direction: column;
  gap: 5px;
}
h3 {
  margin-top: 8px;
}
.sheet :deep(.field-row) {
  grid-template-columns: minmax(0, 6fr) minmax(0, 5fr);
}
</style>
