<script setup lang="ts">
import { X } from '@lucide/vue'
import { DialogContent, DialogOverlay, DialogPortal, DialogRoot, DialogTitle } from 'reka-ui'
import { provideFieldErrors } from './field-context'
import IconButton from './IconButton.vue'

withDefaults(defineProps<{ title: string; width?: number }>(), { width: 440 })
const open = defineModel<boolean>('open', { required: true })
const fieldErrors = provideFieldErrors()
</script>

<template>
  <DialogRoot v-model:open="open">
    <DialogPortal>
      <DialogOverlay class="dialog-backdrop">
        <DialogContent
          class="dialog floating"
          :style="{ width: `${width}px` }"
          :aria-describedby="undefined"
          @pointer-down-outside.prevent
        >
          <DialogTitle class="dialog-title">{{ title }}</DialogTitle>
          <div class="dialog-body"><slot /></div>
          <p v-for="[fieldId, error] in fieldErrors" :key="fieldId" class="dialog-error" role="alert">{{ error }}</p>
          <footer v-if="$slots.footer" class="dialog-footer row"><slot name="footer" /></footer>
          <IconButton class="dialog-close" :icon="X" label="Close" @click="open = false" />
        </DialogContent>
      </DialogOverlay>
    </DialogPortal>
  </DialogRoot>
</template>

<style>
.dialog.floating {
  position: relative;
  display: flex;
  flex-direction: column;
  max-width: calc(100vw - 48px);
  max-height: calc(100vh - 48px);
  background: var(--panel);
}
.dialog-title {
  padding: 16px 52px 10px 20px;
  font-size: 15px;
  font-weight: 600;
  overflow-wrap: anywhere;
}
.dialog-body {
  display: flex;
  flex-direction: column;
  gap: 10px;
  min-height: 0;
  padding: 2px 20px 18px;
  overflow: auto;
}
.dialog-error {
  padding: 0 20px 12px;
  color: var(--danger);
}
.dialog-footer.row {
  --control: 30px;
  justify-content: flex-end;
  gap: 8px;
  padding: 12px 20px;
  border-top: 1px solid var(--border);
}
.dialog-close {
  position: absolute;
  top: 14px;
  right: 14px;
}
</style>
