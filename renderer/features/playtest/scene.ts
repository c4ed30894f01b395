import { computed, shallowRef, type ComputedRef } from 'vue'
import type { Profile } from '@shared/physics/profile'
import { Simulation } from '@shared/physics/simulation'
import { createWorld } from '@shared/mechanics'
import { type World } from '@shared/physics/world'
import type { PlaytestScene } from '@shared/playtest/session'
import { onEdit, useDocuments } from '@renderer/project/document-store'

/** The active level's `World`, rebuilt lazily after an edit that affects physics or entities. */
export function useWorld(): ComputedRef<World | null> {
  const documents = useDocuments()
  const editRevision = shallowRef(0)
  onEdit(({ affectsPhysics, fields }) => (affectsPhysics || fields.includes('entities')) && editRevision.value++)
  return computed(() => {
    void editRevision.value
    return documents.activeDocument && createWorld(documents.activeDocument.level)
  })
}

export function createPlaytestScene(world: World, playerProfile: Profile, ghostProfile: Profile | null): PlaytestScene {
  const entities = useDocuments().activeDocument?.level.entities ?? []
  return {
    simulation: new Simulation(world, playerProfile),
    ghost: ghostProfile && new Simulation(world, ghostProfile),
    checkpoints: entities.filter(({ kind }) => kind === 'checkpoint'),
  }
}
