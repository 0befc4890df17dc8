package trial

import (
	"context"
	"errors"
	"math"
	"reflect"
	"testing"
)

// noise is a number in [0, 1) that depends on n alone.
func noise(n int64) float64 {
	x := uint64(n) * 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return float64((x^x>>31)>>11) / (1 << 53)
}

// coin wins with probability p, and measures a small, a large and a fractional number.
func coin(p float64) Arm {
	return arm(func(n int64, r *Record) error {
		r.Outcome = 1
		if noise(n) < p {
			r.Outcome = 0
		}
		x := noise(-n)
		copy(r.Measures, []float64{math.Floor(x * 10), math.Floor(x*1e9) - 1e8, x * p})
		return nil
	})
}

func arm(play Player) Arm {
	return Arm{Outcomes: 2, Measures: 3, NewPlayer: func() Player { return play }}
}

func run(t testing.TB, plan Plan) []*Summary {
	t.Helper()
	summaries, err := Run(t.Context(), plan)
	if err != nil {
		t.Fatal(err)
	}
	return summaries
}

func figures(summaries []*Summary) (all []any) {
	for arm, s := range summaries {
		all = append(all, s.Trials, s.Shortest, s.Longest)
		for _, o := range s.Outcomes {
			all = append(all, o.Count, o.First, o.Change.Bins())
		}
		for i, m := range s.Measures {
			mean, deviation := m.Mean()
			all = append(all, m.Bins(), m.Band(), mean, deviation)
			if arm > 0 {
				all = append(all, s.Changes[i].Difference())
			}
		}
	}
	return all
}

func TestWorkersDoNotChangeTheResult(t *testing.T) {
	plan := Plan{Arms: []Arm{coin(0.3), coin(0.4)}, Trials: 20_001, Workers: 1}
	want := figures(run(t, plan))
	for _, plan.Workers = range []int{2, 3, 7} {
		if !reflect.DeepEqual(figures(run(t, plan)), want) {
			t.Errorf("%d workers differ from one", plan.Workers)
		}
	}
}

func TestExamplesAreTheEarliestOfTheirKind(t *testing.T) {
	s := run(t, Plan{Trials: 1000, Workers: 4, Arms: []Arm{arm(func(n int64, r *Record) error {
		r.Outcome, r.Measures[0] = int(n/700), float64(n%300)
		return nil
	})}})[0]
	got := []Example{s.Shortest, s.Longest, s.Outcomes[0].First, s.Outcomes[1].First}
	if want := []Example{{300, 0}, {299, 299}, {1, 1}, {700, 100}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTheLowestFailureIsReported(t *testing.T) {
	broken := errors.New("broken")
	later := make(chan struct{})
	failing := arm(func(n int64, _ *Record) error {
		switch n {
		case 100:
			<-later
			return broken
		case 900:
			close(later)
			return broken
		}
		return nil
	})
	_, err := Run(t.Context(), Plan{Arms: []Arm{coin(0.5), failing}, Trials: MaxTrials, Workers: 3})
	if want := (&Failure{100, 1, broken}); !reflect.DeepEqual(err, want) {
		t.Errorf("got %v, want %v", err, want)
	}
}

func TestCancellingKeepsTheFinishedTrials(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	stopping := arm(func(n int64, _ *Record) error {
		if n == 500 {
			cancel()
		}
		return ctx.Err()
	})
	summaries, err := Run(ctx, Plan{Arms: []Arm{coin(0.5), stopping}, Trials: MaxTrials, Workers: 1})
	if err != nil || summaries[0].Trials != 499 || summaries[1].Trials != 499 {
		t.Errorf("got %v and %v, want 499 trials in each arm", summaries, err)
	}
}

var idle = arm(func(n int64, r *Record) error {
	r.Outcome, r.Measures[0] = int(n&1), float64(n&7)
	return nil
})

func TestTrialsDoNotAllocate(t *testing.T) {
	allocations := func(trials int64) float64 {
		return testing.AllocsPerRun(3, func() { run(t, Plan{Arms: []Arm{idle, idle}, Trials: trials, Workers: 1}) })
	}
	if few, many := allocations(100), allocations(50_000); many > few+5 {
		t.Errorf("%v allocations for 100 trials, and %v for 50,000", few, many)
	}
}

func BenchmarkOverhead(b *testing.B) { run(b, Plan{Arms: []Arm{idle}, Trials: int64(b.N)}) }
