import { readTrace } from '@shared/feel/trace/read-trace'
import { decodeText } from '@shared/formats/common/source'
import { basename } from '@shared/paths'
import { readBytes } from './read'

const TRACE_NAME_PATTERN = /(^|[^a-z])traces?([^a-z].*)?\.csv$/i

/** Whether a CSV file is named as recorded positions and parses as such. A level may have `trace` in its name too. */
export async function isTraceFile(path: string): Promise<boolean> {
  if (!TRACE_NAME_PATTERN.test(basename(path))) return false
  return readBytes(path)
    .then((bytes) => Boolean(readTrace(decodeText(bytes))))
    .catch(() => false)
}
