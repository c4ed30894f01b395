import { defineStore } from 'pinia'
import { computed } from 'vue'
import { listLinkGroups, type LinkGroup, type LinkTarget } from '@shared/editing/item-links'
import type { Entity } from '@shared/level/entities'
import { useCanvas } from '@renderer/canvas/canvas-store'
import { usePersistedSetting } from '@renderer/workbench/settings-store'

export interface ItemLink {
  source: Entity
  target: LinkTarget
}

/** A group with more pairs than this has links only while one of its members is hovered or selected. */
const MAX_PAIR_COUNT = 2500

const getDistance = ({ source, target: { region } }: ItemLink) =>
  Math.hypot(region.x + region.width / 2 - source.x, region.y + region.height / 2 - source.y)
const pickShortest = (links: ItemLink[]) => links.reduce((a, b) => (getDistance(b) < getDistance(a) ? b : a))

/** Joins each member of `group` to its nearest partner, which is far fewer links than all pairs. */
function listNearestLinks({ sources, targets }: LinkGroup): ItemLink[] {
  if (sources.length * targets.length > MAX_PAIR_COUNT) return []
  const incomingLinks = targets.map((target) => pickShortest(sources.map((source) => ({ source, target }))))
  const outgoingLinks = sources
    .filter((source) => !incomingLinks.some((link) => link.source === source))
    .map((source) => pickShortest(targets.map((target) => ({ source, target }))))
  return [...incomingLinks, ...outgoingLinks]
}

export const useItemLinks = defineStore('itemLinks', () => {
  const canvas = useCanvas()
  const showLinks = usePersistedSetting('items.links', true)
  const groups = computed(() => (canvas.level ? listLinkGroups(canvas.level) : []))
  const nearestLinks = computed(() => groups.value.flatMap(listNearestLinks))
  return { showLinks, groups, nearestLinks }
})
