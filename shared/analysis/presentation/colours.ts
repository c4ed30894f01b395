import type { Status } from '../report/report'
import type { WindowGrade } from './window-grades'

export type OverlayColours = Record<
  Status | WindowGrade | 'trap' | 'withinMargin' | 'oneWay' | 'mark' | 'path' | 'ink',
  string
>

/** For a dark background, as in a PNG. `ink` contrasts with every other colour. */
export const DARK_COLOURS: OverlayColours = {
  reachable: '#3ddc97',
  unreachable: '#ff6b7a',
  unknown: '#ffc53d',
  trap: '#e879f9',
  withinMargin: '#d4e157',
  oneWay: '#5ec8ff',
  mark: '#b4a7ff',
  path: '#e6ebf5',
  easy: '#7ee7c0',
  tight: '#ffb224',
  harsh: '#ff5d5d',
  ink: '#12151c',
}

export const LIGHT_COLOURS: OverlayColours = {
  reachable: '#059a5c',
  unreachable: '#dc2643',
  unknown: '#c27a00',
  trap: '#b520cc',
  withinMargin: '#6f7d00',
  oneWay: '#0a7fd1',
  mark: '#6248e0',
  path: '#2b3445',
  easy: '#077a58',
  tight: '#c96400',
  harsh: '#d91818',
  ink: '#ffffff',
}
