<script setup lang="ts">
import { PopoverContent, PopoverPortal, PopoverRoot, PopoverTrigger } from 'reka-ui'
import { ref } from 'vue'

/** A popover of buttons that closes when one is clicked. The slot `trigger` is the button that opens it. */
defineProps<{ label: string; side: 'right' | 'bottom'; align: 'start' | 'end' }>()
const isOpen = ref(false)
let previousFocus: Element | null = null

const saveFocus = () => (previousFocus = document.activeElement)

/** The default would focus the trigger, which would then take Enter and Space from the canvas. */
function restoreFocus(event: Event): void {
  event.preventDefault()
  if (previousFocus instanceof HTMLElement && document.activeElement === document.body) previousFocus.focus()
}

function closeOnButtonClick({ target }: MouseEvent): void {
  if (target instanceof Element && target.closest('button')) isOpen.value = false
}
</script>

<template>
  <PopoverRoot v-model:open="isOpen">
    <PopoverTrigger as-child @mousedown.prevent><slot name="trigger" /></PopoverTrigger>
    <PopoverPortal>
      <PopoverContent
        class="menu floating"
        :side="side"
        :align="align"
        :side-offset="8"
        :collision-padding="8"
        :aria-label="label"
        @open-auto-focus="saveFocus"
        @close-auto-focus="restoreFocus"
        @click="closeOnButtonClick"
      >
        <slot />
      </PopoverContent>
    </PopoverPortal>
  </PopoverRoot>
</template>
