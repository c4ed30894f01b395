import type { LevelDocument } from '@shared/editing/document'
import { InputError } from '@shared/errors'
import type { Level } from '@shared/level/level'
import { DEFAULT_PROFILE_ID, PRESETS } from '@shared/physics/presets'
import type { Profile } from '@shared/physics/profile'
import { defineStore } from 'pinia'
import { computed, shallowReactive, shallowRef } from 'vue'
import { findUnusedName, appendNumberSuffix } from '@shared/text-format'
import { TuningHistory } from './tuning-history'
import { useDocuments, type Tab } from './document-store'
import { useGame, type OverridingLevel } from './game-store'
import { getFileStem } from './project-store'

/** A profile that belongs to the project, unlike a preset. Shallowly reactive. */
export interface ProjectProfile {
  readonly key: string
  profile: Profile
  /** The content of its file, or null if it has no file. */
  savedProfile: Profile | null
  path: string | null
  /** The hash of the file content that was last read or written, even if the file has since been deleted. */
  hash: string | null
}

export const isUnsaved = (entry: ProjectProfile): boolean => entry.profile !== entry.savedProfile

export const useProfiles = defineStore('profiles', () => {
  const documents = useDocuments()
  const projectProfiles = shallowRef<ProjectProfile[]>([])
  /** The error message of each unreadable profile file, by path. */
  const readErrors = shallowReactive(new Map<string, string>())
  /** For each document, the profiles that an undo removed and a redo would restore. */
  const undoneProfiles = new WeakMap<LevelDocument, Set<ProjectProfile>>()
  /** The new profiles whose creation is undone. */
  const orphanedProfiles = new WeakSet<ProjectProfile>()
  const histories = new WeakMap<ProjectProfile, TuningHistory>()
  /** Identifies the undo step that further changes with the same `mergeKey` are merged into. */
  let gesture: { key: string; revision: number; entry: ProjectProfile } | null = null

  const allProfiles = computed(() => [...PRESETS, ...projectProfiles.value.map(({ profile }) => profile)])
  const findProjectProfile = (id: string | null) => projectProfiles.value.find(({ profile }) => profile.id === id)
  const isPreset = (id: string) => PRESETS.some((preset) => preset.id === id)
  const findProfile = (id: string | null) => allProfiles.value.find((profile) => profile.id === id)
  const defaultProfile = PRESETS.find(({ id }) => id === DEFAULT_PROFILE_ID) ?? PRESETS[0]

  /**
   * Returns `defaultProfile` if the level's profile is missing. Check `isProfileMissing` before reporting a verdict.
   */
  const getLevelProfile = (level: Pick<Level, 'profile'> & OverridingLevel): Profile =>
    useGame().applyLevelOverrides(findProfile(level.profile) ?? defaultProfile, level)
  const isProfileMissing = (level: Pick<Level, 'profile'>): boolean =>
    level.profile !== null && !findProfile(level.profile)

  /** The active level's `profile` field. */
  const referencedId = computed(() => {
    void documents.revision
    return documents.activeDocument?.level.profile ?? null
  })
  const activeProfile = computed(() => {
    const { gameScene, playerOverrides } = documents.activeDocument?.level ?? {}
    return getLevelProfile({ profile: referencedId.value, gameScene, playerOverrides })
  })
  const missingId = computed(() => (isProfileMissing({ profile: referencedId.value }) ? referencedId.value : null))

  const selectedId = computed(() => missingId.value ?? activeProfile.value.id)
  /** Keeps its identity while no id or name changes, so that a slider drag rebuilds no menu. */
  const selectOptions = computed<{ value: string; label: string }[]>((previous) => {
    const options = allProfiles.value.map(({ id, name }) => ({ value: id, label: name }))
    return previous && JSON.stringify(previous) === JSON.stringify(options) ? previous : options
  })

  /** True if the level of `tab`, or that level's profile, has unsaved changes. */
  function needsSave(tab: Tab): boolean {
    void tab.revision
    const entry = findProjectProfile(tab.document.level.profile)
    return tab.isDirty || (entry !== undefined && isUnsaved(entry))
  }

  function assignProfile(id: string): void {
    const document = documents.activeDocument
    if (!document || id === referencedId.value) return
    const entry = findProjectProfile(id)
    document.transact('Choose profile', () => {
      if (entry)
        document.recordAction('Choose profile', {
          undo: () => removeIfOrphaned(entry, document),
          redo: () => orphanedProfiles.has(entry) && registerEntry(entry),
        })
      document.setFields({ profile: id }, 'Choose profile')
    })
  }

  /** Removes `entry` if its creation is undone, it has no file, and no open level uses it. */
  function removeIfOrphaned(entry: ProjectProfile, document: LevelDocument): void {
    const isUsed = documents.tabs.some((tab) => tab.document.level.profile === entry.profile.id)
    if (!orphanedProfiles.has(entry) || entry.path || isUsed) return
    removeEntry(entry)
    undoneProfiles.set(document, (undoneProfiles.get(document) ?? new Set<ProjectProfile>()).add(entry))
  }

  function insertEntry(fields: Omit<ProjectProfile, 'key'>): ProjectProfile {
    const entry = shallowReactive({ key: crypto.randomUUID(), ...fields })
    registerEntry(entry)
    return entry
  }

  function registerEntry(entry: ProjectProfile): void {
    if (!findProjectProfile(entry.profile.id))
      projectProfiles.value = [...projectProfiles.value, entry].sort((a, b) => a.profile.id.localeCompare(b.profile.id))
  }

  function removeEntry(entry: ProjectProfile): void {
    projectProfiles.value = projectProfiles.value.filter((other) => other !== entry)
  }

  /** Ids reserved for a redo in another level, which would otherwise refer to a different profile with the same id. */
  const listIdsAwaitingRedo = () =>
    documents.tabs
      .filter(({ document }) => document !== documents.activeDocument && document.redoLabel)
      .flatMap(({ document }) => [...(undoneProfiles.get(document) ?? [])].map(({ profile }) => profile.id))

  function getUnusedId(preferredId: string): string {
    const ids = [
      ...allProfiles.value.map(({ id }) => id),
      ...[...readErrors.keys()].map(getFileStem),
      ...listIdsAwaitingRedo(),
    ]
    const usedIds = ids.map((id) => id.toLowerCase())
    return findUnusedName(
      (number) => appendNumberSuffix(preferredId, number),
      (id) => usedIds.includes(id.toLowerCase()),
    )
  }

  /** Adds `profile` to the project, with a numeric suffix if its id is in use, and assigns it to the active level. */
  function addProfile(profile: Profile, label = 'New profile'): Profile {
    const id = getUnusedId(profile.id)
    const entry = insertEntry({
      profile: { ...profile, id, name: profile.name + id.slice(profile.id.length).replace('-', ' ') },
      savedProfile: null,
      path: null,
      hash: null,
    })
    const document = documents.activeDocument
    document?.transact(label, () => {
      document.recordAction(label, {
        undo() {
          orphanedProfiles.add(entry)
          removeIfOrphaned(entry, document)
        },
        redo() {
          orphanedProfiles.delete(entry)
          registerEntry(entry)
        },
      })
      assignProfile(id)
    })
    return entry.profile
  }

  function getHistory(entry: ProjectProfile): TuningHistory {
    const history = histories.get(entry) ?? new TuningHistory(entry.profile)
    histories.set(entry, history)
    return history
  }

  /** Sets `entry.profile` to `after`, as one step in the active level's undo history. */
  function tuneEntry(entry: ProjectProfile, after: Profile, label: string): void {
    const history = getHistory(entry)
    const change = { before: entry.profile, after }
    const redo = () => (entry.profile = history.applyChange(entry.profile, change))
    redo()
    documents.activeDocument?.recordAction(label, {
      undo: () => (entry.profile = history.removeChange(entry.profile, change)),
      redo,
    })
  }

  /**
   * Replaces the active profile with `nextProfile`. A preset is copied into the project first. Changes with the same
   * `mergeKey` are one undo step until `endGesture`.
   */
  function changeActiveProfile(
    nextProfile: Profile,
    { label = 'Tune profile', mergeKey }: { label?: string; mergeKey?: string } = {},
  ): void {
    const document = documents.activeDocument
    if (!document) throw new InputError('open a level first: a profile is tuned on one')
    const withEntryIdentity = ({ profile }: ProjectProfile): Profile => ({
      ...nextProfile,
      id: profile.id,
      name: isPreset(nextProfile.id) ? profile.name : nextProfile.name,
    })
    if (gesture && gesture.key === mergeKey && gesture.revision === documents.revision) {
      gesture.entry.profile = getHistory(gesture.entry).amendLastChange(withEntryIdentity(gesture.entry))
      return
    }
    let entry: ProjectProfile | undefined
    document.transact(label, () => {
      const baseProfile = activeProfile.value
      const id = isPreset(baseProfile.id)
        ? addProfile({ ...baseProfile, id: `my-${baseProfile.id}`, name: `My ${baseProfile.name}` }, label).id
        : baseProfile.id
      entry = findProjectProfile(id)
      if (entry) tuneEntry(entry, withEntryIdentity(entry), label)
    })
    gesture = mergeKey && entry ? { key: mergeKey, revision: documents.revision, entry } : null
  }

  function endGesture(): void {
    gesture = null
  }

  return {
    projectProfiles,
    readErrors,
    allProfiles,
    activeProfile,
    missingId,
    selectedId,
    selectOptions,
    findProfile,
    findProjectProfile,
    isPreset,
    getLevelProfile,
    isProfileMissing,
    needsSave,
    getUnusedId,
    assignProfile,
    addProfile,
    changeActiveProfile,
    endGesture,
    insertEntry,
    removeEntry,
    tuneEntry,
  }
})
