package interp

import (
	"fmt"

	"mook/engine"
	"mook/interp/internal/ir"
	"mook/interp/internal/types"
	"mook/interp/internal/vm"
	"mook/interp/internal/world"
	"mook/lang"
)

// vetSides refuses to play a battle that has only ever had one side.
func (s *Session) vetSides(at lang.Node) error {
	if s.checking != nil || s.world.State[engine.Contested]|s.world.State[engine.Decided] != 0 {
		return nil
	}
	cause, hint := s.now.program.OneSided()
	return &lang.Error{At: at.Span(), Cause: cause, Hint: hint}
}

// fight plays on, if there is a battle to play.
func (s *Session) fight(at lang.Node, entries []*ir.Rule, f func(*vm.Machine) error) error {
	if s.checking != nil {
		s.checking.changed = true
		s.markOpening()
		return nil
	}
	if err := s.vetSides(at); err != nil {
		return err
	}
	if s.finished() {
		s.out.show(Narration{Style: Ending, Text: "The battle is already over. " + s.result()})
		return nil
	}
	s.markOpening()
	return s.watchingTheEnd(func() error { return s.drive(at, entries, f) })
}

func (s *Session) round(c *lang.Command) error {
	times := int64(1)
	if n, ok := c.Arg.(*lang.Number); ok {
		times = n.Num
	}
	return s.fight(c, []*ir.Rule{s.now.program.Round}, func(m *vm.Machine) error {
		for ; times > 0 && m.State[engine.Over] == 0; times-- {
			if _, err := m.Run(0); err != nil {
				return err
			}
		}
		return nil
	})
}

// terms say when the rules in force call a stalemate.
func (s *Session) terms() (vm.Terms, error) {
	limit, err := s.run(s.now.program.MaxRounds)
	return vm.Terms{MaxRounds: limit, Timeless: s.now.program.Timeless()}, err
}

func (s *Session) resolve(c *lang.Command) error {
	terms, err := s.terms()
	if err != nil {
		return err
	}
	return s.fight(c, []*ir.Rule{s.now.program.Round}, func(m *vm.Machine) error {
		err := m.Resolve(0, terms)
		if err == nil && m.State[engine.Over] == 0 {
			s.out.tell(Ending, s.result())
		}
		return err
	})
}

// result says how the battle has ended, or that it will not.
func (s *Session) result() string {
	state, when := s.world.State, ""
	if n := state[engine.Rounds]; n > 0 {
		when = fmt.Sprintf(" in round %d", n)
	}
	switch {
	case state[engine.Over] == 0:
		return fmt.Sprintf("Stalemate%s: neither side can finish it.", when)
	case state[engine.Winner] == 0:
		return fmt.Sprintf("A draw%s.", when)
	}
	return fmt.Sprintf("Victory for %s%s.", s.world.Format(state[engine.Winner], types.Side, world.Spoken), when)
}

// battle clears the field for the next fight.
func (s *Session) battle(c *lang.Command) (err error) {
	title := ""
	if c.Arg != nil {
		if title, err = s.evaluateText(c.Arg, "a battle's title"); err != nil {
			return err
		}
	}
	state, party := s.world.State, s.world.Cast.Find("party").Ref
	state[engine.Rounds], state[engine.Open], state[engine.Decided], state[engine.Contested] = 0, 0, 0, 0
	staying := s.world.Parts(func(m *world.Member) bool { return !s.world.IsCombatant(m) || state[m.Ref+engine.SideCell] == party })
	if s.checking != nil && s.checking.fickle { // anyone may stay or go
		staying = s.world.Parts(func(m *world.Member) bool { return !s.world.IsCombatant(m) })
		for m := range s.world.Combatants() {
			s.checking.excused[m.Key] = true
		}
	}
	if _, err := s.rebuild(c, s.world.Schema, staying); err != nil {
		return err
	}
	s.now.title, s.now.story, s.now.opening = title, nil, nil
	if title == "" {
		title = "A new battle"
	}
	s.out.tell(Heading, title)
	_, err = s.run(&ir.Rule{At: c.Span(), Body: s.now.program.BattleStart.Call()})
	return err
}

func (s *Session) remove(name *lang.Name) error {
	m := s.world.Cast.Find(name.Key)
	switch {
	case m == nil:
		return s.nobodyNamed(name)
	case m.Stock:
		return lang.Errorf(name, "`%s` is part of the rulebook, and cannot be removed", m.Name)
	case m.Role == world.Thing && !s.world.IsCombatant(m):
		if user, field := s.userOf(m); user != nil {
			return lang.Errorf(name, "`%s` is in use, as `%s.%s`", m.Name, user.Name, field.Name).Hintf("change that first")
		}
	}
	return s.watchingTheEnd(func() error {
		_, err := s.rebuild(name, s.world.Schema, s.world.Parts(func(other *world.Member) bool { return other != m }))
		s.out.notice("Removed %s.", m.Name)
		return err
	})
}

// userOf finds a field that would be left without its side or location.
func (s *Session) userOf(m *world.Member) (*world.Member, *types.Field) {
	for user := range s.world.Things(s.world.Schema.Kind(types.Thing)) {
		for _, f := range s.world.KindOf(user.Ref).Fields {
			if f.Type.Is(types.Ref) && s.world.State[user.Ref+f.Offset] == m.Ref {
				return user, f
			}
		}
	}
	return nil, nil
}

// watchingTheEnd announces the result, if f ends the battle.
func (s *Session) watchingTheEnd(f func() error) error {
	wasOver, winner := s.finished(), s.world.State[engine.Winner]
	if err := f(); err != nil {
		return err
	}
	if s.finished() && (!wasOver || winner != s.world.State[engine.Winner]) {
		s.out.tell(Ending, s.result())
	}
	return nil
}
