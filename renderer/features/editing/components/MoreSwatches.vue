<script setup lang="ts">
import { ChevronDown } from '@lucide/vue'
import { computed } from 'vue'
import { useCommands } from '@renderer/workbench/command-store'
import ChoicePopover from '@renderer/workbench/components/ChoicePopover.vue'
import type { Swatch } from '@renderer/workbench/ui'
import BrushSwatch from './BrushSwatch.vue'

/** Shows the most recently selected of `swatches`, and a button that lists all of them by group. */
const props = defineProps<{ swatches: Swatch[] }>()
const commands = useCommands()
const groups = computed(() =>
  [...new Set(props.swatches.map(({ group }) => group))].map((name) => ({
    name,
    members: props.swatches.filter(({ group }) => group === name),
  })),
)
const recentSwatch = computed(
  (previous?: Swatch): Swatch =>
    props.swatches.find(({ id }) => commands.findCommand(id)?.isChecked?.()) ??
    props.swatches.find(({ id }) => id === previous?.id) ??
    props.swatches[0],
)
</script>

<template>
  <BrushSwatch :swatch="recentSwatch" />
  <ChoicePopover label="More to place" side="bottom" align="end">
    <template #trigger>
      <button type="button" class="more" aria-label="More to place" title="Slopes, moving things, keys and more">
        More <ChevronDown :size="13" />
      </button>
    </template>
    <div class="groups">
      <div v-for="{ name, members } in groups" :key="name" class="group" role="group" :aria-label="name">
        <h3 class="muted">{{ name }}</h3>
        <BrushSwatch v-for="member in members" :key="member.id" :swatch="member" show-label />
      </div>
    </div>
  </ChoicePopover>
</template>

<style scoped>
.more {
  display: flex;
  align-items: center;
  gap: 1px;
  height: 26px;
  padding: 0 2px 0 5px;
  border-radius: var(--radius);
  color: var(--muted);
}
.more:hover,
.more[aria-expanded='true'] {
  background: var(--hover);
  color: var(--text);
}
.groups {
  --swatch-size: none;
  --swatch-padding: 3px 8px 3px 5px;
  display: grid;
  grid-template-columns: repeat(3, minmax(0, 186px));
  gap: 6px 2px;
}
.group {
  display: flex;
  flex-direction: column;
}
h3 {
  margin: 6px 5px 4px;
  font-size: 11px;
  font-weight: 600;
}
</style>
