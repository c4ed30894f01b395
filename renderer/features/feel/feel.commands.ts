import { solveJump } from '@shared/feel/solve'
import { FileUp, Keyboard, Plus } from '@lucide/vue'
import { hasLevel } from '@renderer/canvas/canvas-store'
import { useFeel } from './feel-store'
import { useProfiles } from '@renderer/project/profile-store'
import { useSettings } from '@renderer/workbench/settings-store'
import { useTrace } from './trace-store'
import { defineCommand } from '@renderer/workbench/command'

const FEEL_MENU = 'Play/Feel'
const isKinematic = () => hasLevel() && useProfiles().activeProfile.model === 'kinematic'

export const feelCommands = [
  defineCommand({
    id: 'feel.show',
    label: 'Tune the jump',
    menu: FEEL_MENU,
    order: 800,
    isEnabled: hasLevel,
    run: () => useSettings().showPanel('feel'),
  }),
  defineCommand({
    id: 'feel.solve',
    label: 'Hit the asked height and times',
    menu: FEEL_MENU,
    order: 810,
    isEnabled: isKinematic,
    run: () => useFeel().tuneProfile('Solve the jump', solveJump),
  }),
  defineCommand({
    id: 'feel.convertUnit',
    label: 'Convert between metres and pixels…',
    menu: FEEL_MENU,
    order: 820,
    isEnabled: isKinematic,
    run: () => (useFeel().dialog = 'convertUnit'),
  }),
  defineCommand({
    id: 'feel.newProfile',
    label: 'New profile…',
    menu: FEEL_MENU,
    order: 830,
    icon: Plus,
    isEnabled: hasLevel,
    run: () => (useFeel().dialog = 'newProfile'),
  }),
  defineCommand({
    id: 'feel.gameNumbers',
    label: 'Enter my game’s numbers…',
    menu: FEEL_MENU,
    order: 840,
    icon: Keyboard,
    isEnabled: hasLevel,
    run: () => (useFeel().dialog = 'gameNumbers'),
  }),
  defineCommand({
    id: 'feel.loadTrace',
    label: 'Load recorded positions…',
    menu: FEEL_MENU,
    order: 850,
    icon: FileUp,
    isEnabled: hasLevel,
    async run() {
      await useTrace().loadTrace()
      useSettings().showPanel('feel')
    },
  }),
]
