import type { UndoableAction } from '@shared/editing/document'
import type { EntityType } from '@shared/level/entity-types'
import { useDocuments } from '@renderer/project/document-store'
import { useProject } from '@renderer/project/project-store'
import { reportError, showToast } from '@renderer/workbench/notifications'
import { mergeTypeChange } from './merge-type-change'

const UNDO_LABEL = 'Entity types'

const listOpenEntities = () => new Map(useDocuments().tabs.map(({ document }) => [document, document.level.entities]))

/** Sets the project's types, and records an undo step in the active level. Rejects if the file cannot be written. */
export async function saveEntityTypes(nextTypes: EntityType[]): Promise<void> {
  const project = useProject()
  const documents = useDocuments()
  const { root, entityTypes: previousTypes } = project
  let entitiesBefore = listOpenEntities()
  await project.updateSettings({ entityTypes: nextTypes })
  if (project.entityTypes === previousTypes) return
  let entitiesAfter = listOpenEntities()

  function applyChange(from: EntityType[], to: EntityType[]): void {
    project.updateSettings({ entityTypes: mergeTypeChange(project.entityTypes, from, to) }).catch(reportError)
  }
  const action: UndoableAction = {
    undo() {
      applyChange(nextTypes, previousTypes)
      // The types alone would leave the defaults of added fields in the entities.
      for (const [document, entities] of listOpenEntities()) {
        const isUnedited = entities === entitiesAfter.get(document)
        document.setEntityTypes(project.entityTypes, isUnedited ? entitiesBefore.get(document) : undefined)
      }
    },
    redo() {
      entitiesBefore = listOpenEntities()
      applyChange(previousTypes, nextTypes)
      for (const { document } of documents.tabs) document.setEntityTypes(project.entityTypes)
      entitiesAfter = listOpenEntities()
    },
  }
  if (documents.activeDocument) return documents.activeDocument.recordAction(UNDO_LABEL, action)
  const undoInProject = () => project.root === root && action.undo()
  showToast('The entity types are saved.', { action: { label: 'Undo', run: undoInProject } })
}
