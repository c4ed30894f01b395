import { join } from '@shared/paths'
import { FileHistory } from './history'
import { Preferences } from './preferences'
import pLimit from 'p-limit'
import { SnapshotStore } from './snapshots'

/** Opens the persistent state in `stateDirectory`. All windows of one process share it. */
export function openHostState(stateDirectory: string) {
  return {
    preferences: new Preferences(join(stateDirectory, 'preferences.json')),
    snapshots: new SnapshotStore(join(stateDirectory, 'recovery')),
    history: new FileHistory(join(stateDirectory, 'history')),
    /** Serialises changes to project files, so that no other change runs between a precondition check and its write. */
    enqueue: pLimit(1),
  }
}

export type HostState = ReturnType<typeof openHostState>
