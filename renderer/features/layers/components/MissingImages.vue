<script setup lang="ts">
import { ImageOff } from '@lucide/vue'
import { basename } from 'pathe'
import { useImages } from '@renderer/canvas/art/image-store'
import { useTilesets } from '../tileset-store'
import BaseButton from '@renderer/workbench/components/BaseButton.vue'
import CommandButton from '@renderer/workbench/components/CommandButton.vue'

const images = useImages()
const tilesets = useTilesets()
</script>

<template>
  <div
    v-if="tilesets.missingImages.length"
    class="missing floating row"
    role="note"
    aria-live="polite"
    aria-label="Missing images"
  >
    <ImageOff :size="15" />
    <span class="truncate" :title="images.getImage(tilesets.missingImages[0]).errorMessage">
      Cannot show {{ basename(tilesets.missingImages[0]) }}
      <template v-if="tilesets.missingImages.length > 1">and {{ tilesets.missingImages.length - 1 }} more</template>
    </span>
    <CommandButton id="art.relink">Relink…</CommandButton>
    <BaseButton variant="ghost" @click="images.retryMissingImages()">Try again</BaseButton>
  </div>
</template>

<style scoped>
.missing {
  align-self: flex-start;
  max-width: 55%;
  margin-left: 18px;
  padding: 5px 5px 5px 10px;
}
svg {
  color: var(--warn);
}
</style>
