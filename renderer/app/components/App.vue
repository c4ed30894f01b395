<script setup lang="ts">
import { computed, useTemplateRef } from 'vue'
import LevelCanvas from './LevelCanvas.vue'
import ProjectSidebar from '@renderer/features/files/components/ProjectSidebar.vue'
import WelcomeScreen from '@renderer/features/files/components/WelcomeScreen.vue'
import GameScreen from '@renderer/features/game/components/GameScreen.vue'
import LevelNotice from './LevelNotice.vue'
import MenuBar from './MenuBar.vue'
import TabBar from './TabBar.vue'
import PanelDock from './PanelDock.vue'
import ProgressBar from './ProgressBar.vue'
import PromptDialog from './PromptDialog.vue'
import ResizeHandle from './ResizeHandle.vue'
import ToastStack from './ToastStack.vue'
import UiItems from '@renderer/workbench/components/UiItems.vue'
import { host } from '@renderer/host'
import { useProject } from '@renderer/project/project-store'
import { useDocuments } from '@renderer/project/document-store'
import { useGame } from '@renderer/project/game-store'
import { useSettings } from '@renderer/workbench/settings-store'
import { hasStarted } from '../start'

const settings = useSettings()
const project = useProject()
const documents = useDocuments()
const gameStore = useGame()
/** Set while the game's overview is shown, which lists the levels in place of the sidebar. */
const overviewGame = computed(() => (documents.activeDocument ? null : gameStore.game))
const stripsElement = useTemplateRef('stripsElement')
</script>

<template>
  <div class="window">
    <MenuBar v-if="!host.isDesktop" />
    <div class="columns">
      <template v-if="settings.isSidebarOpen && project.root && !overviewGame">
        <ProjectSidebar :style="{ width: `${settings.sidebarWidth}px` }" />
        <ResizeHandle
          v-model="settings.sidebarWidth"
          label="Width of the sidebar"
          :min="180"
          :max="420"
          grow-direction="right"
        />
      </template>
      <main class="centre">
        <TabBar v-if="documents.tabs.length > 0 || (project.root && !overviewGame)" />
        <template v-if="documents.activeDocument">
          <div class="toolbar row" role="toolbar" aria-label="Level">
            <UiItems slot-name="toolbar" side="left" />
            <span class="grow" />
            <UiItems slot-name="toolbar" side="centre" />
            <span class="grow" />
            <UiItems slot-name="toolbar" side="right" />
          </div>
          <LevelNotice />
          <div class="columns">
            <div class="rail"><UiItems slot-name="rail" /></div>
            <div class="stage">
              <LevelCanvas />
              <UiItems slot-name="overlays" />
              <div ref="stripsElement" class="strips"><UiItems slot-name="strips" /></div>
            </div>
          </div>
        </template>
        <GameScreen v-else-if="overviewGame" :key="overviewGame.directory" :game="overviewGame" />
        <WelcomeScreen v-else-if="hasStarted" />
      </main>
      <template v-if="settings.isDockOpen && documents.activeDocument">
        <ResizeHandle
          v-model="settings.dockWidth"
          label="Width of the panels"
          :min="280"
          :max="560"
          grow-direction="left"
        />
        <PanelDock :style="{ width: `${settings.dockWidth}px` }" />
      </template>
    </div>
    <footer v-if="documents.activeDocument" class="status row muted">
      <UiItems slot-name="status" side="left" />
      <span class="grow" />
      <UiItems slot-name="status" side="centre" />
      <UiItems slot-name="status" side="right" />
    </footer>
    <UiItems slot-name="dialogs" />
    <PromptDialog />
    <ToastStack :anchor="stripsElement" />
    <ProgressBar />
  </div>
</template>

<style scoped>
.window,
.centre {
  display: flex;
  flex-direction: column;
}
.window {
  height: 100%;
}
.columns {
  display: flex;
  flex: 1;
  min-height: 0;
}
.centre {
  flex: 1;
  min-width: 0;
}
.toolbar {
  flex: none;
  flex-wrap: wrap;
  min-height: 40px;
  padding: 4px 8px;
  border-bottom: 1px solid var(--border);
  background: var(--panel);
}
.rail {
  display: flex;
  flex: none;
  flex-direction: column;
  overflow: hidden auto;
  border-right: 1px solid var(--border);
  background: var(--panel);
}
.rail:empty {
  display: none;
}
.stage {
  position: relative;
  flex: 1;
  min-width: 0;
  overflow: hidden;
  background: var(--canvas);
}
.strips {
  position: absolute;
  inset: auto 12px 12px;
  display: flex;
  flex-direction: column;
  gap: 8px;
  pointer-events: none;
}
.strips > :deep(*) {
  pointer-events: auto;
}
.status {
  flex: none;
  gap: 16px;
  height: 26px;
  padding: 0 10px;
  overflow: hidden;
  border-top: 1px solid var(--border);
  background: var(--bg);
  font-size: 11.5px;
  line-height: 17px;
  font-variant-numeric: tabular-nums;
  white-space: nowrap;
}
</style>
