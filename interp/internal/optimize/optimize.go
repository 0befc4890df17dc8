// Package optimize specialises rules to one battle.
package optimize

import (
	"mook/interp/internal/ir"
	"mook/interp/internal/world"
)

// Entries gives rules that do what the given ones do, in silence, from the
// world's present state and any that they lead to.
func Entries(w *world.World, entries ...*ir.Rule) []*ir.Rule { return entries }
