import { getFileKind } from '@shared/file-kinds'
import type { OpenedPaths } from '@shared/ipc'
import pLimit from 'p-limit'
import { watch } from 'vue'
import { host } from '@renderer/host'
import { activeDialog } from '@renderer/workbench/dialogs'
import { useDocuments } from '@renderer/project/document-store'
import { useGame } from '@renderer/project/game-store'
import { isUnsaved, useProfiles } from '@renderer/project/profile-store'
import { getFileStem, useProject } from '@renderer/project/project-store'
import { usePersistedSetting } from '@renderer/workbench/settings-store'
import { reportError, showToast } from '@renderer/workbench/notifications'
import { syncProfilesWithDisk } from './profile-files'
import { flushSnapshots, releaseSnapshots, restoreSnapshots, listUnclaimedSnapshots } from './recovery'
import { sendUnsentSnapshots } from './unsent-snapshots'

interface ProjectSession {
  root: string
  paths: string[]
  active: string | null
}

const MAX_STORED_SESSIONS = 20

/** The open tabs of each project, most recent project first. */
const sessions = usePersistedSetting<ProjectSession[]>('sessions', [])
const enqueueOpen = pLimit(1)
let isSwitchingProject = false

function saveSession(): void {
  const { root } = useProject()
  const { tabs, activeTab } = useDocuments()
  if (!root || isSwitchingProject) return
  const session = { root, paths: tabs.flatMap(({ path }) => path ?? []), active: activeTab?.path ?? null }
  sessions.value = [session, ...sessions.value.filter((other) => other.root !== root)].slice(0, MAX_STORED_SESSIONS)
}

/** Without an open project this does nothing, so existing tabs carry over into the next project. */
async function closeProject(): Promise<void> {
  const { root, name } = useProject()
  const documents = useDocuments()
  const profiles = useProfiles()
  if (!root) return
  const hasUnsavedChanges = documents.tabs.some((tab) => tab.isDirty) || profiles.projectProfiles.some(isUnsaved)
  await releaseSnapshots(() => {
    documents.activateTab(null)
    documents.tabs = []
    profiles.projectProfiles = []
    profiles.readErrors.clear()
  })
  const action = { label: 'Go back', run: () => openPaths({ project: root, files: [] }) }
  if (hasUnsavedChanges)
    showToast(`Your unsaved work in “${name}” is kept, and returns when you open that project again.`, { action })
}

export async function restoreUnsavedChanges(): Promise<void> {
  const { root } = useProject()
  const documents = useDocuments()
  if (!host.isDesktop) await sendUnsentSnapshots(root).catch(reportError)
  const snapshots = (await listUnclaimedSnapshots()).filter(({ project }) => project === root || project === null)
  const [firstTab] = await restoreSnapshots(snapshots)
  if (!documents.activeTab) documents.activateTab(firstTab ?? null)
  if (snapshots.some(({ unedited }) => !unedited))
    showToast('Your unsaved work is back as you left it.', { kind: 'success' })
}

async function switchProject({ project: root, files }: OpenedPaths): Promise<void> {
  const project = useProject()
  const documents = useDocuments()
  // Flush first: if it fails, this throws before the current project is modified.
  if (project.root) await flushSnapshots()
  const listing = await host.openProject({ root })
  isSwitchingProject = true
  try {
    await closeProject()
    await project.enterProject(listing)
    await syncProfilesWithDisk()
    const session = sessions.value.find((other) => other.root === listing.root)
    const paths = session?.paths.filter((path) => project.fileRevisions.has(path)) ?? []
    const firstLevel = project.levels.find(({ kind }) => kind === 'level')
    if (!session && !files.length && firstLevel && !useGame().game) paths.push(firstLevel.path)
    for (const path of paths) await documents.openLevel(path, { shouldActivate: false }).catch(reportError)
    if (!files.length && session?.active) documents.activateTab(documents.findTab(session.active) ?? null)
    await restoreUnsavedChanges()
    if (!documents.activeTab && !files.length) documents.activateTab(documents.tabs[0] ?? null)
    if (listing.truncated) showToast('This directory is very large, so only part of it is listed.', { kind: 'warning' })
  } finally {
    isSwitchingProject = false
  }
}

async function openFile(path: string): Promise<void> {
  const kind = getFileKind(path)
  if (kind === 'project') return
  if (kind === 'world') {
    const { rooms } = await useProject().readLevel(path)
    await useDocuments().openLevel(rooms![0].path!)
    activeDialog.value = { name: 'world', path }
    return
  }
  if (kind !== 'profile') return void (await useDocuments().openLevel(path))
  const profiles = useProfiles()
  const profile = profiles.findProfile(getFileStem(path))
  const action = { label: 'Use it here', run: () => profiles.assignProfile(getFileStem(path)) }
  if (profile) showToast(`“${profile.name}” is a profile of this project.`, { action })
}

/** Switches to `opened.project` if it is not the current project, then opens `opened.files`. */
export function openPaths(opened: OpenedPaths | null): Promise<void> {
  return enqueueOpen(async () => {
    if (!opened) return
    if (opened.project !== useProject().root) await switchProject(opened)
    for (const path of opened.files) await openFile(path).catch(reportError)
    const documents = useDocuments()
    if (!documents.activeTab) documents.activateTab(documents.tabs[0] ?? null)
    saveSession()
  })
}

export function watchSession(): void {
  const documents = useDocuments()
  watch(() => [documents.activeTab?.path, ...documents.tabs.map(({ path }) => path)].join('\0'), saveSession)
  const project = useProject()
  watch(
    () => project.root,
    async () => (project.recentRoots = await host.listRecentProjects()),
    { immediate: true },
  )
  host.on('open', (opened) => openPaths(opened).catch(reportError))
  host.on('problem', ({ message }) => showToast(message, { kind: 'error' }))
}
