package exact

import (
	"context"
	"errors"
	"slices"

	"mook/engine"
	"mook/engine/dice"
	"mook/interp/internal/ir"
	"mook/interp/internal/vm"
	"mook/interp/internal/world"
)

// A Battle is what to play, and what to ask once it has stopped.
type Battle struct {
	Round    *ir.Rule // plays or finishes one round
	Terms    vm.Terms
	Measures []*ir.Rule // they change nothing
}

// A Solution is how a battle ends.
type Solution struct {
	Winners   map[int64]float64 // by side, with nobody for a draw
	Stalemate float64
	Measures  [][]dice.Chance
	engine.Solved
}

// errNeedsAll means that a round seems to have changed nothing, but that it may
// have changed a cell which the keys leave out.
var errNeedsAll = errors.New("a stalemate can only be told from the whole state")

// Solve plays a battle from the world's state as vm.Machine.Resolve does, in
// every possible way. The world's heap may grow, but its state is left as it was.
func Solve(ctx context.Context, w world.World, battle Battle, limits Limits) (Solution, error) {
	measurer, err := newEvaluator(ctx, w, battle.Measures, limits)
	if err != nil {
		return Solution{}, err
	}
	solution, err := solve(ctx, w, battle, measurer, false, limits)
	if err == errNeedsAll {
		return solve(ctx, w, battle, measurer, true, limits)
	}
	return solution, err
}

// A fight is the chain of a battle's moments.
type fight struct {
	*explorer
	terms        vm.Terms
	between, end *stop
	whole        bool // the keys between rounds hold every cell that changes
	firstRound   int64

	measurer *evaluator
	tallies  []tally
	solution Solution
}

func solve(ctx context.Context, w world.World, battle Battle, measurer *evaluator, whole bool, limits Limits) (Solution, error) {
	measured := measurer.stateRead()
	// The measures learn the round's number from the solver, so it need not be in a key.
	final := append(slices.DeleteFunc(measured, func(c cell) bool { return c == engine.Rounds }), engine.Over, engine.Winner)
	kept := slices.Concat(final, newLayout(&w).tallies)
	if whole {
		for c := engine.Open; c < len(w.State); c++ {
			kept = append(kept, cell(c))
		}
	}
	x, err := newExplorer(ctx, w, []*ir.Rule{battle.Round}, kept, limits)
	if err != nil {
		return Solution{}, err
	}
	f := &fight{explorer: x, terms: battle.Terms, firstRound: w.State[engine.Rounds], measurer: measurer}
	f.plan(kept, final)
	f.solution.Winners = map[int64]float64{}
	for range battle.Measures {
		f.tallies = append(f.tallies, tally{})
	}
	solved, err := engine.Solve(f, battle.Terms.MaxRounds-f.firstRound, limits.Budget, limits.Progress)
	f.solution.States = solved.States
	f.solution.Unexplored += solved.Unexplored
	for _, t := range f.tallies {
		f.solution.Measures = append(f.solution.Measures, t.chances())
	}
	return f.solution, err
}

// stateRead lists the cells of the state that the code may read.
func (x *explorer) stateRead() (cells []cell) {
	read := make([]bool, x.machine.Code.Size)
	for _, a := range x.live.accesses {
		for _, c := range slices.Concat(a.reads, a.feeds) {
			if int(c) < len(read) && !read[c] {
				read[c], cells = true, append(cells, c)
			}
		}
	}
	return cells
}

// plan settles what the keys hold between rounds, and at the end.
func (f *fight) plan(kept, final []cell) {
	m := f.machine
	needed, _ := f.live.summary(m.Code.Entries[0])
	f.afterEntry = f.live.setOf(kept)
	f.afterEntry.merge(needed)
	f.between = f.newStop(engine.BetweenRounds, f.afterEntry)
	f.end = f.newStop(engine.Finished, f.live.setOf(final))
	f.horizon = f.live.horizon(m.Memory)
	f.whole = !slices.ContainsFunc(f.live.cells, func(c cell) bool {
		return c != engine.Rounds && int(c) < m.Code.Size && !f.afterEntry.has(f.live.bits[c])
	})
	f.returned = func() *stop {
		if m.State[engine.Over] != 0 {
			return f.end
		}
		return f.between
	}
}

func (f *fight) Start(next *engine.Branches) (err error) {
	first := f.returned()
	if first == f.between && f.machine.State[engine.Open] != 0 {
		if first, err = f.enter(0); err != nil {
			return err
		}
	}
	return next.Add(f.encode(first), first.stage, 1)
}

func (f *fight) Expand(key []byte, next *engine.Branches) error {
	from := f.decode(key)
	if from != f.between {
		return f.branch(from, next)
	}
	f.restore(from)
	mayStall := f.terms.Timeless && !f.machine.State.AnyWaiting()
	to, err := f.enter(0)
	if err != nil {
		return err
	}
	if to.stage == engine.InRound { // a round's first roll would only be this same moment under another key
		return f.branch(f.decode(f.encode(to)), next)
	}
	if mayStall && to == f.between && f.unchanged() {
		if !f.whole {
			return errNeedsAll
		}
		to = f.end
	}
	return next.Add(f.encode(to), to.stage, 1)
}

// unchanged reports whether the state is still that of the key last decoded.
func (f *fight) unchanged() bool {
	for i, c := range f.between.cells {
		if c != engine.Rounds && f.machine.Memory[c] != f.values[i] {
			return false
		}
	}
	return true
}

func (f *fight) Settle(key []byte, rounds int64, p float64) error {
	f.restore(f.decode(key))
	state, copied := f.machine.State, f.measurer.machine.State
	if state[engine.Over] == 0 {
		f.solution.Stalemate += p
	} else {
		f.solution.Winners[state[engine.Winner]] += p
	}
	for _, c := range f.end.cells {
		copied[c] = state[c]
	}
	copied[engine.Rounds] = f.firstRound + rounds
	for i, values := range f.tallies {
		unexplored, err := f.measurer.evaluate(i, p, values, nil)
		if err != nil {
			return err
		}
		f.solution.Unexplored += unexplored
	}
	return nil
}
