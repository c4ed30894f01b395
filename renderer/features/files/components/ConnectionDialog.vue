<!-- Browser host only: reports a connection failure, and offers the unsaved files as downloads. -->
<script setup lang="ts">
import { Download } from '@lucide/vue'
import { listUnsavedFiles, downloadFile } from '../downloads'
import { isConnectionDialogOpen, connectionFailure } from '@renderer/host/connection'
import BaseButton from '@renderer/workbench/components/BaseButton.vue'
import BaseDialog from '@renderer/workbench/components/BaseDialog.vue'

const MESSAGES = {
  stopped: {
    title: 'This tab has lost its server',
    message:
      'Nothing can be saved until it is back. If foothold serve has stopped, start it again and open the new address that it prints: what you did before it stopped comes back there. To keep later edits, download them, and put the files in place of the old ones.',
  },
  crowded: {
    title: 'Foothold is open in too many tabs',
    message: 'Until you close one of the others, this one does not follow changes on disk or show file dialogs.',
  },
}
</script>

<template>
  <BaseDialog v-if="connectionFailure" v-model:open="isConnectionDialogOpen" :title="MESSAGES[connectionFailure].title">
    <p class="muted">{{ MESSAGES[connectionFailure].message }}</p>
    <template v-if="connectionFailure === 'stopped'">
      <BaseButton v-for="(file, index) in listUnsavedFiles()" :key="index" :icon="Download" @click="downloadFile(file)">
        <span class="truncate">Download {{ file.name }}</span>
      </BaseButton>
    </template>
  </BaseDialog>
</template>
