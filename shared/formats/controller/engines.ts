import type { Level } from '../../level/level'
import type { Profile } from '../../physics/profile'
import { Simulation } from '../../physics/simulation'
import { createWorld } from '../../mechanics'
import { getAbilityValues } from '../../mechanics/ability-presets'
import { SETTING_DECLARATIONS } from '../../mechanics/settings'
import type { OutputFile } from '../common/writer'
import type { ControllerSpec } from './controller'

interface EngineExporter {
  label: string
  /** Shown to the user after an export. */
  setupInstruction: string
  /** Game rules, as opposed to movement, that its files do not implement. */
  unexportedMechanics: string[]
  load(): Promise<(controller: ControllerSpec) => OutputFile[]>
}

const GAME_RULES = ['power states', 'hazards, goals, coins and items']

export const ENGINES = {
  godot: {
    label: 'Godot 4',
    setupInstruction:
      'To play an exported level, attach play_level_2d.gd to its root node and press F6. ' +
      'In your own scene, attach player_2d.gd to a CharacterBody2D, or player_3d.gd to a CharacterBody3D.',
    unexportedMechanics: ['what follows a win or a death', 'checkpoints', 'in 3D, hazards, goals, coins and items'],
    load: async () => (await import('./godot')).createGodotFiles,
  },
  unity: {
    label: 'Unity',
    setupInstruction: 'Add PlayerController to the player, and set its Solid and One Way layer masks.',
    unexportedMechanics: GAME_RULES,
    load: async () => (await import('./unity')).createUnityFiles,
  },
  typescript: {
    label: 'TypeScript',
    setupInstruction: 'The top of player-motion.ts shows how to step it.',
    unexportedMechanics: GAME_RULES,
    load: async () => (await import('./typescript')).createTypeScriptFiles,
  },
} satisfies Record<string, EngineExporter>

export type EngineId = keyof typeof ENGINES

/** Generates the controller files for `engine`. They take the cell size, settings and abilities of `level`, if it is given. */
export async function exportController(profile: Profile, engine: EngineId, level?: Level): Promise<OutputFile[]> {
  const { createControllerSpec } = await import('./controller')
  const createFiles = await ENGINES[engine].load()
  if (!level) return createFiles(createControllerSpec(profile))
  const tileSize = new Simulation(createWorld(level), profile).tile
  const { conveyorSpeed = SETTING_DECLARATIONS.conveyorSpeed.default, iceTraction } = level.settings
  const options = {
    abilities: level.entities
      .filter(({ kind }) => kind === 'ability')
      .map((ability) => getAbilityValues(ability, profile)),
    conveyorSpeed: conveyorSpeed * (level.cellsPerTile ?? 1),
    iceTraction,
  }
  return createFiles(createControllerSpec({ ...profile, values: { ...profile.values, tileSize } }, options))
}
