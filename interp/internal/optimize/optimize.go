// Package optimize specialises rules to one battle, for an experiment.
//
// Most of what a rule reads never changes in a trial: who is on the field,
// their levels and armor, the tables. The optimiser treats all that as
// constant, and makes a copy of each rule for each set of constant arguments
// that it is called with. In a copy, loops over the cast are unrolled and the
// fields of known combatants are plain registers.
//
// Each pass is a file. The local ones rewrite a node whose arguments are done,
// and share one walk (propagate.go). The others need a whole rule. No pass
// knows any rulebook, and none changes which dice are rolled or in what order.
// The only difference that a script can see is that a sum whose result nothing
// uses cannot overflow, and that steps and calls are counted more leniently.
package optimize

import (
	"mook/interp/internal/ir"
	"mook/interp/internal/types"
	"mook/interp/internal/world"
)

// budget is how many nodes may be visited before the optimiser stops copying
// code. It bounds the time spent on a large cast, whose rules then stay general.
const budget = 400_000

// A pass rewrites a node, or gives it back as it is.
type pass func(*optimizer, *ir.Node) *ir.Node

var localPasses []pass

func init() { // not in the declaration, which would then depend on itself
	localPasses = []pass{
		(*optimizer).fixFields,
		(*optimizer).divideWhole,
		(*optimizer).fold,
		(*optimizer).dropChecks,
		(*optimizer).lookUp,
		(*optimizer).flatten,
		(*optimizer).unrollSearch,
		(*optimizer).specialize,
	}
}

type optimizer struct {
	world  *world.World
	writes writes
	spent  int

	copies   map[signature]*ir.Rule
	finished []*ir.Rule // the copies, each after those that it calls
	isCopy   map[*ir.Rule]bool
	sizes    map[*ir.Rule]int // of the copies that are finished
	inert    map[*ir.Rule]bool
	lists    map[*types.Kind]int64
	depth    int

	frame
}

// Entries gives rules that do what the given ones do, in silence. They hold
// for the world's present state, and for any that running them leads to.
func Entries(w *world.World, entries ...*ir.Rule) []*ir.Rule { return Varying(w, nil, entries...) }

// Varying is Entries for every state that differs from the world's only in some cells.
func Varying(w *world.World, cells []int64, entries ...*ir.Rule) []*ir.Rule {
	// Folding a field can remove the only code that writes another.
	for known, again := findWrites(w, cells, entries), 3; ; again-- {
		o := &optimizer{
			world: w, writes: known,
			copies: map[signature]*ir.Rule{}, isCopy: map[*ir.Rule]bool{},
			sizes: map[*ir.Rule]int{}, inert: map[*ir.Rule]bool{}, lists: map[*types.Kind]int64{},
		}
		done := make([]*ir.Rule, len(entries))
		for i, entry := range entries {
			done[i] = o.copyOf(entry, nil)
		}
		for _, rule := range o.finished {
			rule.Effects = 0
		}
		ir.Infer(o.finished)
		entries, known = done, findWrites(w, cells, done)
		if again == 1 || o.spent > budget || !known.frees(o.writes) {
			o.splice(entries)
			return entries
		}
	}
}

func (o *optimizer) thrifty() bool { return o.spent > budget }

// halfSpent is when the passes that multiply code stop, to leave the rest for the others.
func (o *optimizer) halfSpent() bool { return o.spent > budget/2 }

// improve runs every pass over a rule's body, until they find little more.
func (o *optimizer) improve(rule *ir.Rule) {
	for size, again := -1, 4; again > 0; again-- {
		rule.Body = o.forward(o.prune(o.propagate(rule)))
		was := size
		if size = count(rule.Body); size == was || o.thrifty() || !o.mayFold {
			break
		}
	}
	o.sizes[rule], o.inert[rule], o.finished = count(rule.Body), o.isInert(rule.Body), append(o.finished, rule)
}

// simplify applies the local passes to a node whose arguments they have seen.
func (o *optimizer) simplify(n *ir.Node) *ir.Node {
	for _, pass := range localPasses {
		if better := pass(o, n); better != n {
			return better
		}
	}
	return n
}

func count(n *ir.Node) int {
	size := 1
	for _, arg := range n.Args {
		size += count(arg)
	}
	return size
}
