// Regenerates docs/images. `npm run pictures -- NAME...` regenerates only the named pictures.
import { prepareWindowRuntime } from '../../e2e/support/runtime'
import { drawBoundFigure, drawBoxesFigure, drawProofFigure } from './analysis-figures'
import { saveImage } from './image-files'
import {
  captureEditAnimation,
  captureGameOverview,
  captureJumpPlot,
  captureLabelledWindow,
  captureLegend,
  captureProgression,
  captureWorld,
} from './window-pictures'

const RENDERERS_BY_FILE_NAME: Record<string, () => Promise<Buffer | Buffer[]>> = {
  'edit.gif': captureEditAnimation,
  'window.png': captureLabelledWindow,
  'legend.png': captureLegend,
  'jump-plot.png': captureJumpPlot,
  'progression.png': captureProgression,
  'world.png': captureWorld,
  'game-overview.png': captureGameOverview,
  'proof.png': drawProofFigure,
  'boxes.png': drawBoxesFigure,
  'bound.png': drawBoundFigure,
}

async function savePictures(requestedNames: string[]): Promise<void> {
  const knownNames = Object.keys(RENDERERS_BY_FILE_NAME)
  const unknownName = requestedNames.find((name) => !knownNames.includes(name))
  if (unknownName) throw new Error(`Unknown picture ${unknownName}; expected one of ${knownNames.join(', ')}`)

  const stopDisplay = await prepareWindowRuntime()
  try {
    for (const name of requestedNames.length > 0 ? requestedNames : knownNames) {
      const byteCount = await saveImage(name, await RENDERERS_BY_FILE_NAME[name]())
      console.log(`${name}: ${Math.round(byteCount / 1024)} KiB`)
    }
  } finally {
    stopDisplay()
  }
}

void savePictures(process.argv.slice(2))
