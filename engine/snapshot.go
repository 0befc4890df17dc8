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
func (s State) Snapshot(before Snapshot) Snapshot {
	after := Snapshot{make([]*leaf, 0, len(s)/leafSize+1), len(s)}
	var last leaf
	for chunk := range slices.Chunk(s, leafSize) {
		now := &last
		if len(chunk) == leafSize {
			now = (*leaf)(chunk)
		} else {
			copy(last[:], chunk)
		}
		if i := len(after.leaves); i < len(before.leaves) && *before.leaves[i] == *now {
			after.leaves = append(after.leaves, before.leaves[i])
		} else {
			after.leaves = append(after.leaves, new(*now))
		}
	}
	if after.Is(before) {
		return before
	}
	return after
}

// Is reports whether two snapshots hold the same state.
func (s Snapshot) Is(other Snapshot) bool {
	return s.size == other.size && slices.EqualFunc(s.leaves, other.leaves, func(a, b *leaf) bool { return a == b || *a == *b })
}

// Restore is the state as it was, written over the given one to reuse its memory.
func (s Snapshot) Restore(over State) State {
	over = over[:0]
	for _, p := range s.leaves {
		over = append(over, p[:]...)
	}
	return over[:s.size]
}
