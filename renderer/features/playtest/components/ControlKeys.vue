<script setup lang="ts">
import { computed } from 'vue'
import { LADDER } from '@shared/level/cells'
import { DASH, DOWN, RUN, UP } from '@shared/physics/buttons'
import type { Player } from '@shared/physics/player'
import type { PlaytestScene } from '@shared/playtest/session'
import { useCommands } from '@renderer/workbench/command-store'

const props = defineProps<{ scene: PlaytestScene; player: Player }>()
const commands = useCommands()

/** Lists only the keys that have an effect with the scene's profile and level, and the player's abilities. */
const hints = computed(() => {
  const { simulation, ghost } = props.scene
  const { buttons } = simulation.getVariant(props.player).traits
  const hasLadders = simulation.world.presentFlags & LADDER
  const canAimDash = buttons & DASH && buttons & UP
  const verticalActions = [hasLadders && 'climb', canAimDash && 'aim'].filter((action) => !!action)
  if (!verticalActions.length && buttons & DOWN) verticalActions.push('drop')
  return [
    { keys: '← →', action: 'move' },
    { keys: 'Space', action: 'jump' },
    buttons & RUN && { keys: 'Shift', action: 'run' },
    buttons & DASH && { keys: 'X', action: 'dash' },
    verticalActions.length > 0 && { keys: hasLadders || canAimDash ? '↑ ↓' : '↓', action: verticalActions.join(', ') },
    ghost && { keys: commands.formatShortcut('play.swap'), action: 'swap' },
    { keys: commands.formatShortcut('play.restart'), action: 'restart' },
    { keys: commands.formatShortcut('play.stop'), action: 'edit' },
  ].filter((hint) => !!hint)
})
</script>

<template>
  <span v-for="{ keys, action } in hints" :key="action" class="hint muted"
    ><kbd>{{ keys }}</kbd> {{ action }}</span
  >
</template>

<style scoped>
.hint {
  margin-right: 4px;
  white-space: nowrap;
}
</style>
