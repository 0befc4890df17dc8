package interp

import (
	"fmt"
	"slices"

	"mook/engine/dice"
	"mook/interp/internal/ir"
	"mook/interp/internal/types"
	"mook/interp/internal/vm"
	"mook/interp/internal/world"
	"mook/lang"
)

// A rerun is all that it takes to play an experiment's trials again, whatever has happened since.
type rerun struct {
	setup
	trials int64
}

func (st *study) keepForReplay(u *setup, trials int64) {
	st.notebook.replay = &rerun{*u, trials}
	// The session's heap forgets what a failed statement put in it.
	st.notebook.replay.world.Heap = u.world.Heap.Clone()
}

// replay runs the rules as they are written, where the trial ran them optimised and silent.
func (s *Session) replay(at *lang.Command) error {
	n, err := s.operand(at.Arg, types.Place{Type: types.Int, Bounds: types.Bounds{Low: 1, High: types.Unbounded.High}}, "a trial's number")
	r := s.notebook.replay
	switch {
	case err != nil || s.checking != nil:
		return err
	case r == nil:
		return lang.Errorf(at, "there is no simulation to replay").Hintf("run `simulate` first")
	case n > r.trials:
		return lang.Errorf(at.Arg, "there is no trial %d: the last simulation had %d", n, r.trials)
	}
	before, live, supply := s.capture(), s.world, s.supply
	defer func() { s.now, s.world, s.supply = before, live, supply }()
	s.world, s.supply = r.world, nil
	s.world.State, s.world.Heap = slices.Clone(r.world.State), r.world.Heap.Clone()
	s.now.dice = cup{seed: r.seed, rand: r.dice(n)}

	// What led to a failure is the point of replaying it, so it is shown all the same.
	defer s.out.flush()
	return s.drive(at, r.entries, func(m *vm.Machine) error { return s.narrateTrial(r, n, m) })
}

func (s *Session) narrateTrial(r *rerun, n int64, m *vm.Machine) error {
	if r.paired {
		paired := newPairedDice(m)
		paired.Begin(r.dice(n))
		m.Dice = narratedStreams{paired, m.Dice, &s.now.dice.rand}
	}
	heading := fmt.Sprint("Trial ", n)
	if r.label != "" {
		heading += ", with " + r.label
	}
	s.out.tell(Heading, heading)
	if err := r.fight(m); err != nil {
		return err
	}
	s.out.tell(Ending, s.result())
	summary := Table{Rows: []Row{{Cells: []string{"outcome", r.outcomes.names[r.outcomes.of(m.State)]}}}}
	for i, measure := range r.measures {
		value, err := m.Run(measureEntry + i)
		if err != nil {
			return err
		}
		summary.Rows = append(summary.Rows, Row{Cells: []string{measure.name, m.Format(value, measure.rule.Result, world.Printed)}})
	}
	s.out.flush()
	s.out.show(Sheet{Tables: []Table{summary}})
	return nil
}

// narratedStreams lend each roll's stream to the table's dice, which tell of what they roll.
type narratedStreams struct {
	streams *pairedDice
	table   vm.Dice
	cup     *dice.Rand
}

func (d narratedStreams) Roll(pool *dice.Pool, label *ir.Label, roller int64) (total, rolled int64, err error) {
	stream := d.streams.stream(label, roller)
	*d.cup = *stream
	defer func() { *stream = *d.cup }()
	return d.table.Roll(pool, label, roller)
}
