import { Pipette } from '@lucide/vue'
import { readBlock } from '@shared/editing/block'
import { findEntityAt } from '@shared/editing/entities'
import { getBoundsRegion, intersectRegions, getCellRegion, getRegionBetween } from '@shared/level/geometry'
import { Cell, CELL_KINDS } from '@shared/level/cells'
import { ENTITY_KINDS, getAbilityName, getItemColor, type Entity } from '@shared/level/entities'
import { createEntityTemplate, findEntityType, getEntityTypeName } from '@shared/level/entity-types'
import { useProject } from '@renderer/project/project-store'
import { useToolbox } from '../toolbox-store'
import { Brush } from './brush'
import { drawLabel } from '@renderer/canvas/draw'
import { defineTool, type ToolEvent } from '@renderer/canvas/tool'
import { copyShape } from '@shared/editing/clip'
import { omitSourceId, scaleShape } from '@shared/editing/shape-geometry'
import type { Level } from '@shared/level/level'
import { isStaticShape, type Shape } from '@shared/level/shapes'
import { useShapeTool } from '../shape-tool-store'
import { findShapeAtPointer } from './shape-drag'

const findEntityAtPointer = ({ document: { level }, cell }: ToolEvent) =>
  !useToolbox().layer && level.views.entities.visible ? findEntityAt(level, cell) : undefined

const findPickableShape = (event: ToolEvent) => (useToolbox().layer ? undefined : findShapeAtPointer(event))

/** Takes up the role of a static shape, or a copy of any other. */
function pickShape(shape: Shape, level: Level): void {
  const shapeTool = useShapeTool()
  if (isStaticShape(shape)) {
    shapeTool.role = shape.role
    return useToolbox().selectTool('shape')
  }
  const template = scaleShape(omitSourceId(copyShape(level, shape).shapes[0]), 1 / (level.cellsPerTile ?? 1))
  shapeTool.selectPreset({ id: 'picked', label: 'Shape', createShape: () => template })
}

function pickEntity(entity: Entity): void {
  const toolbox = useToolbox()
  const { kind, values } = entity
  if (kind === 'key' || kind === 'switch') toolbox.itemColour = getItemColor(entity)
  const type = findEntityType(useProject().entityTypes, entity)
  if (type)
    return toolbox.selectEntityTemplate({ ...createEntityTemplate(type), values, properties: entity.properties })
  toolbox.selectEntityTemplate(kind === 'ability' ? { kind, values, text: getAbilityName(entity) } : { kind })
}

export default defineTool({
  id: 'picker',
  label: 'Picker',
  icon: Pipette,
  hint: 'Click to paint with what is there, or drag to pick up a pattern.',
  keys: ['I'],
  order: 250,
  onPress(pressEvent) {
    const toolbox = useToolbox()
    const brush = new Brush(pressEvent.document)
    const corner = brush.getGridPosition(pressEvent.point)
    let gridRegion = getCellRegion(corner)
    return {
      onMove: ({ point }) => (gridRegion = getRegionBetween(corner, brush.getGridPosition(point))),
      paint: (frame) => brush.drawGridOutline(frame, gridRegion),
      onRelease() {
        const clippedRegion = intersectRegions(gridRegion, getBoundsRegion(brush.grid))
        if (!clippedRegion) return
        const block = readBlock(brush.grid, clippedRegion)
        const entity = block.values.length === 1 && findEntityAtPointer(pressEvent)
        const shape = block.values.length === 1 && findPickableShape(pressEvent)
        if (entity) pickEntity(entity)
        else if (shape) pickShape(shape, pressEvent.document.level)
        else if (!block.values.some(Boolean)) toolbox.selectTool('eraser')
        else if (brush.tileLayer) toolbox.selectTiles(block)
        else toolbox.selectCells(block)
      },
    }
  },
  drawPreview(frame, event) {
    const brush = new Brush(event.document)
    const gridRegion = getCellRegion(brush.getGridPosition(event.point))
    brush.drawGridOutline(frame, gridRegion)
    if (useToolbox().layer) return
    const entity = findEntityAtPointer(event)
    const shape = !entity && findPickableShape(event)
    const value = shape ? Cell[shape.role] : readBlock(brush.grid, gridRegion).values[0]
    const { label } = entity ? ENTITY_KINDS[entity.kind] : CELL_KINDS[value]
    drawLabel(frame, (entity && getEntityTypeName(entity)) ?? label, { x: gridRegion.x + 0.5, y: gridRegion.y })
  },
})
