package interp

import (
	"mook/engine"
	"mook/engine/dice"
	"mook/interp/internal/check"
	"mook/interp/internal/world"
)

// A moment is everything that a statement can change. Nothing that it points
// to ever changes, so keeping one is cheap and going back to it is exact.
type moment struct {
	rulebook string         // empty until something needs one
	program  *check.Program // nil until then too
	declared bool           // so the rulebook can no longer be changed
	used     *usedFile

	cast  world.Cast
	state engine.Snapshot
	dice  cup

	title   string // of this battle
	story   *storyLine
	opening *moment // just before this battle's first order or round
}

// A cup is where dice come from.
type cup struct {
	seed   int64
	rand   dice.Rand
	secret bool // the seed was drawn, and has not been shown yet
	ask    bool
	askOf  string // the folded name of the side that is asked; empty for everyone
}

// capture is the present moment.
func (s *Session) capture() moment { return s.captureOnly(allCells) }

// captureOnly is capture, when no other cells can have changed since the last.
func (s *Session) captureOnly(t touched) moment {
	s.now.cast = s.world.Cast
	s.now.state = s.world.State.Amend(s.now.state, t.from, t.to)
	return s.now
}

func (s *Session) restore(m moment) {
	s.now, s.world = m, s.worldOf(m, s.world.State)
}

// worldOf thaws a moment, reusing the memory of a state that is no longer needed.
func (s *Session) worldOf(m moment, spare engine.State) world.World {
	w := world.World{Cast: m.cast, State: m.state.Restore(spare), Heap: s.world.Heap}
	if m.program != nil {
		w.Schema = m.program.Schema
	}
	return w
}

// differs reports whether the battle, the rules or the dice are not as they were.
func (m moment) differs(was moment) bool {
	m.dice.secret = was.dice.secret
	return m.program != was.program || m.cast != was.cast || !m.state.Is(was.state) ||
		m.dice != was.dice || m.title != was.title || m.used != was.used
}

// beyond is roughly how many bytes a moment keeps alive that a later one does not.
func (m moment) beyond(later moment) int {
	const ruleBytes, memberBytes = 4096, 256
	bytes := m.state.Beyond(later.state)
	if m.program != later.program && m.program != nil {
		bytes += ruleBytes * m.program.Size()
	}
	if !m.cast.SharesWith(later.cast) {
		bytes += memberBytes * len(m.cast.Members())
	}
	return bytes
}

// aside runs f in silence, and then puts everything back as it was.
func (s *Session) aside(f func() error) error {
	before, muted, supply := s.capture(), s.out.muted, s.supply
	s.out.muted, s.supply, s.now.dice.ask = true, nil, false
	defer func() {
		s.restore(before)
		s.out.muted, s.supply = muted, supply
	}()
	return f()
}
