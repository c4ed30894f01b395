<script setup lang="ts">
defineProps<{ label: string }>()
const isChecked = defineModel<boolean>({ required: true })
</script>

<template>
  <button
    type="button"
    role="switch"
    class="switch"
    :aria-label="label"
    :aria-checked="isChecked"
    @click="isChecked = !isChecked"
  />
</template>

<style scoped>
.switch {
  flex: none;
  width: 28px;
  height: 16px;
  padding: 2px;
  border-radius: 8px;
  outline-offset: 1px;
  background: var(--border-strong);
}
.switch::before {
  display: block;
  width: 12px;
  height: 12px;
  border-radius: 50%;
  background: #fff;
  content: '';
  transition: translate 0.12s;
}
.switch[aria-checked='true'] {
  background: var(--accent);
}
.switch[aria-checked='true']::before {
  translate: 12px;
}
</style>
