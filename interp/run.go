package interp

import (
	"errors"
	"slices"

	"mook/interp/internal/ir"
	"mook/interp/internal/types"
	"mook/interp/internal/vm"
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
	if s.givesOrder(stmt) {
		s.markOpening()
	}
	return s.watchingTheEnd(func() error {
		_, err := s.run(rule)
		return err
	})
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
