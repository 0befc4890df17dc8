package interp

import (
	"mook/engine/trial"
	"mook/interp/internal/types"
)

func (st *study) simulate() (Finding, error) {
	var u *setup
	err := st.aside(func() (err error) {
		u, err = st.prepare("")
		return err
	})
	if u == nil {
		return nil, err
	}
	if err := st.begin(1); err != nil {
		return nil, err
	}
	summaries, err := st.run(st.sample.Trials, u)
	if err != nil {
		return nil, err
	}
	st.keepForReplay(u, st.sample.Trials)
	st.sample.Trials = summaries[0].Trials
	return Simulation{st.sample, u.forecast(summaries[0]), u.notable(summaries[0])}, nil
}

func (u *setup) forecast(summary *trial.Summary) (f Forecast) {
	for i, name := range u.outcomes.names {
		f.Outcomes = append(f.Outcomes, Outcome{name, Estimate(trial.Proportion(summary.Outcomes[i].Count, summary.Trials))})
	}
	for i, m := range u.measures {
		f.Measures = append(f.Measures, u.spread(m.name, m.rule.Result, &summary.Measures[i], summary.Trials))
	}
	f.Measures, f.Fates = f.Measures[:u.asked:u.asked], f.Measures[u.asked:]
	return f
}

func (u *setup) spread(name string, t types.Type, tally *trial.Tally, trials int64) Spread {
	spread, bins := Spread{Name: name, Scale: scaleOf(t), Band: tally.Band()}, tally.Bins()
	if t == types.Text {
		spread.Chances = u.answers.chances(bins, trials)
		return spread
	}
	if spread.Scale != Nominal {
		mean, deviation := tally.Mean()
		spread.Mean, spread.Deviation = Estimate(mean), deviation
	}
	if spread.Scale == Conditional {
		hits := tally.Count(1)
		spread.Mean = Estimate(trial.Proportion(hits, trials))
		bins = []trial.Bin{{Value: 0, Count: trials - hits}, {Value: 1, Count: hits}}
	}
	for _, bin := range bins {
		spread.Chances = append(spread.Chances, Chance{valueOfFigure(&u.world, bin.Value, t), float64(bin.Count) / float64(trials)})
	}
	return spread
}

// notable picks the trials that differ: the extremes of length, and the first with each ending.
func (u *setup) notable(summary *trial.Summary) (all []Notable) {
	add := func(why string, isOutcome bool, e trial.Example) {
		all = append(all, Notable{why, isOutcome, e.Trial, int64(e.Length)})
	}
	if summary.Shortest.Length < summary.Longest.Length {
		add("shortest", false, summary.Shortest)
		add("longest", false, summary.Longest)
	}
	for i, o := range summary.Outcomes {
		if 0 < o.Count && o.Count < summary.Trials {
			add(u.outcomes.names[i], true, o.First)
		}
	}
	return all
}
