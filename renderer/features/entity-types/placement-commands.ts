import { createEntityTemplate, findEntityType, listActiveTypes, type EntityType } from '@shared/level/entity-types'
import { hasLevel } from '@renderer/canvas/canvas-store'
import { useToolbox } from '@renderer/features/editing/toolbox-store'
import { useProject } from '@renderer/project/project-store'
import { defineCommand, type Command } from '@renderer/workbench/command'

export const getPlacementCommandId = ({ name }: EntityType): string => `place.type.${name}`

/** One command for each entity type of the project. */
export function createPlacementCommands(): Command[] {
  const { entityTypes } = useProject()
  return listActiveTypes(entityTypes).map((type) =>
    defineCommand({
      id: getPlacementCommandId(type),
      label: `Place ${type.name}`,
      menu: 'Tools/Place',
      order: 500,
      isEnabled: hasLevel,
      isChecked: () =>
        useToolbox().tool.id === 'entity' && findEntityType(entityTypes, useToolbox().entityTemplate) === type,
      run: () => useToolbox().selectEntityTemplate(createEntityTemplate(type)),
    }),
  )
}
