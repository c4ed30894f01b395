import type { ProgressionMap, Requirement } from '@shared/analysis/progression-map/progression-map'
import { getItemFill } from '@renderer/canvas/sprites/links'

const KIND_LABELS = { nothing: 'No items', alternatives: 'One of several items', undecided: 'Not decided' }
export const START_FILL = '#8fa3c8'
const KIND_FILLS = { nothing: START_FILL, alternatives: '#d7c9a7', undecided: '#ffc53d' }

export const formatAreaLabel = ({ items }: ProgressionMap, { kind, itemIndices }: Requirement): string =>
  kind === 'items' ? itemIndices.map((index) => items[index].label).join(' + ') : KIND_LABELS[kind]

/** One colour for each item that the area needs. */
export const listAreaFills = ({ items }: ProgressionMap, { kind, itemIndices }: Requirement): string[] =>
  kind === 'items' ? itemIndices.map((index) => getItemFill(items[index].entities[0])) : [KIND_FILLS[kind]]
