package interp

import (
	"slices"
	"strings"

	"mook/interp/internal/world"
	"mook/lang"
)

// Undo can go back through this many statements, or as many as fit in this many bytes.
const (
	maxUndo       = 10_000
	maxUndoWeight = 256 << 20
)

// A step is a statement that changed something, and the moment on its far side.
type step struct {
	stmts   []lang.Stmt // several, if declarations referred to one another
	moment  moment
	answers []string // to its questions about dice
	weight  int      // roughly the bytes that only it keeps alive
}

type history struct {
	undo, redo []step
	query      *step // the latest statement, if it only worked something out
	weight     int   // of all the steps
	shared     bool  // with another history, whose steps must not be written over
}

// latest is the step that why explains, or nil.
func (h *history) latest() *step {
	if h.query == nil && len(h.undo) > 0 {
		return &h.undo[len(h.undo)-1]
	}
	return h.query
}

func (h *history) record(done step) {
	for _, dropped := range h.redo {
		h.weight -= dropped.weight
	}
	for h.weight += done.weight; len(h.undo) == maxUndo || len(h.undo) > 0 && h.weight > maxUndoWeight; h.undo = h.undo[1:] {
		h.own()
		h.weight, h.undo[0] = h.weight-h.undo[0].weight, step{}
	}
	h.undo, h.redo, h.query = append(h.undo, done), nil, nil
}

// own makes the steps safe to write over. Adding to their end is safe already.
func (h *history) own() {
	if h.shared {
		h.undo, h.redo, h.shared = slices.Clone(h.undo), slices.Clone(h.redo), false
	}
}

// apart runs f with a copy of the history and the notebook, which are then thrown away.
func (s *Session) apart(f func() error) error {
	defer func(h history, n notebook) { s.history, s.notebook = h, n }(s.history, s.notebook)
	s.history.shared = true
	return f()
}

// travel moves one step from a stack to the other, for undo or redo.
func (s *Session) travel(from, to *[]step, did, word string) {
	if len(*from) == 0 {
		s.out.notice("There is nothing to %s.", word)
		return
	}
	s.history.own()
	last := (*from)[len(*from)-1]
	*from, *to = (*from)[:len(*from)-1], append(*to, step{last.stmts, s.capture(), last.answers, last.weight})
	s.history.query = nil
	s.restore(last.moment)
	if len(last.stmts) > 1 {
		s.out.notice("%s: %s (and the %d declared with it)", did, headline(last.stmts[0]), len(last.stmts)-1)
	} else {
		s.out.notice("%s: %s", did, headline(last.stmts[0]))
	}
}

// headline is the first line of a statement, kept short.
func headline(n lang.Node) string {
	const most = 72
	text := n.Span().Text()
	line, _, cut := strings.Cut(text[:min(len(text), 4*most+4)], "\n")
	if letters := []rune(strings.TrimSpace(line)); len(letters) > most || cut {
		return string(letters[:min(most, len(letters))]) + " …"
	}
	return line
}

// markOpening notes where reset goes back to, if this is the battle's first order or round.
func (s *Session) markOpening() {
	if s.now.opening == nil {
		s.now.opening = new(s.capture())
	}
}

// reset keeps the rules and the dice, and the values and templates named since the opening.
func (s *Session) reset(at lang.Node) error {
	opening := s.now.opening
	if opening == nil {
		s.out.notice("The battle has not begun, so there is nothing to reset.")
		return nil
	}
	then, present := s.worldOf(*opening, nil), s.world
	parts := slices.Concat(
		then.Parts(func(m *world.Member) bool { return !m.Local }),
		present.Parts(func(m *world.Member) bool { return m.Local || m.Role != world.Thing && then.Cast.Find(m.Key) == nil }),
	)
	s.world, s.now.story, s.now.opening = then, opening.story, nil
	gaps, err := s.rebuild(at, s.now.program.Schema, parts)
	if err != nil {
		return err
	}
	if err := s.fillGaps(gaps); err != nil {
		return err
	}
	if err := s.doubt(at, present.Cast); err != nil { // the battle may have opened later than a checkup thinks
		return err
	}
	s.out.notice("The battle is back at its start, under the present rules.")
	return s.rebind(at, s.world.Cast.Members()...)
}

// givesOrder reports whether a statement holds the first order of the battle.
func (s *Session) givesOrder(stmt lang.Stmt) (found bool) {
	if s.now.opening != nil {
		return false
	}
	lang.Walk(stmt, func(n lang.Node) bool {
		switch n.(type) {
		case *lang.Phrase, *lang.EndBattle:
			found = true
		}
		return !found
	})
	return found
}
