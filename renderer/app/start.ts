import { watchDebounced } from '@vueuse/core'
import { ref, watchEffect } from 'vue'
import { watchDiskChanges } from '@renderer/features/files/disk-changes'
import { installDropListeners } from '@renderer/features/files/drops'
import { startRecoverySnapshots } from '@renderer/features/files/recovery'
import { watchSession, restoreUnsavedChanges, openPaths } from '@renderer/features/files/session'
import { host } from '@renderer/host'
import { useCommands } from '@renderer/workbench/command-store'
import { useDocuments } from '@renderer/project/document-store'
import { useProject } from '@renderer/project/project-store'
import { persistedSettings, useSettings } from '@renderer/workbench/settings-store'
import { configureCanvasContexts } from '@renderer/canvas/canvas-context'
import { registerTools } from '@renderer/canvas/tool-registry'
import { createToolCommands } from '@renderer/features/editing/tool-commands'
import { compareOrder, registerUis } from '@renderer/workbench/ui-registry'
import { COMMANDS, TOOLS, UIS } from './contributions'
import { reportError, showToast } from '@renderer/workbench/notifications'
import { installFieldListeners } from '@renderer/workbench/pending-input'
import { installClickBlurListeners } from '@renderer/workbench/focus'
import { createDynamicCommands } from './dynamic-commands'
import { syncNativeMenu } from '@renderer/workbench/menus'

/** False until the initial project and level have loaded. The welcome screen is hidden until then. */
export const hasStarted = ref(false)

function persistSettings(storedSettings: Record<string, unknown>): void {
  Object.assign(persistedSettings, storedSettings)
  const savedJsonByKey = new Map(Object.entries(storedSettings).map(([key, value]) => [key, JSON.stringify(value)]))
  async function saveChangedSettings(): Promise<void> {
    for (const [key, value] of Object.entries(persistedSettings)) {
      const json = JSON.stringify(value ?? null)
      if (savedJsonByKey.get(key) === json) continue
      savedJsonByKey.set(key, json)
      await host.saveSetting({ key, value: JSON.parse(json) })
    }
  }
  watchDebounced(persistedSettings, saveChangedSettings, { debounce: 250, maxWait: 1000 })
  host.onBeforeClose(saveChangedSettings)
}

function syncWindowTitle(): void {
  const documents = useDocuments()
  const project = useProject()
  const settings = useSettings()
  watchEffect(() => {
    const tab = documents.activeTab
    const title = [tab && `${tab.title}${tab.isDirty ? ' •' : ''}`, project.name, 'Foothold']
      .filter(Boolean)
      .join(' — ')
    document.title = title
    if (host.isDesktop)
      void host.setWindowState({ title, edited: documents.tabs.some(({ isDirty }) => isDirty), theme: settings.theme })
  })
}

function registerCommands(): void {
  const commands = useCommands()
  watchEffect(() => {
    commands.allCommands = [...COMMANDS, ...createToolCommands(), ...createDynamicCommands()].sort(compareOrder)
  })
  window.addEventListener('keydown', commands.handleKey)
  installClickBlurListeners()
  installFieldListeners()
  if (host.isDesktop) syncNativeMenu()
}

export async function startWorkbench(mountApp: () => void): Promise<void> {
  registerTools(TOOLS)
  registerUis(UIS)
  const { opened, problem, settings, isSoftwareRendering } = await host.start()
  configureCanvasContexts({ isSoftwareRendering })
  persistSettings(settings)
  registerCommands()
  syncWindowTitle()
  watchDiskChanges()
  watchSession()
  startRecoverySnapshots()
  if (!host.isDesktop) installDropListeners()
  for (const ui of UIS) ui.setup?.()
  mountApp()
  if (problem) showToast(problem, { kind: 'error' })
  await (opened ? openPaths(opened) : restoreUnsavedChanges()).catch(reportError)
  hasStarted.value = true
  // Layout and the first canvas draw are complete after two frames. The launch benchmark reads this mark.
  requestAnimationFrame(() => requestAnimationFrame(() => performance.mark('level shown')))
}
