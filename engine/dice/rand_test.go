package dice

import (
	"math"
	"slices"
	"testing"
)

func TestGeneratorIsSplitMix64(t *testing.T) {
	// The reference implementation's first outputs for this seed.
	r := NewRand(1234567)
	for _, want := range []uint64{6457827717110365317, 3203168211198807973, 9817491932198370423} {
		r.Face(6)
		if got := mix(r.State); got != want {
			t.Errorf("drew %d, want %d", got, want)
		}
	}
}

func TestFacesArePinned(t *testing.T) {
	r := NewRand(42)
	fork := r.Fork(7)
	got := []int64{r.Face(20), r.Face(20), r.Face(maxSides), fork.Face(20), fork.Face(maxSides)}
	if want := []int64{15, 4, 278601131, 1, 93264662}; !slices.Equal(got, want) {
		t.Errorf("rolled %v, want %v", got, want)
	}
}

func TestNeighbouringForksAreIndependent(t *testing.T) {
	const trials = 36_000
	var pairs [36]float64
	for i := range uint64(trials) {
		a, b := NewRand(0).Fork(i), NewRand(0).Fork(i+1)
		pairs[(a.Face(6)-1)*6+b.Face(6)-1]++
	}
	for pair, seen := range pairs {
		if math.Abs(seen-trials/36) > 130 { // four standard deviations
			t.Errorf("pair %d came up %v times in %d", pair, seen, trials)
		}
	}
}
