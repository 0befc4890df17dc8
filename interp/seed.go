package interp

import (
	"fmt"

	"mook/engine/dice"
	"mook/interp/internal/types"
	"mook/lang"
)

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
