<script setup lang="ts">
import InputField from './InputField.vue'

defineProps<{ modelValue: string; label: string; multiline?: boolean; live?: boolean }>()
defineEmits<{ 'update:modelValue': [text: string] }>()
</script>

<template>
  <InputField
    class="input"
    v-bind="$props"
    :rows="multiline ? 3 : undefined"
    :parse="String"
    @update:model-value="$emit('update:modelValue', $event)"
  />
</template>
