<script setup lang="ts">
import { compareWithMeasurement, type CurveComparison } from '@shared/engine/measure/compare-curves'
import type { PathPoint } from '@shared/feel/model-error'
import { isMeasurementCurrent, selectMeasurement } from '@shared/formats/godot-game/follow-measurement'
import type { Point } from '@shared/level/level'
import type { Profile } from '@shared/physics/profile'
import { listStaleParameters } from '@shared/physics/undecoded-values'
import { formatCount } from '@shared/text-format'
import { computed, useTemplateRef, watch } from 'vue'
import { useGame } from '@renderer/project/game-store'
import CommandButton from '@renderer/workbench/components/CommandButton.vue'
import CurvePlot from './plots/CurvePlot.vue'
import MeasurementTable from './plots/MeasurementTable.vue'
import type { Curve } from './plots/plot'

/** With more, the game's dots would hide the profile's line. */
const MAX_DOT_COUNT = 28

/** `gameScene` is the level whose overrides `profile` has. */
const props = defineProps<{ profile: Profile; gameScene?: string; isCompact?: boolean }>()
const gameStore = useGame()

const gameProfile = computed(() => gameStore.getGameProfile(props.gameScene))
const measurement = computed(() => gameProfile.value && selectMeasurement(props.profile, gameProfile.value))
const isCurrent = computed(() => measurement.value && isMeasurementCurrent(measurement.value, gameProfile.value!))
const staleCount = computed(() => listStaleParameters(props.profile).length)
const comparison = computed(
  () =>
    measurement.value &&
    props.profile.values.unit === 'pixels' &&
    compareWithMeasurement(props.profile, measurement.value),
)

const statusText = computed(() => {
  if (!measurement.value) return 'Read from the scripts. Run the game to check it.'
  if (staleCount.value > 0)
    return `The scripts changed, and ${formatCount(staleCount.value, 'measured value')} may be out of date. Nothing is ruled out.`
  return isCurrent.value
    ? `Measured in ${measurement.value.engine}`
    : 'The scripts changed after the measurement, and the profile follows them.'
})

function selectDots(points: Point[]): Point[] {
  const interval = Math.ceil(points.length / MAX_DOT_COUNT)
  return points.filter((_, index) => index % interval === 0)
}

function createCurves(comparisons: (CurveComparison | undefined)[], toPoints: (path: PathPoint[]) => Point[]): Curve[] {
  return comparisons.flatMap((curve): Curve[] =>
    curve
      ? [
          { points: toPoints(curve.profile), colour: 'var(--accent)' },
          { points: selectDots(toPoints(curve.game)), colour: 'var(--ok)', style: 'dots' },
        ]
      : [],
  )
}

const plots = computed(() => {
  if (!comparison.value) return []
  const { jump, tap, run } = comparison.value.curves
  const tickRate = Number(props.profile.values.tickRate)
  const listHeights = (path: PathPoint[]) => path.map(({ height }, tick) => ({ x: tick / tickRate, y: height }))
  const listSpeeds = (path: PathPoint[]) =>
    path.map(({ x }, tick) => ({ x: tick / tickRate, y: (x - path[Math.max(0, tick - 1)].x) * tickRate }))
  return [
    { label: 'Jump and tap: px', curves: createCurves([jump, tap], listHeights) },
    { label: 'Run, stop and turn: px/s', curves: createCurves([run], listSpeeds) },
  ]
})

const rows = computed(() =>
  (comparison.value ? comparison.value.quantities : [])
    .filter(({ label }) => !props.isCompact || ['Jump height', 'Top speed'].includes(label))
    .map(({ label, unit, game, profile }) => [
      `${label}, ${unit}`,
      ...[game, profile].map((value) => value.toFixed(1)),
      (isCurrent.value ? Math.abs(profile - game) : profile - game).toFixed(1).replace(/^-0\.0$/, '0.0'),
    ]),
)

const root = useTemplateRef<HTMLElement>('root')
watch(
  () => props.profile.measurements,
  (measurements, previous) => {
    if (measurements?.[0]?.sourceDigest !== previous?.[0]?.sourceDigest)
      root.value?.scrollIntoView({ block: 'nearest' })
  },
  { flush: 'post' },
)
</script>

<template>
  <div
    ref="root"
    class="game-measurement"
    :class="{ compact: isCompact }"
    role="group"
    aria-label="Measurement in Godot"
  >
    <div class="status row">
      <p class="grow" :class="staleCount > 0 ? 'stale' : 'muted'">{{ statusText }}</p>
      <CommandButton id="measure.player" show-label :variant="!measurement || staleCount > 0 ? 'primary' : undefined">{{
        measurement ? 'Measure again' : 'Measure in Godot'
      }}</CommandButton>
    </div>
    <template v-if="comparison">
      <div v-for="{ label, curves } in plots" :key="label">
        <p class="muted title">{{ label }}</p>
        <CurvePlot :label="label" :curves="curves" :height="isCompact ? 84 : 96" hide-legend />
      </div>
      <MeasurementTable
        class="errors"
        label="The game and the profile"
        :columns="['', isCurrent ? '•• Game' : '•• Game before', '━ Profile', isCurrent ? 'Error' : 'Change']"
        :rows="rows"
      />
    </template>
  </div>
</template>

<style scoped>
.game-measurement {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 6px 10px;
}
.compact {
  grid-template-columns: repeat(2, minmax(0, 1fr));
}
.status,
.errors {
  grid-column: 1 / -1;
}
.status p,
.title {
  font-size: 11px;
}
.status button {
  flex: none;
}
.stale {
  color: var(--warn);
}
.errors :deep(thead th:nth-child(2)) {
  color: var(--ok);
}
.errors :deep(thead th:nth-child(3)) {
  color: var(--accent);
}
</style>
