package interp

import (
	"mook/interp/internal/exact"
	"mook/interp/internal/ir"
	"mook/interp/internal/optimize"
	"mook/lang"
)

func (s *Session) solve(at *lang.Experiment) error {
	measures, err := s.measures(at.Measures)
	if err != nil {
		return err
	}
	outcomes, err := s.outcomes(at)
	if err != nil || s.checking != nil {
		return err
	}
	if err := s.vetSides(at); err != nil {
		return err
	}
	if s.now.program.MaxRounds.Effects&ir.Rolls != 0 {
		return lang.Errorf(at, "`max_rounds` rolls dice, and an exact answer needs a fixed limit").Hintf("make it a number, or use `simulate`")
	}
	asked := len(measures)
	if len(at.Measures) == 0 {
		measures = append(measures, s.fates()...)
	}
	rules := []*ir.Rule{s.now.program.Round}
	for _, m := range measures {
		rules = append(rules, m.rule)
	}
	return s.exactly(at, "`simulate` samples it instead", func(limits exact.Limits) (Finding, error) {
		terms, err := s.terms()
		if err != nil {
			return nil, err
		}
		rules = optimize.Entries(&s.world, rules...)
		solved, err := exact.Solve(s.ctx, s.world, exact.Battle{Round: rules[0], Terms: terms, Measures: rules[1:]}, limits)
		if err != nil {
			return nil, err
		}
		var spreads []Spread
		for i, m := range measures {
			spreads = append(spreads, s.exactSpread(m.name, m.rule.Result, solved.Measures[i]))
		}
		forecast := Forecast{exactOutcomes(outcomes, solved), spreads[:asked:asked], spreads[asked:]}
		return Solution{forecast, solved.Unexplored, solved.States}, nil
	})
}

func exactOutcomes(o outcomes, solved exact.Solution) []Outcome {
	var chances []float64
	for _, side := range o.sides {
		chances = append(chances, solved.Winners[side])
	}
	all := make([]Outcome, len(o.names))
	for i, p := range append(chances, solved.Winners[0], solved.Stalemate) {
		all[i] = Outcome{o.names[i], certainly(min(p, 1))}
	}
	return all
}
