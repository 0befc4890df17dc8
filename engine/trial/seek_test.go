package trial

import (
	"context"
	"math"
	"testing"
)

func search(candidates int, goal float64, curve func(c float64) float64, played *int64) *Search {
	return &Search{Candidates: candidates, Goal: goal, Trials: 10_000, Try: func(c int, trials int64) (hits int64, _ error) {
		*played += trials
		p := curve(float64(c))
		for n := range trials {
			if noise(n+1) < p {
				hits++
			}
		}
		return hits, nil
	}}
}

func TestSearch(t *testing.T) {
	cliff := func(at float64) func(float64) float64 {
		return func(c float64) float64 { return max(0, min(1, at+1-c)) }
	}
	for name, c := range map[string]struct {
		candidates int
		curve      func(c float64) float64
		want       int
	}{
		"a slope":          {200, func(c float64) float64 { return max(0, 1-c/50) }, 15},
		"a lone spike":     {200, func(c float64) float64 { return 0.2 + max(0, 0.5-math.Abs(c-137)) }, 137},
		"a cliff":          {200, cliff(77), 77},
		"a far cliff":      {1_000_000, cliff(654_321), 654_321},
		"out of reach":     {200, func(c float64) float64 { return c / 500 }, 199},
		"all alike":        {200, func(float64) float64 { return 1 }, 0},
		"only a candidate": {1, cliff(5), 0},
	} {
		var played int64
		probes, best, err := search(c.candidates, 0.7, c.curve, &played).Run()
		if err != nil || probes[best].Candidate != c.want {
			t.Errorf("%s: got %v of %v and %v, want %d", name, best, probes, err, c.want)
		}
		for _, p := range probes {
			if p.Trials != 10_000 {
				t.Errorf("%s: %+v had too few trials", name, p)
			}
		}
		if played > 300_000 {
			t.Errorf("%s: took %d trials", name, played)
		}
	}
}

func TestAnInterruptedSearchGivesItsLeader(t *testing.T) {
	s := &Search{Candidates: 200, Goal: 0.3, Trials: 10_000, Try: func(c int, _ int64) (int64, error) {
		if c > 50 {
			return 0, context.Canceled
		}
		return int64(c), nil
	}}
	if probes, best, err := s.Run(); err != context.Canceled || probes[best].Candidate != 30 {
		t.Errorf("got %v of %v and %v", best, probes, err)
	}
}
