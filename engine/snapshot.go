package engine

import "slices"

const leafSize = 128

type leaf [leafSize]int64

// A Snapshot is a State that cannot change. It shares its unchanged leaves with
// the snapshot before, so a long undo history costs only what happened in it.
type Snapshot struct {
	leaves []*leaf
	size   int
}

// Snapshot freezes the state.
func (s State) Snapshot(before Snapshot) Snapshot { return s.Amend(before, 0, len(s)) }

// Amend is Snapshot for a state in which only the cells from one index up to another can have changed.
func (s State) Amend(before Snapshot, from, to int) Snapshot {
	after, shared := before, true
	if len(s) != before.size {
		from, to = min(from, before.size, len(s)), len(s)
		after, shared = Snapshot{make([]*leaf, (len(s)+leafSize-1)/leafSize), len(s)}, false
		copy(after.leaves, before.leaves)
	}
	var last leaf
	for i := from / leafSize; i*leafSize < to; i++ {
		now := &last
		if chunk := s[i*leafSize:]; len(chunk) >= leafSize {
			now = (*leaf)(chunk)
		} else {
			copy(last[:], chunk)
		}
		if old := after.leaves[i]; old == nil || *old != *now {
			if shared {
				after.leaves, shared = slices.Clone(after.leaves), false
			}
			after.leaves[i] = new(*now)
		}
	}
	return after
}

// Beyond is how many bytes the snapshot holds that it does not share with another.
func (s Snapshot) Beyond(other Snapshot) int {
	words := len(s.leaves)
	for i, l := range s.leaves {
		if i >= len(other.leaves) || l != other.leaves[i] {
			words += leafSize
		}
	}
	return 8 * words
}

// Is reports whether two snapshots hold the same state.
func (s Snapshot) Is(other Snapshot) bool {
	if s.size != other.size || s.size == 0 || &s.leaves[0] == &other.leaves[0] {
		return s.size == other.size
	}
	return slices.EqualFunc(s.leaves, other.leaves, func(a, b *leaf) bool { return a == b || *a == *b })
}

// Restore is the state as it was, written over the given one to reuse its memory.
func (s Snapshot) Restore(over State) State {
	over = over[:0]
	for _, p := range s.leaves {
		over = append(over, p[:]...)
	}
	return over[:s.size]
}
