import { useMediaQuery, usePreferredDark } from '@vueuse/core'
import { defineStore } from 'pinia'
import { computed, shallowReactive, watchEffect, type WritableComputedRef } from 'vue'
import type { Keymap } from './command'

/** The user's persisted settings, by storage key. */
export const persistedSettings = shallowReactive<Record<string, unknown>>({})

/** A ref to the setting `key`. The value must be JSON-serialisable, and must be replaced rather than mutated. */
export function usePersistedSetting<Value>(key: string, defaultValue: Value): WritableComputedRef<Value> {
  return computed({
    get: () => (key in persistedSettings ? (persistedSettings[key] as Value) : defaultValue),
    set: (value) => (persistedSettings[key] = value),
  })
}

export const useSettings = defineStore('settings', () => {
  const theme = usePersistedSetting<'system' | 'light' | 'dark'>('theme', 'system')
  const keymap = usePersistedSetting<Keymap>('keymap', 'tiled')
  // A narrow window has a separate sidebar setting, because the sidebar and the dock leave it little canvas width.
  const isNarrow = useMediaQuery('(max-width: 1100px)')
  const isOpenWhenWide = usePersistedSetting('sidebarOpen', true)
  const isOpenWhenNarrow = usePersistedSetting('sidebarOpenWhenNarrow', false)
  const getSidebarSetting = () => (isNarrow.value ? isOpenWhenNarrow : isOpenWhenWide)
  const isSidebarOpen = computed({
    get: () => getSidebarSetting().value,
    set: (isOpen) => (getSidebarSetting().value = isOpen),
  })
  const sidebarWidth = usePersistedSetting('sidebarWidth', 224)
  const isDockOpen = usePersistedSetting('dockOpen', true)
  const dockWidth = usePersistedSetting('dockWidth', 320)
  const activePanelId = usePersistedSetting('panel', '')

  const prefersDark = usePreferredDark()
  const isDark = computed(() => (theme.value === 'system' ? prefersDark.value : theme.value === 'dark'))
  // Synchronous, so that a canvas that redraws on `isDark` reads the new CSS variables.
  watchEffect(() => document.documentElement.classList.toggle('dark', isDark.value), { flush: 'sync' })

  function showPanel(id: string): void {
    activePanelId.value = id
    isDockOpen.value = true
  }

  return { theme, isDark, keymap, isSidebarOpen, sidebarWidth, isDockOpen, dockWidth, activePanelId, showPanel }
})
