import { useQuery } from '@tanstack/vue-query'
import { computed } from 'vue'
import { answer, api, type Shapes } from '@/api/client'
import { optimistic } from '@/api/writes'
import { member } from './site'

type Person = Shapes['Person']

const { write, changes } = optimistic<{ person: Person; follow: boolean }>()

function saving(person: Person, follow: boolean) {
  const path = '/api/v1/site/following/{key}/'
  const options = { params: { path: { key: person.id } } }
  return { change: { person, follow }, send: () => answer(follow ? api.PUT(path, options) : api.DELETE(path, options)) }
}

export function useFollowing() {
  const { data } = useQuery(() => ({
    queryKey: ['following'],
    queryFn: () => answer(api.GET('/api/v1/site/following/')),
    enabled: !!member.value,
    staleTime: 60_000,
  }))
  const followed = computed(() =>
    changes().reduce<Person[]>(
      (people, { person, follow }) => [...(follow ? [person] : []), ...people.filter(({ id }) => id !== person.id)],
      data.value ?? [],
    ),
  )
  const follows = (person: Person) => followed.value.some(({ id }) => id === person.id)

  function toggle(person: Person): Promise<boolean> {
    const follow = !follows(person)
    return write({
      ...saving(person, follow),
      stale: ['following', 'person', 'reviews'],
      said: follow ? `You now follow ${person.name}.` : `You no longer follow ${person.name}.`,
      undo: () => saving(person, !follow),
    })
  }

  return { followed, follows, toggle }
}
