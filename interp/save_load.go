package interp

import (
	"slices"

	"mook/engine"
	"mook/interp/internal/world"
	"mook/lang"
)

// load replaces the session with a save, or with what a plain script declares.
func (s *Session) load(c *lang.Command) error {
	path, err := s.filePath(c.Arg)
	if err != nil {
		return err
	}
	unknown := s.checking != nil && (path == "" || slices.Contains(s.checking.saved, cleanPath(path)))
	path = cleanPath(path)
	if !unknown && (slices.Contains(s.using, path) || len(s.using) > maxUseDepth) {
		return lang.Errorf(c.Arg, "this file is being read already, so loading it would never end")
	}
	var file *lang.File
	if !unknown {
		file, err = s.read(c.Arg, path)
	}
	if s.checking != nil && file == nil { // it may be there by the time the script runs
		s.checking.blind, s.checking.changed = true, true
		return nil
	} else if err != nil {
		return err
	}
	s.clear()
	if err := s.include(file); err != nil {
		if mistake, ok := firstMistake(err).(*lang.Error); ok && len(mistake.Notes) < 4 {
			mistake.Note(c, "the file is loaded here")
		}
		return err
	}
	if !s.now.declared && !holdsSave(file) && (s.checking == nil || len(s.checking.found) == 0) {
		return lang.Errorf(c.Arg, "this file is not a save, and declares nothing, so there is nothing to load").
			Hintf("if it was a save, it has been cut short; to run a script in this session, say `use`")
	}
	s.out.notice("Loaded %s.", file.Name)
	return nil
}

func holdsSave(file *lang.File) bool {
	stmts, _ := lang.Parse(file)
	return slices.ContainsFunc(stmts, func(stmt lang.Stmt) bool { _, ok := stmt.(*lang.Resume); return ok })
}

// clear empties the table of all but the dice.
func (s *Session) clear() {
	s.now = moment{dice: s.now.dice}
	s.now.dice.ask, s.now.dice.askOf = false, ""
	s.world = world.World{State: engine.NewState(), Heap: s.world.Heap}
}
