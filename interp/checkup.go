package interp

import (
	"context"
	"slices"
	"unicode"
	"unicode/utf8"

	"mook/interp/internal/house"
	"mook/interp/internal/ir"
	"mook/interp/internal/savefile"
	"mook/lang"
)

// maxMistakes is where Check stops, since nobody reads more.
const maxMistakes = 100

// A checkup is a walk through a script in which names are declared and code is
// checked, but nothing is run.
type checkup struct {
	found   []*lang.Error
	excused map[string]bool // names that a failed statement may have declared
	saved   []string        // the files that the script would have written
	blind   bool            // something unknown has been loaded, so nothing more can be told
	changed bool            // the statement would have changed something
	fickle  bool            // someone's side may not be the one that they were declared with
}

// Check finds a script's mistakes and warnings without running it, and leaves the session as it was.
func (s *Session) Check(ctx context.Context, file *lang.File) []*lang.Error {
	c := &checkup{excused: map[string]bool{}}
	stmts, errs := savefile.Parse(file)
	c.noteSyntax(file, stmts, errs)
	s.checking = c
	defer func() { s.checking = nil }()
	// Mistakes are all in found, so the only errors left are cancellation and the limit.
	_ = s.aside(func() error { return s.apart(func() error { return s.start(ctx, file, stmts) }) })
	slices.SortStableFunc(c.found, func(a, b *lang.Error) int {
		if a.At.File != b.At.File {
			return rank(a, file) - rank(b, file)
		}
		return a.At.Start - b.At.Start
	})
	return c.found
}

// rank puts the mistakes in used files before the file's own.
func rank(err *lang.Error, own *lang.File) int {
	if err.At.File == own {
		return 1
	}
	return 0
}

// noteSyntax records what did not parse, whose words may be names that the rest relies on.
func (c *checkup) noteSyntax(file *lang.File, parsed []lang.Stmt, errs []*lang.Error) {
	if len(errs) == 0 {
		return
	}
	c.found = append(c.found, errs...)
	start := 0
	for i := 0; i <= len(parsed); i++ {
		gap := file.Text[start:]
		if i < len(parsed) {
			gap, start = file.Text[start:parsed[i].Span().Start], parsed[i].Span().End
		}
		for _, token := range lang.Scan(gap) {
			word := gap[token.Start:token.End]
			if first, _ := utf8.DecodeRuneInString(word); unicode.IsLetter(first) || first == '_' {
				c.excused[lang.Fold(word)] = true
			}
		}
	}
}

// note records a statement's mistakes, less those that follow from an earlier one. It passes on only what ends the checkup.
func (s *Session) note(unit []lang.Stmt, err error) error {
	c := s.checking
	var errs mistakes
	switch err := err.(type) {
	case mistakes:
		errs = err
	case *lang.Error:
		errs = mistakes{err}
	default:
		return err
	}
	for _, mistake := range errs {
		if !s.isFollowOn(mistake) && !slices.ContainsFunc(c.found, func(old *lang.Error) bool { return old.At == mistake.At && old.Cause == mistake.Cause }) {
			c.found = append(c.found, mistake)
		}
	}
	for _, stmt := range unit {
		s.excuse(stmt)
	}
	if len(c.found) >= maxMistakes {
		return ErrQuit
	}
	return nil
}

// isFollowOn reports whether a mistake is about a name that may yet be declared by the time the script runs.
func (s *Session) isFollowOn(mistake *lang.Error) bool {
	const longestName = 1000
	c, text := s.checking, mistake.At.Text()
	if c.blind || len(text) > longestName {
		return c.blind
	}
	key := lang.Fold(text)
	return (c.excused[key] || c.excused[withoutNumber(key)]) && s.world.Cast.Find(key) == nil
}

// excuse forgives later uses of the names that a statement would have declared.
func (s *Session) excuse(stmt lang.Stmt) {
	c := s.checking
	lang.Walk(stmt, func(n lang.Node) bool {
		switch n := n.(type) {
		case *lang.Let:
			c.excused[n.Name.Key] = true
		case *lang.Phrase:
			if s.now.program == nil || s.now.program.MayDeclare(s.names(), n) {
				c.excused[n.Word.Key] = true
			}
		case *lang.Command:
			c.blind = c.blind || n.Word == "use" || n.Word == "load"
		case *lang.House:
			if n.Name != nil {
				c.excused[n.Name.Key] = true
			}
		}
		if inner, ok := n.(lang.Stmt); ok {
			for _, key := range house.NamesIn(itemsOf(inner)) {
				c.excused[key] = true
			}
		}
		_, isExpr := n.(lang.Expr)
		return !isExpr
	})
}

// pretend stands in for running code.
func (c *checkup) pretend(s *Session, stmt lang.Stmt, rule *ir.Rule) {
	c.changed = c.changed || rule.Effects&(ir.Rolls|ir.Edits) != 0
	if s.givesOrder(stmt) {
		s.markOpening()
	}
}

// attempt runs a little code for what it can tell. The values that it meets are not real, so a failure means nothing.
func (c *checkup) attempt(s *Session, rule *ir.Rule) {
	s.checking, s.steps = nil, 1000
	_, _ = s.run(rule)
	s.checking, s.steps = c, s.options.MaxSteps
}

// assumesChange reports, once, whether the statement just checked would be a step for undo.
func (c *checkup) assumesChange() bool {
	if c == nil {
		return false
	}
	defer func() { c.changed = false }()
	return c.changed
}
