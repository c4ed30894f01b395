<script setup lang="ts">
import { catchInputError, useFeel } from '../../feel-store'
import { useProfiles } from '@renderer/project/profile-store'
import {
  checkFixture,
  recordFixture,
  hasCustomName,
  getStateAfter,
  generateFixtureName,
  updateAssertion,
} from '@shared/feel/fixtures'
import type { ParameterValue } from '@shared/physics/parameters'
import type { Fixture } from '@shared/physics/profile'
import { computed, ref } from 'vue'
import FieldRow from '@renderer/workbench/components/FieldRow.vue'
import NumberField from '@renderer/workbench/components/NumberField.vue'
import SelectField from '@renderer/workbench/components/SelectField.vue'
import SwitchField from '@renderer/workbench/components/SwitchField.vue'
import TextField from '@renderer/workbench/components/TextField.vue'
import FormDialog from '@renderer/workbench/components/FormDialog.vue'

const DEFAULT_TOLERANCE = 0.001

/** Edits `fixture`, or creates a fixture if it is undefined. `inputs` is the initial input sequence. */
const props = defineProps<{ fixture?: Fixture; inputs: string }>()
const emit = defineEmits<{ close: [] }>()
const profiles = useProfiles()
const feel = useFeel()

const inputsText = ref(props.inputs)
const quantity = ref(props.fixture?.quantity ?? 'x')
const tolerance = ref(props.fixture?.tolerance ?? DEFAULT_TOLERANCE)
const name = ref(props.fixture && hasCustomName(props.fixture) ? props.fixture.name : '')
/** While undefined, the expected value is the one that the active profile produces. */
const enteredValue = ref<ParameterValue | undefined>(props.fixture?.equals)

const finalState = computed(() => catchInputError(() => getStateAfter(profiles.activeProfile, inputsText.value)))
const quantities = computed(() => Object.keys({ ...finalState.value.result, [quantity.value]: 0 }))
const draft = computed(() =>
  catchInputError((): Fixture => {
    const assertion = { inputs: inputsText.value.trim(), quantity: quantity.value, tolerance: tolerance.value }
    const measuredFixture = recordFixture(profiles.activeProfile, assertion)
    const fixture = { ...props.fixture, ...measuredFixture, equals: enteredValue.value ?? measuredFixture.equals }
    const original = props.fixture
    const defaultName =
      original && !hasCustomName(original) ? updateAssertion(original, fixture).name : generateFixtureName(fixture)
    return { ...fixture, name: name.value.trim() || defaultName }
  }),
)
const expectedValue = computed(() => draft.value.result?.equals)
const mismatchMessage = computed(
  () => draft.value.result && checkFixture(profiles.activeProfile, draft.value.result).problem,
)

function saveFixture(): void {
  const newFixture = draft.value.result
  if (!newFixture) return
  feel.tuneProfile(props.fixture ? 'Edit fixture' : 'Add fixture', (profile) => ({
    ...profile,
    fixtures: props.fixture
      ? profile.fixtures.map((other) => (other === props.fixture ? newFixture : other))
      : [...profile.fixtures, newFixture],
  }))
  emit('close')
}
</script>

<template>
  <FormDialog
    title="Golden fixture"
    submit-label="Keep"
    :error-message="draft.errorMessage"
    @submit="saveFixture"
    @close="emit('close')"
  >
    <FieldRow label="After the inputs"><TextField v-model="inputsText" live label="Inputs" /></FieldRow>
    <p class="muted">
      Ticks and then buttons, as in 30R 1RJ 20-, played from rest on flat ground. x and y are from the start, with y
      downward.
    </p>
    <FieldRow label="Quantity">
      <SelectField
        v-model="quantity"
        label="Quantity"
        :options="quantities.map((value) => ({ value, label: value }))"
        @update:model-value="enteredValue = undefined"
      />
    </FieldRow>
    <FieldRow label="Equals">
      <template v-if="typeof expectedValue === 'number'">
        <NumberField label="Equals" :model-value="expectedValue" @update:model-value="enteredValue = $event" />
        <span class="muted">±</span>
        <NumberField v-model="tolerance" label="Tolerance" :min="0" :step="0.001" />
      </template>
      <SwitchField
        v-else-if="typeof expectedValue === 'boolean'"
        label="Equals"
        :model-value="expectedValue"
        @update:model-value="enteredValue = $event"
      />
      <TextField v-else label="Equals" :model-value="expectedValue ?? ''" @update:model-value="enteredValue = $event" />
    </FieldRow>
    <FieldRow label="Name"><TextField v-model="name" live label="Name" :placeholder="draft.result?.name" /></FieldRow>
    <p v-if="mismatchMessage" class="muted">It does not hold now: {{ mismatchMessage }}.</p>
  </FormDialog>
</template>
