<script setup lang="ts">
import { listUnclaimedSnapshots } from '../recovery'
import { openPaths } from '../session'
import { useCommands } from '@renderer/workbench/command-store'
import { useProject } from '@renderer/project/project-store'
import { computedAsync } from '@vueuse/core'
import { basename, dirname } from 'pathe'
import { computed } from 'vue'
import CommandButton from '@renderer/workbench/components/CommandButton.vue'
import WelcomeArt from './WelcomeArt.vue'

const MAX_RECENT_PROJECTS = 5

const project = useProject()
const commands = useCommands()
const recentProjects = computed(() =>
  project.recentRoots.filter((root) => root !== project.root).slice(0, MAX_RECENT_PROJECTS),
)
const hasOtherSnapshots = computedAsync(async () => (await listUnclaimedSnapshots()).length > 0, false)
const startCommands = computed(() =>
  [
    'file.new',
    'file.open',
    'file.openProject',
    project.root ? 'view.palette' : 'help.shortcuts',
    hasOtherSnapshots.value ? 'file.recover' : '',
  ].flatMap((id) => commands.findCommand(id) ?? []),
)
</script>

<template>
  <div class="welcome">
    <div class="card">
      <WelcomeArt />
      <header v-if="project.root">
        <h1 class="truncate">{{ project.name }}</h1>
        <p class="muted">
          {{
            project.levels.length
              ? 'Pick a level in the sidebar, or start a new one.'
              : 'This project has no levels yet.'
          }}
        </p>
      </header>
      <header v-else>
        <h1>Foothold</h1>
        <p class="muted">Paint a level, tune the jump, and see where the player can get to.</p>
        <CommandButton id="file.samples" class="samples" show-label variant="primary"
          >Open a copy of the sample project</CommandButton
        >
      </header>
      <ul aria-label="Start">
        <li v-for="{ id, label, icon } in startCommands" :key="id">
          <button type="button" class="list-row" @click="commands.runCommand(id)">
            <component :is="icon" v-if="icon" :size="15" class="muted" />
            <span class="grow">{{ label }}</span>
            <kbd v-if="commands.formatShortcut(id)">{{ commands.formatShortcut(id) }}</kbd>
          </button>
        </li>
      </ul>
      <section v-if="recentProjects.length">
        <h2 class="caption">Recent projects</h2>
        <button
          v-for="root in recentProjects"
          :key="root"
          type="button"
          class="list-row"
          @click="openPaths({ project: root, files: [] })"
        >
          {{ basename(root) }}
          <span class="grow truncate muted">{{ dirname(root) }}</span>
        </button>
      </section>
    </div>
  </div>
</template>

<style scoped>
.welcome {
  display: grid;
  flex: 1;
  place-items: center;
  padding: 24px;
  overflow-y: auto;
}
.card {
  display: grid;
  grid-template-columns: minmax(0, 420px);
  gap: 22px;
}
h1 {
  font-size: 28px;
  font-weight: 650;
  letter-spacing: -0.02em;
}
header p {
  font-size: 13px;
}
.samples {
  --control: 34px;
  margin-top: 18px;
}
h2 {
  margin-bottom: 4px;
}
.list-row {
  width: calc(100% + 16px);
  height: 32px;
  margin: 0 -8px;
}
</style>
