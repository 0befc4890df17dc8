package interp

import (
	"context"
	"slices"

	"mook/engine"
	"mook/engine/dice"
	"mook/engine/trial"
	"mook/interp/internal/check"
	"mook/interp/internal/ir"
	"mook/interp/internal/optimize"
	"mook/interp/internal/types"
	"mook/interp/internal/vm"
	"mook/interp/internal/world"
	"mook/lang"
)

// The entries of a setup's code. The measures follow them.
const (
	rerollEntry = iota
	roundEntry
	measureEntry
)

// heapSlack is how many cells of lists and texts may outlive their trial. Keeping
// some saves making them again.
const heapSlack = 1 << 16

// A setup is one version of the battle, ready for trials. Only its answers change.
type setup struct {
	label    string      // how it differs from the present battle, if it does
	world    world.World // with a state of its own
	program  *check.Program
	entries  []*ir.Rule // as they were checked, narration and all
	code     *vm.Code   // optimised
	terms    vm.Terms
	maxSteps int64
	seed     int64
	paired   bool // its dice come from a stream for each roll

	outcomes outcomes
	measures []measure
	asked    int // how many of them come before the fates
	answers  *answers
}

// prepare makes a setup of the live battle, which is nil while checking. The
// varied cells are those that the experiment sets, and so that `fresh` does not.
func (st *study) prepare(label string, varied ...int64) (*setup, error) {
	measures, err := st.measures(st.at.Measures)
	if err != nil {
		return nil, err
	}
	if goal := st.at.Goal; goal != nil {
		rule, errs := st.now.program.ValueAs(st.names(), goal, types.Flag.Any(), "a condition")
		if len(errs) == 0 {
			errs = vetMeasure(rule, goal)
		}
		if len(errs) > 0 {
			return nil, failed(errs)
		}
		measures = append(measures, measure{goal.Span().Text(), rule})
	}
	outcomes, err := st.outcomes(st.at)
	if err != nil || st.checking != nil {
		return nil, err
	}
	if err := st.vetSides(st.at); err != nil {
		return nil, err
	}
	reroll, err := st.reroll(varied)
	if err != nil {
		return nil, err
	}
	asked := len(measures)
	if st.at.Word == "simulate" && len(st.at.Measures) == 0 {
		measures = append(measures, st.fates()...)
	}
	u := &setup{
		label: label, program: st.now.program, entries: []*ir.Rule{reroll, st.now.program.Round},
		outcomes: outcomes, measures: measures, asked: asked, answers: &answers{numbers: map[string]int{}},
		maxSteps: st.options.MaxSteps, seed: st.now.dice.seed,
	}
	for _, m := range measures {
		u.entries = append(u.entries, m.rule)
	}
	if u.terms, err = st.terms(); err != nil {
		return nil, err
	}
	u.world = st.world
	u.world.State = slices.Clone(u.world.State)
	if last := st.last; last != nil && last.program == u.program && last.world.Cast == u.world.Cast && sameBut(varied, last.world.State, u.world.State) {
		u.code = last.code // optimising again would take longer than a short run of trials
	} else {
		u.code = vm.Compile(&u.world, optimize.Varying(&u.world, varied, u.entries...)...)
	}
	st.last = u
	return u, nil
}

// sameBut reports whether two states differ only in some cells.
func sameBut(cells []int64, a, b engine.State) bool {
	a = slices.Clone(a)
	for _, cell := range cells {
		a[cell] = b[cell]
	}
	return slices.Equal(a, b)
}

// reroll is the rule that `fresh` runs before each trial. It sets again each
// field that came from dice, unless that has been changed since.
func (st *study) reroll(varied []int64) (*ir.Rule, error) {
	var steps []*ir.Node
	for m := range st.world.Things(st.world.Schema.Kind(types.Thing)) {
		inits := slices.DeleteFunc(slices.Clone(m.Inits), func(init world.Init) bool {
			f := st.world.KindOf(m.Ref).Field(init.Field)
			return f == nil || st.world.State[m.Ref+f.Offset] != init.Was || slices.Contains(varied, m.Ref+f.Offset)
		})
		if !st.at.Fresh || len(inits) == 0 {
			continue
		}
		// The first filling drops the fields that only followed from one that now stays.
		filling, errs := st.now.program.Fill(st.names(), m, inits, true)
		if len(errs) > 0 {
			return nil, firstMistake(failed(errs)).(*lang.Error).Note(st.at, "`fresh` needs this again")
		}
		filling, _ = st.now.program.Fill(st.names(), m, filling.Rolled, true)
		steps = append(steps, filling.Rule.Call())
	}
	rule := &ir.Rule{Body: ir.Sequence(steps...)}
	ir.Infer([]*ir.Rule{rule})
	return rule, nil
}

// dice are those of trial n.
func (u *setup) dice(n int64) dice.Rand { return dice.NewRand(u.seed).Fork(uint64(n)) }

// fight plays a trial to its end, on a machine that stands at its start.
func (u *setup) fight(m *vm.Machine) error {
	if _, err := m.Run(rerollEntry); err != nil {
		return err
	}
	return m.Resolve(roundEntry, u.terms)
}

func (u *setup) arm(ctx context.Context) trial.Arm {
	return trial.Arm{
		Outcomes:  len(u.outcomes.names),
		Measures:  len(u.measures),
		NewPlayer: func() trial.Player { return u.player(ctx) },
	}
}

func (u *setup) player(ctx context.Context) trial.Player {
	own := u.world
	own.State, own.Heap = slices.Clone(own.State), own.Heap.Clone()
	m, mark := vm.New(ctx, u.code, own), own.Heap.Mark()
	var paired *pairedDice
	if u.paired {
		paired = newPairedDice(m)
		m.Dice = paired
	}
	return func(n int64, record *trial.Record) error {
		if m.Heap.Since(mark) > heapSlack {
			m.Heap.Release(mark)
		}
		copy(m.State, u.world.State)
		if m.Rand = u.dice(n); paired != nil {
			paired.Begin(m.Rand)
		}
		m.Allow(u.maxSteps, u.maxSteps)
		if err := u.fight(m); err != nil {
			return err
		}
		record.Outcome = u.outcomes.of(m.State)
		for i, measure := range u.measures {
			value, err := m.Run(measureEntry + i)
			if err != nil {
				return err
			}
			if t := measure.rule.Result; t == types.Text {
				record.Measures[i] = u.answers.figureOf(m.Heap.Text(value))
			} else {
				record.Measures[i] = figureOf(m.Heap, value, t)
			}
		}
		return nil
	}
}
