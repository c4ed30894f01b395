<script setup lang="ts">
import { CircleDollarSign, Skull } from '@lucide/vue'
import { computed } from 'vue'
import { listCollectedCells } from '@shared/playtest/collected-cells'
import { useCanvas } from '@renderer/canvas/canvas-store'
import { usePlaytest } from '../playtest-store'

const canvas = useCanvas()
const playtest = usePlaytest()
const entities = computed(() => canvas.level?.entities ?? [])
const totalCoinCount = computed(() => entities.value.filter(({ kind }) => kind === 'coin').length)
const collectedCoins = computed(() => playtest.currentFrame?.coins ?? null)
const collectedCount = computed(() => listCollectedCells(collectedCoins.value).length)
const deathCount = computed(() => playtest.currentFrame?.deathCount ?? 0)
</script>

<template>
  <span v-if="totalCoinCount" class="score row" title="Coins"
    ><CircleDollarSign :size="13" class="coin" />{{ collectedCount }}/{{ totalCoinCount }}</span
  >
  <span v-if="deathCount" class="score row" title="Deaths"><Skull :size="13" class="muted" />{{ deathCount }}</span>
</template>

<style scoped>
.score {
  gap: 3px;
}
.coin {
  color: var(--warn);
}
</style>
