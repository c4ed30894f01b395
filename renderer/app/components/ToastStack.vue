<script setup lang="ts">
import { useProject } from '@renderer/project/project-store'
import {
  dismissToast,
  pauseToastTimeout,
  startToastTimeout,
  toasts,
  type Toast,
} from '@renderer/workbench/notifications'
import { CircleAlert, CircleCheck, Info, TriangleAlert, X } from '@lucide/vue'
import { useElementBounding } from '@vueuse/core'
import { computed } from 'vue'
import BaseButton from '@renderer/workbench/components/BaseButton.vue'
import IconButton from '@renderer/workbench/components/IconButton.vue'

const ANCHOR_GAP_PIXELS = 8
const ICONS = { info: Info, success: CircleCheck, warning: TriangleAlert, error: CircleAlert }

/** `anchor` is the container of the canvas's strips. Toasts are positioned above it, where they cover no control. */
const props = defineProps<{ anchor: HTMLElement | null }>()
const project = useProject()

const { top, right, width } = useElementBounding(() => props.anchor)
const position = computed(() =>
  props.anchor
    ? {
        '--right': `calc(100% - ${right.value}px)`,
        '--bottom': `calc(100% - ${top.value - ANCHOR_GAP_PIXELS}px)`,
        '--width': `${width.value}px`,
      }
    : {},
)

function runToastAction(notification: Toast): unknown {
  dismissToast(notification)
  return notification.action?.run()
}
</script>

<template>
  <div class="toasts" :style="position" aria-live="polite">
    <div
      v-for="notification in toasts"
      :key="notification.text"
      class="toast floating row"
      :role="notification.kind === 'error' ? 'alert' : undefined"
      @pointerenter="pauseToastTimeout(notification)"
      @pointerleave="startToastTimeout(notification)"
    >
      <component :is="ICONS[notification.kind ?? 'info']" :size="16" :class="notification.kind ?? 'info'" />
      <p class="grow">{{ project.relativisePaths(notification.text) }}</p>
      <BaseButton v-if="notification.action" @click="runToastAction(notification)">{{
        notification.action.label
      }}</BaseButton>
      <IconButton :icon="X" :size="14" label="Dismiss" @click="dismissToast(notification)" />
    </div>
  </div>
</template>

<style scoped>
.toasts {
  position: fixed;
  z-index: 70;
  right: var(--right, 10px);
  bottom: var(--bottom, 36px);
  display: grid;
  gap: 8px;
  width: min(340px, var(--width, 340px));
  pointer-events: none;
}
/* Avoids covering a wide dialog's buttons, which are right-aligned. */
body:has(.dialog) .toasts {
  left: 10px;
  bottom: 36px;
}
.toast {
  gap: 10px;
  padding: 7px 8px 7px 12px;
}
.toast button,
.toast[role='alert'] {
  pointer-events: auto;
}
p {
  max-height: 30vh;
  overflow: auto;
  overflow-wrap: anywhere;
  user-select: text;
}
.info {
  color: var(--accent);
}
.success {
  color: var(--ok);
}
.warning {
  color: var(--warn);
}
.error {
  color: var(--danger);
}
</style>
