package interp

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"mook/interp/internal/house"
	"mook/interp/internal/savefile"
	"mook/interp/internal/types"
	"mook/interp/internal/world"
	"mook/lang"
	"mook/stdlib"
)

// maxSave is under the limit on a script, and under the length at which a vast list is cut short.
const maxSave = 8_000_000

const tooLargeToSave = "this session is too large to save: a save is limited to 8 MB"

type saver struct {
	savefile.Writer
	warned bool // that Save has outgrown the limit
}

// Save is the whole session, as the save statement writes it. Running that
// script brings the session back, all but its undo history. It is nil if
// nothing has been declared or named yet, and nil with a Warning if the session
// has outgrown the limit on a script.
func (s *Session) Save() []byte {
	if !s.now.declared && !slices.ContainsFunc(s.world.Cast.Members(), func(m *world.Member) bool { return !m.Stock }) {
		return nil
	}
	data := s.writeSession()
	tooLarge := len(data) > maxSave
	if tooLarge && !s.saver.warned {
		s.out.show(Warning{&lang.Error{Cause: tooLargeToSave, Warning: true}})
		s.out.flush()
	}
	if s.saver.warned = tooLarge; tooLarge {
		return nil
	}
	return data
}

func (s *Session) save(stmt *lang.Save) error {
	if name, ok := stmt.Path.(*lang.Name); ok && stmt.Side == nil {
		if m := s.names().Find(name.Key); m != nil && m.Type == types.Side {
			return lang.Errorf(name, "this does not say where to save the side").Hintf("write `save %s to \"%s.mook\"`", m.Name, m.Key)
		}
	}
	path, err := s.filePath(stmt.Path)
	if err != nil {
		return err
	}
	var data []byte
	what := "the session"
	if stmt.Side != nil {
		data, what, err = s.writeSide(stmt.Side)
	} else if s.checking == nil {
		data = s.writeSession()
	}
	switch {
	case err != nil:
		return err
	case s.checking != nil:
		s.checking.saved = append(s.checking.saved, cleanPath(path))
		return nil
	case s.options.Host.Write == nil:
		return lang.Errorf(stmt, "files cannot be written here")
	case len(data) > maxSave:
		return lang.Errorf(stmt, tooLargeToSave).Hintf("`remove` what is no longer needed")
	}
	if err := s.spend(stmt, int64(len(data))); err != nil {
		return err
	}
	// What was just within a limit on nesting may be past it inside a save.
	if _, errs := lang.Parse(&lang.File{Text: string(data)}); len(errs) > 0 {
		return lang.Errorf(stmt, "this save could not be loaded again, because of a rule or value in it: %s", errs[0].Cause)
	}
	if err := s.options.Host.Write(path, data); err != nil {
		return cannot(stmt.Path, "write", path, err).Hintf("nothing has been saved; try another name or folder")
	}
	s.out.notice("Saved %s to %s.", what, path)
	return nil
}

// filePath works out the name of a file. While checking it is empty unless it is written out in full.
func (s *Session) filePath(e lang.Expr) (string, error) {
	path, err := savefile.Text(e)
	if err != nil {
		if err := s.ready(); err != nil {
			return "", err
		}
		if path, err = s.evaluateText(e, "a file's name"); err != nil || s.checking != nil {
			return "", err
		}
	}
	if strings.TrimSpace(path) == "" {
		return "", lang.Errorf(e, "a file's name cannot be empty").Hintf(`write one such as "fight.mook"`)
	}
	return path, nil
}

func (s *Session) writeSession() []byte {
	w, now := &s.saver.Writer, s.now
	return w.Save(func() {
		w.Entry("seed", world.WriteWhole(now.dice.seed))
		w.Entry("generator", fmt.Sprintf(`"%016x"`, now.dice.rand.State))
		if now.dice.askOf != "" {
			w.Entry("ask", now.dice.askOf)
		} else if now.dice.ask {
			w.Entry("ask", "true")
		}
		if now.used != nil {
			w.Entry("used", "["+strings.Join(now.used.quoted(), ", ")+"]")
		}
		if !now.declared {
			w.Entry("blank", "true")
		}
		if now.title != "" {
			w.Entry("title", lang.Quote(now.title))
		}
		w.Header(&s.world)
		s.writeRules(now)
		w.Field(&s.world, nil)
		w.Departed(now.program.Mentions, s.world.Cast)
		if now.opening != nil {
			w.Section("opening", func() { s.writeOpening(*now.opening) })
		}
		writeStory(w, now.story)
	})
}

func (s *Session) writeRules(m moment) {
	s.saver.Rules(m.program.Book.Stack, !slices.Contains(stdlib.Names(), m.rulebook))
}

// writeOpening gives the opening its own rules only if they laid it out differently, since reset plays by the present ones.
func (s *Session) writeOpening(opening moment) {
	w, then := &s.saver.Writer, s.worldOf(opening, nil)
	w.Header(&then)
	reshaped := !slices.Equal(shaping(opening.program.Book), shaping(s.now.program.Book))
	if w.Gap(); reshaped {
		s.writeRules(opening)
	}
	w.Field(&then, &s.world)
	if reshaped {
		w.Departed(opening.program.Mentions, then.Cast)
	}
	writeStory(w, opening.story)
}

// shaping is the source of the GM's definitions that give kinds their fields and tables their rows.
func shaping(book *house.Book) []string {
	var sources []string
	for _, e := range slices.Concat(book.All(house.Kind), book.All(house.Table)) {
		for _, def := range e.Defs {
			if _, isCell := def.Item.(*lang.Assign); !isCell && def.Layer.Origin > house.Rulebook {
				sources = append(sources, def.Item.Span().Text())
			}
		}
	}
	return sources
}

// quoted lists the used files, earliest first.
func (u *usedFile) quoted() []string {
	var paths []string
	for ; u != nil; u = u.before {
		paths = append(paths, lang.Quote(filepath.ToSlash(u.path)))
	}
	slices.Reverse(paths)
	return paths
}
