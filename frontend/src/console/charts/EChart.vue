<script setup lang="ts">
import { BarChart, HeatmapChart, LineChart, ScatterChart } from 'echarts/charts'
import { GridComponent, LegendComponent, TooltipComponent, VisualMapContinuousComponent } from 'echarts/components'
import { init, use, type EChartsType } from 'echarts/core'
import { LabelLayout } from 'echarts/features'
import { CanvasRenderer } from 'echarts/renderers'
import { onMounted, onUnmounted, useTemplateRef, watch } from 'vue'
import { readPalette, themeOf, type Drawing } from './palette'

use([BarChart, HeatmapChart, LineChart, ScatterChart, CanvasRenderer, LabelLayout])
use([GridComponent, LegendComponent, TooltipComponent, VisualMapContinuousComponent])

const { drawing, height = 16 } = defineProps<{ drawing: Drawing; label: string; height?: number }>()

const box = useTemplateRef('box')
let chart: EChartsType | undefined

function draw(): void {
  if (!box.value) return
  const palette = readPalette(box.value)
  chart?.dispose()
  chart = init(box.value, themeOf(palette))
  chart.setOption({ animation: false, ...drawing(palette, box.value.clientWidth) })
}

const resized = new ResizeObserver(draw)
const switched = new MutationObserver(draw)
const dark = matchMedia('(prefers-color-scheme: dark)')
onMounted(() => {
  if (box.value) resized.observe(box.value)
  switched.observe(document.documentElement, { attributeFilter: ['data-theme'] })
  dark.addEventListener('change', draw)
})
onUnmounted(() => {
  resized.disconnect()
  switched.disconnect()
  dark.removeEventListener('change', draw)
  chart?.dispose()
})
watch(() => drawing, draw)
</script>

<template>
  <div ref="box" role="img" :aria-label="label" :style="{ height: `${height}rem` }" />
</template>
