package engine

import "slices"

const leafSize = 128

type leaf [leafSize]int64

// A Snapshot is a State that cannot change. It shares its unchanged leaves with
// the snapshot before, so a long undo history costs only what happened in it.
type Snapshot struct {
	leaves []*leaf
	tail   []int64 // less than a leaf, kept apart so that growing seldom copies the leaves
}

// Snapshot freezes the state.
func (s State) Snapshot(before Snapshot) Snapshot { return s.Amend(before, 0, len(s)) }

// Amend is Snapshot for a state that, apart from its length, can have changed
// only in the cells from one index up to another.
func (s State) Amend(before Snapshot, from, to int) Snapshot {
	whole := len(s) / leafSize
	after, shared := Snapshot{before.leaves[:min(whole, len(before.leaves))], before.tail}, true
	for i := from / leafSize; i < len(after.leaves) && i*leafSize < to; i++ {
		if now := (*leaf)(s[i*leafSize:]); *after.leaves[i] != *now {
			if shared {
				after.leaves, shared = slices.Clone(after.leaves), false
			}
			after.leaves[i] = new(*now)
		}
	}
	for after.leaves = slices.Clip(after.leaves); len(after.leaves) < whole; {
		after.leaves = append(after.leaves, new(leaf(s[len(after.leaves)*leafSize:])))
	}
	if tail := s[whole*leafSize:]; !slices.Equal(after.tail, tail) {
		after.tail = slices.Clone(tail)
	}
	return after
}

func (s Snapshot) sharesLeaves(other Snapshot) bool {
	return len(s.leaves) == len(other.leaves) && (len(s.leaves) == 0 || &s.leaves[0] == &other.leaves[0])
}

// Beyond is roughly how many bytes the snapshot holds that it does not share with another.
func (s Snapshot) Beyond(other Snapshot) int {
	words := len(s.tail)
	if !s.sharesLeaves(other) {
		for i, l := range s.leaves {
			if words++; i >= len(other.leaves) || l != other.leaves[i] {
				words += leafSize
			}
		}
	}
	return 8 * words
}

// Is reports whether two snapshots hold the same state.
func (s Snapshot) Is(other Snapshot) bool {
	return slices.Equal(s.tail, other.tail) &&
		(s.sharesLeaves(other) || slices.EqualFunc(s.leaves, other.leaves, func(a, b *leaf) bool { return a == b || *a == *b }))
}

// Restore is the state as it was, written over the given one to reuse its memory.
func (s Snapshot) Restore(over State) State {
	over = over[:0]
	for _, p := range s.leaves {
		over = append(over, p[:]...)
	}
	return append(over, s.tail...)
}
