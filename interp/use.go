package interp

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"mook/interp/internal/savefile"
	"mook/lang"
)

// maxUseDepth also ends a cycle that symbolic links hide.
const maxUseDepth = 200

// A usedFile is the latest file to be used, which leads back to the others.
type usedFile struct {
	path   string
	before *usedFile
}

func (u *usedFile) has(path string) bool {
	for ; u != nil; u = u.before {
		if u.path == path {
			return true
		}
	}
	return false
}

func cleanPath(path string) string { return filepath.Clean(filepath.FromSlash(path)) }

func (s *Session) use(c *lang.Command) error {
	if name, ok := c.Arg.(*lang.Name); ok {
		return s.useRulebook(name)
	}
	text := c.Arg.(*lang.Text)
	if len(text.Holes) > 0 {
		return lang.Errorf(text.Holes[0], "the file to use must be written out in full")
	}
	path := cleanPath(text.Parts[0])
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(c.Span().File.Name), path)
	}
	switch {
	case slices.Contains(s.using, path):
		return lang.Errorf(text, "this file is being read already, so the files use one another in a cycle").
			Hintf("move what they share into a file of its own")
	case len(s.using) > maxUseDepth:
		return lang.Errorf(text, "files use one another past the limit on nesting, %d", maxUseDepth)
	case s.now.used.has(path):
		return nil
	case s.checking != nil && slices.Contains(s.checking.saved, path): // only running will tell what it holds
		s.checking.blind, s.checking.changed = true, true
		return nil
	}
	file, err := s.read(text, path)
	if err != nil {
		return err
	}
	s.now.used = &usedFile{path, s.now.used}
	err = s.include(file)
	if mistake, ok := firstMistake(err).(*lang.Error); ok && len(mistake.Notes) < 4 {
		mistake.Note(c, "the file is used here")
	}
	return err
}

// include plays a file as part of one statement. Its tests are left out.
func (s *Session) include(file *lang.File) error {
	stmts, errs := savefile.Parse(file)
	if s.checking != nil {
		s.checking.noteSyntax(file, stmts, errs)
	} else if len(errs) > 0 {
		return failed(errs)
	}
	defer func(tests *[]TestResult, using []string) { s.tests, s.using = tests, using }(s.tests, s.using)
	s.tests, s.using = nil, append(s.using, cleanPath(file.Name))
	s.capture()
	return s.apart(func() error { return s.play(stmts) })
}

func (s *Session) read(at lang.Node, path string) (*lang.File, error) {
	if s.options.Host.Read == nil {
		return nil, lang.Errorf(at, "files cannot be read here")
	}
	data, err := s.options.Host.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		mistake := lang.Errorf(at, "there is no file %s", lang.Quote(filepath.ToSlash(path)))
		if filepath.Ext(path) == "" {
			mistake.Hintf("a script's name ends in .mook")
		}
		return nil, mistake
	} else if err != nil {
		return nil, cannot(at, "read", path, err)
	}
	return lang.Decode(path, data)
}

// cannot words a host's failure with a file. It takes only the root cause, since the wrappings name the file again.
func cannot(at lang.Node, verb, path string, err error) *lang.Error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return lang.Errorf(at, "cannot %s %s: %v", verb, lang.Quote(filepath.ToSlash(path)), err)
}
