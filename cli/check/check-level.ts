import { isDeepStrictEqual } from 'node:util'
import { analyseAllCoins } from '@shared/analysis/all-coins'
import { Analysis } from '@shared/analysis/analysis'
import { replayRoute } from '@shared/analysis/diagnosis/feet-paths'
import {
  listAssumptions,
  countProblems,
  findGoalProblems,
  findImportProblems,
  listProblems,
  type Findings,
} from '@shared/analysis/diagnosis/problems'
import { findAllCoinsProblems } from '@shared/analysis/diagnosis/progression-problems'
import { attachFilePath, InputError } from '@shared/errors'
import { markStandIn } from '@shared/physics/assumed-player'
import { findPreset } from '@shared/physics/presets'
import type { Profile } from '@shared/physics/profile'
import { Simulation } from '@shared/physics/simulation'
import { createWorld } from '@shared/mechanics'
import { runToCompletion } from '@shared/slices'
import { loadLevel, type LoadedLevelFile } from '../files/load'
import { loadProfile } from '../files/profile'
import type { CheckOptions, LevelCheckResult, CheckTask } from './job'
import { formatJsonReport } from './json-report'
import { findPlayableEvidence } from './missing-start'
import { createUncheckedSummary } from './reporters/level-summary'
import { findRoomRunProblems } from './room-runs'
import { getRuleUsage } from './rule-usage'
import { formatTextReport } from './text-report'

/** Removes fixtures copied from a preset. They describe its unmodified values, so `--set` would always fail them. */
const omitPresetFixtures = (profile: Profile): Profile =>
  isDeepStrictEqual(profile.fixtures, findPreset(profile.id)?.fixtures) ? { ...profile, fixtures: [] } : profile

function createSkippedResult(task: CheckTask, reason: string): LevelCheckResult {
  const text = `skipped, as ${reason}`
  const summary = createUncheckedSummary('skipped', task, { file: task.path, text })
  return { outcome: 'skipped', output: [], notes: [`${task.path}: ${text}`], summary }
}

async function checkLevel(
  task: CheckTask,
  loadedLevel: LoadedLevelFile,
  options: CheckOptions,
  onYield?: () => void,
): Promise<LevelCheckResult> {
  const { level, mapErrorMessage } = loadedLevel
  if (mapErrorMessage)
    throw new InputError(
      `the map that it follows cannot be read (${mapErrorMessage}); mend that, or remove "link" from this file`,
    )
  if (loadedLevel.isImported && !level.entities.some(({ kind }) => kind === 'start')) {
    const evidence = findPlayableEvidence(loadedLevel, task.additionalLevel !== undefined)
    if (!evidence && (task.scanRoot || task.additionalLevel))
      return createSkippedResult(task, `${task.additionalLevel ?? 'the map'} has no start`)
    throw new InputError(
      `${task.additionalLevel ?? 'the map'} has no start${evidence ? `, though ${evidence}` : ''}; place one in File > Import settings, or under "imports" in foothold.json` +
        (task.scanRoot ? ', or list the file in .footholdignore' : ''),
    )
  }
  const notes = loadedLevel.notes.map(({ text }) => `${task.path}: ${text}`)
  for (const key of Object.keys(level.unknownFields))
    notes.push(`${task.path}: unknown field ${JSON.stringify(key)} is ignored`)
  // In a directory's text report, each heading already names the level's profile.
  const headingNamesProfile = task.scanRoot && level.profile && !options.json
  const addNote = (text: string) => {
    if (!headingNamesProfile) notes.push(text)
  }
  const loadedProfile = await loadProfile(options, loadedLevel, addNote).catch((error: unknown) => {
    if (error instanceof InputError && (options.profile !== undefined || !error.location.file)) return error
    throw error
  })
  // An invalid --profile or --set affects every level, so it stops the run and is reported once.
  if (loadedProfile instanceof InputError)
    return { outcome: 'stopped', output: [], notes: [`foothold: ${loadedProfile.message}`] }
  const profile = options.profile === undefined ? markStandIn(loadedProfile, level) : loadedProfile
  const simulation = new Simulation(createWorld(level), omitPresetFixtures(profile))
  simulation.spawn()

  const { goalOnly, effort } = options
  const smallestWindowTicks = options.smallestWindow ?? loadedLevel.settings.smallestWindowTicks ?? 1
  const analysis = new Analysis(simulation, { goalOnly, skipWindows: goalOnly, effort, smallestWindowTicks })
  runToCompletion(analysis.runUntilSettled(), onYield)
  const report = analysis.getReport()
  const route = report.goal && !goalOnly ? replayRoute(simulation, report.goal) : null
  const findings: Findings = { level, simulation, report, route, smallestWindowTicks }
  const allCoins = options.allCoins
    ? runToCompletion(analyseAllCoins({ level, profile, effort }, report), onYield)
    : undefined
  const problems = goalOnly
    ? [...findGoalProblems(findings), ...findImportProblems(findings), ...listAssumptions(findings)]
    : [
        ...(await findRoomRunProblems(loadedLevel, options)),
        ...findAllCoinsProblems(allCoins ?? null),
        ...listProblems(findings),
      ]

  // With `goalOnly`, the text report has no rows for problems.
  for (const { kind, severity, text } of problems)
    if (severity === 'note' || (goalOnly && kind !== 'goal')) notes.push(`${task.path}: ${text}`)
  if (task.imagePath) {
    const { writeOverlayImage } = await import('./overlay-image')
    await writeOverlayImage(task.imagePath, level, findings, options.force)
    notes.push(`Wrote ${task.imagePath}`)
  }
  const checkedLevel = {
    ...findings,
    path: task.path,
    levelName: loadedLevel.guessedMap?.map.levelSelection?.level,
    rooms: loadedLevel.rooms,
    analysis,
    allCoins,
    problems,
  }
  const output = (options.json ? formatJsonReport : formatTextReport)(checkedLevel, options)
  const outcome = countProblems(problems, 'error') ? 'failed' : 'passed'
  if (!options.reporter && !options.report) return { outcome, output, notes }
  const { summariseLevel } = await import('./summarise-level')
  return { outcome, output, notes, summary: await summariseLevel(checkedLevel, loadedLevel, options) }
}

async function createErrorResult(
  task: CheckTask,
  options: CheckOptions,
  thrownValue: unknown,
): Promise<LevelCheckResult> {
  const error = attachFilePath(task.path, thrownValue)
  if (!(error instanceof InputError)) throw error
  if (task.scanRoot) {
    const { isNonLevelFile } = await import('./non-level-files')
    if (await isNonLevelFile(task.path, error)) return createSkippedResult(task, 'it is not a level')
  }
  const output = options.json
    ? [JSON.stringify({ file: task.path, level: task.additionalLevel, error: error.message })]
    : []
  const { file = task.path, line } = error.location
  const summary = createUncheckedSummary('refused', task, { file, line, text: error.reason })
  return { outcome: 'refused', output, notes: [`foothold: ${error.message}`], summary }
}

/** Checks each level of `fileTask`. An InputError becomes a result, so that the remaining levels are still checked. */
export async function checkFile(
  fileTask: CheckTask,
  options: CheckOptions,
  onYield?: () => void,
): Promise<LevelCheckResult[]> {
  const results: LevelCheckResult[] = []
  const tasks = [fileTask]
  for (const task of tasks)
    try {
      const loadedLevel = await loadLevel(task.path, {
        level: task.additionalLevel ?? task.level,
        scanRoot: task.scanRoot,
      })
      if (task === fileTask && loadedLevel.isImported && !options.level)
        for (const additionalLevel of loadedLevel.guessedMap?.map.levelSelection?.disjointLevels ?? [])
          tasks.push({
            ...fileTask,
            additionalLevel,
            imagePath: fileTask.imagePath && `${fileTask.imagePath.slice(0, -'.png'.length)}-${tasks.length + 1}.png`,
          })
      const result = await checkLevel(task, loadedLevel, options, onYield).catch((error) =>
        createErrorResult(task, options, error),
      )
      results.push({ ...result, ruleUsage: getRuleUsage(loadedLevel, options.level) })
    } catch (error) {
      results.push(await createErrorResult(task, options, error))
    }
  return results
}
