<!-- Browser host only: replaces the native file dialogs. -->
<script setup lang="ts">
import type { HostPrompt } from '@shared/ipc'
import { shallowRef } from 'vue'
import { host } from '@renderer/host'
import { promptConfirmation, promptText, reportError } from '@renderer/workbench/notifications'
import BaseDialog from '@renderer/workbench/components/BaseDialog.vue'

const pendingChoice = shallowRef<{ title: string; choices: string[]; resolve(choice: string | null): void } | null>(
  null,
)

async function showPrompt(prompt: HostPrompt): Promise<string | null> {
  if (prompt.kind === 'name') return promptText({ ...prompt, label: 'Name in the served directory', action: 'Save' })
  if (prompt.kind === 'replace') {
    const title = 'Replace what is already there?'
    return (await promptConfirmation({ title, details: prompt.names, action: 'Replace', isDestructive: true }))
      ? 'yes'
      : null
  }
  const choice = await new Promise<string | null>((resolve) => (pendingChoice.value = { ...prompt, resolve }))
  pendingChoice.value = null
  return choice
}

host.on('prompt', async ({ id, prompt }) => {
  await host.answerPrompt({ id, text: (await showPrompt(prompt)) || null }).catch(reportError)
})
</script>

<template>
  <BaseDialog v-if="pendingChoice" :open="true" :title="pendingChoice.title" @update:open="pendingChoice.resolve(null)">
    <div class="choices">
      <button
        v-for="choice in pendingChoice.choices"
        :key="choice"
        class="list-row"
        @click="pendingChoice.resolve(choice)"
      >
        <span class="truncate">{{ choice === '.' ? 'The served directory itself' : choice }}</span>
      </button>
    </div>
    <p class="muted">A browser can reach only the served directory. Copy other files into it to use them.</p>
  </BaseDialog>
</template>

<style scoped>
.choices {
  max-height: 360px;
  overflow: auto;
}
.list-row {
  width: 100%;
}
</style>
