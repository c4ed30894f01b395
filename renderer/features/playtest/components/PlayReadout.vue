<script setup lang="ts">
import { computed } from 'vue'
import { formatNumber } from '@shared/feel/number-format'
import { convertCellsToTiles } from '@shared/level/tile-units'
import { DASH, DOWN, JUMP, LEFT, RIGHT, RUN, UP } from '@shared/physics/buttons'
import { POWERS } from '@shared/mechanics/power'
import { getParameterUnit } from '@shared/physics/profile'
import { getHurtboxSize } from '@shared/playtest/body'
import { getPose } from '@shared/playtest/pose'
import { splitCamelCase } from '@shared/text-format'
import { usePlaytest } from '../playtest-store'

const BUTTONS = { '←': LEFT, '→': RIGHT, '↑': UP, '↓': DOWN, Jump: JUMP, Run: RUN, Dash: DASH }

const playtest = usePlaytest()

const formatPosition = ({ x, y }: { x: number; y: number }) => `${x.toFixed(2)}, ${y.toFixed(2)}`

const rows = computed(() => {
  const { session, currentFrame } = playtest
  if (!session || !currentFrame || !playtest.showReadout) return null
  const simulation = session.scene.simulation.getVariant(currentFrame.player.state)
  const { profile, motion } = simulation
  const { state, feet, width, height, model } = currentFrame.player
  const isSameModel = model === profile.model
  const formatSpeed = (value: number, parameter: string) =>
    `${formatNumber(value)} ${isSameModel ? getParameterUnit(profile, parameter) : ''}`
  const formatTiles = (cellCount: number) => formatNumber(convertCellsToTiles(cellCount, simulation.world), 3)
  const hurtboxSize = getHurtboxSize(simulation, currentFrame.player)
  const modelFields = Object.entries(isSameModel ? motion.describeState(state) : {}).filter(
    ([, value]) => typeof value === 'number',
  )
  return {
    state: `${getPose(simulation, currentFrame.player)}, ${POWERS[state.power]}${state.invincibleTicks ? ', invincible' : ''}`,
    feet: formatPosition(feet),
    vx: formatSpeed(state.vx, 'topSpeed' in profile.values ? 'topSpeed' : 'runSpeed'),
    vy: formatSpeed(state.vy, 'springSpeed'),
    hitbox: `${formatTiles(width)} × ${formatTiles(height)} tiles`,
    ...(hurtboxSize && { hurtbox: `${formatTiles(hurtboxSize.width)} × ${formatTiles(hurtboxSize.height)} tiles` }),
    ...Object.fromEntries(modelFields.map(([name, value]) => [splitCamelCase(name), value])),
    ...(session.scene.ghost && { profile: profile.name }),
    ...(currentFrame.ghost && { ghost: formatPosition(currentFrame.ghost.body.feet) }),
  }
})
</script>

<template>
  <section v-if="rows && playtest.currentFrame" class="readout floating" aria-label="Read-out">
    <dl>
      <template v-for="(value, name) in rows" :key="name">
        <dt class="muted">{{ name }}</dt>
        <dd class="truncate" :data-row="name">{{ value }}</dd>
      </template>
    </dl>
    <div class="buttons row">
      <kbd v-for="(button, name) in BUTTONS" :key="name" :class="{ held: playtest.currentFrame.buttons & button }">{{
        name
      }}</kbd>
    </div>
  </section>
</template>

<style scoped>
.readout {
  position: absolute;
  top: 76px;
  left: 30px;
  width: 226px;
  padding: 8px 10px;
  box-shadow: none;
  font-size: 11.5px;
  font-variant-numeric: tabular-nums;
  pointer-events: none;
  contain: content;
  will-change: transform;
}
dl {
  display: grid;
  grid-template-columns: auto 1fr;
  gap: 0 10px;
  margin: 0 0 6px;
}
dd {
  margin: 0;
  text-align: right;
}
.buttons {
  justify-content: space-between;
  gap: 2px;
}
kbd {
  padding: 0 4px;
}
.held {
  border-color: var(--accent);
  background: var(--accent);
  color: var(--on-accent);
}
</style>
