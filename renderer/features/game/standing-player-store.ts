import { defineStore } from 'pinia'
import { computed, watchEffect } from 'vue'
import { isSamePoint } from '@shared/level/geometry'
import { getBodyCell } from '@shared/playtest/body'
import { findStandingBody } from '@shared/playtest/standing-body'
import { useCanvas } from '@renderer/canvas/canvas-store'
import { useWorld } from '@renderer/features/playtest/scene'
import { useProfiles } from '@renderer/project/profile-store'

/** The game's player where it comes to rest from the active level's start. Null with any other profile. */
export const useStandingPlayer = defineStore('standingPlayer', () => {
  const profiles = useProfiles()
  const world = useWorld()
  const body = computed(() => {
    if (!profiles.activeProfile.gameValues || !world.value) return null
    return findStandingBody(world.value, profiles.activeProfile)
  })
  const canvas = useCanvas()
  watchEffect(() => {
    const start = body.value && world.value?.start
    canvas.isPlayerStanding = body.value !== null
    canvas.isStartReplaced = Boolean(start && isSamePoint(start, getBodyCell(body.value!)))
  })
  return { body }
})
