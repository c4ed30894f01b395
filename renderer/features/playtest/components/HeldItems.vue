<script setup lang="ts">
import { computed } from 'vue'
import { listItemGroups } from '@shared/level/item-groups'
import { getItemColor } from '@shared/level/entities'
import { getKeyCount, hasItem, isSwitchOn } from '@shared/mechanics/item-state'
import EntityIcon from '@renderer/canvas/components/EntityIcon.vue'
import { usePlaytest } from '../playtest-store'

const playtest = usePlaytest()
// `session.scene` is not reactive, so it is read again on each frame.
const world = computed(() => playtest.currentFrame && playtest.session?.scene.simulation.world)
const groups = computed(() => (world.value ? listItemGroups(world.value.entities) : []))

const heldItems = computed(() => {
  const player = playtest.currentFrame?.player.state
  if (!player || !world.value) return []
  return groups.value.flatMap(({ id, label, entities }) => {
    const [item] = entities
    let count = Number(entities.some((entity) => hasItem(player, entity)))
    if (item.kind === 'key') count = getKeyCount(world.value!, player, getItemColor(item))
    if (item.kind === 'switch') count = Number(isSwitchOn(world.value!, player, getItemColor(item)))
    const suffix = item.kind === 'switch' ? ' on' : count > 1 ? ` × ${count}` : ''
    return count > 0 ? [{ id, item, text: label + suffix }] : []
  })
})
</script>

<template>
  <ul v-if="heldItems.length" class="held row" aria-label="Held items">
    <li v-for="{ id, item, text } in heldItems" :key="id" class="floating row">
      <EntityIcon :item="item" :size="20" is-on /><span class="truncate">{{ text }}</span>
    </li>
  </ul>
</template>

<style scoped>
.held {
  flex-wrap: wrap;
  align-self: center;
  justify-content: center;
}
li {
  max-width: 180px;
  padding: 3px 10px 3px 6px;
  border-radius: 14px;
  box-shadow: none;
  font-weight: 600;
}
</style>
