import { Ruler } from '@lucide/vue'
import { useEngineStore } from '@renderer/features/engine/engine-store'
import { useGame } from '@renderer/project/game-store'
import { defineCommand } from '@renderer/workbench/command'
import { measureGamePlayer } from './measure-game-player'

export const measurePlayerCommand = defineCommand({
  id: 'measure.player',
  label: 'Measure the player',
  menu: 'Play/Godot',
  order: 880,
  icon: Ruler,
  isEnabled: () => useEngineStore().canRunJob && Boolean(useGame().game?.player),
  run: measureGamePlayer,
})
