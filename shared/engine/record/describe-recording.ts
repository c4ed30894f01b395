import type { ChangedNode, Recording } from '../../formats/godot/recording/recording-file'
import { formatCount } from '../../text-format'

/** A one-line summary for the user, such as "1 path, 2 shapes, the start". */
export function describeRecording({ changedNodes, addedNodes, removedNodes, start }: Recording): string {
  const countChanges = (predicate: (change: ChangedNode) => unknown) => changedNodes.filter(predicate).length
  const counts: [number, string][] = [
    [countChanges(({ motion }) => Array.isArray(motion)), 'path'],
    [countChanges(({ motion }) => motion === 'still'), 'still platform'],
    [countChanges(({ motion }) => motion === 'unknown' || motion === 'toggled'), 'unpredictable shape'],
    [countChanges(({ motion }) => motion === 'onScreen'), 'camera-triggered shape'],
    [countChanges(({ motion, cells }) => !motion && !cells), 'changed shape'],
    [countChanges(({ cells }) => cells), 'painted tile layer'],
    [addedNodes.length, 'added node'],
    [removedNodes.length, 'removed node'],
  ]
  const parts = counts.flatMap(([count, noun]) => (count ? formatCount(count, noun) : []))
  return [...parts, ...(start ? ['the start'] : [])].join(', ') || 'it runs as it is saved'
}
