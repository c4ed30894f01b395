import { host } from '@renderer/host'
import { useDocuments } from '@renderer/project/document-store'
import { useGame } from '@renderer/project/game-store'
import { defineCommand } from '@renderer/workbench/command'
import { showToast } from '@renderer/workbench/notifications'
import { useEngineStore } from './engine-store'
import { recordLevels } from './record-levels'

const menu = 'Play/Godot'

const getActiveScenePath = () => useDocuments().activeDocument?.level.gameScene

export const recordLevelCommand = defineCommand({
  id: 'engine.record',
  label: 'Record this level',
  menu,
  order: 880,
  isEnabled: () => useEngineStore().canRunJob && getActiveScenePath() !== undefined,
  run: () => recordLevels([getActiveScenePath()!]),
})

export const recordAllLevelsCommand = defineCommand({
  id: 'engine.recordAll',
  label: 'Record all levels',
  menu,
  order: 885,
  isEnabled: () => useEngineStore().canRunJob && useGame().game!.levelPaths.length > 0,
  run: () => recordLevels(useGame().game!.levelPaths),
})

export const editActionsCommand = defineCommand({
  id: 'engine.actions',
  label: 'Input actions…',
  menu,
  order: 900,
  isEnabled: () => useGame().game !== null,
  run: () => useEngineStore().editActions(),
})

export const chooseGodotCommand = defineCommand({
  id: 'engine.choose',
  label: 'Choose the executable…',
  menu,
  order: 910,
  isEnabled: () => host.isDesktop,
  run: () => host.pickGodot(),
})

export const withdrawTrustCommand = defineCommand({
  id: 'engine.distrust',
  label: 'Stop trusting this project',
  menu,
  order: 920,
  isEnabled: () => useEngineStore().isTrusted,
  async run() {
    await useEngineStore().setTrust(false)
    showToast('Foothold will ask before it runs this project again')
  },
})
