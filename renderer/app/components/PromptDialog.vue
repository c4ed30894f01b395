<script setup lang="ts">
import { dialogRequests } from '@renderer/workbench/notifications'
import { computed, ref, watch } from 'vue'
import BaseButton from '@renderer/workbench/components/BaseButton.vue'
import BaseDialog from '@renderer/workbench/components/BaseDialog.vue'
import TextField from '@renderer/workbench/components/TextField.vue'

const prompt = computed(() => dialogRequests.at(0))
const text = ref('')
const dialogKey = ref(0)
const errorMessage = computed(() => prompt.value?.textEntry?.validate?.(text.value.trim()))
const isSubmitDisabled = computed(() => !!prompt.value?.textEntry && (!text.value.trim() || !!errorMessage.value))
watch(prompt, (nextPrompt) => {
  text.value = nextPrompt?.textEntry?.value ?? ''
  dialogKey.value++
})

function resolvePrompt(value: string | null): void {
  if (value !== null && isSubmitDisabled.value) return
  const resolvedPrompt = dialogRequests.shift()
  resolvedPrompt?.resolve(value !== null && resolvedPrompt.textEntry ? text.value.trim() : value)
}
</script>

<template>
  <BaseDialog v-if="prompt" :key="dialogKey" open :title="prompt.title" :width="460" @update:open="resolvePrompt(null)">
    <p v-if="prompt.message" class="prompt-text muted">{{ prompt.message }}</p>
    <ul v-if="prompt.details?.length" class="prompt-text">
      <li v-for="detail in prompt.details" :key="detail">{{ detail }}</li>
    </ul>
    <template v-if="prompt.textEntry">
      <TextField v-model="text" live :label="prompt.textEntry.label" @keydown.enter.prevent="resolvePrompt('yes')" />
      <p v-if="errorMessage" class="error-message" role="alert">{{ errorMessage }}</p>
    </template>
    <template #footer>
      <div class="choices row">
        <BaseButton
          v-for="choice in prompt.choices"
          :key="choice.value"
          :variant="choice.variant"
          :disabled="isSubmitDisabled"
          @click="resolvePrompt(choice.value)"
        >
          {{ choice.label }}
        </BaseButton>
        <BaseButton v-if="prompt.cancel !== null" variant="ghost" @click="resolvePrompt(null)">
          {{ prompt.cancel ?? 'Cancel' }}
        </BaseButton>
      </div>
    </template>
  </BaseDialog>
</template>

<style scoped>
.prompt-text {
  overflow-wrap: anywhere;
  white-space: pre-line;
  user-select: text;
}
ul {
  padding-left: 18px;
  list-style: disc;
}
.error-message {
  color: var(--danger);
}
/* The first choice is first in focus order, and rightmost on screen. */
.choices {
  flex-flow: row-reverse wrap;
  gap: 8px;
}
</style>
