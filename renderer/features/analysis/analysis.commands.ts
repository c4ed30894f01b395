import { CirclePlay, Eye, ScanSearch } from '@lucide/vue'
import { addMark } from './marks'
import { useAnalysis } from './analysis-store'
import { hasLevel, useCanvas } from '@renderer/canvas/canvas-store'
import { useAnalysisQueries } from './analysis-queries-store'
import { useSelection } from '@renderer/features/editing/selection-store'
import { useSettings } from '@renderer/workbench/settings-store'
import { defineCommand } from '@renderer/workbench/command'

const getGoalStatus = () => useAnalysis().viewModel?.report.goal?.status

export const queryCommands = [
  defineCommand({
    id: 'analysis.watch',
    label: 'Watch the route',
    keys: ['W'],
    menu: 'Analysis',
    order: 100,
    icon: CirclePlay,
    isEnabled: () => getGoalStatus() === 'reachable',
    run: () => useAnalysisQueries().replayProof({ kind: 'goal' }),
  }),
  defineCommand({
    id: 'analysis.whyNot',
    label: 'Why is the goal not reached?',
    keys: ['W'],
    menu: 'Analysis',
    order: 110,
    isEnabled: () => (getGoalStatus() ?? 'reachable') !== 'reachable',
    run: () => useAnalysisQueries().explainTarget({ kind: 'goal' }),
  }),
  defineCommand({
    id: 'analysis.lookHarder',
    label: 'Look harder',
    menu: 'Analysis',
    order: 120,
    icon: ScanSearch,
    isEnabled: () => useAnalysis().canIncreaseEffort,
    run: () => useAnalysis().increaseEffort(),
  }),
  defineCommand({
    id: 'analysis.problems',
    label: 'Show problems',
    keys: ['Mod+Shift+M'],
    menu: 'Analysis',
    order: 200,
    isEnabled: hasLevel,
    run: () => useSettings().showPanel('problems'),
  }),
  defineCommand({
    id: 'analysis.nextProblem',
    label: 'Next problem',
    keys: ['F8'],
    menu: 'Analysis',
    order: 210,
    isEnabled: () => useAnalysis().viewModel?.problems.some(({ region }) => region) ?? false,
    run: () => useAnalysisQueries().showNextProblem(),
  }),
  defineCommand({
    id: 'analysis.markSelection',
    label: 'Mark the selection as out of reach',
    menu: 'Analysis',
    order: 220,
    isEnabled: () => useSelection().region !== null,
    run() {
      const { region } = useSelection()
      if (region) useCanvas().editDocument((document) => addMark(document, region))
    },
  }),
  defineCommand({
    id: 'analysis.dismiss',
    label: 'Close the answer',
    keys: ['Escape'],
    priority: -5,
    isEnabled: () => (useAnalysisQueries().explainedTarget ?? useAnalysisQueries().gap) !== null,
    run: () => useAnalysisQueries().closeQueries(),
  }),
]

const TOGGLES = [
  { name: 'showOverlay', label: 'Show verdicts', keys: ['Shift+V'], icon: Eye },
  { name: 'showRoute', label: 'Show the route' },
  { name: 'showArcs', label: 'Show arcs and reach at the pointer' },
] as const

export const toggleCommands = TOGGLES.map(({ name, ...fields }, index) =>
  defineCommand({
    id: `analysis.${name}`,
    menu: 'Analysis',
    order: 300 + index,
    ...fields,
    isChecked: () => useAnalysis()[name],
    run: () => (useAnalysis()[name] = !useAnalysis()[name]),
  }),
)
