<script setup lang="ts">
import BaseButton from '@renderer/workbench/components/BaseButton.vue'
import { useEngineStore } from '../engine-store'

const engine = useEngineStore()
</script>

<template>
  <section v-if="engine.job" class="engine-job floating row" role="status" :aria-label="engine.job.title">
    <div class="details grow">
      <strong>{{ engine.job.title }}</strong>
      <span class="muted">{{ engine.progress.message }}</span>
      <progress v-if="engine.progress.fraction === undefined" aria-label="Progress" />
      <progress v-else aria-label="Progress" :value="engine.progress.fraction" />
    </div>
    <BaseButton @click="engine.cancelJob()">Cancel</BaseButton>
  </section>
</template>

<style scoped>
.engine-job {
  position: fixed;
  z-index: 40;
  right: 10px;
  bottom: 36px;
  width: 300px;
  gap: 14px;
  padding: 10px 12px;
}
.details {
  display: grid;
  gap: 3px;
  min-width: 0;
}
span {
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}
progress {
  width: 100%;
  height: 10px;
  accent-color: var(--accent);
}
</style>
