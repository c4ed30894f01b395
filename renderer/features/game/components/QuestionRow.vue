<script setup lang="ts">
import { computed, ref } from 'vue'
import type { Question } from '@shared/analysis/diagnosis/questions'
import { ROLE_STYLES, ROLES, type ImportRole } from '@shared/formats/map/roles'
import { parseNumber } from '@shared/parse-number'
import type { ParameterValue } from '@shared/physics/parameters'
import { getParameter, getParameterUnit, type Profile } from '@shared/physics/profile'
import { formatCount } from '@shared/text-format'
import { importTarget } from '@renderer/features/import/target'
import { useDocuments } from '@renderer/project/document-store'
import { useProfiles } from '@renderer/project/profile-store'
import { getFileStem } from '@renderer/project/project-store'
import BaseButton from '@renderer/workbench/components/BaseButton.vue'
import SelectField from '@renderer/workbench/components/SelectField.vue'
import { saveParameterAnswer, saveRoleAnswer } from '../answers'

const SUGGESTED_ROLES: readonly ImportRole[] = ['ignored', 'spring', 'hazard', 'goal']
const UNLISTED_ROLES: readonly ImportRole[] = [...SUGGESTED_ROLES, 'unrecognised', 'hatched']
const OTHER_ROLE_OPTIONS = [
  { value: null, label: 'Other…' },
  ...ROLES.filter((role) => !UNLISTED_ROLES.includes(role)).map((value) => ({
    value,
    label: ROLE_STYLES[value].label,
  })),
]

const props = defineProps<{ question: Question; profile: Profile }>()
const documents = useDocuments()
const numberText = ref('')

const parameter = computed(() =>
  props.question.kind === 'parameter' ? getParameter(props.profile.model, props.question.subject) : null,
)
/** What a measurement saw of this parameter, if it did not settle it. */
const observation = computed(() => {
  const { kind, subject } = props.question
  const measured = kind === 'parameter' ? props.profile.measurements?.[0]?.values[subject] : undefined
  return measured?.grade === 'undecoded' ? measured : undefined
})
const title = computed(() => {
  const { kind, subject } = props.question
  if (parameter.value) return `${parameter.value.label}?`
  return kind === 'role' ? `What is “${subject}”?` : `Where is the ${kind}?`
})
const levelsText = computed(() => {
  const { levelPaths } = props.question
  return levelPaths.length === 1 ? getFileStem(levelPaths[0]) : formatCount(levelPaths.length, 'level')
})
const choices = computed((): [string, ParameterValue][] =>
  parameter.value?.kind === 'choice'
    ? parameter.value.choices.map((choice) => [choice, choice])
    : [
        ['Yes', true],
        ['No', false],
      ],
)

const submitValue = (value: ParameterValue) => saveParameterAnswer(props.profile, props.question.subject, value)
const submitRole = (role: ImportRole | null) =>
  role && saveRoleAnswer(props.question.subject, props.question.levelPaths, role)

function openMarkerPlacement(): void {
  const { kind, subject: path } = props.question
  const profile = useProfiles().findProfile(props.profile.id)?.id
  importTarget.value = { path, placement: { marker: kind === 'start' ? 'start' : 'goal', profile } }
}

async function submitNumber(): Promise<void> {
  if (parameter.value?.kind === 'number')
    await submitValue(
      parseNumber(parameter.value.label, numberText.value, { ...parameter.value, integer: parameter.value.isInteger }),
    )
}
</script>

<template>
  <li class="question row" :aria-label="title">
    <div class="grow">
      <p class="title truncate" :title="parameter?.help ?? title">{{ title }}</p>
      <button
        type="button"
        class="levels muted truncate"
        title="Open the level"
        @click="documents.openLevel(question.levelPaths[0])"
      >
        in {{ levelsText }}
      </button>
      <p v-if="observation" class="observation muted">{{ observation.note }}. Set a value to judge without it.</p>
    </div>
    <form v-if="parameter?.kind === 'number'" class="row" @submit.prevent="submitNumber">
      <label class="input row">
        <input
          v-model="numberText"
          inputmode="decimal"
          :placeholder="observation && String(observation.value)"
          :aria-label="parameter.label"
        />
        <span class="muted">{{ getParameterUnit(profile, question.subject) }}</span>
      </label>
      <BaseButton type="submit" :disabled="!numberText">Set</BaseButton>
    </form>
    <template v-else-if="parameter">
      <BaseButton v-for="[label, value] in choices" :key="label" @click="submitValue(value)">{{ label }}</BaseButton>
    </template>
    <template v-else-if="question.kind === 'role'">
      <BaseButton v-for="role in SUGGESTED_ROLES" :key="role" @click="submitRole(role)">{{
        role === 'ignored' ? 'Scenery' : ROLE_STYLES[role].label
      }}</BaseButton>
      <SelectField
        label="Other role"
        :model-value="null"
        :options="OTHER_ROLE_OPTIONS"
        @update:model-value="submitRole"
      />
    </template>
    <BaseButton v-else @click="openMarkerPlacement">Place it…</BaseButton>
  </li>
</template>

<style scoped>
.question {
  padding: 9px 14px;
}
.question + .question {
  border-top: 1px solid var(--border);
}
.title {
  font-weight: 600;
}
.observation {
  font-size: 11px;
}
.levels {
  display: block;
  max-width: 100%;
  font-size: 11px;
}
.levels:hover {
  color: var(--accent);
}
label {
  width: 130px;
}
input {
  width: 100%;
  min-width: 0;
  padding: 0;
  border: 0;
  outline: none;
  background: none;
}
select {
  flex: none;
  width: 84px;
}
</style>
