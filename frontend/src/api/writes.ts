import { shallowRef } from 'vue'
import { complain, dismiss, tell } from '@/composables/toasts'
import { refresh } from './cache'

const LONGEST_WAIT_MS = 1500
let last: Promise<unknown> = Promise.resolve()

/** Writes go one at a time: they keep their order, and a visitor's first makes the profile that the rest use. */
export function inOrder<T>(send: () => Promise<T>): Promise<T> {
  const sent = last.then(send)
  last = sent.catch(() => undefined) // the caller reports it
  return sent
}

/** For reads that should reflect what was just done. */
export function afterWrites<T>(read: () => Promise<T>): Promise<T> {
  return Promise.race([last, new Promise((done) => setTimeout(done, LONGEST_WAIT_MS))]).then(read)
}

export interface Write<Change, Answer> {
  /** Shown on top of the server's data until that has caught up. */
  change: Change
  send: () => Promise<Answer>
  /** Kinds of query that it makes stale. */
  stale: string[]
  /** Announced at once, with a way back. */
  said?: string
  undo?: (answer: Answer) => { change: Change; send: () => Promise<unknown> }
}

/** Changes that show at once. If a save fails, its change disappears again and the failure stays on screen. */
export function optimistic<Change>() {
  const pending = shallowRef<{ change: Change }[]>([])

  async function write<Answer>(wanted: Write<Change, Answer>): Promise<boolean> {
    const { change, send, stale, said, undo } = wanted
    const entry = { change }
    pending.value = [...pending.value, entry]
    const sent = inOrder(send)
    const takeBack = undo && {
      label: 'Undo',
      run: () =>
        sent.then(
          (answer) => write({ ...undo(answer), stale, said: 'Undone.' }),
          () => undefined, // nothing was saved, and that is already on screen
        ),
    }
    const toast = said ? tell(said, takeBack) : undefined
    try {
      await sent
      await refresh(...stale)
      return true
    } catch (error) {
      dismiss(toast)
      complain(`Not saved. ${(error as Error).message}`, { label: 'Try again', run: () => write(wanted) })
      return false
    } finally {
      pending.value = pending.value.filter((other) => other !== entry)
    }
  }

  return { write, changes: () => pending.value.map((entry) => entry.change) }
}
