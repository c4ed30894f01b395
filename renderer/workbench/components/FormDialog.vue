<script setup lang="ts">
import { useId } from 'vue'
import BaseButton from './BaseButton.vue'
import BaseDialog from './BaseDialog.vue'

/** `errorMessage` is displayed and prevents submission. `disabled` prevents submission without a message. */
const props = defineProps<{
  title: string
  submitLabel: string
  errorMessage?: string | null
  disabled?: boolean
  width?: number
}>()
const emit = defineEmits<{ submit: []; close: [] }>()
const formId = useId()

function submitIfValid(): void {
  if (!props.errorMessage && !props.disabled) emit('submit')
}

/** Enter in a number field commits that field, and must not submit the incomplete form. */
function preventSubmitFromNumberField(event: KeyboardEvent): void {
  if ((event.target as Element).matches('[role=spinbutton]')) event.preventDefault()
}
</script>

<template>
  <BaseDialog open :title="title" :width="width" @update:open="emit('close')">
    <form :id="formId" @keydown.enter="preventSubmitFromNumberField" @submit.prevent="submitIfValid">
      <slot />
      <p v-if="errorMessage" role="alert">{{ errorMessage }}</p>
    </form>
    <template #footer>
      <BaseButton variant="ghost" @click="emit('close')">Cancel</BaseButton>
      <slot name="actions" />
      <BaseButton variant="primary" type="submit" :form="formId" :disabled="!!errorMessage || disabled">{{
        submitLabel
      }}</BaseButton>
    </template>
  </BaseDialog>
</template>

<style scoped>
form {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 8px;
}
[role='alert'] {
  color: var(--danger);
}
</style>
