package interp

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"mook/interp/internal/house"
	"mook/interp/internal/types"
	"mook/lang"
)

// A walk is the state of an if or a loop that holds commands. The machine cannot
// run those, so the session walks through it and takes each statement by itself.
type walk struct {
	depth  int
	loops  int
	whiles int      // those of the loops that have no set length
	locals []string // the keys of its let values, innermost last
}

var (
	errBreak    = errors.New("break")
	errContinue = errors.New("continue")
)

func (s *Session) holdsCommands(stmt lang.Stmt) (found bool) {
	lang.Walk(stmt, func(n lang.Node) bool {
		switch n := n.(type) {
		case *lang.Command, *lang.Rolling, *lang.Switch, *lang.DiceMode, *lang.Test, *lang.Experiment, *lang.Save, *lang.Resume, *lang.Rulebook:
			found = true
		case *lang.Jump:
			found = found || s.walk.loops > 0 && n.Word != "return"
		case *lang.Phrase:
			first, _ := n.Subject.(*lang.Name)
			found = found || n.Braces != nil || first != nil && s.world.Schema.Kinds[first.Key] != nil && s.isDeclaration(n)
			return false
		case lang.Stmt:
			found = found || house.IsDefinition(n)
		case lang.Expr:
			return false
		}
		return !found
	})
	return found
}

// walkOver carries out a statement that holds commands.
func (s *Session) walkOver(stmt lang.Stmt) error {
	if s.walk.depth == 0 {
		if err := s.vetPlaces(stmt); err != nil {
			return err
		}
	}
	before := s.world.Cast
	if err := s.walkThrough(stmt); err != nil {
		return err
	}
	return s.doubt(stmt, before)
}

// vetPlaces refuses what would change the rules, whether or not its branch is taken.
func (s *Session) vetPlaces(outer lang.Stmt) error {
	var errs []*lang.Error
	lang.Walk(outer, func(n lang.Node) bool {
		stmt, ok := n.(lang.Stmt)
		if !ok || fixedWord(stmt) == "" || s.now.program.KeywordOrder(s.names(), stmt) != nil {
			return ok
		}
		errs = append(errs, lang.Errorf(stmt, "`%s` cannot be used inside an `if` or a loop", fixedWord(stmt)).
			Hintf("put it at the top level, so that the rules in force never depend on the dice"))
		return false
	})
	return failed(errs)
}

func (s *Session) walkThrough(stmt lang.Stmt) error {
	switch stmt := stmt.(type) {
	case *lang.Block:
		return s.scoped(func() error { return s.walkBlock(stmt) })
	case *lang.If:
		return s.walkIf(stmt)
	case *lang.For:
		return s.walkFor(stmt)
	case *lang.While:
		s.walk.whiles++
		defer func() { s.walk.whiles-- }()
		return s.walkLoop(func() (bool, error) { return s.holds(stmt.Cond) }, nil, stmt.Body)
	case *lang.Jump:
		if s.checking != nil {
			return nil
		} else if stmt.Word == "break" {
			return errBreak
		}
		return errContinue
	}
	return s.code(stmt)
}

// scoped runs f, and then forgets the values that it named.
func (s *Session) scoped(f func() error) error {
	outer := len(s.walk.locals)
	s.walk.depth++
	defer func() {
		for _, key := range slices.Backward(s.walk.locals[outer:]) {
			if m := s.world.Cast.Find(key); m != nil {
				s.world.Drop(m)
			}
		}
		s.walk.depth, s.walk.locals = s.walk.depth-1, s.walk.locals[:outer]
	}()
	return f()
}

func (s *Session) walkBlock(block *lang.Block) error {
	return s.eachUnit(block.Stmts, func(unit []lang.Stmt) error {
		err := s.spend(unit[0], s.price(unit[0]))
		if err == nil {
			err = s.perform(unit)
		}
		if s.checking != nil {
			return s.note(unit, err)
		}
		return err
	})
}

// fixedWord is the keyword of a statement that changes the rules, or may. It is empty for any other.
func fixedWord(stmt lang.Stmt) string {
	switch stmt := stmt.(type) {
	case *lang.Command:
		if slices.Contains([]string{"use", "load", "undo", "redo", "edit"}, stmt.Word) {
			return stmt.Word
		}
		return ""
	case *lang.Switch, *lang.Resume, *lang.Rulebook, *lang.Test:
	default:
		if !house.IsDefinition(stmt) {
			return ""
		}
	}
	return strings.ToLower(strings.Fields(headline(stmt))[0])
}

func (s *Session) holds(cond lang.Expr) (bool, error) {
	if cond == nil {
		return true, nil
	}
	value, err := s.evaluate(cond, types.Flag.Any(), "a condition")
	return value != 0 || s.checking != nil, err
}

func (s *Session) walkIf(stmt *lang.If) error {
	holds, err := s.holds(stmt.Cond)
	switch {
	case s.checking != nil: // either may happen, and neither sees what the other declares
		before := s.world.Cast
		if err = cmp.Or(s.note(nil, err), s.walkThrough(stmt.Then), s.doubt(stmt, before)); err != nil || stmt.Else == nil {
			return err
		}
		return s.walkThrough(stmt.Else)
	case err != nil:
		return err
	case holds:
		return s.walkThrough(stmt.Then)
	case stmt.Else != nil:
		return s.walkThrough(stmt.Else)
	}
	return nil
}

// walkFor keeps its list as a local, so that it is carried over if the body removes someone.
func (s *Session) walkFor(stmt *lang.For) error {
	items, errs := s.now.program.Items(s.names(), stmt.Loop)
	if len(errs) > 0 {
		return failed(errs)
	}
	list, err := s.run(items)
	if err != nil {
		return err
	}
	return s.scoped(func() error {
		if err := s.bind(&lang.Name{}, items.Result, list); err != nil {
			return err
		}
		if err := s.bind(stmt.Loop.Var, items.Result.Item(), 0); err != nil {
			return err
		}
		keys := slices.Clone(s.walk.locals[len(s.walk.locals)-2:])
		return s.walkLoop(func() (bool, error) {
			rest := &s.world.State[s.world.Cast.Find(keys[0]).Ref]
			if *rest == 0 {
				return s.checking != nil, nil
			}
			s.world.State[s.world.Cast.Find(keys[1]).Ref] = s.world.Heap.Items(*rest)[0]
			*rest = s.world.Heap.Rest(*rest)
			return true, nil
		}, stmt.Loop.If, stmt.Body)
	})
}

func (s *Session) walkLoop(next func() (bool, error), filter lang.Expr, body *lang.Block) error {
	s.walk.loops++
	defer func() { s.walk.loops-- }()
	for {
		more, err := next()
		if !more || err != nil {
			return err
		}
		err = s.scoped(func() error {
			if err := s.spend(body, statementSteps); err != nil {
				return err
			}
			if wanted, err := s.holds(filter); !wanted || err != nil {
				return err
			}
			return s.walkBlock(body)
		})
		if err == errBreak || err == nil && s.checking != nil {
			return nil
		} else if err != nil && err != errContinue {
			return err
		}
	}
}
