package arena

// mapStore keeps maps of one type, which then need not be made and grown again for each widget.
type mapStore[K comparable, V any] struct {
	maps []keptMap[K, V]
	used int
}

type keptMap[K comparable, V any] struct {
	entries map[K]V
	most    int // that it has held
}

// Map returns an empty map.
func Map[K comparable, V any](a *Arena) map[K]V {
	const mostKept = 64
	if a == nil {
		return map[K]V{}
	}
	s, ok := a.find((*mapStore[K, V])(nil)).(*mapStore[K, V])
	if !ok {
		s = &mapStore[K, V]{}
		a.byType[typeOf(s)] = s
	}
	if s.used == 0 {
		a.dirty = append(a.dirty, s)
	}
	if s.used == mostKept {
		return map[K]V{}
	} else if s.used == len(s.maps) {
		s.maps = append(s.maps, keptMap[K, V]{entries: map[K]V{}})
	}
	s.used++
	return s.maps[s.used-1].entries
}

func (s *mapStore[K, V]) wipe() {
	const small, large = 256, 8192
	for i := range s.maps[:s.used] {
		m := &s.maps[i]
		// A map never shrinks, and clearing takes time by its capacity, so a large one is kept only while it is needed.
		if m.most = max(m.most, len(m.entries)); m.most > min(max(small, 8*len(m.entries)), large) {
			*m = keptMap[K, V]{entries: map[K]V{}}
		} else {
			clear(m.entries)
		}
	}
	s.used = 0
}
