package interp

import (
	"fmt"
	"strings"

	"mook/engine"
	"mook/engine/dice"
	"mook/interp/internal/heap"
	"mook/interp/internal/types"
	"mook/interp/internal/vm"
	"mook/lang"
)

func (s *Session) diceMode(mode *lang.DiceMode) error {
	s.now.dice.ask, s.now.dice.askOf = mode.Ask, ""
	whose := "every roll"
	if mode.Side != nil {
		side, err := s.evaluate(mode.Side, types.Side.Any(), "who is asked")
		if err != nil {
			return err
		}
		if side != 0 {
			m := s.world.Cast.At(side)
			s.now.dice.askOf, whose = m.Key, "the rolls of "+m.Name
		}
	}
	switch {
	case !mode.Ask:
		s.out.notice("Dice roll themselves.")
	case s.options.Host.Ask == nil && s.checking == nil:
		return lang.Errorf(mode, "there is nobody here to ask for dice").Hintf("give them with `rolling`, or open this in the REPL")
	default:
		s.out.notice("You will be asked for %s; Enter rolls it for you.", whose)
	}
	return nil
}

func (r *roller) asks() bool {
	s := r.session
	if s.options.Host.Ask == nil { // the mode came with a save
		return false
	}
	if !s.now.dice.ask || s.now.dice.askOf == "" {
		return s.now.dice.ask
	}
	side := r.who
	if side != 0 && s.world.IsCombatant(s.world.Cast.At(side)) {
		side = s.world.State[side+engine.SideCell]
	}
	return side != 0 && s.world.Cast.At(side).Key == s.now.dice.askOf
}

func (r *roller) askTotal(pool *dice.Pool) (total int64, answered bool, err error) {
	low, high := heap.PoolSpan(pool)
	return r.ask(pool.String(), types.Bounds{Low: low, High: high}.Has)
}

// ask goes on until it has a possible answer, or an empty one.
func (r *roller) ask(what string, possible func(int64) bool) (n int64, answered bool, err error) {
	s := r.session
	question := Question{Label: r.label.Name, Dice: what}
	if r.who != 0 {
		question.Roller = s.world.Cast.At(r.who).Display()
	}
	s.out.release()
	for {
		answer, err := s.options.Host.Ask(question)
		s.answers = append(s.answers, answer)
		if answer = strings.TrimSpace(answer); err != nil {
			return 0, false, vm.Stop{Err: err}
		} else if answer == "" {
			return 0, false, nil
		}
		n, ok := wholeNumber(answer)
		switch {
		case !ok:
			question.Complaint = "Give a whole number, or nothing to have it rolled. Ctrl-C takes the statement back."
		case !possible(n):
			question.Complaint = fmt.Sprintf("%s cannot come up %d.", what, n)
		default:
			return n, true, nil
		}
	}
}

// wholeNumber reads an answer as a script's number is read, pasted signs and all.
func wholeNumber(text string) (int64, bool) {
	e, _ := lang.ParseExpr(&lang.File{Text: text})
	sign := int64(1)
	if signed, ok := e.(*lang.Unary); ok && signed.Op != "not" {
		if e = signed.X; signed.Op == "-" {
			sign = -1
		}
	}
	if n, ok := e.(*lang.Number); ok && n.Den == 1 {
		return sign * n.Num, true
	}
	return 0, false
}
