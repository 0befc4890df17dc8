package interp

import (
	"cmp"

	"mook/interp/internal/check"
	"mook/interp/internal/vm"
	"mook/interp/internal/world"
	"mook/lang"
)

// The prices, in steps, of what a loop that holds commands does afresh on each pass.
const (
	statementSteps = 1000 // to check a statement
	commandSteps   = 5000
	retrialSteps   = 10_000_000 // for an experiment in a while loop, which may never end
	compileSteps   = 10         // for each instruction
	memberSteps    = 2000       // to declare or show someone
)

func (s *Session) price(stmt lang.Stmt) int64 {
	switch stmt := stmt.(type) {
	case *lang.Rolling:
		return s.price(stmt.Stmt)
	case *lang.Experiment:
		if s.walk.whiles > 0 {
			return retrialSteps
		}
	case *lang.Command, *lang.Save:
	default:
		return statementSteps + int64(len(s.world.Cast.Members()))/8
	}
	return commandSteps + int64(len(s.world.State))
}

// spend charges the statement for work done outside the machine.
func (s *Session) spend(at lang.Node, steps int64) error {
	if s.walk.loops == 0 { // only a loop can repeat it
		return s.ctx.Err()
	}
	return s.charge(at, steps)
}

func (s *Session) charge(at lang.Node, steps int64) error {
	if s.steps -= steps; s.steps < 0 {
		return positioned(vm.StepLimit(s.options.MaxSteps), at)
	}
	return s.ctx.Err()
}

// payFor charges for a declaration by its length, since each copy is checked by itself.
func (s *Session) payFor(d check.Declaration) error {
	const byteSteps = 10
	length := len(d.Phrase.Span().Text())
	if d.Like != nil {
		if model := s.world.Cast.Find(d.Like.Key); model != nil && model.Role == world.Template {
			for _, init := range model.Inits {
				if init.Value != nil {
					length += len(init.Value.Span().Text())
				}
			}
		}
	}
	copies := int64(max(1, d.Copies))
	return cmp.Or(s.charge(d.Phrase, byteSteps*int64(length)*(copies-1)), s.spend(d.Phrase, memberSteps*copies))
}
