import { KILL_TEST_OPTIONS, killWhileEditing, type KillResult } from '../e2e/support/kills'
import { runWithEditor, type Benchmark } from './support'

export const isOptIn = true

const KILL_COUNT = Number(process.env.FOOTHOLD_KILLS ?? 200)
const FIRST_SEED = Number(process.env.FOOTHOLD_SEED ?? 1)

/** A corrupt file or a reverted save fails the run. */
export default (async (report) => {
  const results: KillResult[] = []
  await runWithEditor(KILL_TEST_OPTIONS, async (editor) => {
    while (results.length < KILL_COUNT) {
      results.push(await killWhileEditing(editor, FIRST_SEED + results.length))
      if (results.length % 20 === 0) console.error(`  ${results.length} kills`)
    }
  })
  const sumField = (field: keyof KillResult) => results.reduce((sum, result) => sum + result[field], 0)
  const note = `${sumField('editCount')} edits, ${sumField('saveCount')} saves, ${sumField('conflictCount')} questions on recovery`
  report({ name: 'Kills that left the file whole', value: results.length, unit: '', minValue: KILL_COUNT, note })
  report({ name: 'Oldest edit lost', value: Math.max(...results.map((result) => result.oldestLostMs)), maxValue: 2000 })
}) satisfies Benchmark
