package interp

import "mook/lang"

func (s *Session) save(at *lang.Save) error { return lang.Errorf(at, "not built yet") }

func (s *Session) resume(at *lang.Resume) error { return lang.Errorf(at, "not built yet") }

func (s *Session) load(at *lang.Command) error { return lang.Errorf(at, "not built yet") }
