package interp

import (
	"mook/interp/internal/check"
	"mook/interp/internal/house"
)

// announce says what some new layers have changed.
func (s *Session) announce(before *check.Program, layers []*house.Layer) {}
