package interp

import (
	"fmt"
	"slices"
	"strings"

	"mook/engine"
	"mook/engine/dice"
	"mook/interp/internal/ir"
	"mook/interp/internal/types"
	"mook/interp/internal/vm"
	"mook/lang"
)

// maxFacesShown is the most faces that narration lists for one roll.
const maxFacesShown = 40

// A roller is the dice at the table. Each die is the next face supplied for it,
// or else asked for, or else drawn from the generator.
type roller struct {
	session *Session
	label   *ir.Label // of the roll under way
	who     int64
	faces   []int64
	scratch []int64
}

// dieSource gives a roller's dice one at a time.
type dieSource struct{ *roller }

func (r *roller) Roll(pool *dice.Pool, label *ir.Label, who int64) (total, rolled int64, err error) {
	r.label, r.who, r.faces = label, who, r.faces[:0]
	answered := false
	if pool.Plain() && pool.Count > 1 && r.asks() && r.session.supply.next(label.Key, false) == nil {
		if total, answered, err = r.askTotal(pool); !answered {
			defer func(ask bool) { r.session.now.dice.ask = ask }(r.session.now.dice.ask)
			r.session.now.dice.ask = false // Enter rolls them all
		}
		rolled = pool.Count
	}
	if !answered && err == nil {
		total, rolled, err = pool.Roll(dieSource{r}, &r.scratch)
	}
	if out := &r.session.out; err == nil && rolled > 0 && len(out.rolls) < maxRollsToALine {
		roll := Roll{Label: label.Name, Dice: pool.String(), Total: total}
		if rolled <= maxFacesShown {
			roll.Faces = slices.Clone(r.faces)
		}
		out.rolled(roll)
	}
	return total, rolled, err
}

func (d dieSource) Roll(die dice.Die) (face int64, err error) {
	s, answered := d.session, false
	if given := s.supply.next(d.label.Key, true); given != nil {
		if face, answered = given.Value, true; !die.Has(face) {
			return 0, vm.Stop{Err: d.noSuchFace(given, die)}
		}
	} else if d.asks() {
		if face, answered, err = d.ask(die.String(), die.Has); err != nil {
			return 0, err
		}
	}
	if !answered {
		s.revealSeed()
		face, _ = s.now.dice.rand.Roll(die) // the generator never fails
	}
	if len(d.faces) < maxFacesShown {
		d.faces = append(d.faces, face)
	}
	return face, nil
}

func (r *roller) noSuchFace(given *lang.Face, die dice.Die) *lang.Error {
	err := lang.Errorf(given, "a %s has no face %d", die, given.Value)
	if r.label.Name == "" {
		return err.Hintf("give one face for each die, in the order that they are rolled")
	}
	whose := "the"
	if r.who != 0 {
		whose = r.session.world.Cast.At(r.who).Name + "'s"
	}
	return err.Hintf("this face went to %s `%s` roll; give one for each die, or put a roll's label before it", whose, r.label.Name)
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
	low, high := int64(1), pool.Die.Sides
	if faces := pool.Die.Faces; faces != nil {
		low, high = slices.Min(faces), slices.Max(faces)
	}
	return r.ask(pool.String(), types.Bounds{Low: low * pool.Count, High: high * pool.Count}.Has)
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

func (s *Session) seed(c *lang.Command) (err error) {
	seed, plain := wholeNumber(c.Arg.Span().Text())
	if !plain {
		if err = s.ready(); err == nil {
			seed, err = s.evaluate(c.Arg, types.Int.Any(), "a seed")
		}
	}
	s.reseed(seed)
	return err
}

func (s *Session) reseed(seed int64) {
	if s.options.Seed != nil {
		seed = *s.options.Seed
	}
	s.now.dice.seed, s.now.dice.rand, s.now.dice.secret = seed, dice.NewRand(seed), false
}

// revealSeed shows a drawn seed the first time that it matters.
func (s *Session) revealSeed() {
	if s.now.dice.secret && !s.out.muted {
		s.now.dice.secret = false
		s.out.first(Notice{fmt.Sprintf("The dice have seed %d; `seed %[1]d` rolls them the same way again.", s.now.dice.seed)})
	}
}
