<script setup lang="ts">
import { activeDialog } from '@renderer/workbench/dialogs'
import EntityTypesDialog from '@renderer/features/entity-types/components/EntityTypesDialog.vue'
import TrashDialog from '@renderer/features/files/components/TrashDialog.vue'
import HistoryDialog from '@renderer/features/files/components/HistoryDialog.vue'
import NewLevelDialog from '@renderer/features/files/components/NewLevelDialog.vue'
import RecoverDialog from '@renderer/features/files/components/RecoverDialog.vue'
import CommandPalette from './CommandPalette.vue'
import ShortcutSheet from './ShortcutSheet.vue'
</script>

<template>
  <CommandPalette v-if="activeDialog?.name === 'palette'" />
  <ShortcutSheet v-else-if="activeDialog?.name === 'shortcuts'" />
  <NewLevelDialog v-else-if="activeDialog?.name === 'newLevel'" />
  <RecoverDialog v-else-if="activeDialog?.name === 'recover'" />
  <TrashDialog v-else-if="activeDialog?.name === 'trash'" />
  <EntityTypesDialog v-else-if="activeDialog?.name === 'entityTypes'" />
  <HistoryDialog v-else-if="activeDialog?.name === 'history'" :key="activeDialog.path" :path="activeDialog.path" />
</template>
