import { toHtml } from 'hast-util-to-html'
import { h } from 'hastscript'
import { DARK_COLOURS } from '@shared/analysis/presentation/colours'
import { InputError } from '@shared/errors'
import { ENTITY_KINDS } from '@shared/level/entities'
import { capitaliseFirstLetter, formatCount } from '@shared/text-format'
import { readBytesIfExists } from '../../../electron/files/read'
import { writeFileAtomically } from '../../../electron/files/write'
import {
  countOutcome,
  formatAnnotationSource,
  getSummaryTitle,
  type Annotation,
  type LevelSummary,
  type OverlayImage,
} from './level-summary'
import STYLE_SHEET from './report.css?raw'

/** Every report starts with this text, which identifies it as safe to replace. */
const REPORT_SIGNATURE = '<!doctype html>\n<!-- Foothold report -->\n'
const CONTENT_SECURITY_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
/** The range of the displayed size of a cell, in CSS pixels. Below the minimum, the overlay scrolls. */
const CELL_PIXELS = { min: 5, max: 32 }
/** In the order of the page. */
const OUTCOME_LABELS = { refused: 'Not read', failed: 'Problems', passed: 'Passed', skipped: 'Skipped' }
const LEGEND_ENTITIES = ['start', 'goal', 'coin'] as const
const LEGEND_STYLES = ['reachable', 'unreachable', 'unknown', 'trap'] as const

const createOutcomeBadge = ({ outcome }: LevelSummary) =>
  h('span', { class: ['badge', outcome] }, OUTCOME_LABELS[outcome])

function createOverlayFigure({ pngBytes, columnCount, rowCount }: OverlayImage, problems: Annotation[]) {
  const formatPercentage = (cells: number, cellCount: number) =>
    `${(100 * Math.min(1, Math.max(0, cells / cellCount))).toFixed(3)}%`
  const pins = problems.map(({ region, severity }, index) => {
    if (!region) return null
    const left = formatPercentage(region.x + region.width / 2, columnCount)
    const top = formatPercentage(region.y, rowCount)
    return h('span', { class: ['pin', severity], style: { left, top } }, index + 1)
  })
  const style = `min-width:${columnCount * CELL_PIXELS.min}px;max-width:${columnCount * CELL_PIXELS.max}px`
  const image = h('img', {
    alt: 'The level with its verdicts',
    src: `data:image/png;base64,${Buffer.from(pngBytes).toString('base64')}`,
  })
  return h('figure', h('div', { style }, image, pins))
}

function createProblemItem(problem: Annotation, index: number) {
  return h(
    'li',
    h('span', { class: ['pin', problem.severity] }, index + 1),
    h('span', problem.text),
    h('code', formatAnnotationSource(problem)),
  )
}

function createLevelSection(summary: LevelSummary, index: number) {
  const { playerText, verdictRows, annotations, overlay } = summary
  const problems = annotations.filter(({ severity }) => severity !== 'note')
  const notes = annotations.filter(({ severity }) => severity === 'note')
  const rows = playerText ? [...verdictRows, ['player', playerText]] : verdictRows
  const verdicts = rows.map(([label, text]) => h('div', h('dt', label), h('dd', text)))
  return h(
    'section',
    { id: `level-${index + 1}` },
    h('header', h('h2', getSummaryTitle(summary)), createOutcomeBadge(summary)),
    overlay && createOverlayFigure(overlay, problems),
    verdicts.length > 0 ? h('dl', verdicts) : null,
    problems.length > 0 ? h('ol', problems.map(createProblemItem)) : null,
    notes.map(({ text }) => h('p.note', text)),
  )
}

function createIndexRow(summary: LevelSummary, index: number) {
  const description = summary.annotations.find(({ severity }) => severity === 'error')?.text
  return h(
    'a',
    { href: `#level-${index + 1}` },
    createOutcomeBadge(summary),
    h('strong', getSummaryTitle(summary)),
    h('span', description ?? capitaliseFirstLetter(summary.verdictRows[0]?.join(' ') ?? '')),
  )
}

/** One page with no script and no external resource. Levels with problems come first. */
export function formatHtmlReport(summaries: readonly LevelSummary[]): string {
  const levels = ['refused', 'failed', 'passed'].flatMap((outcome) =>
    summaries.filter((summary) => summary.outcome === outcome),
  )
  const skippedFiles = summaries.filter(({ outcome }) => outcome === 'skipped')
  const title = `${countOutcome(levels, 'passed')} of ${formatCount(levels.length, 'level')} passed`
  const legend = [
    ...LEGEND_ENTITIES.map((kind) =>
      h('span', h('i.entity', { style: { background: ENTITY_KINDS[kind].colour } }), kind),
    ),
    ...LEGEND_STYLES.map((name) => h('span', h('i', { style: { background: DARK_COLOURS[name] } }), name)),
  ]
  const head = h(
    'head',
    h('meta', { charset: 'utf-8' }),
    h('meta', { httpEquiv: 'Content-Security-Policy', content: CONTENT_SECURITY_POLICY }),
    h('meta', { name: 'viewport', content: 'width=device-width, initial-scale=1' }),
    h('title', `Foothold: ${title}`),
    h('style', STYLE_SHEET),
  )
  const body = h(
    'body',
    h('header', h('h1', h('small', 'Foothold'), title), h('p.legend', legend)),
    levels.length > 1 ? h('nav', levels.map(createIndexRow)) : null,
    levels.map(createLevelSection),
    skippedFiles.flatMap(({ annotations }) => annotations.map(({ file, text }) => h('p.note', `${file}: ${text}`))),
  )
  return `${REPORT_SIGNATURE}${toHtml(h('html', { lang: 'en' }, head, body))}\n`
}

/** Throws unless `path` is absent, empty or an earlier report. */
export async function assertReportReplaceable(path: string): Promise<void> {
  const existingBytes = await readBytesIfExists(path)
  // Git may have converted the line endings of a committed report.
  const existingStart = existingBytes?.toString('utf8', 0, 2 * REPORT_SIGNATURE.length).replaceAll('\r\n', '\n')
  if (existingStart && !existingStart.startsWith(REPORT_SIGNATURE))
    throw new InputError('it exists and is not a Foothold report; choose another name', { file: path })
}

export async function writeHtmlReport(path: string, summaries: readonly LevelSummary[]): Promise<void> {
  await assertReportReplaceable(path)
  await writeFileAtomically(path, new TextEncoder().encode(formatHtmlReport(summaries)))
}
