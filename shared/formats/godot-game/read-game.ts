import type { FileSource } from '../common/source'
import type { Scalar } from '../gdscript/values'
import { findPlayer, findPlayerInScene, getPlayerSignature } from './find-player'
import type { GameProfile } from './follow-measurement'
import { GameFiles } from './game-files'
import { createGameProfile } from './game-profile'
import { loadGameData, loadSceneTree, TICK_RATE_SETTING, type PlacedPlayer } from './load-game-data'
import type { GameData } from './model/game-data'
import { findMovement } from './movement/find-movement'
import { createRecovered, type Findings } from './movement/findings'
import { readPlayerSource } from './player-source'
import { assignSettingOrigins } from './movement/setting-origins'
import { markUpgradedFindings } from './movement/upgrades'
import { readBody, readTileSize } from './read-body'
import { readCSharpConstants } from './read-csharp'

/** Paths are relative to the directory of project.godot. */
export interface GodotGame {
  levelPaths: string[]
  /** Null if no CharacterBody2D reads the input or has a player's name. */
  player: { scenePath: string; scriptPath: string | null } | null
  /** Each value that was not found is graded `undecoded`. */
  profile: GameProfile
  /** The player with the overrides of the scene `path`. It is `profile` itself unless those differ. */
  readLevelProfile: (path: string) => Promise<GameProfile>
}

async function readPlayer(files: GameFiles, player: PlacedPlayer, data: GameData): Promise<Findings> {
  const texts = [...files.scriptTexts.values()]
  const isSetElsewhere = (name: string) => texts.some((text) => text.includes(`.${name} = true`))
  const findings = findMovement(data, isSetElsewhere)
  const scriptProperty = player.body.properties.get('script')
  const scriptPath = scriptProperty?.file.resolvePath(scriptProperty.value)
  if (scriptPath?.endsWith('.cs'))
    Object.assign(findings, readCSharpConstants(scriptPath, await files.readText(scriptPath), data))
  assignSettingOrigins(findings, data)
  markUpgradedFindings(findings, data, files.scriptTexts)
  const script = data.body.chain.find(({ tree }) => tree.functions.has('_physics_process')) ?? data.body.chain.at(0)
  const line = script?.tree.functions.get('_physics_process')?.line ?? 1
  for (const finding of Object.values(findings)) finding.origin ??= script && { file: script.path, line }
  const tickRate = data.settings.get(TICK_RATE_SETTING) as Scalar
  return {
    ...findings,
    ...(await readBody(player, data.body)),
    tickRate: createRecovered(data.tickRate, tickRate.origin),
  }
}

/** Finds the levels and the player of the Godot project in `directory`, by static analysis of its files. */
export async function readGodotGame(directory: string, source: FileSource): Promise<GodotGame> {
  const files = await GameFiles.load(directory, source)
  const survey = files.surveyScenes()
  const levelPaths = survey.listLevels()
  const scenesWithPlayer = survey.listScenesWithPlayer()
  const player = await findPlayer(files, levelPaths, scenesWithPlayer)
  const levelPath = player && levelPaths.includes(player.scenePath) ? player.scenePath : levelPaths.at(0)
  const level = levelPath === undefined ? null : await loadSceneTree(files, levelPath)
  const tileFindings = level && (await readTileSize(level))
  const profilesBySignature = new Map<string, GameProfile>()
  const readProfile = async (placedPlayer: PlacedPlayer) => {
    const signature = getPlayerSignature(placedPlayer)
    if (!profilesBySignature.has(signature)) {
      const data = await loadGameData(files, placedPlayer)
      profilesBySignature.set(signature, {
        ...createGameProfile({ ...tileFindings, ...(await readPlayer(files, placedPlayer, data)) }),
        source: await readPlayerSource(files, placedPlayer, data),
      })
    }
    return profilesBySignature.get(signature)!
  }
  const profile = player ? await readProfile(player) : createGameProfile({ ...tileFindings })
  const script = player?.body.properties.get('script')
  return {
    levelPaths,
    player: player
      ? { scenePath: script?.file.path ?? player.scenePath, scriptPath: script?.file.resolvePath(script.value) ?? null }
      : null,
    profile,
    async readLevelProfile(path) {
      const [placedPlayer] = scenesWithPlayer.includes(path) ? ((await findPlayerInScene(files, path)) ?? []) : []
      return placedPlayer ? readProfile(placedPlayer) : profile
    },
  }
}

/** A `GodotGame` as plain data. */
export interface GameSummary extends Omit<GodotGame, 'readLevelProfile'> {
  /** The player in each level, and in its own scene, where it differs from `profile`, by the scene's path. */
  levelProfiles: Map<string, GameProfile>
}

export async function summariseGodotGame({ readLevelProfile, ...game }: GodotGame): Promise<GameSummary> {
  const levelProfiles = new Map<string, GameProfile>()
  for (const path of [...game.levelPaths, ...(game.player ? [game.player.scenePath] : [])]) {
    const levelProfile = await readLevelProfile(path)
    if (levelProfile !== game.profile) levelProfiles.set(path, levelProfile)
  }
  return { ...game, levelProfiles }
}
