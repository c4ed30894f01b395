<script setup lang="ts">
import { useFeel } from '../feel-store'
import { useProfiles } from '@renderer/project/profile-store'
import { setEvidence } from '@shared/feel/evidence'
import { EVIDENCE_GRADES, type EvidenceGrade } from '@shared/physics/parameters'
import { getEvidence, type Evidence } from '@shared/physics/profile'
import { computed } from 'vue'
import SelectField from '@renderer/workbench/components/SelectField.vue'
import TextField from '@renderer/workbench/components/TextField.vue'

const GRADE_DESCRIPTIONS: Record<EvidenceGrade, string> = {
  designed: 'somebody chose it',
  recovered: 'read from a game’s code',
  inferred: 'fits what was observed',
  undecoded: 'a placeholder',
}
const options = EVIDENCE_GRADES.map((value) => ({ value, label: `${value}: ${GRADE_DESCRIPTIONS[value]}` }))

const props = defineProps<{ name: string; label: string }>()
const profiles = useProfiles()
const feel = useFeel()
const evidence = computed(() => getEvidence(profiles.activeProfile, props.name))

function updateEvidence(changes: Partial<Evidence>): void {
  feel.tuneProfile('Edit evidence', (profile) => setEvidence(profile, props.name, changes))
}
</script>

<template>
  <div class="evidence">
    <SelectField
      :label="`Grade of ${label}`"
      :options="options"
      :model-value="evidence.grade"
      @update:model-value="updateEvidence({ grade: $event })"
    />
    <TextField
      :label="`Note on ${label}`"
      placeholder="Where it comes from"
      :model-value="evidence.note ?? ''"
      @update:model-value="updateEvidence({ note: $event })"
    />
  </div>
</template>

<style scoped>
.evidence {
  display: grid;
  gap: 4px;
  margin: 4px 0;
}
</style>
