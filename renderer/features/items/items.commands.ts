import { InputError } from '@shared/errors'
import { listAbilityPresets } from '@shared/mechanics/ability-presets'
import { hasLevel } from '@renderer/canvas/canvas-store'
import { useToolbox } from '@renderer/features/editing/toolbox-store'
import { useProfiles } from '@renderer/project/profile-store'
import { defineCommand } from '@renderer/workbench/command'
import { READY_MADE_ABILITIES } from './ready-made-abilities'
import { useItemLinks } from './item-links-store'

export const abilityCommands = READY_MADE_ABILITIES.map(({ commandId, text }, index) =>
  defineCommand({
    id: commandId,
    label: `Place ${text.toLowerCase()}`,
    menu: 'Tools/Place',
    order: 440 + index,
    isEnabled: hasLevel,
    isChecked: () => useToolbox().tool.id === 'entity' && useToolbox().entityTemplate.text === text,
    run() {
      const { activeProfile } = useProfiles()
      const preset = listAbilityPresets(activeProfile).find((candidate) => candidate.text === text)
      if (!preset)
        throw new InputError(
          `A pickup cannot give “${activeProfile.name}” a ${text.toLowerCase()}. Choose a kinematic profile, such as Modern.`,
        )
      useToolbox().selectEntityTemplate({ kind: 'ability', ...preset })
    },
  }),
)

export const showLinksCommand = defineCommand({
  id: 'view.itemLinks',
  label: 'Links between items',
  menu: 'View',
  order: 440,
  isChecked: () => useItemLinks().showLinks,
  run: () => (useItemLinks().showLinks = !useItemLinks().showLinks),
})
