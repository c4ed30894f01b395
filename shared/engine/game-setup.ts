import { GODOT_PROJECT_FILE, readText, type FileSource } from '../formats/common/source'
import { findPlayer } from '../formats/godot-game/find-player'
import { GameFiles } from '../formats/godot-game/game-files'
import { loadGameData, TICK_RATE_SETTING } from '../formats/godot-game/load-game-data'
import type { StoredObject } from '../formats/godot-game/model/game-data'
import { findControllablePlayer } from '../formats/godot-game/movement/controls'
import { join } from '../paths'
import type { InputActions } from './game-session'
import { guessActions, listActionNames } from './guess-actions'

const DEFAULT_TICK_RATE = 60

/** What running a game needs to know from its files. */
export interface GameSetup {
  tickRate: number
  /** The scene in which the player is as most levels configure it. */
  playerScenePath: string | null
  /** The scene that contains only the player, if there is one. */
  playerOwnScenePath: string | null
  playerScriptPath: string | null
  actionNames: string[]
  guessedActions: InputActions
  /** The user's corrections, from foothold.json. */
  configuredActions: InputActions
}

const listScriptPaths = ({ chain, children }: StoredObject): string[] => [
  ...chain.map(({ path }) => path),
  ...children.flatMap(listScriptPaths),
]

/** Reads the setup of the Godot project in `directory`, by static analysis. */
export async function readGameSetup(
  directory: string,
  source: FileSource,
  configuredActions: InputActions = {},
): Promise<GameSetup> {
  const files = await GameFiles.load(directory, source)
  const survey = files.surveyScenes()
  const levelPaths = survey.listLevels()
  const player = await findPlayer(files, levelPaths, survey.listScenesWithPlayer())
  const data = player && (await loadGameData(files, player))
  const playerScriptPaths = data ? listScriptPaths(data.root) : []
  const listTexts = (isOfPlayer: boolean) =>
    [...files.scriptTexts]
      .filter(
        ([path]) => playerScriptPaths.includes(path) === isOfPlayer && (isOfPlayer || !path.startsWith('addons/')),
      )
      .map(([, text]) => text)
  const evidence = {
    projectText: await readText(source, join(directory, GODOT_PROJECT_FILE)),
    playerScriptTexts: listTexts(true),
    otherScriptTexts: listTexts(false),
    tracedActions: Object.fromEntries(
      Object.entries(data ? findControllablePlayer(data).controls : {}).filter(([, action]) => action),
    ),
  }
  const script = player?.body.properties.get('script')
  const ownScenePath = script?.file.path ?? player?.scenePath
  const tickRate = files.settings.get(TICK_RATE_SETTING)?.value
  return {
    tickRate: typeof tickRate === 'number' && tickRate >= 1 ? Math.round(tickRate) : DEFAULT_TICK_RATE,
    playerScenePath: player?.scenePath ?? null,
    playerOwnScenePath: ownScenePath && !levelPaths.includes(ownScenePath) ? ownScenePath : null,
    playerScriptPath: script?.file.resolvePath(script.value) ?? null,
    actionNames: [...new Set([...Object.values<string>(evidence.tracedActions), ...listActionNames(evidence)])],
    guessedActions: guessActions(evidence),
    configuredActions,
  }
}
