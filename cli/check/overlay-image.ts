import { encode } from 'fast-png'
import { renderOverlayPicture } from '@shared/analysis/presentation/overlay-picture'
import type { Findings } from '@shared/analysis/diagnosis/problems'
import { InputError } from '@shared/errors'
import type { Level } from '@shared/level/level'
import { readBytesIfExists } from '../../electron/files/read'
import { writeFileAtomically } from '../../electron/files/write'

/** Stored under the PNG keyword `Software`, in a `tEXt` chunk. */
const OVERLAY_SIGNATURE = 'Foothold overlay'

/** Writes the overlay to `path`. Unless `force` is set, the only content that it replaces is an earlier overlay. */
export async function writeOverlayImage(path: string, level: Level, findings: Findings, force = false): Promise<void> {
  const existingBytes = force ? null : await readBytesIfExists(path)
  if (existingBytes?.length && !existingBytes.includes(`tEXtSoftware\0${OVERLAY_SIGNATURE}`))
    throw new InputError('it exists and is not a Foothold overlay; choose another name, or add --force', { file: path })
  const picture = renderOverlayPicture(level, findings)
  await writeFileAtomically(path, encode({ ...picture, channels: 4, depth: 8, text: { Software: OVERLAY_SIGNATURE } }))
}
