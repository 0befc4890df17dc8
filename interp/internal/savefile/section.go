package savefile

import (
	"maps"
	"slices"

	"mook/lang"
)

// A Section is a save, or part of one, that is being read. It keeps the first
// mistake in the whole save, and gives zero values for what it cannot read.
type Section struct {
	node     *lang.Resume
	entries  map[string]*lang.Field
	sections map[string]*lang.Resume
	asked    []string
	err      *error
}

func newSection(node *lang.Resume, err *error) *Section {
	s := &Section{node: node, entries: map[string]*lang.Field{}, sections: map[string]*lang.Resume{}, err: err}
	for _, entry := range node.Entries {
		if first := s.entries[entry.Name.Key]; first != nil {
			s.fail(twice(entry.Name, first))
		}
		s.entries[entry.Name.Key] = entry
	}
	for _, stmt := range node.Stmts {
		if inner, ok := stmt.(*lang.Resume); ok && inner.Name != nil {
			if first := s.sections[inner.Name.Key]; first != nil {
				s.fail(twice(inner.Name, first.Name))
			}
			s.sections[inner.Name.Key] = inner
		}
	}
	return s
}

func twice(name *lang.Name, first lang.Node) *lang.Error {
	return lang.Errorf(name, "`%s` is in this save twice", name.Text).Note(first, "the first is here")
}

func stray(n lang.Node) *lang.Error {
	if section, ok := n.(*lang.Resume); ok {
		n = keyword(section)
	}
	return lang.Errorf(n, "this does not belong here in a save").Hintf("a save holds values; to run a statement, put it after the closing `}`")
}

// Span is where to blame the section as a whole.
func (s *Section) Span() lang.Span { return keyword(s.node) }

// Err is the first mistake so far.
func (s *Section) Err() error { return *s.err }

func (s *Section) fail(err error) {
	if *s.err == nil {
		*s.err = err
	}
}

// Entry takes an entry's value, which is nil if there is none.
func (s *Section) Entry(name string) lang.Expr {
	entry := s.entries[name]
	if s.asked = append(s.asked, name); entry == nil {
		return nil
	}
	delete(s.entries, name)
	return entry.Value
}

// Read takes an entry's value with one of the readers, such as Whole, unless there is none.
func Read[T any](s *Section, name string, read func(lang.Expr) (T, error)) (value T) {
	if e := s.Entry(name); e != nil {
		var err error
		value, err = read(e)
		s.fail(err)
	}
	return value
}

// Need is Read for an entry that every save has.
func Need[T any](s *Section, name string, read func(lang.Expr) (T, error)) T {
	if s.entries[name] == nil {
		s.fail(lang.Errorf(s, "this save has no `%s`", name))
	}
	return Read(s, name, read)
}

// Inner takes a section, which is nil if there is none.
func (s *Section) Inner(name string) *Section {
	if node := s.Take(name); node != nil {
		return newSection(node, s.err)
	}
	return nil
}

// Take is Inner for a section that is read in order, and not by name.
func (s *Section) Take(name string) *lang.Resume {
	node := s.sections[name]
	s.asked = append(s.asked, name)
	delete(s.sections, name)
	return node
}

// Close refuses the entries and sections that were not taken, and gives the first mistake.
func (s *Section) Close() error {
	var left []*lang.Name
	for entry := range maps.Values(s.entries) {
		left = append(left, entry.Name)
	}
	for section := range maps.Values(s.sections) {
		left = append(left, section.Name)
	}
	if len(left) > 0 {
		name := slices.MinFunc(left, func(a, b *lang.Name) int { return a.Span().Start - b.Span().Start })
		s.fail(lang.Errorf(name, "a save has no `%s` of this sort here", name.Text).Suggest(name.Text, s.asked))
	}
	return s.Err()
}
