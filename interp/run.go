package interp

import (
	"errors"
	"slices"

	"mook/engine"
	"mook/interp/internal/ir"
	"mook/interp/internal/types"
	"mook/interp/internal/vm"
	"mook/interp/internal/world"
	"mook/lang"
)

// code checks and runs a statement that is all code.
func (s *Session) code(stmt lang.Stmt) error {
	mark := s.world.Heap.Mark()
	rule, errs := s.now.program.Statement(s.names(), stmt)
	if len(errs) > 0 {
		return failed(errs)
	}
	if rule.Effects&ir.Edits == 0 && s.tracing == nil { // nothing can keep the values that it makes
		defer s.world.Heap.Release(mark)
	}
	if s.checking != nil {
		s.checking.pretend(s, stmt, rule)
		return nil
	}
	if givesOrder(s, stmt) {
		s.markOpening()
	}
	return s.watchingTheEnd(func() error {
		_, err := s.run(rule)
		return err
	})
}

func givesOrder(s *Session, stmt lang.Stmt) (found bool) {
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

// run runs a rule that takes no parameters. While checking it gives 0.
func (s *Session) run(rule *ir.Rule) (value int64, err error) {
	if s.checking != nil {
		return 0, nil
	}
	s.touch(rule)
	err = s.drive(rule.At, []*ir.Rule{rule}, func(m *vm.Machine) (err error) {
		value, err = m.Run(0)
		return err
	})
	return value, err
}

// drive compiles some rules, and has f run them on the live battle, with narration and the table's dice.
func (s *Session) drive(at lang.Node, entries []*ir.Rule, f func(*vm.Machine) error) error {
	var m *vm.Machine
	if s.tracing != nil {
		m = s.traced(entries)
	} else {
		m = vm.New(s.ctx, vm.Compile(&s.world, entries...), s.world)
		m.Dice, m.Audience = &roller{session: s}, &s.out
	}
	s.world.State = m.State
	if err := s.spend(at, compileSteps*int64(len(m.Code.Instrs))); err != nil {
		return err
	}
	m.Allow(s.steps, s.options.MaxSteps)
	err := f(m)
	s.steps = m.StepsLeft()
	return positioned(err, at)
}

// positioned turns a fault into a mistake at the GM's own line. Where a
// rulebook's line or a GM's rule lies between, a note shows the other end.
func positioned(err error, at lang.Node) error {
	fault, ok := errors.AsType[*vm.Fault](err)
	if !ok {
		return err
	}
	stmt := at.Span()
	mistake := &lang.Error{At: stmt, Cause: fault.Cause, Hint: fault.Hint}
	if i := slices.IndexFunc(fault.Trail, func(at lang.Span) bool { return !isStock(at) }); i >= 0 && (!fault.Refusal || stmt.File == nil) {
		mistake.At = fault.Trail[i]
	}
	if len(fault.Trail) > 0 && fault.Trail[0] != mistake.At && !fault.Refusal {
		mistake.Note(fault.Trail[0], "it happened here, in the rulebook")
	}
	if inside := mistake.At.File == stmt.File && stmt.Start <= mistake.At.Start && mistake.At.End <= stmt.End; !inside && stmt.File != nil {
		mistake.Note(stmt, "this is what led there")
	}
	return mistake
}

// evaluate works out a command's operand. What names it in messages.
func (s *Session) evaluate(e lang.Expr, place types.Place, what string) (int64, error) {
	rule, errs := s.now.program.ValueAs(s.names(), e, place, what)
	if len(errs) > 0 {
		return 0, failed(errs)
	}
	return s.run(rule)
}

func (s *Session) evaluateText(e lang.Expr, what string) (string, error) {
	text, err := s.evaluate(e, types.Text.Any(), what)
	return s.world.Heap.Text(text), err
}

// peek runs rules on a copy of the battle, for display. It reports false for one that rolls or fails.
func (s *Session) peek(rules []*ir.Rule, each func(i int, value int64, ok bool)) {
	scratch := s.world
	scratch.State = slices.Clone(scratch.State)
	m := vm.New(s.ctx, vm.Compile(&scratch, rules...), scratch)
	m.Pause = true
	m.Allow(s.options.MaxSteps, s.options.MaxSteps)
	for i := range rules {
		value, err := m.Run(i)
		each(i, value, err == nil)
	}
}

// of makes a rule of one parameter into one of none, about a member.
func of(rule *ir.Rule, m *world.Member) *ir.Rule {
	return &ir.Rule{Result: rule.Result, Body: rule.Call(ir.Constant(m.Type, m.Ref))}
}

// yetToAct asks the rulebook's rule of that name about everyone.
func (s *Session) yetToAct() []string {
	var names []string
	var asked []*ir.Rule
	members := slices.Collect(s.world.Combatants())
	for _, m := range members {
		asked = append(asked, of(s.now.program.Rule("yet_to_act"), m))
	}
	s.peek(asked, func(i int, value int64, ok bool) {
		if ok && value != 0 {
			names = append(names, members[i].Name)
		}
	})
	return names
}

func (s *Session) let(let *lang.Let) error {
	rule, errs := s.now.program.Let(s.names(), let)
	if len(errs) > 0 {
		return failed(errs)
	}
	value, err := s.run(rule)
	if err != nil {
		return err
	}
	if s.checking != nil {
		s.checking.changed = true
	}
	return s.bind(let.Name, rule.Result, value)
}

// bind names a value. Outside a block, naming it again replaces it.
func (s *Session) bind(name *lang.Name, t types.Type, value int64) error {
	m := &world.Member{Name: name.Text, Key: name.Key, Role: world.Value, Type: t, At: name.Span()}
	if s.walk.depth > 0 {
		m.Key, m.Local = s.walk.newLocal(name.Key), true
	}
	switch old := s.world.Cast.Find(m.Key); {
	case old == nil:
	case old.Role != world.Value:
		return s.vetNewName(m)
	case old.Type == t:
		s.world.State[old.Ref] = value
		s.touched.add(old.Ref)
		return nil
	default:
		s.world.Drop(old)
	}
	s.world.Add(m)
	s.world.State[m.Ref] = value
	s.touched.add(m.Ref)
	return s.rebind(name, m)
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
