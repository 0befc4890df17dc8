package engine

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSnapshotsHoldTheirStates(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	state, last := NewState(), Snapshot{}
	var states []State
	var snapshots []Snapshot
	for range 500 {
		switch r.IntN(4) {
		case 0:
			state = append(state, make([]int64, r.IntN(200))...)
		case 1:
			state = state[:max(HeaderSize, len(state)-r.IntN(150))]
		}
		cell := r.IntN(len(state))
		state[cell] = r.Int64N(3)
		next := state.Amend(last, cell, cell+1)
		if n := len(states); n > 0 && next.Is(last) != slices.Equal(state, states[n-1]) {
			t.Fatalf("snapshot %d is wrong about whether anything changed", n)
		}
		last, states, snapshots = next, append(states, slices.Clone(state)), append(snapshots, next)
	}
	for i, snapshot := range snapshots {
		if !slices.Equal(snapshot.Restore(nil), states[i]) {
			t.Fatalf("snapshot %d does not hold its state", i)
		}
	}
}
