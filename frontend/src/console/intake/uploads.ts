import { csrfToken, Failure } from '@/api/client'
import { address } from '../request'

const LARGEST_GB = 2

/** The options of `recsite ingest`. */
export interface Choices {
  table: string
  dry_run: boolean
  skip_bad_rows: boolean
  map: string[]
  kind: string[]
  columns: string
  layout: string
  channel: string
  rating_scale: string
  date_format: string
  encoding: string
  sheet: string
}

export interface Report {
  good: number
  stored: { added: number; updated: number; repeated: number } | null
  rejected: number
  reasons: { message: string; count: number; rows: number[] }[]
  notes: string[]
}

export interface Upload {
  id: number
  name: string
  size: number
  created_at: string
  kept: boolean
  choices: Partial<Choices>
  report: Report | null
  job: { status: string; stage: string; progress: number; error: string } | null
}

export interface Preview {
  fields: { name: string; required: boolean }[]
  columns: { name: string; field: string | null }[]
  rows: string[][]
  problem: string
}

export const isRunning = (upload?: Upload) => ['queued', 'running'].includes(upload?.job?.status ?? '')

/** A first guess from the file's name, which the operator can change. */
export function firstChoices({ name, choices }: Upload): Choices {
  const words = { follows: /follow|trust/i, events: /rating|event|order|behavio/i, items: /item|product|book|movie/i }
  const table = Object.entries({ ...words, users: /user|customer/i }).find(([, word]) => word.test(name))?.[0]
  const texts = { columns: '', layout: '', channel: '', rating_scale: '', date_format: '', encoding: '', sheet: '' }
  return { table: table ?? 'events', dry_run: false, skip_bad_rows: false, map: [], kind: [], ...texts, ...choices }
}

/** The whole mapping after one column is given a field. Only a time and lists of names can span columns. */
export function remapped({ columns, fields }: Preview, place: number, field: string): string[] {
  const spans = ['timestamp', 'categories', 'interests'].includes(field)
  const held = columns.map((column, at) =>
    at === place ? field : column.field === field && !spans ? '' : column.field,
  )
  // By name where that is safe, since names also tell the server which row is the header.
  const named = columns.map(({ name }, at) =>
    /^[^,=+…]*\p{L}[^,=+…]*$/u.test(name) && columns.filter((other) => other.name === name).length === 1
      ? name
      : `#${at + 1}`,
  )
  return fields.map(({ name }) => `${name}=${named.filter((_, at) => held[at] === name).join('+')}`)
}

/** By XMLHttpRequest, because fetch cannot tell how much has been sent. */
export function sendFile(file: File, progress: (share: number) => void): Promise<Upload> {
  return new Promise((resolve, reject) => {
    if (file.size > LARGEST_GB * 2 ** 30) throw new Failure(`Load a file of over ${LARGEST_GB} GB with recsite ingest.`)
    const request = new XMLHttpRequest()
    request.open('POST', address('uploads/', { name: file.name }))
    request.setRequestHeader('X-CSRFToken', csrfToken())
    request.setRequestHeader('Content-Type', 'application/octet-stream')
    request.responseType = 'json'
    request.upload.onprogress = ({ loaded, total }) => progress(loaded / total)
    request.onloadend = () =>
      request.status === 201
        ? resolve(request.response)
        : reject(new Failure(request.response?.error?.message ?? 'The file could not be sent.', request.status))
    request.send(file)
  })
}
