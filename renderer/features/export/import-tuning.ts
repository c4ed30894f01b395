import { attachFilePath, getErrorMessage } from '@shared/errors'
import type { TuningImport } from '@shared/formats/controller/read-tuning'
import { getTuningName } from '@shared/formats/controller/tuning-names'
import { decodeText } from '@shared/formats/common/source'
import { updateProfileValues, type Profile } from '@shared/physics/profile'
import { host } from '@renderer/host'
import { useProfiles } from '@renderer/project/profile-store'
import { getFileStem } from '@renderer/project/project-store'
import { promptChoice, promptText, showToast } from '@renderer/workbench/notifications'

async function readTuningFile(path: string): Promise<TuningImport> {
  const { readTuning } = await import('@shared/formats/controller/read-tuning')
  const { bytes } = await host.readFile({ path })
  try {
    return readTuning(decodeText(bytes), getFileStem(path))
  } catch (error) {
    throw attachFilePath(path, error)
  }
}

async function promptForScriptDefault(profile: Profile, name: string): Promise<Profile | null> {
  const answer = await promptText({
    title: `What is ${getTuningName(name)}?`,
    message: 'Godot leaves out a value that equals its default. Copy it from your PlayerTuning script.',
    label: getTuningName(name),
    value: `${profile.values[name]}`,
    validate(text) {
      try {
        updateProfileValues(profile, { [name]: text })
        return null
      } catch (error) {
        return getErrorMessage(error)
      }
    },
  })
  if (answer === null) return null
  return updateProfileValues(
    { ...profile, evidence: { ...profile.evidence, [name]: { grade: 'designed' } } },
    { [name]: answer },
  )
}

async function promptForCeilingRule(profile: Profile): Promise<Profile | null> {
  const answer = await promptChoice({
    title: 'What does a ceiling do to a jump?',
    message:
      'The usual PlayerTuning script keeps its own vertical speed, so its player clings until the speed runs out.',
    choices: [
      { value: 'off', label: 'The player clings', variant: 'primary' },
      { value: 'on', label: 'It ends the rise' },
    ],
  })
  const evidence = { ...profile.evidence, ceilingEndsRise: { grade: 'designed' as const } }
  return answer && updateProfileValues({ ...profile, evidence }, { ceilingEndsRise: answer })
}

/** Imports a Godot PlayerTuning resource as the active level's profile, prompting for values that the file omits. */
export async function importTuning(): Promise<void> {
  const path = await host.pickFile({ kind: 'profile', title: 'Choose a PlayerTuning resource' })
  if (!path) return
  const tuning = await readTuningFile(path)
  let profile: Profile | null = tuning.profile
  for (const name of tuning.missingParameters) profile &&= await promptForScriptDefault(profile, name)
  if (!tuning.isCeilingRuleKnown) profile &&= await promptForCeilingRule(profile)
  if (!profile) return
  const { name } = useProfiles().addProfile(profile, 'Import tuning')
  const ignoredSuffix = tuning.ignoredProperties.length ? `. Ignored: ${tuning.ignoredProperties.join(', ')}` : ''
  showToast(`This level now uses ${name}${ignoredSuffix}`)
}
