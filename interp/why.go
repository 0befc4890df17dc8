package interp

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"mook/engine/dice"
	"mook/interp/internal/house"
	"mook/interp/internal/ir"
	"mook/interp/internal/trace"
	"mook/interp/internal/vm"
	"mook/interp/internal/world"
	"mook/lang"
)

func (s *Session) why(c *lang.Command) error {
	if c.Arg != nil {
		return s.whyValue(c.Arg)
	}
	last := s.history.latest()
	switch {
	case s.checking != nil:
	case last == nil:
		s.out.notice("Nothing has happened yet. `why` explains the last statement, and `why VALUE` any value.")
	case !isRepeatable(last.stmts):
		s.out.notice("The last statement was `%s`, which `why` does not go into.", headline(last.stmts[0]))
	default:
		return s.whyStep(last)
	}
	return nil
}

func (s *Session) whyValue(e lang.Expr) error {
	rule, errs := s.now.program.Value(s.names(), e)
	if len(errs) > 0 || s.checking != nil {
		return failed(errs)
	}
	explanation, supply := Explanation{Title: headline(e)}, s.supply
	return s.explain(&explanation, s.capture(), true, func() error {
		s.supply, s.now.dice.ask = supply, false
		value, err := s.run(rule)
		if err == nil {
			explanation.Title += " = " + s.world.Format(value, rule.Result, world.Written)
		}
		return err
	})
}

// whyStep plays a statement again from the moment before it, giving the same answers when asked for dice.
func (s *Session) whyStep(last *step) error {
	defer func(host Host, w walk) { s.options.Host, s.walk = host, w }(s.options.Host, s.walk)
	answers := last.answers
	s.walk, s.options.Host.Ask = walk{}, func(Question) (answer string, _ error) {
		answer, answers = answers[0], answers[1:]
		return answer, nil
	}
	return s.explain(&Explanation{Title: headline(last.stmts[0])}, last.moment, false, func() error { return s.perform(last.stmts) })
}

// isQuery reports whether a statement is worth explaining even if it has changed nothing.
func isQuery(stmt lang.Stmt) bool {
	switch stmt.(type) {
	case *lang.ExprStmt, *lang.Tell, *lang.Expect, *lang.Phrase, *lang.Rolling:
		return true
	}
	return false
}

// isRepeatable is false for statements that change the rules or reach outside the battle.
func isRepeatable(stmts []lang.Stmt) bool {
	repeatable := true
	for _, stmt := range stmts {
		lang.Walk(stmt, func(n lang.Node) bool {
			switch n := n.(type) {
			case *lang.Command:
				repeatable = repeatable && slices.Contains([]string{"round", "resolve", "battle", "remove", "show"}, n.Word)
			case *lang.Switch, *lang.DiceMode, *lang.Test, *lang.Experiment, *lang.Save, *lang.Resume, *lang.Rulebook:
				repeatable = false
			case lang.Stmt:
				repeatable = repeatable && !house.IsDefinition(n)
			}
			return repeatable
		})
	}
	return repeatable
}

// explain traces what f does from a moment, puts everything back, and shows the trace.
func (s *Session) explain(explanation *Explanation, from moment, question bool, f func() error) error {
	s.tracing = trace.New(&s.world, s.now.program.Book, question)
	defer func(answers []string) { s.tracing, s.answers = nil, answers }(s.answers)
	defer s.world.Heap.Release(s.world.Heap.Mark())
	err := s.aside(func() error {
		s.restore(from)
		return f()
	})
	if err != nil && !errors.Is(err, trace.ErrFull) {
		return err
	}
	outline := s.tracing.Outline()
	for _, line := range outline.Lines {
		reason := Reason{Depth: line.Depth, Role: reasonRoles[line.Role], Text: line.Text, House: line.House}
		if line.At.File != nil {
			reason.File = line.At.File.Name
			reason.Line, _ = line.At.Position()
		}
		explanation.Reasons = append(explanation.Reasons, reason)
	}
	switch {
	case outline.Cut && outline.Brief:
		explanation.Note = "It is cut short here, and the rulebook's own sums are left out. `why` tells more of one order or one value."
	case outline.Cut:
		explanation.Note = "It is cut short here."
	case outline.Brief:
		explanation.Note = "To keep this short, the rulebook's own sums are left out. `why VALUE` shows any of them."
	case len(outline.Lines) == 0:
		explanation.Note = "No rule or die had a part in it."
	}
	s.out.show(*explanation)
	return nil
}

var reasonRoles = [...]string{
	trace.Rule: "rule", trace.Formula: "formula", trace.Value: "value", trace.Roll: "roll", trace.Change: "change", trace.Saying: "say",
}

// traced is drive's machine for why: it runs a copy of the rules that reports to the trace.
func (s *Session) traced(entries []*ir.Rule) *vm.Machine {
	t, copies := s.tracing, make([]*ir.Rule, len(entries))
	for i, entry := range entries {
		copies[i] = t.Follow(entry)
	}
	m := vm.New(s.ctx, vm.Compile(&s.world, copies...), s.world)
	m.Dice, m.Audience = tracedRoller{&roller{session: s}}, t
	m.Watcher = func(probe int64, values []int64) error {
		if err := t.Watch(probe, values); err != nil {
			return vm.Stop{Err: err}
		}
		return nil
	}
	return m
}

type tracedRoller struct{ *roller }

func (r tracedRoller) Roll(pool *dice.Pool, label *ir.Label, who int64) (total, rolled int64, err error) {
	if total, rolled, err = r.roller.Roll(pool, label, who); err != nil || rolled == 0 {
		return total, rolled, err
	}
	text := strings.TrimSpace(fmt.Sprintf("%s %s rolls %d", label.Name, pool, total))
	if len(r.faces) > 1 && rolled <= maxFacesShown {
		text += " " + strings.ReplaceAll(fmt.Sprint(r.faces), " ", ", ")
	}
	r.session.tracing.Rolled(text)
	return total, rolled, nil
}
