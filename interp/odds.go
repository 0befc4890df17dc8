package interp

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"mook/engine"
	"mook/engine/budget"
	"mook/engine/dice"
	"mook/interp/internal/exact"
	"mook/interp/internal/optimize"
	"mook/interp/internal/types"
	"mook/lang"
)

func (s *Session) odds(at *lang.Command) error {
	rule, errs := s.now.program.Value(s.names(), at.Arg)
	if len(errs) > 0 || s.checking != nil {
		return failed(errs)
	}
	return s.exactly(at, "`simulate measure …` samples it instead", func(limits exact.Limits) (Finding, error) {
		odds, err := exact.Odds(s.ctx, s.world, optimize.Entries(&s.world, rule)[0], limits)
		if err != nil {
			return nil, err
		}
		return Odds{s.exactSpread(at.Arg.Span().Text(), rule.Result, odds.Chances), odds.Unexplored}, nil
	})
}

// exactly runs an exact experiment within the session's limits, and shows what
// it finds. Instead is the advice for one that is too large.
func (s *Session) exactly(at lang.Node, instead string, find func(exact.Limits) (Finding, error)) error {
	var finding Finding
	err := s.aside(func() (err error) {
		defer s.world.Heap.Release(s.world.Heap.Mark())
		finding, err = find(exact.Limits{
			Steps:    s.options.MaxSteps,
			Budget:   budget.New(s.ctx, s.options.MaxMemory),
			Progress: func(states int64) { s.progress(Progress{Unit: "states", Done: states}) },
		})
		return err
	})
	s.progress(Progress{Finished: true})
	limit := fmt.Sprintf("%d MB", s.options.MaxMemory>>20)
	switch {
	case errors.Is(err, budget.ErrMemory):
		return lang.Errorf(at, "this can go too many ways to work out exactly: its states pass the memory limit of %s", limit).
			Hintf("%s, or raise the limit with --max-memory", instead)
	case errors.Is(err, budget.ErrWork):
		return lang.Errorf(at, "this can go too many ways to work out exactly: it passes the work allowed by the memory limit of %s", limit).
			Hintf("%s, or raise the limit with --max-memory", instead)
	case errors.Is(err, engine.ErrEndless):
		return lang.Errorf(at, "this can reach a loop that rolls for ever").Hintf("look for a `while` whose condition no roll can make false")
	case err != nil:
		return positioned(err, at)
	}
	s.publish(finding)
	return s.spend(at, experimentSteps)
}

// exactSpread describes a distribution. Its mean is that of the part explored.
func (s *Session) exactSpread(name string, t types.Type, chances []dice.Chance) Spread {
	spread := Spread{Name: name, Scale: scaleOf(t)}
	if spread.Scale == Conditional {
		both := []dice.Chance{{Value: 0}, {Value: 1}}
		for _, c := range chances {
			both[c.Value] = c
		}
		chances = both
	}
	spread.Chances = make([]Chance, len(chances))
	for i, c := range chances {
		spread.Chances[i] = Chance{valueOf(&s.world, c.Value, t), min(c.P, 1)}
	}
	switch {
	case t.Is(types.Fraction):
		slices.SortStableFunc(spread.Chances, func(a, b Chance) int { return cmp.Compare(a.Number, b.Number) })
	case t.IsList() || t.Is(types.Words) || t.Is(types.Formula):
		slices.SortStableFunc(spread.Chances, func(a, b Chance) int { return cmp.Compare(a.Text, b.Text) })
	}
	if spread.Scale != Nominal {
		var mean float64
		mean, spread.Deviation = meanAndDeviation(spread.Chances)
		spread.Mean = certainly(mean)
	}
	return spread
}

// meanAndDeviation rounds each product by a conversion, as some processors would fuse it with the sum.
func meanAndDeviation(chances []Chance) (mean, deviation float64) {
	var all, sum, squares float64
	for _, c := range chances {
		all += c.P
		sum += float64(c.P * c.Number)
	}
	if all == 0 {
		return 0, 0
	}
	mean = sum / all
	for _, c := range chances {
		squares += float64(c.P * (c.Number - mean) * (c.Number - mean))
	}
	return mean, math.Sqrt(squares / all)
}

func certainly(figure float64) Estimate { return Estimate{figure, figure, figure} }
