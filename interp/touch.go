package interp

import (
	"math"

	"mook/interp/internal/ir"
	"mook/lang"
)

// touched is the stretch of the state that a statement may have changed. Most
// change one cell or none, and knowing which saves comparing all the rest.
type touched struct{ from, to int }

var (
	noCells  = touched{math.MaxInt, 0}
	allCells = touched{0, math.MaxInt}
)

// touchedBy is where the count starts. Only plain code is followed, since
// nothing but the machine and let can change the state for it.
func touchedBy(unit []lang.Stmt) touched {
	switch stmt := unit[0].(type) {
	case *lang.Phrase:
		if stmt.Template && len(unit) == 1 { // it only adds a cell
			return noCells
		}
	case *lang.Let, *lang.Assign, *lang.Tell, *lang.Expect, *lang.ExprStmt:
		return noCells
	}
	return allCells
}

func (t *touched) add(cell int64) { *t = touched{min(t.from, int(cell)), max(t.to, int(cell)+1)} }

// touch notes what running a rule may change.
func (s *Session) touch(rule *ir.Rule) {
	if s.touched == allCells {
		return
	}
	rule.Body.Walk(func(n *ir.Node) {
		switch {
		case n.Op == ir.Store && n.Field.Owner == nil && n.Args[0].Op == ir.Named:
			s.touched.add(s.world.Cast.Find(n.Args[0].Name).Ref)
		case n.Op.Edits(), n.Op == ir.Call && n.Rule.Effects&ir.Edits != 0:
			s.touched = allCells
		}
	})
}
