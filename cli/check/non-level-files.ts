import type { InputError } from '@shared/errors'
import { isProseOrTable } from '../../electron/files/grid-files'
import { isTraceFile } from '../../electron/files/trace-files'

/** Whether `path`, which was rejected with `error`, is not a level: a README, a data table or a menu scene, say. */
export async function isNonLevelFile(path: string, error: InputError): Promise<boolean> {
  if (/\.(tscn|world)$/i.test(path)) return error.code === 'notALevel'
  if (!/\.(txt|csv)$/i.test(path)) return false
  return (await isTraceFile(path)) || isProseOrTable(path)
}
