package interp

import "mook/lang"

func (s *Session) why(at *lang.Command) error { return lang.Errorf(at, "not built yet") }

func (s *Session) help(at *lang.Command) error { return lang.Errorf(at, "not built yet") }
