package interp

import (
	"mook/interp/internal/complete"
	"mook/stdlib"
)

// Complete says how the text before the cursor could go on: start is the byte
// offset of its last word, and the candidates are whole words to put there, in
// alphabetical order. The text may hold a statement's earlier lines. It offers
// nothing inside quotes.
func (s *Session) Complete(line string) (start int, candidates []string) {
	if s.ready() != nil {
		return len(line), nil
	}
	p := s.now.program
	return complete.Scope{Program: p, Cast: s.world.Cast, Rulebooks: stdlib.Names(), Topics: s.manual().Topics()}.Line(line)
}
