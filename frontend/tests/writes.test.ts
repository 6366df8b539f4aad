import { beforeEach, expect, test, vi } from 'vitest'
import { afterWrites, inOrder, optimistic } from '@/api/writes'
import { failures, notice } from '@/composables/toasts'

function later<T>() {
  let resolve!: (value: T) => void, reject!: (error: Error) => void
  const promise = new Promise<T>((yes, no) => ([resolve, reject] = [yes, no]))
  return { promise, resolve, reject }
}

beforeEach(() => {
  notice.value = undefined
  failures.value = []
})

test('writes go one at a time, a failure stops none, and reads wait for them', async () => {
  const first = later<string>()
  const log: string[] = []
  const all = Promise.allSettled([
    inOrder(() => first.promise),
    inOrder(async () => log.push('second')),
    afterWrites(async () => log.push('read')),
  ])
  await new Promise((done) => setTimeout(done))
  expect(log).toEqual([])
  first.reject(new Error('lost'))
  await all
  expect(log).toEqual(['second', 'read'])
})

test('a failed change is taken back alone, and its good news is replaced by the failure', async () => {
  const { write, changes } = optimistic<string>()
  const [doomed, slow] = [later<string>(), later<string>()]
  const failing = write({ change: 'a', send: () => doomed.promise, stale: [], said: 'Saved.' })
  const passing = write({ change: 'b', send: () => slow.promise, stale: [] })
  expect([changes(), notice.value?.text]).toEqual([['a', 'b'], 'Saved.'])

  doomed.reject(new Error('No connection.'))
  expect(await failing).toBe(false)
  expect([changes(), notice.value]).toEqual([['b'], undefined])
  expect(failures.value.map(({ text }) => text)).toEqual(['Not saved. No connection.'])
  slow.resolve('')
  expect(await passing).toBe(true)
})

test('an undo that is pressed before the save has answered waits for its token', async () => {
  const { write } = optimistic<string>()
  const saving = later<string>()
  const restore = vi.fn(async (token: string) => token)
  const undo = (token: string) => ({ change: 'back', send: () => restore(token) })
  void write({ change: 'a', send: () => saving.promise, stale: [], said: 'Saved.', undo })
  const undone = notice.value?.action?.run()
  expect(restore).not.toHaveBeenCalled()
  saving.resolve('token')
  await undone
  expect(restore).toHaveBeenCalledExactlyOnceWith('token')
})
