import { existsSync } from 'node:fs'
import leven from 'leven'
import { InputError } from '@shared/errors'
import { PROJECT_FILE } from '@shared/file-kinds'
import { parseProjectFile, projectSchema, type ProjectSettings } from '@shared/formats/foothold/project-file'
import { omitGuessedRoles, type MapRules } from '@shared/formats/map/rules'
import { mapRulesSchema } from '@shared/formats/map/rules-schema'
import { join, relative, resolve } from '@shared/paths'
import { isInsideDirectory } from '../../electron/files/paths'
import { parseFile } from '../files/load'
import type { CheckJob } from './job'
import type { RuleUsage } from './rule-usage'

/** A part of `foothold.json` that has no effect. An error makes the exit status 2. */
export interface SettingsIssue {
  isError: boolean
  text: string
}

export interface ProjectSettingsIssue extends SettingsIssue {
  file: string
}

/** An unknown key within this edit distance of a known one, as a share of the longer key, is a misspelling of it. */
const MAX_MISSPELLING_SHARE = 1 / 3

const quoteText = (text: string) => JSON.stringify(text)
const createWarning = (text: string): SettingsIssue => ({ isError: false, text })

function auditKeys(fields: object, schemaShape: object, location = ''): SettingsIssue[] {
  const knownKeys = Object.keys(schemaShape)
  const unknownKeys = Object.keys(fields).filter((key) => !knownKeys.includes(key) && key !== '$schema')
  return unknownKeys.map((key) => {
    const intendedKey = knownKeys.find(
      (knownKey) =>
        leven(key.toLowerCase(), knownKey.toLowerCase()) <=
        MAX_MISSPELLING_SHARE * Math.max(key.length, knownKey.length),
    )
    const text = `unknown setting ${quoteText(key)}${location}`
    if (intendedKey) return { isError: true, text: `${text}; did you mean ${quoteText(intendedKey)}?` }
    return createWarning(`${text} is ignored; the settings are ${knownKeys.join(', ')}`)
  })
}

/** `usages` are those of every map that `rules` apply to. A `shape:` rule of version 0.2.0 is valid and has no effect. */
function auditRuleKeys({ roles = {}, places = {} }: MapRules, usages: RuleUsage[], location: string): SettingsIssue[] {
  if (usages.length === 0) return []
  const roleKeys = new Set(usages.flatMap((usage) => usage.roleKeys))
  const levelNames = new Set(usages.map(({ levelName }) => levelName))
  return [
    ...Object.keys(roles)
      .filter((key) => !roleKeys.has(key) && !key.startsWith('shape:'))
      .map((key) => createWarning(`the rule ${quoteText(key)}${location} matches nothing`)),
    ...Object.keys(places)
      .filter((name) => !levelNames.has(name))
      .map((name) => createWarning(`the "places" entry ${quoteText(name)}${location} matches no level`)),
  ]
}

function auditProject(
  root: string,
  settings: Partial<ProjectSettings>,
  job: CheckJob,
  usages: RuleUsage[],
): SettingsIssue[] {
  const { unknownFields = {}, imports = {}, smallestWindowTicks = 1 } = settings
  const issues = auditKeys(unknownFields, projectSchema.shape)
  if (job.options.goalOnly && smallestWindowTicks > 1)
    issues.push(createWarning(`"smallestWindowTicks" is not enforced, because --goal-only measures no windows`))

  const scannedDirectories = [...new Set(job.tasks.flatMap(({ scanRoot }) => scanRoot ?? []))]
  for (const [key, rules] of Object.entries(imports)) {
    const location = ` under imports[${quoteText(key)}]`
    const path = resolve(root, key)
    const normalKey = relative(root, path) || '.'
    issues.push(...auditKeys(rules, mapRulesSchema.shape, location))
    if (!existsSync(path)) issues.push(createWarning(`imports[${quoteText(key)}] matches no file or directory`))
    else if (key !== normalKey)
      issues.push(createWarning(`imports[${quoteText(key)}] matches nothing; write it as ${quoteText(normalKey)}`))

    // A directory's rule needs to match in only one of its maps, so it is judged only if all of them were read.
    const applicableUsages = usages.filter(({ mapPath }) => isInsideDirectory(path, resolve(root, mapPath)))
    const isScanned =
      job.options.level === undefined &&
      scannedDirectories.some((scannedDirectory) => isInsideDirectory(scannedDirectory, path))
    const isComplete = isScanned || applicableUsages.some(({ mapPath, coversFile }) => coversFile && mapPath === key)
    if (isComplete) issues.push(...auditRuleKeys(omitGuessedRoles(rules), applicableUsages, location))
  }
  return issues
}

/** Finds the settings and rules that had no effect, in each of `projectRoots`, once `job` has finished. */
export async function auditSettings(
  job: CheckJob,
  projectRoots: string[],
  usages: RuleUsage[],
): Promise<ProjectSettingsIssue[]> {
  const issues: ProjectSettingsIssue[] = []
  for (const root of projectRoots) {
    const settings = await parseFile(join(root, PROJECT_FILE), parseProjectFile).catch((error: unknown) => {
      // Each of the project's levels has already been refused with this error.
      if (error instanceof InputError) return {}
      throw error
    })
    const projectUsages = usages.filter(({ projectRoot }) => projectRoot === root)
    const file = relative('.', join(root, PROJECT_FILE))
    for (const issue of auditProject(root, settings, job, projectUsages)) issues.push({ ...issue, file })
  }
  return issues
}
