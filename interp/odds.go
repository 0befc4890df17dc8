package interp

import "mook/lang"

func (s *Session) odds(at *lang.Command) error { return lang.Errorf(at, "not built yet") }

// See the note in experiment.go (delete this one). With Machine.Pause set, Run and Resume return vm.ErrPaused at
// each Die or Roll; set the result register and Resume(m.PC+1). vm/resolve.go has the stalemate rule.

// To build on (delete this too): s.measures, s.outcomes, scaleOf and valueOf in measure.go; s.progress and s.publish.
func (s *Session) solve(at *lang.Experiment) error { return lang.Errorf(at, "not built yet") }
