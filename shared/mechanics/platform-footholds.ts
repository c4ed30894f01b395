import { DEADLY } from '../level/cells'
import { EPSILON } from '../physics/tolerances'
import type { BoundNode } from '../state-space/bound-node'
import type { BoundContext } from '../state-space/bound-rule'
import { forEachClearBox } from '../state-space/clear-boxes'
import { listPartsOutside } from '../state-space/connected-parts'
import type { StateBox } from '../state-space/state-box'

/** Adds an edge to each foothold in which a player on `platform` can stand alive. */
export function addPlatformFootholdEdges(context: BoundContext, { parts, stateId }: BoundNode): void {
  const { cells, shapes, hurtbox, modes, nodes, recorder } = context

  function addBox(box: StateBox): void {
    const deadly = shapes.listDeadly(box, stateId).filter(({ isCertain }) => isCertain)
    const polygons = deadly.map((obstacle) => shapes.getHitPolygon(obstacle, stateId))
    const unhit = hurtbox.selectUnhit([box.x0, box.x1], box, DEADLY)
    for (let index = 0; index < unhit.length; index += 2)
      for (const part of listPartsOutside(
        { x0: unhit[index], x1: unhit[index + 1], y0: box.y0, y1: box.y1 },
        polygons,
      )) {
        nodes.forEachFoothold(part, box.bottom + 1, recorder.addFootholdEdge)
        // Feet that are less than EPSILON into a row count as in the one above.
        if (part.y0 < box.bottom + 2 * EPSILON && part.y0 > box.bottom)
          nodes.forEachFoothold(part, box.bottom, recorder.addFootholdEdge)
      }
  }

  const mode = modes.getMode({ stateId, spentAirMovesId: 0, direction: 0, isMuted: false })
  for (const part of parts!) forEachClearBox(cells, part, mode, addBox)
}
