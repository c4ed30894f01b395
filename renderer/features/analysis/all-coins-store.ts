import { defineStore } from 'pinia'
import { computed, ref, shallowRef, watch } from 'vue'
import type { AllCoinsVerdict } from '@shared/analysis/all-coins'
import { startJob } from '@renderer/analysis-worker/client'
import { useDocuments } from '@renderer/project/document-store'
import { useAnalysis } from './analysis-store'

/** Whether one run takes every coin of the active level and wins. Once requested, it follows each edit. */
export const useAllCoins = defineStore('allCoins', () => {
  const analysis = useAnalysis()
  const documents = useDocuments()
  const isRequested = ref(false)
  /** Null until it is decided for the current revision. */
  const verdict = shallowRef<AllCoinsVerdict | null>(null)
  const isApplicable = computed(() => {
    const report = analysis.viewModel?.report
    return Boolean(report?.goal && report.coins.length > 0)
  })

  watch(
    () => isRequested.value && isApplicable.value && analysis.isSettled && analysis.revision,
    (revision, _, onCleanup) => {
      verdict.value = null
      if (revision === false) return
      const onResponse = (response: AllCoinsVerdict | null) => (verdict.value = response)
      onCleanup(startJob('analyseAllCoins', undefined, { onResponse, onError: () => (isRequested.value = false) }))
    },
  )
  watch(
    () => documents.activeDocument,
    () => (isRequested.value = false),
  )

  return { isRequested, isApplicable, verdict }
})
