package interp

import (
	"fmt"

	"mook/engine"
	"mook/engine/trial"
	"mook/interp/internal/types"
	"mook/lang"
)

// defaultTrials are fewer where there are many rows, so that the answer comes
// while the GM is still looking.
var defaultTrials = map[string]int64{"simulate": 100_000, "compare": 50_000, "sweep": 10_000, "tune": 10_000}

const (
	keptFindings = 20
	// experimentSteps is an experiment's price in a loop, so that an endless loop of them ends.
	experimentSteps = 100_000
)

// A notebook is what experiments leave behind. It is no part of a moment, so it
// outlasts undo, and the failure of the experiment that wrote in it.
type notebook struct {
	findings []Finding
	replay   *rerun
}

// A study is one sampled experiment under way.
type study struct {
	*Session
	at      *lang.Experiment
	sample  Sample
	base    moment // what each row of a sweep starts from
	last    *setup // whose code the next row may share
	played  int64  // in the runs that have finished
	planned int64  // 0 if it is not known
}

func (s *Session) experiment(at *lang.Experiment) error {
	if at.Word == "solve" {
		return s.solve(at)
	}
	trials, err := s.trials(at)
	if err != nil {
		return err
	}
	if at.Fresh && s.world.State[engine.Rounds] > 0 {
		return lang.Errorf(at, "`fresh` rolls the declarations again, but this battle has begun").
			Hintf("leave it out, or go back to the start with `reset`")
	}
	st := &study{Session: s, at: at, sample: Sample{Trials: trials, Fresh: at.Fresh}}
	var finding Finding
	switch at.Word {
	case "simulate":
		finding, err = st.simulate()
	case "compare":
		finding, err = st.compare()
	case "sweep":
		finding, err = st.sweep()
	default:
		finding, err = st.tune()
	}
	s.progress(Progress{Finished: true})
	if finding != nil {
		s.publish(finding)
	}
	if err != nil {
		return err
	}
	return s.spend(at, experimentSteps)
}

func (s *Session) trials(at *lang.Experiment) (int64, error) {
	if at.Trials == nil {
		return defaultTrials[at.Word], nil
	}
	place := types.Place{Type: types.Int, Bounds: types.Bounds{Low: 1, High: trial.MaxTrials}}
	return s.operand(at.Trials, place, "the number of trials")
}

// operand works out part of an experiment, leaving the battle and its dice untouched.
func (s *Session) operand(e lang.Expr, place types.Place, what string) (value int64, err error) {
	err = s.aside(func() error {
		value, err = s.evaluate(e, place, what)
		return err
	})
	return value, err
}

// publish shows a finding at once, since a partial one is followed by its cancellation.
func (s *Session) publish(finding Finding) {
	kept := s.notebook.findings
	kept = kept[max(0, len(kept)+1-keptFindings):len(kept):len(kept)]
	s.notebook.findings = append(kept, finding)
	s.out.show(finding)
	s.out.flush()
}

func (s *Session) progress(p Progress) {
	if report := s.options.Host.Progress; report != nil {
		report(p)
	}
}

// begin announces a study of so many rows, once it is known to be sound.
func (st *study) begin(rows int64) error {
	if st.planned = rows * st.sample.Trials; st.planned > trial.MaxTrials {
		return lang.Errorf(st.at, "%d rows of %d trials pass the limit of 1,000,000,000 trials in all", rows, st.sample.Trials).
			Hintf("ask for fewer, with `trials %d`", trial.MaxTrials/rows)
	}
	if st.finished() {
		st.out.notice("The battle is already over, so its trials have nothing to play; `reset` goes back to its start.")
	}
	st.revealSeed()
	st.out.flush()
	return nil
}

// run plays the same trials in some setups. If it is cancelled it notes that the
// sample is partial, and fails only if it has no trial to show.
func (st *study) run(trials int64, setups ...*setup) ([]*trial.Summary, error) {
	rows := int64(len(setups))
	plan := trial.Plan{Trials: trials, Workers: st.options.Workers, Progress: func(done int64) {
		st.progress(Progress{Unit: "trials", Done: st.played + rows*done, Total: st.planned})
	}}
	for _, setup := range setups {
		plan.Arms = append(plan.Arms, setup.arm(st.ctx))
	}
	plan.Progress(0)
	summaries, err := trial.Run(st.ctx, plan)
	if failure, ok := err.(*trial.Failure); ok {
		return nil, st.blame(setups[failure.Arm], trials, failure)
	}
	for _, setup := range setups {
		if err := setup.answers.vet(st.at); err != nil {
			return nil, err
		}
	}
	done := summaries[0].Trials
	st.played, st.sample.Partial = st.played+rows*done, done < trials
	if done == 0 {
		return nil, st.ctx.Err()
	}
	return summaries, nil
}

// blame names the trial that failed, and makes it one that replay can show.
func (st *study) blame(setup *setup, trials int64, failure *trial.Failure) error {
	st.keepForReplay(setup, trials)
	err := positioned(failure.Err, st.at)
	mistake, ok := err.(*lang.Error)
	if !ok {
		return err
	}
	where := fmt.Sprint("trial ", failure.Trial)
	if setup.label != "" {
		where += " with " + setup.label
	}
	mistake.Cause = "in " + where + ", " + mistake.Cause
	if mistake.Hint != "" {
		mistake.Hint += "; "
	}
	mistake.Hint += fmt.Sprintf("`replay %d` shows how it came about", failure.Trial)
	return mistake
}
