import { toXml } from 'xast-util-to-xml'
import { x } from 'xastscript'
import {
  countOutcome,
  formatAnnotationSource,
  getSummaryTitle,
  type Annotation,
  type LevelSummary,
} from './level-summary'

const RESULT_TAGS = { failed: 'failure', refused: 'error', skipped: 'skipped' }

const formatAnnotation = (annotation: Annotation) => `${formatAnnotationSource(annotation)}: ${annotation.text}`

function createTestCase(summary: LevelSummary) {
  const { outcome, path, verdictRows, annotations } = summary
  const causes = annotations.filter(({ severity }) => severity === 'error' || outcome === 'skipped')
  const outputLines = [
    ...verdictRows.map(([label, text]) => `${label}: ${text}`),
    ...annotations.filter((annotation) => !causes.includes(annotation)).map(formatAnnotation),
  ]
  const firstCause = causes.at(0)
  return x(
    'testcase',
    { name: getSummaryTitle(summary), classname: 'foothold', file: firstCause?.file ?? path, line: firstCause?.line },
    outcome === 'passed'
      ? null
      : x(RESULT_TAGS[outcome], { message: firstCause?.text }, causes.map(formatAnnotation).join('\n')),
    outputLines.length > 0 ? x('system-out', outputLines.join('\n')) : null,
  )
}

/** A JUnit XML document with one test case for each of `summaries`. */
export function formatJunitReport(summaries: readonly LevelSummary[]): string {
  const attributes = {
    name: 'foothold check',
    tests: summaries.length,
    failures: countOutcome(summaries, 'failed'),
    errors: countOutcome(summaries, 'refused'),
    skipped: countOutcome(summaries, 'skipped'),
  }
  const testCases = summaries.flatMap((summary) => [createTestCase(summary), '\n'])
  const root = x('testsuites', attributes, x('testsuite', attributes, '\n', testCases))
  return `<?xml version="1.0" encoding="UTF-8"?>\n${toXml(root)}\n`
}
