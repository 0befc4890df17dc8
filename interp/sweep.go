package interp

import (
	"math"

	"mook/engine/trial"
	"mook/lang"
)

const (
	maxSweepRows  = 1000
	maxTuneValues = 1_000_000
	// nearEnough is how far from its goal a tuned probability may be, and still count as near.
	nearEnough = 0.05
)

// axes reads an experiment's targets. It gives none while checking, as there is no more to do.
func (st *study) axes(limit int64) (axes []*axis, err error) {
	st.base = st.capture()
	st.base.dice.ask = false // an experiment asks for no dice
	for i, at := range st.at.Axes {
		if i == 2 {
			return nil, lang.Errorf(at, "a sweep varies one target, or two for a grid").Hintf("put the sweep in a `for` loop over the third")
		}
		a, err := st.axis(at, limit)
		if err != nil {
			return nil, err
		}
		if i == 1 && lang.Fold(a.name()) == lang.Fold(axes[0].name()) {
			return nil, lang.Errorf(at.Target, "`%s` is varied twice", a.name()).Hintf("a grid needs two different targets")
		} else if i == 1 && a.size*axes[0].size > limit {
			return nil, lang.Errorf(at.Values, "a grid of %d by %d passes the limit of %d rows", axes[0].size, a.size, limit).
				Hintf("take fewer values, or put a larger `step` after a range")
		}
		axes = append(axes, a)
	}
	u, err := st.prepareAt(axes, 0, 0)
	if u == nil {
		return nil, err
	}
	for _, a := range axes {
		if err := st.vetRead(a, u); err != nil {
			return nil, err
		}
	}
	return axes, nil
}

func (st *study) sweep() (Finding, error) {
	axes, err := st.axes(maxSweepRows)
	if axes == nil {
		return nil, err
	}
	var sweep Sweep
	for _, a := range axes {
		shown := Axis{Target: a.name(), Scale: a.scale}
		for i := range a.size {
			value, _ := a.value(i)
			shown.Values = append(shown.Values, value)
		}
		sweep.Axes = append(sweep.Axes, shown)
	}
	across := int64(1)
	if len(axes) == 2 {
		across = axes[1].size
	}
	if err := st.begin(axes[0].size * across); err != nil {
		return nil, err
	}
	for i := range axes[0].size * across {
		at := []int64{i / across, i % across}
		u, summary, err := st.runAt(st.sample.Trials, axes, at...)
		if st.sample.Partial && i > 0 {
			break
		} else if err != nil {
			return nil, err
		}
		row := SweepRow{Forecast: u.forecast(summary)}
		for n, shown := range sweep.Axes {
			row.Values = append(row.Values, shown.Values[at[n]])
		}
		sweep.Rows = append(sweep.Rows, row)
	}
	sweep.Sample = st.sample
	return sweep, nil
}

// runAt plays one row. One that is cut short is dropped, so that all rows are equally sure.
func (st *study) runAt(trials int64, axes []*axis, at ...int64) (*setup, *trial.Summary, error) {
	var summaries []*trial.Summary
	u, err := st.prepareAt(axes, at...)
	if err == nil {
		summaries, err = st.run(trials, u)
	}
	if st.sample.Partial = st.ctx.Err() != nil; st.sample.Partial {
		err = st.ctx.Err()
	}
	if err != nil {
		return nil, nil, err
	}
	return u, summaries[0], nil
}

func (st *study) tune() (Finding, error) {
	if len(st.at.Measures) > 0 {
		return nil, lang.Errorf(st.at.Measures[0], "`tune` measures only its condition").Hintf("`sweep` takes measures")
	}
	near, err := st.near()
	if err != nil {
		return nil, err
	}
	axes, err := st.axes(maxTuneValues)
	if axes == nil {
		return nil, err
	}
	if err := st.begin(0); err != nil {
		return nil, err
	}
	a := axes[0]
	search := trial.Search{Candidates: int(a.size), Goal: near, Trials: st.sample.Trials}
	search.Try = func(candidate int, trials int64) (int64, error) {
		_, summary, err := st.runAt(trials, axes, int64(candidate))
		if err != nil {
			return 0, err
		}
		return summary.Measures[1].Count(1), nil
	}
	probes, best, err := search.Run()
	if err != nil && (!st.sample.Partial || probes == nil) {
		return nil, err
	}
	tuning := Tuning{Sample: st.sample, Target: a.name(), Scale: a.scale, Goal: st.at.Goal.Span().Text(), Near: near, Best: best}
	for _, probe := range probes {
		value, _ := a.value(int64(probe.Candidate))
		tuning.Rows = append(tuning.Rows, TuningRow{value, Estimate(trial.Proportion(probe.Hits, probe.Trials))})
	}
	p := tuning.Rows[best].P
	tuning.Trials = probes[best].Trials
	tuning.Reached = math.Abs(p.Value-near) <= nearEnough || p.Low <= near && near <= p.High
	return tuning, nil
}

func (st *study) near() (float64, error) {
	exact, err := st.fraction(st.at.Near, "the chance to come near")
	if exact == nil {
		return 0, err
	}
	near, _ := exact.Float64()
	if 0 <= near && near <= 1 {
		return near, nil
	}
	mistake := lang.Errorf(st.at.Near, "a chance is from 0%% to 100%%")
	if 1 < near && near <= 100 {
		mistake.Hintf("write `%v%%`", near)
	}
	return 0, mistake
}
