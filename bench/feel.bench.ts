import { enterValue, getSlider, expandSection } from '../e2e/support/feel-panel'
import { createLevelFile } from '../e2e/support/files'
import { measureAtFrameRates, measureFeel } from '../shared/feel/measure'
import { solveJump } from '../shared/feel/solve'
import { fitProfile } from '../shared/feel/trace/fit'
import { readTrace } from '../shared/feel/trace/read-trace'
import { findBestJumpIndex, inferTraceInterpretation, createRecording } from '../shared/feel/trace/recording'
import { formatCsv, generateTraceRows } from '../shared/feel/testing/recordings'
import { findPreset } from '../shared/physics/presets'
import { updateProfileValues } from '../shared/physics/profile'
import {
  measureFrameTimes,
  getPercentile,
  measureMedianTime,
  measureCliTime,
  runWithEditor,
  type EditorDriver,
  type Benchmark,
} from './support'

const MOVE_COUNT = 180

/** Drags the slider back and forth, with at least one mouse move per frame. Returns the frame times. */
async function dragSlider({ page }: EditorDriver): Promise<number[]> {
  await getSlider(page, 'Jump height').scrollIntoViewIfNeeded()
  const box = (await getSlider(page, 'Jump height').boundingBox())!
  const getPointerX = (moveIndex: number) => box.x + box.width * (0.4 + 0.25 * Math.sin(moveIndex / 12))
  await page.mouse.move(getPointerX(0), box.y + box.height / 2)
  await page.mouse.down()
  const frames = await measureFrameTimes(page, async () => {
    for (let moveIndex = 1; moveIndex <= MOVE_COUNT; moveIndex++)
      await page.mouse.move(getPointerX(moveIndex), box.y + box.height / 2)
  })
  await page.mouse.up()
  return frames
}

export default (async (report) => {
  const modern = findPreset('modern')!
  const slowestProfile = updateProfileValues(modern, {
    riseTime: 10,
    fallTime: 10,
    tickRate: 480,
    airJumps: 5,
    groundAcceleration: 0.01,
  })
  const trace = readTrace(
    formatCsv('tick,time,x,y,buttons', generateTraceRows(modern, '70R 80RJ 40- 60L 80LJ', { noise: 0.02 })),
  )
  const recording = createRecording(trace, inferTraceInterpretation(trace, modern))
  const fitRecording = () =>
    fitProfile(findPreset('asymmetric')!, recording, { index: findBestJumpIndex(recording), source: '' })

  report({ name: 'measure a profile', value: await measureMedianTime(() => measureFeel(modern), 51) })
  report({
    name: 'measure the slowest jump that can be asked for, at every rate',
    value: await measureMedianTime(() => [measureFeel(slowestProfile), measureAtFrameRates(slowestProfile)]),
  })
  report({ name: 'solve for the asked jump', value: await measureMedianTime(() => solveJump(modern)) })
  report({ name: 'fit a recording of 330 ticks', value: await measureMedianTime(fitRecording) })
  report({ name: 'foothold measure', value: await measureCliTime(['measure', '--json']) })

  const options = {
    files: { 'room.level.json': createLevelFile() },
    open: 'room.level.json',
    settings: { panel: 'feel' },
  }
  await runWithEditor(options, async (editor) => {
    async function reportDrag(name: string): Promise<void> {
      const frames = await dragSlider(editor)
      const value = (1000 * frames.length) / frames.reduce((sum, frame) => sum + frame)
      const note = `95% of frames within ${getPercentile(frames, 0.95).toFixed(1)} ms`
      report({ name, value, unit: 'fps', minValue: 58, note })
    }
    await enterValue(editor.page, 'Jump height', 3.5)
    await reportDrag('drag a slider')
    for (const title of ['Running', 'Assists', 'Speed over time', 'Frame rates'])
      await expandSection(editor.page, title)
    await editor.runMenuCommand('play.start')
    await reportDrag('drag a slider during play, with every plot open')
  })
}) satisfies Benchmark
