<script setup lang="ts">
import { computed, ref } from 'vue'
import type { Art } from '@shared/level/art'
import type { EvidenceGrade, ParameterValue } from '@shared/physics/parameters'
import { getEvidence, getParameterUnit, listActiveParameters, type Profile } from '@shared/physics/profile'
import { listStaleParameters, listUndecodedParameters } from '@shared/physics/undecoded-values'
import GameMeasurement from '@renderer/features/feel/components/GameMeasurement.vue'
import { createPlayerFigure, drawPlayerFigure } from '../draw-player-figure'
import GameCanvas from './GameCanvas.vue'

/** Shown first, and even if they are off. */
const MAIN_PARAMETERS = ['topSpeed', 'jumpSpeed', 'gravity', 'airJumps', 'bodyWidth', 'bodyHeight']
/** The plots of a measurement take the space of some rows. */
const COLLAPSED_ROW_COUNTS = { read: 10, measured: 6 }
/** The file name and line in the note of a value. */
const SOURCE_PATTERN = /([^\s/]+\.(?:gd|tscn|tres|godot))(:\d+)?/
const SOURCE_LABELS: Partial<Record<EvidenceGrade, string>> = { designed: 'set by you', undecoded: 'not found' }

const props = defineProps<{ profile: Profile; canMeasure: boolean; art?: Art }>()
const isExpanded = ref(false)
const staleNames = computed(() => listStaleParameters(props.profile))
const isIncomplete = computed(() =>
  listUndecodedParameters(props.profile).some((name) => !isMeasured(name) && !staleNames.value.includes(name)),
)
const collapsedRowCount = computed(() => COLLAPSED_ROW_COUNTS[props.profile.measurements ? 'measured' : 'read'])
const figure = computed(() => createPlayerFigure(props.profile))

const isMeasured = (name: string) => props.profile.measurements?.[0]?.values[name] !== undefined

function formatValue(value: ParameterValue): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no'
  return typeof value === 'number' ? String(Number(value.toPrecision(4))) : value
}

const rows = computed(() => {
  const { profile } = props
  const parameters = listActiveParameters(profile).filter(([name]) => Object.hasOwn(profile.evidence, name))
  const unsortedRows = parameters.map(([name, { label }]) => {
    const { grade, note = '' } = getEvidence(profile, name)
    const [, fileName, lineSuffix] = (grade !== 'designed' && SOURCE_PATTERN.exec(note)) || []
    const isStale = staleNames.value.includes(name)
    const hasMeasuredValue = grade !== 'designed' && isMeasured(name)
    const source = fileName ?? (hasMeasuredValue ? 'measured in Godot' : SOURCE_LABELS[grade]) ?? note
    const mainIndex = MAIN_PARAMETERS.indexOf(name)
    const order =
      mainIndex >= 0
        ? mainIndex
        : MAIN_PARAMETERS.length + ((hasMeasuredValue || SOURCE_PATTERN.test(note)) && profile.values[name] ? 0 : 1)
    const value = grade === 'undecoded' && !isStale ? '?' : formatValue(profile.values[name])
    const unit = getParameterUnit(profile, name)
    return { name, label, value, unit, grade, isStale, source, lineSuffix, note, order }
  })
  return unsortedRows.sort((a, b) => a.order - b.order)
})
</script>

<template>
  <div class="player-card">
    <GameCanvas :draw="(context, isDark) => drawPlayerFigure(context, figure, art, isDark)" />
    <p v-if="isIncomplete" class="reach muted">Drawn with placeholders for what was not found</p>
    <p v-else class="reach">
      Jumps <b>{{ figure.jump.apexTiles.toFixed(1) }}</b> tiles high and
      <b>{{ figure.jump.distanceTiles.toFixed(1) }}</b> far
    </p>
    <GameMeasurement v-if="canMeasure" class="measurement" :profile="profile" is-compact />
    <table class="values">
      <tbody>
        <tr v-for="row in isExpanded ? rows : rows.slice(0, collapsedRowCount)" :key="row.name" :title="row.note">
          <th scope="row" class="truncate" :title="row.label">{{ row.label }}</th>
          <td class="value truncate">
            {{ row.value }} <span class="muted">{{ row.unit }}</span>
          </td>
          <td class="grade" :class="row.grade">{{ row.isStale ? 'stale' : row.grade }}</td>
          <td class="source muted">
            <span class="row"
              ><span class="truncate">{{ row.source }}</span
              >{{ row.lineSuffix }}</span
            >
          </td>
        </tr>
      </tbody>
    </table>
    <button
      v-if="rows.length > collapsedRowCount"
      type="button"
      class="muted"
      :aria-expanded="isExpanded"
      @click="isExpanded = !isExpanded"
    >
      {{ isExpanded ? 'Show fewer' : `Show all ${rows.length} values` }}
    </button>
  </div>
</template>

<style scoped>
.player-card {
  padding-bottom: 10px;
  overflow: hidden;
  border: 1px solid var(--border);
  border-radius: 10px;
  background: var(--panel);
}
canvas {
  height: 200px;
}
.reach {
  padding: 10px 14px 4px;
  font-size: 13px;
}
.measurement {
  margin: 0 14px 10px;
}
.values {
  width: calc(100% - 28px);
  margin: 0 14px;
  border-collapse: collapse;
  table-layout: fixed;
}
tr {
  height: 28px;
  border-top: 1px solid var(--border);
}
th {
  width: 39%;
  font-weight: 400;
  text-align: left;
}
.value {
  width: 19%;
  font-variant-numeric: tabular-nums;
}
.value span,
.grade,
.source {
  font-size: 11px;
}
.grade {
  width: 14%;
  color: var(--muted);
}
.source .row {
  justify-content: flex-end;
  gap: 0;
}
.recovered {
  color: var(--ok);
}
.inferred {
  color: var(--accent);
}
.undecoded {
  color: var(--warn);
}
button {
  margin: 4px 14px 0;
  font-size: 11px;
}
button:hover {
  color: var(--text);
}
</style>
